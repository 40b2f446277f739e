// Which pores of a sample can carry flow.
#pragma once

#include "common/library/diffusion/input.cuh"
#include "common/library/multigrid/matching.cuh"

namespace relax {

struct Pores {
    Shape shape;
    relax_sample_sides sides;
    int open_axis;  // with the inlet and the outlet, or NONE if the sides are periodic
    int all, count; // of the pores, and of those that are kept
    int *numbers;   // the scan of a mark on each kept pore, with one more place for the total
    int ways;       // a bit for each axis along which the kept pores let fluid through

    // In a periodic sample, one cell of each piece, whose pressure is then free to be chosen.
    int pieces, *cell_of_piece;

    // Or NONE, if the cell is not kept.
    __device__ int number_of(int cell) const {
        return numbers[cell + 1] > numbers[cell] ? numbers[cell] : NONE;
    }
};

// Keeps the pieces that let fluid through along any of the axes that have a bit in `wanted`. Unless
// the sides are periodic, that must be one. The result's arrays come from `home`.
Pores find_pores(const Queue &queue, Arena &home, Arena &scratch, const Shape &shape,
                 const relax_sample &sample, int wanted);

} // namespace relax
