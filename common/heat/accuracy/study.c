#include "common/heat/accuracy/study.h"

#include <stdlib.h>
#include <string.h>

#include "common/harness/base/progress.h"
#include "common/heat/accuracy/estimates.h"
#include "common/heat/geometry/fitted.h"
#include "common/heat/geometry/grid.h"

// No estimate is trusted from a mesh with fewer cells, for so many axes along which anything
// varies.
static const double FEWEST_CELLS[AXES + 1] = {0, 64, 2000, 6000};
static const double CHEAP_WORK = 100000; // cells times steps
static const double STEPS_SHARE = 0.3;   // of the accuracy, that the error of the steps may take
static const double THINNING = 0.6; // of a piece that is too thin for the cells, that a tip keeps

typedef struct {
    Readings *values, *history;
} Record;

typedef struct {
    Study *study;
    const Model *model;
    Solution *own;
    LinearSolver solver;
    Recording recording; // which writes nothing
    FittedMeshes meshes;
    Plan plan;

    int level, count;
    bool has_cut_cells;
    Record records[FITTED_LEVELS]; // of the latest levels, the finest last
    Record usual_steps, half_steps;
    int level_of_steps; // on which those two were run
    Range visited;      // as the run that chose the steps saw it, which looked after every one
    double most_moved;

    double thin_before[HOLE + 1];
    int resolved_levels; // in a row
    const Part *unresolved;
    double solver_share;
} Work;

static void record_free(Record *record) {
    readings_free(record->values), readings_free(record->history);
    *record = (Record){0};
}

static Record copy_of(Record record) {
    return (Record){readings_copy(record.values), readings_copy(record.history)};
}

static Record take_record(Solution *solution) {
    const Record record = {solution->values, solution->history};
    solution->values = solution->history = NULL;
    return record;
}

static double cells_on(const Work *work, int level) {
    const Size size = fitted_size(&work->meshes, level);
    return (double)size.nx * (double)size_rows(size);
}

static double own_work(const Work *work) {
    return (double)cells_in_mesh(&work->model->mesh) * fmax(1, (double)work->model->schedule.steps);
}

static bool is_affordable(const Work *work, int level, long steps) {
    const double cells = cells_on(work, level), own = (double)cells_in_mesh(&work->model->mesh);
    return cells <= fmax(BUDGET_OF_CELLS, 2 * own) && cells <= work->solver.most_cells &&
           steps <= 4L * MOST_STEPS &&
           (steps > 0 ||
            cells * (double)work->study->result.iterations <= BUDGET_OF_CELL_ITERATIONS) &&
           cells * (double)steps <= fmax(BUDGET_OF_CELL_STEPS, 4 * own_work(work));
}

