// Assignment 24. For your class:
//     the ring's length is 26.08
//     each particle's charge is 1.263
#include "task.h"

void deposit(real *charge, int points, const real *x, int count) {
    // Clear `charge`. Then let each block fill bins of its own, and add those to it.
}
