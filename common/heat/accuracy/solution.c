#include "common/heat/accuracy/solution.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Recording *recording;
    Readings *history;
} Recorder;

static bool wants_snapshot(const Recording *recording, long step) {
    return recording->snapshot_is_due && recording->snapshot_is_due(recording->context, step);
}

static bool is_due(void *context, long step) {
    const Recording *recording = ((Recorder *)context)->recording;
    return recording->has_history || wants_snapshot(recording, step);
}

static void record(void *context, long step, const Body *body, Field T) {
    const Recorder *recorder = context;
    const Recording *recording = recorder->recording;
    read_history_row(recorder->history, body, T, schedule_time(&body->model->schedule, step));
    if (recording->snapshot && wants_snapshot(recording, step))
        recording->snapshot(recording->context, step, body, T);
}

void solution_solve(Solution *solution, const Plan *plan, Plan *taken, const LinearSolver *solver,
                    const Recording *recording) {
    Body *body = solution->body;
    if (body->network.stepping) {
        Recorder recorder = {recording, solution->history = readings_create()};
        const Onlooker onlooker = {is_due, record, &recorder};
        solution->result =
            taken ? march_with_control(body, solution->T, plan, solver, onlooker, taken)
                  : march(body, solution->T, plan, solver, onlooker);
        settle_scales(solution->history, body->model->schedule.start);
    } else {
        solution->result = solve_steady(body, solution->T, solver);
    }
    if (body->flaw)
        solution->failure = strdup(
            formatted("the solve did not converge%s: %s",
                      body->network.stepping ? " in time, even in short steps" : "", body->flaw));
    read_values(solution->values = readings_create(), body, solution->T);
}

void solution_free(Solution *solution) {
    body_free(solution->body);
    field_free(&solution->T);
    readings_free(solution->values);
    readings_free(solution->history);
    free(solution->failure);
    *solution = (Solution){0};
}