static void drop_finest(Study *study) {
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

// Leaves the solution in the study. Returns false if its body has a flaw, or its solve went wrong.
static bool solve_level(Work *work, int level, const Plan *plan, Plan *taken) {
    Study *study = work->study;
    Solution *solution = &study->finest;
    if (!build_level(work, level))
        return false;
    study->finest_steps = plan->steps;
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

static bool has_stopped(const Work *work) {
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

static void forget_levels(Work *work) {
    for (; work->count > 0; work->count--)
        record_free(&work->records[work->count - 1]);
}

// A flaw that a mesh which resolves everything still has is the file's own.
static void add_level(Work *work) {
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
        100 * work->solver.step_tolerance;
}

static Evidence evidence_of(const Work *work, bool of_history) {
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

static bool steps_are_short_enough(const Work *work) {
    const Evidence values = evidence_of(work, false), history = evidence_of(work, true);
    const double change = fmax(worst_change(values.usual_steps, values.half_steps, &values),
                               worst_change(history.usual_steps, history.half_steps, &history));
    return change * 4 / 3 <= STEPS_SHARE * work->model->accuracy;
}

// With the usual steps' record in hand, runs steps half as long on the same level, and takes those
// for the usual ones until halving changes little. Returns whether the plan has changed.
static bool settle_steps(Work *work, int level) {
    work->level_of_steps = level;
    for (bool has_changed = false;; has_changed = true) {
        Plan halved = plan_halved(&work->plan);
        record_free(&work->half_steps);
        const bool is_solved = solve_level(work, level, &halved, NULL);
        work->half_steps = take_record(&work->study->finest);
        if (!is_solved || steps_are_short_enough(work) ||
            !is_affordable(work, level + 1, halved.steps)) {
            plan_free(&halved);
            return has_changed;
        }
        plan_free(&work->plan);
        work->plan = halved;
        record_free(&work->usual_steps);
        work->usual_steps = work->half_steps;
        work->half_steps = (Record){0};
    }
}

// The steps are chosen on a coarse mesh, where that is cheap, and then serve for all the meshes.
static void choose_steps(Work *work) {
    Plan given = work->plan;
    work->plan = (Plan){0};
    for (int level = work->level + 1; is_affordable(work, level, given.steps) && !has_stopped(work);
         level++) {
        if (solve_level(work, level, &given, &work->plan)) {
            work->visited = work->study->finest.body->visited;
            work->most_moved = work->study->finest.body->most_moved;
            work->usual_steps = take_record(&work->study->finest);
            settle_steps(work, level);
            plan_free(&given);
            return;
        }
        if (!has_stopped(work) && work->study->finest.body->shapes.cut_count == 0)
            refuse_flaw(work->study->finest.body);
    }
    plan_free(&work->plan);
    work->plan = given;
}

static double worst_share(const Readings *values, const Readings *history) {
    return fmax(worst_of(values).share, worst_of(history).share);
}

// The last row of a history is the end of the run.
static void end_history_on(Readings *history, const Readings *values) {
    Figure *last = &history->figures[(history->rows - 1) * (size_t)history->width];
    for (int h = 0; h < history->width; h++)
        for (int v = 0; v < values->width; v++)
            if (strcmp(history->columns[h].name, values->columns[v].name) == 0)
                last[h].value = values->figures[v].value;
}

static void estimate(Work *work) {
    Study *study = work->study;
    const Evidence values = evidence_of(work, false), history = evidence_of(work, true);
    const Range possible = possible_temperatures(work->model);
    readings_free(study->values), readings_free(study->history);
    study->values = estimate_from(&values);
    restore_balance(study->values, values.levels[work->count - 1], IN_WATTS);
    restore_balance(study->values, values.levels[work->count - 1], IN_JOULES);
    keep_within(study->values, possible);
    study->history = history.levels[0] ? estimate_from(&history) : NULL;
    if (study->history)
        keep_within(study->history, possible);
    if (study->history && work->recording.has_history)
        end_history_on(study->history, study->values);
}

static bool is_trusted(const Work *work) {
    return work->resolved_levels >= 2 && fitted_sees_arrays(&work->meshes, work->level);
}

static bool is_accurate(const Work *work) {
    return is_trusted(work) &&
           worst_share(work->study->values, work->study->history) <= work->model->accuracy;
}

// Whether the file's own grid stands. If it may, but the estimate is too loose to say, it is worth
// one more level while those are cheap.
static bool has_judged_own(Work *work) {
    Study *study = work->study;
    Solution *own = work->own;
    if (!own || !judge_by(own->values, study->values) || !judge_by(own->history, study->history))
        return true;
    Readings *values = readings_copy(own->values);
    take_rims_from(values, study->values, work->model->accuracy);
    study->own_stands = worst_share(values, own->history) <= work->model->accuracy;
    const Evidence at_end = evidence_of(work, false), history = evidence_of(work, true);
    const double distance = fmax(worst_change(values, study->values, &at_end),
                                 worst_change(own->history, study->history, &history));
    readings_free(values);
    const double next = cells_on(work, work->level + 1) * fmax(1, (double)work->plan.steps);
    return study->own_stands || distance > work->model->accuracy ||
           next > fmax(CHEAP_WORK, own_work(work) / 2) || work->meshes.varying_axes == 0;
}

// The steps were tried on a mesh that is now far behind, so they are tried again on one of half
// the fineness. Returns false if they had to be shortened, in which case the last levels must be
// run again.
static bool confirm_steps(Work *work) {
    Study *study = work->study;
    if (!work->usual_steps.values || work->level_of_steps >= work->level - 3)
        return true;
    Study kept = *study;
    study->finest = (Solution){0}, study->finest_mesh = (Mesh){0};
    record_free(&work->usual_steps);
    work->usual_steps = copy_of(work->records[work->count - 3]);
    const bool has_changed = settle_steps(work, work->level - 2);
    drop_finest(study);
    study->finest = kept.finest, study->finest_mesh = kept.finest_mesh,
    study->finest_steps = kept.finest_steps;
    if (has_changed || has_stopped(work)) {
        work->level -= work->count;
        forget_levels(work);
        memset(work->thin_before, 0, sizeof work->thin_before);
        return false;
    }
    estimate(work);
    return true;
}

static const char *cause_of_shortfall(const Work *work) {
    const Study *study = work->study;
    if (!study->values)
        return "it takes four grids to tell";
    if (!is_trusted(work) && work->unresolved)
        return formatted("%s%s is in places thinner than the cells, so the values may be off by "
                         "more than they say",
                         work->unresolved->section == &work->model->description->parts[DOMAIN_PART]
                             ? "the "
                             : "region ",
                         work->unresolved->section->name);
    if (!is_trusted(work))
        return "something in the file is finer than the cells, so the values may be off by more "
               "than they say";
    const Worst value = worst_of(study->values), row = worst_of(study->history);
    if (value.share >= row.share)
        return formatted("%s is known only to %.2g%%", value.column->name, 100 * value.share);
    return formatted("%s at time = %g is known only to %.2g%%", row.column->name,
                     study->history->figures[row.row * (size_t)study->history->width].value,
                     100 * row.share);
}

static void explain_shortfall(const Work *work) {
    char cause[512];
    snprintf(cause, sizeof cause, "%s", cause_of_shortfall(work));
    work->study->shortfall =
        strdup(formatted("the accuracy of %g%% was not reached: %s. The next grid, of %s, is over "
                         "the budget or the memory. "
                         "Raise accuracy in [domain]; or give more cells, which raises the budget; "
                         "or take one grid as it is, with --size",
                         100 * work->model->accuracy, cause,
                         size_text(fitted_size(&work->meshes, work->level + 1))));
}

static void refine(Work *work) {
    Study *study = work->study;
    for (work->level--;
         !has_stopped(work) && is_affordable(work, work->level + 1, work->plan.steps);) {
        work->level++;
        add_level(work);
        if (work->count < FITTED_LEVELS || has_stopped(work))
            continue;
        estimate(work);
        if (is_accurate(work) && confirm_steps(work) && is_accurate(work) && has_judged_own(work))
            return;
        if (work->meshes.varying_axes == 0)
            break;
    }
    if (has_stopped(work)) {
        readings_free(study->values), readings_free(study->history);
        study->values = study->history = NULL;
    } else if (study->finest.body && study->finest.body->flaw) {
        refuse_flaw(study->finest.body);
    } else if (!study->values || !is_accurate(work)) {
        explain_shortfall(work);
    }
}

// The solves are as close as the accuracy needs, whatever tolerance was asked of the file's own
// grid.
static LinearSolver solver_for(const Model *model, const LinearSolver *given) {
    LinearSolver solver = *given;
    solver.settings.tolerance = fmin(1e-8, 1e-5 * model->accuracy);
    solver.step_tolerance = is_in_time(model->description) ? fmin(1e-6, 1e-4 * model->accuracy) : 0;
    solver.accepts_stall = true;
    return solver;
}

static void null_what_is_infinite(Readings *own, const Readings *estimate) {
    for (size_t at = 0; own && at < own->rows * (size_t)own->width; at++) {
        const int c = (int)(at % (size_t)own->width);
        own->columns[c] = estimate->columns[c];
        own->figures[at].value = own->columns[c].clashes_with >= 0 ? NAN : own->figures[at].value;
    }
}

void study_run(Study *study, const Model *model, Solution *own, const LinearSolver *solver,
               const Recording *recording) {
    const bool is_steady = !is_in_time(model->description),
               reads_steps = recording->has_history || recording->snapshot_is_due;
    *study = (Study){.result = {.verdict = CONVERGED}};
    Work work = {.study = study,
                 .model = model,
                 .own = own,
                 .visited = EMPTY_RANGE,
                 .solver = solver_for(model, solver),
                 .recording = *recording,
                 .meshes =
                     fitted_meshes_create(model, is_steady ? 0 : briefest_wait(model, reads_steps)),
                 .plan = is_steady ? (Plan){0} : plan_create(model, FOLLOW_BENDS)};
    work.recording.snapshot = NULL;
    while (cells_on(&work, work.level + 3) < FEWEST_CELLS[work.meshes.varying_axes])
        work.level++;
    if (!is_steady)
        choose_steps(&work);
    refine(&work);

    if (study->own_stands && own) {
        take_rims_from(own->values, study->values, model->accuracy);
        null_what_is_infinite(own->values, study->values);
        null_what_is_infinite(own->history, study->history);
    } else if (study->values && recording->snapshot) {
        work.recording = *recording;
        solve_level(&work, work.level, &work.plan, NULL);
    }
    forget_levels(&work);
    record_free(&work.usual_steps), record_free(&work.half_steps);
    plan_free(&work.plan);
    fitted_meshes_free(&work.meshes);
}

void study_free(Study *study) {
    drop_finest(study);
    readings_free(study->values), readings_free(study->history);
    free(study->shortfall);
}
