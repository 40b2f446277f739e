#include "common/harness/stopping/history.h"

#include <stdlib.h>

#include "common/harness/base/fail.h"

void history_record(History *history, const Result *result) {
    if (result->measure == NOT_MEASURED)
        return;
    if (history->count == history->capacity) {
        history->capacity = 2 * history->capacity + 64;
        history->readings = reallocate(history->readings, history->capacity, sizeof(Reading));
    }
    history->readings[history->count++] = (Reading){result->iterations, result->measure};
}

static bool notify(void *history, const Result *result) {
    history_record(history, result);
    return true;
}

Observer history_observer(History *history) {
    return (Observer){notify, history};
}

void history_free(History *history) {
    free(history->readings);
    *history = (History){0};
}
