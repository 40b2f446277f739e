// Strided style: no atomics on device memory. Each block stores its bins as a row of a table, and a
// second kernel sums the columns. A large grid is cut into windows, with blocks for each.
#include "../../task.h"

enum { THREADS = 256, WINDOW = 4096, LEAST_SHARE = 4096, MOST_ROWS = 512 };

__global__ void fill_rows(real *table, int points, const real *x, int count) {
    __shared__ real bins[WINDOW];
    const int first = blockIdx.y * WINDOW, width = min((int)WINDOW, points - first);
    for (int bin = threadIdx.x; bin < width; bin += THREADS)
        bins[bin] = 0;
    __syncthreads();
    for (int n = thread_x(); n < count; n += gridDim.x * THREADS) {
        const real s = x[n] * (points / CLASS_LENGTH);
        const int nearest = (int)rint(s);
        for (int j = nearest - 1; j <= nearest + 1; j++) {
            const real r = fabs(s - j);
            const real share = j == nearest ? 0.75 - r * r : (1.5 - r) * (1.5 - r) / 2;
            const int bin = (j + points) % points - first;
            if (bin >= 0 && bin < width)
                atomicAdd(&bins[bin], share);
        }
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < width; bin += THREADS)
        table[blockIdx.x * points + first + bin] = bins[bin];
}

__global__ void sum_columns(real *charge, const real *table, int points, int rows) {
    const int j = thread_x();
    if (j >= points)
        return;
    real sum = 0;
    for (int row = 0; row < rows; row++)
        sum += table[row * points + j];
    charge[j] = CLASS_CHARGE * sum;
}

void deposit(real *charge, int points, const real *x, int count) {
    const int wanted = (int)divide_up(count, LEAST_SHARE);
    const int rows = wanted < MOST_ROWS ? wanted : MOST_ROWS;
    real *table = (real *)device_allocate(sizeof(real) * rows * points);
    fill_rows<<<dim3(rows, divide_up(points, WINDOW)), THREADS>>>(table, points, x, count);
    sum_columns<<<divide_up(points, THREADS), THREADS>>>(charge, table, points, rows);
    CHECK_LAUNCH();
    device_free(table);
}
