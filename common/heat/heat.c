#include "common/heat/heat.h"

#include <stdlib.h>

#include "common/heat/geometry/grid.h"

static Size even_size(const Description *d, const HeatRequest *request) {
    const Size given = request->cells.nx ? request->cells : cells_in(d);
    return given.nx ? given : default_cells(d);
}

static Schedule schedule_of(const Description *d, const HeatRequest *request) {
    return schedule_for(d, request->start_time, request->step, request->split ? request->split : 1);
}

Size heat_size(const Description *d, const HeatRequest *request) {
    schedule_of(d, request); // so that a mistake in it is refused at once
    return request->size.nx ? request->size : size_with_lines(d, even_size(d, request));
}

Heat *heat_create(const Description *d, const HeatRequest *request) {
    Heat *heat = allocate(1, sizeof *heat);
    heat->request = *request;
    heat->estimates =
        !request->fixes_grid && (!has_voxels(d) || has(&d->parts[DOMAIN_PART], KEY_ACCURACY));
    const Mesh mesh = mesh_create(d, even_size(d, request), heat_size(d, request));
    heat->model = model_create(d, mesh, schedule_of(d, request), !heat->estimates);
    Body *body = heat->own.body = body_create(heat->model, &mesh);
    if (body->flaw && !heat->estimates)
        refuse_flaw(body);
    const Schedule *schedule = &heat->model->schedule;
    if (!body->flaw && is_in_time(d))
        prepare_steps(body, (Stretch){schedule->start, schedule->step, schedule->steps},
                      schedule->steps);
    heat->shown = &heat->own;
    return heat;
}

void heat_free(Heat *heat) {
    study_free(&heat->study);
    heat->own.T = (Field){0};
    solution_free(&heat->own);
    model_free(heat->model);
    free(heat);
}

Field heat_start(const Heat *heat) {
    return starting_temperatures(heat->own.body);
}

// A field has nothing where the cells' centres are not solid, though a cell there may be partly so.
// Each such cell takes the mean of its neighbours.
static void fill_outwards(const Body *body, Field T) {
    enum { LAYERS = 3 };
    Field known = field_copy(T);
    for (size_t at = 0; at < body->cells; at++) {
        const Point centre = centre_of(&body->mesh, cell_at(&body->mesh, at));
        const Paint paint =
            cut_at(&body->shapes, at) ? paint_at(body->model, &centre) : body->shapes.paints[at];
        known.values[at] = kind_under(body->model, paint) == SOLID && is_solid(body, at);
    }
    for (int layer = 1; layer <= LAYERS; layer++)
        for (size_t at = 0; at < body->cells; at++) {
            size_t around[MOST_AROUND];
            double sum = 0, count = 0;
            for (int n = known.values[at]
                             ? 0
                             : cells_around(&body->mesh, cell_at(&body->mesh, at), 1, around) - 1;
                 n > 0; n--)
                if (known.values[around[n]] > 0 && known.values[around[n]] <= layer)
                    sum += T.values[around[n]], count++;
            if (count > 0)
                T.values[at] = sum / count, known.values[at] = layer + 1;
        }
    field_free(&known);
}

void heat_go_on_from(Heat *heat, Field T) {
    Model *model = heat->model;
    if (!is_in_time(model->description))
        return;
    fill_outwards(heat->own.body, T);
    model->start = formula_of_raster(model->initial.entry,
                                     (Raster){.mesh = model->mesh, .values = field_copy(T).values});
    for (size_t at = 0; at < heat->own.body->cells; at++)
        T.values[at] = is_solid(heat->own.body, at) ? T.values[at] : 0;
    set_fixed_cells(heat->own.body, T);
}

static Plan own_plan(const Heat *heat, bool is_controlled) {
    const HeatRequest *request = &heat->request;
    Plan plan = plan_create(heat->model, request->fixes_steps ? EVEN_STEPS
                                         : is_controlled      ? FOLLOW_BENDS
                                                              : END_ON_SWITCHES);
    if (request->steps > 0)
        plan.steps = plan.stretches[0].count = request->steps;
    return plan;
}

static void show(Heat *heat, const Solution *solution) {
    heat->shown = solution;
    heat->values = solution->values;
    heat->history = solution->history;
    heat->shortfall = solution->failure;
}

// With no estimate to follow, the steps are controlled here, unless the request has fixed the grid.
Result heat_solve(Heat *heat, Field T, const LinearSolver *solver, const Recording *recording) {
    const bool is_controlled = !heat->estimates && !heat->request.fixes_grid;
    Plan plan = is_in_time(heat->model->description) ? own_plan(heat, is_controlled) : (Plan){0},
         taken = {0};
    heat->own.T = T;
    solution_solve(&heat->own, &plan, is_controlled ? &taken : NULL, solver, recording);
    plan_free(&plan), plan_free(&taken);
    show(heat, &heat->own);
    return heat->own.result;
}

Result heat_estimate(Heat *heat, const LinearSolver *solver, const Recording *recording) {
    const bool has_own = heat->own.values && !heat->own.failure;
    Study *study = &heat->study;
    study_run(study, heat->model, has_own ? &heat->own : NULL, solver, recording);
    if (!study->values) { // it was stopped, or a solve failed
        if (!has_own && study->finest.values)
            show(heat, &study->finest);
        heat->shortfall = study->shortfall;
        return study->result;
    }
    heat->standing = study->own_stands ? OWN_GRID_STANDS : EXTRAPOLATED;
    show(heat, study->own_stands ? &heat->own : &study->finest);
    if (!study->own_stands)
        heat->values = study->values, heat->history = study->history;
    heat->shortfall = study->shortfall;
    return study->result;
}
