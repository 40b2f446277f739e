// Adding up b, and refusing one that has no solution.
#include "common/library/diffusion/loads.cuh"

namespace relax {
namespace {

__global__ void measure(Segments members, const double *values) {
    double found[3] = {};
    FOR_EACH_IN_SEGMENT (i, members) {
        found[0] += values[i] * values[i];
        found[1] += fabs(values[i]);
        found[2] = fmax(found[2], fabs(values[i]));
    }
    reduce_segment<2>(members, found);
}

std::vector<double> largest_of(const System &s, const double *of_nodes) {
    std::vector<double> largest;
    for (const Magnitude &magnitude : magnitudes_of(s, of_nodes))
        largest.push_back(magnitude.largest);
    return largest;
}

__global__ void add_boundary(Segments faces, double *b, Boundary boundary, Values values) {
    FOR_EACH_IN_SEGMENT (at, faces)
        if (boundary.conductances[at] > 0)
            b[boundary.nodes[at]] += boundary.conductances[at] * values[at];
}

void add_boundaries(const System &s, const BoundaryValues &known, bool are_fluxes) {
    for (int number = 0; number < BOUNDARIES; number++) {
        const Boundary &boundary = s.grid.boundaries[number];
        if (boundary.nodes && boundary.is_flux == are_fluxes)
            launch_segments(s.queue, boundary.members, add_boundary, s.b, boundary,
                            known.of[number]);
    }
}

// The divergence of a velocity that has none is rounding noise, whose sum is noise of the same
// size. We know it by its signs, and by f h, which is then a velocity's last digit.
std::vector<bool> are_only_rounding(const System &s, const std::vector<double> &largest) {
    constexpr double MOST_F_H = 1e-6;
    const Shape &shape = s.grid.shape;
    const double h = *std::min_element(shape.spacing, shape.spacing + shape.axes);
    std::vector<bool> are(shape.members);
    for (int member = 0; member < shape.members; member++)
        are[member] = largest[member] / (shape.volume * s.scales[member]) * h <= MOST_F_H;
    if (std::count(are.begin(), are.end(), true) == 0)
        return are;
    const std::vector<bool> are_noisy = look_like_noise(s.queue, s.grid, s.b);
    for (int member = 0; member < shape.members; member++)
        are[member] = are[member] && are_noisy[member];
    return are;
}

int cell_of_node(const System &s, int node) {
    const int *cells = s.grid.cell_of.numbers;
    return cells ? read(s.queue, &cells[node]) : node;
}

void balance_floating_pieces(const System &s, bool may_be_unbalanced) {
    const std::vector<double> largest = largest_of(s, s.b);
    const std::vector<bool> are_noise =
        may_be_unbalanced ? std::vector<bool>() : are_only_rounding(s, largest);
    const std::vector<Imbalances> found =
        remove_means(s.queue, s.pieces, s.piece_sums, s.grid.members, s.b, s.for_members(largest));
    if (may_be_unbalanced)
        return;
    for (size_t member = 0; member < found.size(); member++) {
        const int node =
            are_noise[member] ? found[member].beyond_chance : found[member].beyond_rounding;
        if (node >= 0)
            refuse(RELAX_UNBALANCED,
                   "the piece that holds cell %s touches no known value, and its sources do not "
                   "add up to zero, so it has no steady state. remove_mean would drop their mean",
                   place_of(s.grid.shape, cell_of_node(s, node)).text);
    }
}

} // namespace

std::vector<Magnitude> magnitudes_of(const System &s, const double *of_nodes) {
    std::vector<Magnitude> magnitudes;
    for (const Totals &found : segment_totals(s.queue, s.grid.members, measure, of_nodes))
        magnitudes.push_back({.squares = found.of[0], .sum = found.of[1], .largest = found.of[2]});
    return magnitudes;
}

void apply_sources(const System &s, const relax_load &load, const BoundaryValues &known) {
    std::vector<double> factors = s.scales;
    for (double &factor : factors)
        factor *= s.grid.shape.volume;
    cells_to_nodes(s, s.b, "source", load.source, s.for_members(factors));
    add_boundaries(s, known, true);
}

double apply_load(const System &s, const relax_load &load, const BoundaryValues &known) {
    apply_sources(s, load, known);
    if (s.pieces.floating > 0)
        balance_floating_pieces(s, load.remove_mean);
    add_boundaries(s, known, false);

    double squares = 0;
    std::vector<double> uses_guess; // which no member with no load needs
    for (const Magnitude &b : magnitudes_of(s, s.b)) {
        if (b.largest != 0 && !(b.largest > 1e-100 && b.largest < 1e100))
            refuse(RELAX_BAD_INPUT,
                   "the load%s is %.3g times the largest conductance, and must be from 1e-100 to "
                   "1e100 of it; scale it",
                   in_member(s.grid.shape, (int)uses_guess.size()).text, b.largest);
        squares += b.squares;
        uses_guess.push_back(b.largest > 0);
    }
    cells_to_nodes(s, s.x, "guess", squares > 0 ? load.guess : NULL, s.for_members(uses_guess));
    if (load.guess)
        move_roots_to_zero(s.queue, s.pieces, s.x, s.grid.net.count);
    return sqrt(squares);
}

void centre_floating_pieces(const System &s) {
    if (s.pieces.floating > 0)
        remove_means(s.queue, s.pieces, s.piece_sums, s.grid.members, s.x,
                     s.for_members(largest_of(s, s.x)));
}

} // namespace relax
