// What boxes and float each gain the library, on `islands` at 256^3. It uses the library's private
// headers, to do without them. Prints JSON, with times in seconds.
#include "common/library/diffusion/iterate.cuh"

extern "C" {
#include "common/harness/base/fail.h"
#include "common/harness/device/device.h"
#include "common/harness/problems/materials.h"
}

using namespace relax;

namespace {

template <typename Work>
double seconds_for(Work work) {
    return device_seconds_for([](const void *context) { (*(const Work *)context)(); }, &work);
}

// Conjugate gradients from zero, for the system's b.
template <typename Real>
struct Trial {
    const System &s;
    std::unique_ptr<Preconditioner<Real>> cycle;
    Cg<Real> cg;
    Graph iteration;

    Trial(const System &s, const Hierarchy &h, Arena &kept) : s(s) {
        const int count = h.finest.count;
        cycle = k_cycle_for(h, kept, kept.take<Real>(count));
        cg = cg_for(count, s.x, kept.take<Real>(count), kept);
        cg.preconditioner = cycle.get();
        iteration.record(s.queue, [&](const Queue &recorder) {
            queue_cg_iteration(recorder, s.grid.net, h.finest, cg);
        });
    }

    double restart() const {
        fill_bytes(s.queue, s.x, 0, cg.count);
        return restart_cg(s.queue, s.grid.net, cg, s.b);
    }

    int iterations_needed() const {
        const double goal = 1e-10 * restart();
        for (int iterations = 1; iterations <= 100; iterations++) {
            iteration.replay(s.queue);
            if (read_cg_progress(s.queue, cg).residual_norm <= goal)
                return iterations;
        }
        fail(EXIT_WRONG, "the library did not converge");
    }

    double seconds_an_iteration() const {
        restart();
        return seconds_for([&] { iteration.replay(s.queue); });
    }
};

// Level 0 is timed by itself in a hierarchy whose coarse solve does nothing.
template <typename Real>
void print_step(const char *name, System &s, const Lattice &lattice) {
    Arena kept(&s.memory, 1 << 26);
    AlternatingArenas scratch(&s.memory, 1 << 24, 13 * (size_t)s.grid.net.count);
    const double start = seconds_now();
    const Hierarchy h = build_hierarchy(s.queue, kept, scratch, s.hierarchy.finest, lattice);
    const Csr &coarse = h.levels[1].net;
    const double links = read(s.queue, &coarse.starts[coarse.count]);
    const double building = seconds_now() - start;

    Hierarchy top = h;
    top.levels.resize(2);
    top.inverse = {};
    const Trial<Real> whole(s, h, kept), finest(s, top, kept);
    printf("\"%s\": {\"building\": %g, \"links\": %g, \"iterations\": %d", name, building,
           links / coarse.count, whole.iterations_needed());
    printf(", \"iteration\": %g", whole.seconds_an_iteration());
    printf(", \"finest\": %g}", finest.seconds_an_iteration());
}

} // namespace

int main(void) {
    device_open(0);
    const Arguments none = {};
    const Problem problem = problem_create(&materials, {256, 256, 256}, 1, &none);
    relax_problem grid = {{problem.nx, problem.ny, problem.nz}, {}, {RELAX_FIXED, RELAX_FIXED}};
    grid.conductivity = conductivity_of(&problem).values;
    try {
        std::unique_ptr<System> earlier;
        System s({}, grid, earlier);
        apply_load(s, {}, {.of = {{.uniform = 1}}});
        const Lattice boxes = {.cells = {256, 256, 256}, .grids = 1};
        printf("{");
        print_step<double>("matchings, double", s, {});
        printf(", ");
        print_step<double>("boxes, double", s, boxes);
        printf(", ");
        print_step<float>("boxes, float", s, boxes);
        printf("}\n");
    } catch (const Failure &failure) {
        fail(EXIT_SYSTEM, "%s", failure.message);
    }
    return EXIT_SOLVED;
}
