// What the iteration needs when it solves several members as one system.
#pragma once

#include "common/library/diffusion/loads.cuh"

namespace relax {

// The members share the step lengths of conjugate gradients, which would suit only the largest. So
// each member's b and x are divided by a power of two that gives it about the others' energy.
class CommonScale {
  public:
    CommonScale(const System &s, double *b_norm);
    void undo() const;

    // By which the member has been divided.
    double unit(size_t member) const {
        return units[member];
    }

  private:
    const System &system;
    std::vector<double> units;
};

// The largest change, lowest and highest of each member, after an iteration.
std::vector<CgProgress> progress_of_members(const System &s, const CgProgress &whole);

} // namespace relax
