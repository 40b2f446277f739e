// What the answer must compute, in plain C. Each CLASS_ name stands for one of your class's
// particulars. The grader defines them for this file alone; in answer.cu, write their values.
#include "common/grader/kit/case.h"
#include "grids.h"

void make_inputs(Case c, Arrays *arrays) {
    const int points = points_for(c.part);
    // A beam is three cells wide, and lies across the place where the ring's ends meet.
    const double reach = c.part == NARROW_BEAM ? 1.5 * CLASS_LENGTH / points : CLASS_LENGTH / 2;
    const Field x = add_random(arrays, c, "x", c.nx, 1, -reach, reach);
    for (int n = 0; n < c.nx; n++)
        x.values[n] = fmod(x.values[n] + CLASS_LENGTH, CLASS_LENGTH);
    add_blank(arrays, "charge", points, 1);
}

void run_reference(Case c, Field *fields) {
    const int points = points_for(c.part);
    real *charge = fields[1].values;
    for (int j = 0; j < points; j++)
        charge[j] = 0;
    for (int n = 0; n < c.nx; n++) {
        const real s = fields[0].values[n] * (points / CLASS_LENGTH);
        const int j = (int)floor(s + 0.5);
        const real d = s - j;
        charge[(j + points - 1) % points] += CLASS_CHARGE * (0.5 - d) * (0.5 - d) / 2;
        charge[j % points] += CLASS_CHARGE * (0.75 - d * d);
        charge[(j + 1) % points] += CLASS_CHARGE * (0.5 + d) * (0.5 + d) / 2;
    }
}
