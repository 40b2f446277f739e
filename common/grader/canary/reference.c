#include "common/grader/kit/case.h"

void make_inputs(Case c, Arrays *arrays) {
    add_random(arrays, c, "in", c.nx, 1, -1, 1);
    add_blank(arrays, "out", c.nx, 1);
}

void run_reference(Case c, Field *fields) {
    for (int i = 0; i < c.nx; i++)
        fields[1].values[i] = 2 * fields[0].values[i];
}
