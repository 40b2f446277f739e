// The discretisation with no solve: the matrix and the pieces of a plate small enough to do by
// hand.
#include "common/library/diffusion/floating.cuh"
#include "common/library/matrix/product.cuh"
#include "fixture.cuh"

// Cells are 1 wide and 2 high, and the left and right sides are fixed. The bottom row of nodes
// joins those, and the two at the top float.
enum { NODES = 7 };
static const double K[3][4] = {{1, 3, 1, 1}, {3, 0, 0, 0}, {0, 2, 2, 0}};

static const double SCALE = 0.25;

static Discretisation assemble_plate(Fixture &f) {
    const relax_problem problem = {
        .cells = {4, 3}, .spacing = {1, 2}, .sides = {RELAX_FIXED, RELAX_FIXED}, .conductivity = K};
    vector<double> scales;
    const Cells cells = import_cells(f.queue, f.arena, shape_of(problem), problem, &scales);
    require(scales == vector<double>{SCALE}, "the largest conductance is scaled to about 1");
    return assemble(f.queue, f.arena, f.arena, cells);
}

static void faces_have_the_harmonic_mean(Fixture &f) {
    // A face across x conducts 2 times the mean, one across y half of it, and a side 4 times k.
    const double matrix[NODES][NODES] = {{7.75, -3, 0, 0, -0.75, 0, 0}, {-3, 6, -3, 0, 0, 0, 0},
                                         {0, -3, 5, -2, 0, 0, 0},       {0, 0, -2, 6, 0, 0, 0},
                                         {-0.75, 0, 0, 0, 12.75, 0, 0}, {0, 0, 0, 0, 0, 4, -4},
                                         {0, 0, 0, 0, 0, -4, 4}};
    const Discretisation grid = assemble_plate(f);
    require(grid.net.count == NODES, "the holes have no nodes");
    require(f.download(grid.cell_of.numbers, NODES) == vector<int>{0, 1, 2, 3, 4, 9, 10},
            "the nodes are in the order of their cells");
    const double *zeros = f.upload(vector<double>(NODES));
    double *minus_column = f.arena.take<double>(NODES);
    for (int j = 0; j < NODES; j++) {
        vector<double> unit(NODES);
        unit[j] = 1;
        launch(f.queue, NODES, find_residual<Stencil>, minus_column, zeros, f.upload(unit),
               grid.net);
        const vector<double> found = f.download(minus_column, NODES);
        for (int i = 0; i < NODES; i++)
            require(-found[i] / SCALE == matrix[i][j], "the entry is right");
    }
}

static void a_floating_piece_is_found_and_loses_its_mean(Fixture &f) {
    const Pieces pieces = find_pieces(f.queue, f.arena, f.arena, assemble_plate(f));
    require(pieces.percolates[0] && !pieces.percolates[1], "only the sides across x are joined");
    require(pieces.floating == 1, "one piece floats");
    require(f.download(pieces.piece_of, NODES) == vector<int>{-1, -1, -1, -1, -1, 0, 0},
            "it has the last two nodes");

    double *values = f.upload(vector<double>{1, 2, 3, 4, 5, 6, 8});
    PieceSums *sums = f.arena.take<PieceSums>(1);
    const auto first_unbalanced = [&] {
        return remove_means(f.queue, pieces, sums, {.count = 1, .length = NODES}, values,
                            {.uniform = 8})[0]
            .beyond_rounding;
    };
    require(first_unbalanced() == 5, "its values do not balance");
    require(f.download(values, NODES) == vector<double>{1, 2, 3, 4, 5, -1, 1},
            "only it is shifted");
    require(first_unbalanced() == -1, "now they balance");
}

int main() {
    return run_tests({faces_have_the_harmonic_mean, a_floating_piece_is_found_and_loses_its_mean});
}
