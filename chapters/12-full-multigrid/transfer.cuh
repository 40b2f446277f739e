// The kernels that go between two levels. Coarse point (J, I) is fine point (2J, 2I).
#pragma once

#include "level.cuh"

// Full weighting of a fine array into the coarse level's f. A thread for each coarse point.
__global__ void restrict_to(Level coarse, const real *fine, size_t pitch) {
    const int I = thread_x();
    for (int J = thread_y(); J < coarse.n; J += threads_in_y())
        if (is_inner(coarse, J, I)) {
            const real *row = &fine[2 * (J * pitch + I)], *south = row - pitch,
                       *north = row + pitch;
            const real sides = row[-1] + row[1] + south[0] + north[0];
            const real corners = south[-1] + south[1] + north[-1] + north[1];
            coarse.f[J * coarse.pitch + I] = (4 * row[0] + 2 * sides + corners) / 16;
        }
}

// Bilinear interpolation. A fine point takes the mean of the four coarse points round it; where it
// lies on a coarse row or column, some of the four are the same point.
__global__ void prolong_and_add(Level fine, Level coarse) {
    const int i = thread_x(), west = i / 2, east = (i + 1) / 2;
    for (int j = thread_y(); j < fine.n; j += threads_in_y())
        if (is_inner(fine, j, i)) {
            const real *south = &coarse.u[j / 2 * coarse.pitch];
            const real *north = &coarse.u[(j + 1) / 2 * coarse.pitch];
            fine.u[j * fine.pitch + i] +=
                (south[west] + south[east] + north[west] + north[east]) / 4;
        }
}
