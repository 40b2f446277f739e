// What the answer must compute, in plain C. Each CLASS_ name stands for one of your class's
// particulars. The grader defines them for this file alone; in answer.cu, write their values.
#include "common/grader/kit/case.h"

enum { CLOCKWISE, ANTICLOCKWISE };

void make_inputs(Case c, Arrays *arrays) {
    add_random(arrays, c, "in", c.nx, c.ny, 0, 100);
    add_blank(arrays, "out", c.ny, c.nx);
}

void run_reference(Case c, Field *fields) {
    const Field in = fields[0], out = fields[1];
    const int direction = CLASS_TURN;
    for (int j = 0; j < c.ny; j++)
        for (int i = 0; i < c.nx; i++) {
            const real own = AT(in, j, i);
            const real west = i > 0 ? AT(in, j, i - 1) : own;
            const real east = i < c.nx - 1 ? AT(in, j, i + 1) : own;
            const real smoothed = own + CLASS_WEIGHT * (west + east - 2 * own);
            if (direction == CLOCKWISE)
                AT(out, c.nx - 1 - i, j) = smoothed;
            else
                AT(out, i, c.ny - 1 - j) = smoothed;
        }
}
