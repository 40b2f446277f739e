// The library's public calls.
#include <memory>
#include <new>

#include "common/library/diffusion/effective.cuh"
#include "common/library/diffusion/field.cuh"
#include "common/library/stokes/permeability.cuh"

using namespace relax;

struct relax_solver {
    int device;
    cudaStream_t stream;
    relax_allocator allocator;
    std::unique_ptr<System> system; // if it has been set up
    relax_report after_set_up;
    std::vector<Flows> flows; // of each member, after a solve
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

System &system_of(relax_solver *solver) {
    if (!solver->system)
        refuse(RELAX_BAD_INPUT, "the solver has not been set up");
    follow_earlier_work(solver->stream);
    solver->system->queue.stream = solver->system->memory.stream = solver->stream;
    return *solver->system;
}

Memory memory_for(const relax_solver *solver) {
    follow_earlier_work(solver->stream);
    return {.allocator = solver->allocator, .stream = solver->stream};
}

void update_problem(relax_solver *solver, const relax_problem *problem) {
    require(problem, "the problem");
    const Memory memory = memory_for(solver);
    const double start = seconds_now();
    solver->flows.clear();
    solver->system = std::make_unique<System>(memory, *problem, solver->system);
    const System &s = *solver->system;
    solver->after_set_up = {.set_up_seconds = seconds_now() - start,
                            .unknowns = (size_t)s.grid.net.count,
                            .floating_pieces = (size_t)s.pieces.floating,
                            .levels = (int)s.hierarchy.levels.size(),
                            .device_bytes = s.memory.peak,
                            .kept_aggregates = s.kept_aggregates};
}

void replace_problem(relax_solver *solver, const relax_problem *problem) {
    solver->system.reset();
    update_problem(solver, problem);
}

// A copy of the problem, for an effective conductivity of either kind.
relax_problem bare_material(const relax_problem *problem) {
    require(problem, "the problem");
    if (problem->diagonal || problem->pinned)
        refuse(RELAX_BAD_INPUT, "a diagonal or a pinned cell would let heat out on the way");
    if (problem->batch)
        refuse(RELAX_BAD_INPUT, "an effective conductivity is of one problem, and not of a batch");
    return *problem;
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

relax_status relax_set_allocator(relax_solver *solver, const relax_allocator *allocator) {
    if (!solver)
        return RELAX_BAD_INPUT;
    solver->last = {.status = RELAX_OK};
    if (allocator && !(allocator->allocate && allocator->release))
        solver->last = {.status = RELAX_BAD_INPUT, .message = {"the allocator lacks a function"}};
    else
        solver->allocator = allocator ? *allocator : relax_allocator{};
    return solver->last.status;
}

relax_status relax_set_up(relax_solver *solver, const relax_problem *problem) {
    return guarded(solver, [&] { replace_problem(solver, problem); });
}

relax_status relax_update(relax_solver *solver, const relax_problem *problem) {
    return guarded(solver, [&] { update_problem(solver, problem); });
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
        solver->flows.clear();
        solve_for_field(s, *load, settled, u, &solver->flows, report);
    });
}

relax_status relax_batch_flows(relax_solver *solver, double (*flows)[7]) {
    return guarded(solver, [&] {
        require(flows, "the place for the flows");
        if (solver->flows.empty())
            refuse(RELAX_BAD_INPUT, "the problem has not been solved");
        for (size_t member = 0; member < solver->flows.size(); member++)
            std::copy_n(solver->flows[member].inflows.begin(), SIDES + 1, flows[member]);
    });
}

relax_status relax_fluxes(relax_solver *solver, const relax_load *load, const double *u,
                          double *const fluxes[3]) {
    return guarded(solver, [&] {
        System &s = system_of(solver);
        require(load, "the load");
        require(u, "u");
        require(fluxes, "the list of fluxes");
        const BoundaryValues known = import_boundary_values(s, *load);
        cells_to_nodes(s, s.x, "u", u, {.uniform = 1});
        for (int axis = 0; axis < s.grid.shape.axes; axis++) {
            require_aligned("the fluxes", fluxes[axis], sizeof(double));
            if (fluxes[axis])
                export_fluxes(s, known, axis, fluxes[axis]);
        }
    });
}

relax_status relax_effective_conductivity(relax_solver *solver, const relax_problem *problem,
                                          int axis, double *value, const relax_options *options,
                                          relax_report *report) {
    relax_report unwanted = {};
    report = report ? report : &unwanted;
    return guarded(solver, [&] {
        relax_problem held = bare_material(problem);
        require(value, "the place for the value");
        const relax_options settled = with_defaults(options, 1e-5);
        const Shape shape = shape_of(*problem);
        if (axis < 0 || axis >= shape.axes)
            refuse(RELAX_BAD_INPUT, "a grid of %d dimensions has no axis %d", shape.axes, axis);
        for (int side = 0; side < 2 * shape.axes; side++)
            if (side / 2 == axis)
                held.sides[side] = RELAX_FIXED;
            else if (held.sides[side] != RELAX_INSULATED && held.sides[side] != RELAX_PERIODIC)
                refuse(RELAX_BAD_INPUT, "%s would let heat out on the way",
                       name_of_side(side).text);
        replace_problem(solver, &held);

        *report = solver->after_set_up;
        *value = solve_for_conductivity(system_of(solver), axis, settled, report);
    });
}

relax_status relax_effective_tensor(relax_solver *solver, const relax_problem *problem,
                                    double tensor[3][3], const relax_options *options,
                                    relax_report *report) {
    relax_report unwanted = {};
    report = report ? report : &unwanted;
    return guarded(solver, [&] {
        relax_problem endless = bare_material(problem);
        require(tensor, "the place for the tensor");
        const relax_options settled = with_defaults(options, 1e-5);
        std::fill_n(endless.sides, SIDES, RELAX_PERIODIC);
        for (int axis = 0; axis < 3; axis++)
            if (endless.cells[axis] == 1)
                refuse(RELAX_BAD_INPUT,
                       "the grid is one cell long along %c; give two, or leave that axis out",
                       "xyz"[axis]);
        replace_problem(solver, &endless);

        *report = solver->after_set_up;
        solve_for_tensor(system_of(solver), settled, tensor, report);
    });
}

relax_status relax_permeability(relax_solver *solver, const relax_sample *sample, int axis,
                                double *value, relax_flow *flow, const relax_options *options,
                                relax_report *report) {
    relax_report unwanted = {};
    relax_flow unseen = {};
    return guarded(solver, [&] {
        require(sample, "the sample");
        require(value, "the place for the value");
        *value = solve_for_permeability(memory_for(solver), *sample, axis, flow ? flow : &unseen,
                                        with_defaults(options, 1e-5), report ? report : &unwanted);
    });
}

relax_status relax_permeability_tensor(relax_solver *solver, const relax_sample *sample,
                                       double tensor[3][3], relax_flow *flow,
                                       const relax_options *options, relax_report *report) {
    relax_report unwanted = {};
    relax_flow unseen = {};
    return guarded(solver, [&] {
        require(sample, "the sample");
        require(tensor, "the place for the tensor");
        solve_for_permeability_tensor(memory_for(solver), *sample, tensor, flow ? flow : &unseen,
                                      with_defaults(options, 1e-5), report ? report : &unwanted);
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

int relax_devices(void) {
    return usable_devices();
}
