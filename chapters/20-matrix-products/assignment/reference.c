// What the answer must compute, in plain C. Each CLASS_ name stands for one of your class's
// particulars. The grader defines them for this file alone; in answer.cu, write their values.
#include "common/grader/kit/case.h"

// A case's count of steps is K, the count of terms in each sum.
void make_inputs(Case c, Arrays *arrays) {
    add_random(arrays, c, "in", c.steps, c.ny, -1, 1);
    add_random(arrays, c, "weights", c.steps, c.nx, -1, 1);
    add_random(arrays, c, "bias", c.nx, 1, -1, 1);
    add_blank(arrays, "out", c.nx, c.ny);
}

void run_reference(Case c, Field *fields) {
    const Field in = fields[0], weights = fields[1], bias = fields[2], out = fields[3];
    for (int j = 0; j < c.ny; j++)
        for (int i = 0; i < c.nx; i++) {
            real sum = 0;
            for (int k = 0; k < c.steps; k++)
                sum += AT(in, j, k) * AT(weights, i, k);
            const real z = CLASS_GAIN * sum + bias.values[i];
            AT(out, j, i) = z > 0 ? z : CLASS_SLOPE * z;
        }
}
