// `materials`: a made-up sample between two plates, the left one at 1 and the right one at 0. Its
// other sides are insulated. It is a plate or a volume of cubic cells, and 1 wide.
#pragma once

#include "common/harness/problems/problem.h"

extern const ProblemType materials;

// Zero in a hole.
static inline Field conductivity_of(const Problem *problem) {
    return *(const Field *)problem->details;
}

// What one cell is joined to. The cell's size cancels out of its balance, and counts as 1.
typedef struct {
    size_t neighbours[6];   // low x, high x, low y and so on. Where there is none, the cell itself
    double conductances[6]; // zero where there is none
    double to_left, to_right;
} Joints;

// Rows run through all the planes.
Joints joints_of(const Problem *problem, size_t row, size_t i);
