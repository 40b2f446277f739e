#include "common/relaxcc/check/races.h"

#include <cstring>

#include "common/relaxcc/runtime/memory.h"

using check::Kind;
using check::Stamp;

bool check::has_doubtful_stores, check::launch_has_block_scope;

namespace {

constexpr size_t WIDEST_STORE = 16;

struct DoubtfulStore {
    const void *address;
    size_t bytes;
    unsigned char before[WIDEST_STORE];
    Stamp mine, rivals[3];
};

std::vector<DoubtfulStore> &doubtful_stores() {
    static auto &stores = *new std::vector<DoubtfulStore>;
    return stores;
}

// A cell's first write may be an atomic, which other atomics do not race with.
bool is_rival_write(const check::Cell &cell, Stamp mine) {
    const bool both_atomic =
        check::kind_of(cell.write) == Kind::atomic && check::kind_of(mine) != Kind::read;
    return !both_atomic && !check::is_before(cell.write, mine);
}

bool is_read_and_atomic(Stamp a, Stamp b) {
    const Kind first = check::kind_of(a), second = check::kind_of(b);
    return (first == Kind::read && second == Kind::atomic) ||
           (first == Kind::atomic && second == Kind::read);
}

bool is_out_of_scope(Stamp earlier, Stamp mine) {
    return check::kind_of(earlier) == Kind::atomic && check::kind_of(mine) == Kind::atomic &&
           (has_trait(earlier, check::HAS_BLOCK_SCOPE) ||
            has_trait(mine, check::HAS_BLOCK_SCOPE)) &&
           !check::is_before(earlier, mine) &&
           check::distance_between(earlier, mine) >= check::Distance::blocks;
}

// A copy of unwritten memory leaves a stamp of the kind `read` (see Cell), but it races as a write.
Stamp as_write(Stamp write) {
    return check::kind_of(write) == Kind::read ? check::with_kind(write, Kind::write) : write;
}

} // namespace

// The slow path of use_cell: reports any race, and then decides which uses the cell remembers.
void check::use_contested_cell(Page &page, size_t index, const void *address, Stamp mine) {
    Cell &cell = page.cells[index];
    const Stamp second = page.second_uses.empty() ? 0 : page.second_uses[index];
    if (is_rival_write(cell, mine))
        find_race(as_write(cell.write), mine, address);
    for (const Stamp earlier : {cell.use, second})
        if (is_read_and_atomic(earlier, mine) && !is_before(earlier, mine))
            find_race(earlier, mine, address);
    for (const Stamp earlier : {cell.write, cell.use, second})
        if (is_out_of_scope(earlier, mine))
            find_race(earlier, mine, address);

    const bool alike = kind_of(cell.use) == kind_of(mine);
    if (cell.use < now.settled || (alike && is_before(cell.use, mine))) {
        cell.use = mine;
    } else if (!alike || needs_both(cell.use, mine) || has_trait(mine, HAS_BLOCK_SCOPE)) {
        page.second_uses.resize(page.cells.size());
        page.second_uses[index] = mine;
    }
}

// The rivals are the cell's write and uses that do not happen before this store. If the write is
// one, the store is forgiven provided that it leaves the value as it was, which is judged later.
void check::write_contested_cell(Page &page, size_t index, const void *address, size_t bytes,
                                 Stamp mine) {
    const Cell &cell = page.cells[index];
    DoubtfulStore store = {address, bytes, {}, mine, {as_write(cell.write), cell.use, 0}};
    store.rivals[2] = page.second_uses.empty() ? 0 : page.second_uses[index];
    for (Stamp &rival : store.rivals)
        rival = is_before(rival, mine) ? 0 : rival;

    if (store.rivals[0] && cpu::running_block && bytes <= WIDEST_STORE && !is_strict()) {
        memcpy(store.before, address, bytes);
        doubtful_stores().push_back(store);
        has_doubtful_stores = true;
        return;
    }
    for (const Stamp rival : store.rivals)
        if (rival)
            find_race(rival, mine, address);
}

void check::doubt_store(Stamp earlier, const void *address, size_t bytes, Stamp mine) {
    if (is_strict() || bytes > WIDEST_STORE)
        return find_race(earlier, mine, address);
    doubtful_stores().push_back({address, bytes, {}, mine, {earlier}});
    memcpy(doubtful_stores().back().before, address, bytes);
    has_doubtful_stores = true;
}

void check::judge_doubtful_stores() {
    for (const DoubtfulStore &store : doubtful_stores())
        if (memcmp(store.before, store.address, store.bytes) != 0)
            for (const Stamp rival : store.rivals)
                if (rival)
                    find_race(rival, store.mine, store.address);
    doubtful_stores().clear();
    has_doubtful_stores = false;
}

bool check::is_poison(const void *address, size_t bytes) {
    const auto *first = (const unsigned char *)address;
    return std::all_of(first, first + bytes, [](unsigned char b) { return b == cpu::POISON; });
}
