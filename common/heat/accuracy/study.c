#include "common/heat/accuracy/study.h"

#include <stdlib.h>
#include <string.h>

#include "common/heat/accuracy/work.h"
#include "common/heat/geometry/grid.h"

// No estimate is trusted from a mesh with fewer cells, for so many axes along which anything
// varies.
static const double FEWEST_CELLS[AXES + 1] = {0, 64, 2000, 6000};
static const double CHEAP_WORK = 100000; // cells times steps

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
    if (!study->history || value.share >= row.share)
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

// One more level seldom does better than to quarter the uncertainty.
static bool may_be_finest(const Work *work) {
    const Study *study = work->study;
    if (work->count < FITTED_LEVELS || !study->values)
        return work->count >= FITTED_LEVELS - 1;
    return worst_share(study->values, study->history) <= 5 * work->model->accuracy;
}

static void refine(Work *work) {
    Study *study = work->study;
    for (work->level--;
         !has_stopped(work) && is_affordable(work, work->level + 1, work->plan.steps);) {
        work->level++;
        work->solves_closely = may_be_finest(work);
        add_level(work);
        if (work->count < FITTED_LEVELS || has_stopped(work))
            continue;
        estimate(work);
        work->solves_closely = false;
        if (is_accurate(work) && confirm_steps(work)) {
            estimate(work); // with what that showed of the steps
            if (is_accurate(work) && has_judged_own(work))
                return;
        }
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
    solver.accepts_stall = true;
    return solver;
}

static void null_what_is_infinite(Readings *own, const Readings *estimate) {
    for (size_t at = 0; own && estimate && at < own->rows * (size_t)own->width; at++) {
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
        work.solves_closely = true;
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
