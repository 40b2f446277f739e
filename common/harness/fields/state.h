// The fields that a solver changes.
#pragma once

#include "common/harness/fields/field.h"

enum { MAX_FIELDS = 5 };

// Code that works for any problem loops over `fields`. A solver uses the name its equation does.
typedef struct {
    int count;
    union {
        Field fields[MAX_FIELDS];
        Field T; // a temperature
        struct {
            Field u;    // the solution of Poisson's equation, or a flow's velocity in x
            Field v, p; // a flow's velocity in y, and its pressure
        };
    };
} State;

State state_of(Field only_field);
State state_copy(const State *state);
void state_free(State *state);
double state_largest_magnitude(const State *state); // NaN if any value is
