// Prefix sums of counts, and the lists that they make room for.
#pragma once

#include "common/library/device/queue.cuh"

namespace relax {

// Each count becomes the sum of those before it. The array has one more place, for the total.
void exclusive_scan(const Queue &queue, Arena &scratch, int *counts, int count);

// The first `count` of numbers[0], numbers[n], numbers[2 n] and so on, in an array from `home`.
int *every_nth(const Queue &queue, Arena &home, const int *numbers, int count, int n);

// A list of numbers. NULL stands for 0, 1, 2 and so on, which then take no memory.
struct Numbering {
    int *numbers;
    __device__ int operator[](int i) const {
        return numbers ? numbers[i] : i;
    }
};

// Group g has the members from starts[g] up to starts[g + 1], in rising order.
struct Groups {
    int count;
    int *starts, *members;
};

// Sorts the items into `count` groups, whose arrays come from `home`. An item whose group is -1 is
// in none. `places` is scratch, with room for each item.
Groups gather_groups(const Queue &queue, Arena &home, Arena &scratch, int *places,
                     const int *group_of, int items, int count);

} // namespace relax
