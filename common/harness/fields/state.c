#include "common/harness/fields/state.h"

State state_of(Field only_field) {
    return (State){.count = 1, .fields = {only_field}};
}

State state_copy(const State *state) {
    State copy = {.count = state->count};
    for (int f = 0; f < state->count; f++)
        copy.fields[f] = field_copy(state->fields[f]);
    return copy;
}

void state_free(State *state) {
    for (int f = 0; f < state->count; f++)
        field_free(&state->fields[f]);
}

double state_largest_magnitude(const State *state) {
    double largest = 0;
    for (int f = 0; f < state->count; f++)
        largest = larger(largest, field_largest_magnitude(state->fields[f]));
    return largest;
}
