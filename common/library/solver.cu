// The library's public calls.
#include <memory>
#include <new>

#include "common/library/diffusion/iterate.cuh"
#include "common/library/diffusion/loads.cuh"

using namespace relax;

struct relax_solver {
    int device;
    cudaStream_t stream;
    std::unique_ptr<System> system; // if it has been set up
    relax_report after_set_up;
    Failure last;
};

namespace relax {
namespace {

// Makes the solver's device the current one, for as long as it lasts.
class DeviceChoice {
  public:
    explicit DeviceChoice(relax_solver *solver) {
        check(cudaGetDevice(&before));
        solver->device = solver->device < 0 ? before : solver->device;
        is_other = solver->device != before;
        if (is_other)
            check(cudaSetDevice(solver->device));
    }
    ~DeviceChoice() {
        if (is_other)
            cudaSetDevice(before);
    }

  private:
    int before = 0;
    bool is_other = false;
};

// No exception may reach a caller in C.
template <typename Work>
relax_status guarded(relax_solver *solver, Work work) {
    if (!solver)
        return RELAX_BAD_INPUT;
    solver->last = {.status = RELAX_OK};
    try {
        const DeviceChoice choice(solver);
        cudaGetLastError(); // a launch of the caller's that failed is no failure of ours
        work();
    } catch (const Failure &failure) {
        solver->last = failure;
    } catch (const std::bad_alloc &) {
        solver->last = {.status = RELAX_OUT_OF_MEMORY,
                        .message = {"the host has too little memory"}};
    }
    return solver->last.status;
}

void require(const void *pointer, const char *name) {
    if (!pointer)
        refuse(RELAX_BAD_INPUT, "%s is NULL", name);
}

const System &system_of(relax_solver *solver) {
    if (!solver->system)
        refuse(RELAX_BAD_INPUT, "the solver has not been set up");
    follow_earlier_work(solver->stream);
    solver->system->queue.stream = solver->stream;
    return *solver->system;
}

void replace_problem(relax_solver *solver, const relax_problem *problem) {
    solver->system.reset();
    require(problem, "the problem");
    follow_earlier_work(solver->stream);
    const double start = seconds_now();
    solver->system = std::make_unique<System>(solver->stream, shape_of(*problem), *problem);
    const System &s = *solver->system;
    solver->after_set_up = {.set_up_seconds = seconds_now() - start,
                            .unknowns = (size_t)s.grid.net.count,
                            .floating_pieces = (size_t)s.pieces.floating,
                            .levels = (int)s.hierarchy.levels.size(),
                            .device_bytes = s.usage.peak};
}

} // namespace
} // namespace relax

relax_status relax_create(relax_solver **solver, int device) {
    if (!solver)
        return RELAX_BAD_INPUT;
    leave_signals_alone();
    *solver = new (std::nothrow) relax_solver{.device = device};
    return *solver ? RELAX_OK : RELAX_OUT_OF_MEMORY;
}

void relax_destroy(relax_solver *solver) {
    if (solver && solver->system)
        guarded(solver, [&] { solver->system.reset(); });
    delete solver;
}

relax_status relax_set_stream(relax_solver *solver, void *stream) {
    if (!solver)
        return RELAX_BAD_INPUT;
    solver->stream = (cudaStream_t)stream;
    solver->last = {.status = RELAX_OK};
    return RELAX_OK;
}

relax_status relax_set_up(relax_solver *solver, const relax_problem *problem) {
    return guarded(solver, [&] { replace_problem(solver, problem); });
}

relax_status relax_solve(relax_solver *solver, const relax_load *load, double *u,
                         const relax_options *options, relax_report *report) {
    relax_report unwanted = {};
    report = report ? report : &unwanted;
    return guarded(solver, [&] {
        const System &s = system_of(solver);
        const relax_options settled = with_defaults(options, 1e-8);
        *report = solver->after_set_up;
        require(load, "the load");
        require(u, "u");
        require_aligned("u", u, sizeof(double));
        solve_for_field(s, *load, settled, u, report);
    });
}

relax_status relax_effective_conductivity(relax_solver *solver, const relax_problem *problem,
                                          int axis, double *value, const relax_options *options,
                                          relax_report *report) {
    relax_report unwanted = {};
    report = report ? report : &unwanted;
    return guarded(solver, [&] {
        require(problem, "the problem");
        require(value, "the place for the value");
        const relax_options settled = with_defaults(options, 1e-5);
        const Shape shape = shape_of(*problem);
        if (axis < 0 || axis >= shape.axes)
            refuse(RELAX_BAD_INPUT, "a grid of %d dimensions has no axis %d", shape.axes, axis);
        relax_problem held = *problem;
        for (int side = 0; side < 2 * shape.axes; side++) {
            if (held.diagonal || (side / 2 != axis && held.sides[side] == RELAX_FIXED))
                refuse(RELAX_BAD_INPUT,
                       "a diagonal or another fixed side would let heat out on the way");
            held.sides[side] = side / 2 == axis ? RELAX_FIXED : held.sides[side];
        }
        replace_problem(solver, &held);

        *report = solver->after_set_up;
        *value = solve_for_conductivity(system_of(solver), axis, settled, report);
    });
}

relax_status relax_aggregates(relax_solver *solver, int level, int *numbers) {
    return guarded(solver, [&] {
        const System &s = system_of(solver);
        const std::vector<Level> &levels = s.hierarchy.levels;
        require(numbers, "the place for the numbers");
        require_aligned("the numbers", numbers, sizeof(int));
        if (level < 0 || level >= (int)levels.size())
            refuse(RELAX_BAD_INPUT, "there is no level %d; they run from 0 to %zu", level,
                   levels.size() - 1);
        export_aggregates(s, level, numbers);
    });
}

const char *relax_message(const relax_solver *solver) {
    return solver ? solver->last.message : "the solver is NULL";
}

const char *relax_backend(void) {
    return IS_GPU ? "cuda" : "cpu";
}
