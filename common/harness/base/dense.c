#include "common/harness/base/dense.h"

#include <math.h>

static void swap_rows(double *matrix, size_t columns, size_t a, size_t b) {
    for (size_t c = 0; c < columns; c++) {
        const double first = matrix[a * columns + c];
        matrix[a * columns + c] = matrix[b * columns + c];
        matrix[b * columns + c] = first;
    }
}

static void subtract_row(double *matrix, size_t columns, size_t from, double factor, size_t row) {
    for (size_t c = 0; c < columns; c++)
        matrix[from * columns + c] -= factor * matrix[row * columns + c];
}

void solve_dense(double *A, double *B, size_t n, size_t columns) {
    for (size_t k = 0; k < n; k++) {
        size_t pivot = k;
        for (size_t row = k; row < n; row++)
            pivot = fabs(A[row * n + k]) > fabs(A[pivot * n + k]) ? row : pivot;
        swap_rows(A, n, k, pivot);
        swap_rows(B, columns, k, pivot);
        for (size_t row = k + 1; row < n; row++) {
            const double factor = A[row * n + k] / A[k * n + k];
            subtract_row(A, n, row, factor, k);
            subtract_row(B, columns, row, factor, k);
        }
    }
    for (size_t k = n; k-- > 0;) {
        for (size_t c = 0; c < columns; c++)
            B[k * columns + c] /= A[k * n + k];
        for (size_t row = 0; row < k; row++)
            subtract_row(B, columns, row, A[row * n + k], k);
    }
}
