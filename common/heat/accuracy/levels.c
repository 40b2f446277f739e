// Solving on one level after another, and keeping what the last few gave.
#include <string.h>

#include "common/harness/base/progress.h"
#include "common/heat/accuracy/work.h"
#include "common/heat/geometry/grid.h"

static const double THINNING = 0.6;   // of a piece that is too thin for the cells, that a tip keeps
static const double ROUGHNESS = 1000; // times the tolerance, on a level that only feeds an estimate

void record_free(Record *record) {
    readings_free(record->values), readings_free(record->history);
    *record = (Record){0};
}

Record copy_of(Record record) {
    return (Record){readings_copy(record.values), readings_copy(record.history)};
}

Record take_record(Solution *solution) {
    const Record record = {solution->values, solution->history};
    solution->values = solution->history = NULL;
    return record;
}

double cells_on(const Work *work, int level) {
    const Size size = fitted_size(&work->meshes, level);
    return (double)size.nx * (double)size_rows(size);
}

double own_work(const Work *work) {
    return (double)cells_in_mesh(&work->model->mesh) * fmax(1, (double)work->model->schedule.steps);
}

bool is_affordable(const Work *work, int level, long steps) {
    const double cells = cells_on(work, level), own = (double)cells_in_mesh(&work->model->mesh);
    return cells <= fmax(BUDGET_OF_CELLS, 2 * own) && cells <= work->solver.most_cells &&
           steps <= 4L * MOST_STEPS &&
           (steps > 0 ||
            cells * (double)work->study->result.iterations <= BUDGET_OF_CELL_ITERATIONS) &&
           cells * (double)steps <= fmax(BUDGET_OF_CELL_STEPS, 4 * own_work(work));
}

void drop_finest(Study *study) {
    solution_free(&study->finest);
    mesh_free(&study->finest_mesh);
    study->finest_mesh = (Mesh){0};
}

// Returns false if the body has a flaw.
static bool build_level(Work *work, int level) {
    Study *study = work->study;
    drop_finest(study);
    study->finest_mesh = fitted_mesh(&work->meshes, level);
    progress_step(
        formatted("estimating the error on %s", size_text(mesh_size(&study->finest_mesh))));
    study->finest.body = body_create(work->model, &study->finest_mesh);
    study->finest.body->reads_rims = true;
    study->finest.body->visited = hull_of(study->finest.body->visited, work->visited);
    study->finest.body->most_moved = work->most_moved;
    return !study->finest.body->flaw;
}

static double close_step_tolerance(const Model *model) {
    return is_in_time(model->description) ? fmin(1e-7, 1e-5 * model->accuracy) : 0;
}

bool solve_level(Work *work, int level, const Plan *plan, Plan *taken) {
    Study *study = work->study;
    Solution *solution = &study->finest;
    if (!build_level(work, level))
        return false;
    study->finest_steps = plan->steps;
    work->solver.step_tolerance =
        close_step_tolerance(work->model) * (work->solves_closely ? 1 : ROUGHNESS);
    solution->T = starting_temperatures(solution->body);
    solution_solve(solution, plan, taken, &work->solver, &work->recording);
    const double seconds = study->result.seconds + solution->result.seconds;
    study->result = solution->result;
    study->result.seconds = seconds;
    if (has_ended_well(solution->result, &work->solver))
        study->result.verdict = CONVERGED;
    else if (solution->result.verdict != INTERRUPTED)
        study->shortfall =
            strdup(solution->failure ? solution->failure
                                     : formatted("a solve on %s, for the discretisation error, did "
                                                 "not converge; raise --max-iterations",
                                                 size_text(mesh_size(&study->finest_mesh))));
    return study->result.verdict == CONVERGED;
}

bool has_stopped(const Work *work) {
    return work->study->result.verdict != CONVERGED;
}

// A piece that is thinner than the cells keeps its size as they shrink. The tip of a wedge does
// not.
static void judge_resolution(Work *work) {
    const Shapes *shapes = &work->study->finest.body->shapes;
    bool is_resolved = !shapes->may_hide_more;
    work->unresolved = NULL;
    work->has_cut_cells = shapes->cut_count > 0;
    for (int p = DOMAIN_PART; p <= HOLE; p++) {
        if (shapes->thin_extents[p] > THINNING * work->thin_before[p]) {
            is_resolved = false;
            work->unresolved = p < HOLE ? &work->model->parts[p] : work->unresolved;
        }
        work->thin_before[p] = fmax(work->thin_before[p], shapes->thin_extents[p]);
    }
    work->resolved_levels = is_resolved ? work->resolved_levels + 1 : 0;
}

void forget_levels(Work *work) {
    for (; work->count > 0; work->count--)
        record_free(&work->records[work->count - 1]);
}

void add_level(Work *work) {
    Solution *solution = &work->study->finest;
    // A level that cannot be the finest needs no new run if the steps were chosen on the same mesh.
    const bool is_known = work->usual_steps.values && work->count < FITTED_LEVELS - 1 &&
                          cells_on(work, work->level) == cells_on(work, work->level_of_steps);
    const bool is_solved = is_known ? build_level(work, work->level)
                                    : solve_level(work, work->level, &work->plan, NULL);
    judge_resolution(work);
    if (!is_solved && !has_stopped(work) && work->resolved_levels > 0)
        refuse_flaw(solution->body);
    if (!is_solved) {
        forget_levels(work);
        return;
    }
    if (work->count == FITTED_LEVELS) {
        record_free(&work->records[0]);
        memmove(work->records, work->records + 1, --work->count * sizeof(Record));
    }
    work->records[work->count++] =
        copy_of(is_known ? work->usual_steps : (Record){solution->values, solution->history});
    if (is_known)
        return;
    const double strictness =
        solution->body->network.norm.tolerance / work->solver.settings.tolerance;
    work->solver_share =
        SOLVER_SHARE_OF_FLOW * fmax(1 / strictness, shortfall_of(solution->body, solution->T)) +
        ROUGHNESS * close_step_tolerance(work->model);
}

Evidence evidence_of(const Work *work, bool of_history) {
    Evidence evidence = {
        .has_cut_cells = work->has_cut_cells,
        .solver_share = work->solver_share,
        .usual_steps = of_history ? work->usual_steps.history : work->usual_steps.values,
        .half_steps = of_history ? work->half_steps.history : work->half_steps.values,
        .only_degrees = of_history && !work->recording.has_history};
    for (int n = 0; n < work->count; n++) {
        evidence.levels[n] = of_history ? work->records[n].history : work->records[n].values;
        evidence.spacings[n] = 1.0 / (double)fineness_of(work->level - (work->count - 1) + n);
    }
    const Readings *history = work->count ? work->records[0].history : work->usual_steps.history;
    evidence.first_row =
        of_history && history && has_start_row(history, work->model->schedule.start);
    return evidence;
}
