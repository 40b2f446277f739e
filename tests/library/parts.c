// The library's parts, each by itself. The programs are in parts/, and say what went wrong.
#include "tests/support/shell.h"

static void expect_passes(const char *part) {
    expect_status(shell("\"$RELAX_LIBRARY\"/parts/%s", part), 0);
}

Test(library_parts, the_device_layer_scans_reduces_and_records) {
    expect_passes("device");
    expect_passes("device-as-kernels");
}

Test(library_parts, conjugate_gradients_work_with_a_diagonal_preconditioner) {
    expect_passes("krylov");
}

Test(library_parts, the_cycle_works_under_richardsons_iteration) {
    expect_passes("multigrid");
}

Test(library_parts, diffusion_assembles_the_matrix_and_finds_its_pieces) {
    expect_passes("diffusion");
}
