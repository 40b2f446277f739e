// Choosing steps whose error is a small part of the accuracy.
#include <string.h>

#include "common/heat/accuracy/work.h"

static const double STEPS_SHARE = 0.3; // of the accuracy, that the error of the steps may take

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

void choose_steps(Work *work) {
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

bool confirm_steps(Work *work) {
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
    return true;
}
