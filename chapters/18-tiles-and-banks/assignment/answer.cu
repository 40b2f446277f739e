// Assignment 18. For your class:
//     the weight w is 0.295
//     the picture turns CLOCKWISE
#include "task.h"

void turn_picture(real *out, const real *in, int nx, int ny) {
    // Get a plain kernel right first. Then rotate each tile in shared memory.
}
