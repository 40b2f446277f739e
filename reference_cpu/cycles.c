#include "reference_cpu/cycles.h"

#include "common/harness/base/fail.h"

void cycle_defaults(Settings *settings, long pre, long post, double omega, double tolerance) {
    settings->pre_sweeps = pre;
    settings->post_sweeps = post;
    settings->omega = omega;
    settings->tolerance = tolerance;
    settings->max_iterations = 100;
}

// Over-relaxed cycles can wander for a while on their way down.
void cycle_stall_rule(Settings *settings, double floor) {
    if (settings->pre_sweeps + settings->post_sweeps == 0)
        fail(EXIT_USAGE, "a cycle with no sweeps cannot converge; make --pre or --post at least 1");
    settings->floor = floor;
    settings->patience = 2;
    settings->long_patience = 20;
}

// Each sweep rounds a value a few times. The slips in the residual are random, and the coarse
// grids solve for them faithfully, which makes them larger in proportion to the side.
double cycle_roundings(const Problem *problem, const Settings *settings, long iterations) {
    const long sweeps = settings->pre_sweeps + settings->post_sweeps;
    return (double)iterations * ((double)(16 * (sweeps + 1)) + (double)problem->nx);
}
