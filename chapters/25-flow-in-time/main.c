// Run it with:  make chapter25 && ./chapter25/run [--problem NAME] [--variant NAME]
// It is checked against reference_cpu/projection.c.
#include "common/harness/problems/fluid.h"
#include "common/relax.h"
#include "reference_cpu/reference.h"

Solver solve_plain, solve_fused, solve_overlapped;

// An int must hold a place in an array, with its padding.
static const char *refuse_large_grids(Size size, Block block) {
    enum { LONGEST_SIDE = 16384 };
    (void)block;
    if (size.nx > LONGEST_SIDE || size.ny > LONGEST_SIDE || size.nz > LONGEST_SIDE)
        return formatted("a side's matrices grow as its square, so it may have at most %d cells",
                         LONGEST_SIDE);
    const double padded = (double)(size.nx + 32) * (double)(size.ny + 16) * (double)(size.nz + 16);
    return size.nz && padded > 2e9 ? "its indices can hold only 2e9 cells" : NULL;
}

// Each axis has four matrices for half its length. A volume has three more arrays for w.
static double values_beyond_a_plates(Size size) {
    const double nx = (double)size.nx, ny = (double)size.ny, nz = (double)size.nz;
    return nx * nx + ny * ny + nz * nz + (size.nz ? 3 * nx * ny * nz + 15 * 32 * ny * nz : 0);
}

// The words are those of a step of `cavity` in a plate, with the products'.
#define FLOW_VARIANT                                                                               \
    .method = &projection_method,                                                                  \
    .problems = {&driven_cavity, &heated_cavity, &taylor_green, &obstacle}, .arrays = 13,          \
    .refusal = refuse_large_grids, .extra_values = values_beyond_a_plates

static const Variant variants[] = {
    {.name = "plain", .solve = solve_plain, FLOW_VARIANT, .words_per_cell = 113},
    {.name = "fused", .solve = solve_fused, FLOW_VARIANT, .words_per_cell = 74},
    {.name = "overlapped", .solve = solve_overlapped, FLOW_VARIANT, .words_per_cell = 74},
    {0},
};

static const Chapter chapter = {.number = 25,
                                .title = "Flow in time",
                                .variants = variants,
                                .next = "--problem obstacle --output wake.png --range -4,4"};

int main(int argc, char **argv) {
    const Options options = options_parse(argc, argv, &chapter);
    if (options.mode)
        return options.mode->run(&options);

    Run run = run_prepare(&options);
    return run_evolve(&run);
}
