// A problem that is by itself needs none of these passes over memory, and is spared them.
#include "common/library/diffusion/batch.cuh"

namespace relax {
namespace {

// The energy of a first Jacobi step, which is the sum of b_i^2 / A_ii.
__global__ void estimate_energy(Segments members, const double *b,
                                const BFloat16 *inverse_diagonal) {
    double sums[2] = {};
    FOR_EACH_IN_SEGMENT (i, members) {
        sums[0] += b[i] * b[i] * inverse_diagonal[i];
        sums[1] += b[i] * b[i];
    }
    reduce_segment<2>(members, sums);
}

__global__ void multiply_members(Segments members, double *b, double *x, Values factors) {
    const double factor = factors[members.own()];
    FOR_EACH_IN_SEGMENT (i, members) {
        b[i] *= factor;
        x[i] *= factor;
    }
}

template <typename Real>
__global__ void measure_step(Segments members, Cg<Real> cg) {
    const double alpha = cg.scalars->step.alpha, unit = cg.scalars->unit;
    double found[3] = {0, -INFINITY, -INFINITY};
    FOR_EACH_IN_SEGMENT (i, members) {
        found[0] = fmax(found[0], unit * fmax(fabs(alpha * cg.p[i]), fabs((double)cg.z[i])));
        found[1] = fmax(found[1], -cg.x[i]);
        found[2] = fmax(found[2], cg.x[i]);
    }
    reduce_segment<0>(members, found);
}

template <typename Real>
std::vector<Totals> measure_members(const System &s, const Cg<Real> &cg) {
    return segment_totals(s.queue, s.grid.members, measure_step<Real>, cg);
}

} // namespace

CommonScale::CommonScale(const System &s, double *b_norm) : system(s) {
    if (s.grid.shape.members == 1) {
        units = {1};
        return;
    }
    std::vector<double> factors;
    double squares = 0;
    for (const Totals &sums : segment_totals(s.queue, s.grid.members, estimate_energy, s.b,
                                             s.hierarchy.levels[0].inverse_diagonal)) {
        const double unit = sums.of[0] > 0 ? exp2(floor(log2(sums.of[0]) / 2)) : 1;
        units.push_back(unit);
        factors.push_back(1 / unit);
        squares += sums.of[1] / (unit * unit);
    }
    launch_segments(s.queue, s.grid.members, multiply_members, s.b, s.x, s.for_members(factors));
    *b_norm = sqrt(squares);
}

void CommonScale::undo() const {
    if (units.size() > 1)
        launch_segments(system.queue, system.grid.members, multiply_members, system.b, system.x,
                        system.for_members(units));
}

std::vector<CgProgress> progress_of_members(const System &s, const CgProgress &whole) {
    if (s.grid.shape.members == 1)
        return {whole};
    std::vector<CgProgress> members;
    for (const Totals &found :
         std::visit([&](const auto &cg) { return measure_members(s, cg); }, s.cg))
        members.push_back(
            {.largest_change = found.of[0], .lowest = -found.of[1], .highest = found.of[2]});
    return members;
}

} // namespace relax
