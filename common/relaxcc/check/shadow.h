// The shadow of a stretch of memory: who last wrote each part, and who has used it since.
//
// It is cut into pages, and a page into equal cells. A page begins as one cell, and splits when an
// access needs finer ones, down to a cell for each byte.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "common/relaxcc/check/stamp.h"

namespace check {

constexpr size_t PAGE = 4096;

struct Cell {
    Stamp write; // of the kind `read` if it holds no value: it is new, or a copy of what was new
    Stamp use;   // a read or an atomic

    bool is_blank() const {
        return kind_of(write) == Kind::read;
    }
};

constexpr Cell BLANK = {0, 0}, FILLED = {make_stamp(0, 0, Kind::write, 0), 0};

struct Page {
    size_t cell_bytes;
    std::vector<Cell> cells;
    std::vector<Stamp> second_uses; // for each cell, once any has had two that must both be kept

    void split(size_t finer, size_t length);
};

class Shadow {
  public:
    const unsigned char *const start;
    const size_t size;
    const bool is_copy; // of the device's memory in the host's own, which lacks some values
    std::vector<Page> pages;

    Shadow(const void *start, size_t size, Cell first, bool is_copy);

    bool holds(const void *address, size_t bytes) const {
        const size_t offset = (uintptr_t)address - (uintptr_t)start;
        return offset < size && bytes <= size - offset;
    }

    // Calls visit(page, index, address, bytes) for each cell, having made them `widest` or finer.
    template <class Visit>
    void for_each_cell(const void *address, size_t bytes, size_t widest, Visit visit) {
        for (size_t at = (const unsigned char *)address - start, end = at + bytes; at < end;) {
            const size_t first = at / PAGE * PAGE, length = std::min(PAGE, size - first);
            const size_t stop = std::min(end, first + length);
            // The lowest set bit of `edges` is the widest cell that both ends of the access fit.
            const size_t edges = at | widest | (stop == size && widest == PAGE ? 0 : stop);
            Page &page = pages[at / PAGE];
            if ((edges & -edges) < page.cell_bytes)
                page.split(edges & -edges, length);
            for (size_t index = (at - first) / page.cell_bytes; at < stop; index++) {
                const size_t width = std::min(page.cell_bytes, stop - at);
                visit(page, index, start + at, width);
                at += width;
            }
        }
    }

    void clear(const void *address, size_t bytes);
};

Shadow &add_shadow(const void *start, size_t size, Cell first, bool is_copy);
void remove_shadow(const void *start);
void remove_copies_within(const void *start, size_t size);
Shadow *shadow_at(const void *address);

// A quick test, which any host thread may make at any time. It is sometimes true for no reason.
constexpr size_t FILTER_PAGES = size_t{1} << 20;
extern unsigned shadows_on_page[FILTER_PAGES];

inline bool may_have_shadow(const void *address) {
    return __atomic_load_n(&shadows_on_page[(uintptr_t)address / PAGE % FILTER_PAGES],
                           __ATOMIC_RELAXED) != 0;
}

} // namespace check
