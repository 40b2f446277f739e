// The kinds of case, in the order of assignment.json's parts, and the grid that each has.
#pragma once

enum { TINY_GRID, COARSE_GRID, EVEN_CLOUD, NARROW_BEAM, FINE_GRID, HUGE_GRID };

static inline int points_for(int part) {
    const int points[] = {5, 64, 1000, 1000, 6000, 40000};
    return points[part];
}
