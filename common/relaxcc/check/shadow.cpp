#include "common/relaxcc/check/shadow.h"

#include <map>
#include <type_traits>

using check::Shadow;

unsigned check::shadows_on_page[FILTER_PAGES];

namespace {

std::map<const void *, Shadow> &shadows() {
    static auto &by_start = *new std::map<const void *, Shadow>;
    return by_start;
}

void count_pages(const Shadow &shadow, int change) {
    const uintptr_t first = (uintptr_t)shadow.start / check::PAGE;
    const uintptr_t last = ((uintptr_t)shadow.start + shadow.size) / check::PAGE;
    for (uintptr_t page = first; page <= last; page++)
        __atomic_add_fetch(&check::shadows_on_page[page % check::FILTER_PAGES], change,
                           __ATOMIC_RELAXED);
}

} // namespace

void check::Page::split(size_t finer, size_t length) {
    const size_t count = (length + finer - 1) / finer;
    const int shift = __builtin_ctzll(cell_bytes / finer);
    const auto spread = [&](auto &items) {
        std::remove_reference_t<decltype(items)> more(items.empty() ? 0 : count);
        for (size_t n = 0; n < more.size(); n++)
            more[n] = items[n >> shift];
        items.swap(more);
    };
    spread(cells);
    spread(second_uses);
    cell_bytes = finer;
}

Shadow::Shadow(const void *start, size_t size, Cell first, bool is_copy)
    : start((const unsigned char *)start), size(size), is_copy(is_copy),
      pages((size + PAGE - 1) / PAGE, Page{PAGE, {first}, {}}) {}

void Shadow::clear(const void *address, size_t bytes) {
    if (bytes == size) {
        for (Page &page : pages) {
            std::fill(page.cells.begin(), page.cells.end(), BLANK);
            page.second_uses.clear();
        }
        return;
    }
    for_each_cell(address, bytes, PAGE, [](Page &page, size_t index, const void *, size_t) {
        page.cells[index] = BLANK;
        if (!page.second_uses.empty())
            page.second_uses[index] = 0;
    });
}

Shadow &check::add_shadow(const void *start, size_t size, Cell first, bool is_copy) {
    remove_copies_within(start, size);
    Shadow &shadow = shadows().try_emplace(start, start, size, first, is_copy).first->second;
    count_pages(shadow, 1);
    return shadow;
}

void check::remove_shadow(const void *start) {
    const auto found = shadows().find(start);
    if (found == shadows().end())
        return;
    count_pages(found->second, -1);
    shadows().erase(found);
}

void check::remove_copies_within(const void *start, size_t size) {
    const Shadow *around = shadow_at(start);
    auto next = shadows().lower_bound(around ? around->start : start);
    while (next != shadows().end() && next->first < (const char *)start + size)
        if (const Shadow &shadow = (next++)->second; shadow.is_copy)
            remove_shadow(shadow.start);
}

Shadow *check::shadow_at(const void *address) {
    const auto after = shadows().upper_bound(address);
    if (after == shadows().begin())
        return nullptr;
    Shadow &nearest = std::prev(after)->second;
    return nearest.holds(address, 1) ? &nearest : nullptr;
}
