// Separation of variables works on the grid as it does in the continuum. Call the shorter
// direction "across" and the longer "along". The solution is a straight line across, between the
// two long sides, plus sine modes that die away from each of the two ends. Mode k falls by
// exp(-theta_k) a row, so most modes touch few rows and the sum costs O(n log n).
#include "common/harness/problems/rectangle.h"

#include <math.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/harness/problems/finite_volume.h"

enum { BAND = 8 };                   // rows summed together, to share each mode's sines
static const double NEGLIGIBLE = 30; // a mode that has fallen by exp(-30) is dropped

typedef struct {
    bool transposed;    // across is y
    size_t ring;        // the width of the boundary within the field: 1 for points, 0 for cells
    size_t width, rows; // the unknowns across and along
    double side[2], end[2];
    double anisotropy; // the conductance across over the conductance along
    size_t period;     // of `sines`
    double *sines;     // sin(2 pi n / period)
} Rectangle;

// Unknown n lies this many half spacings from the boundary at its low end.
static size_t half_steps(const Rectangle *r, size_t n) {
    return 2 * n + 1 + r->ring;
}

static Rectangle rectangle_create(const Problem *problem) {
    const Edges e = problem->edges;
    const double ratio = conductance_x(problem) / conductance_y(problem);
    const size_t ring = boundary_width(problem);
    const size_t mx = problem->nx - 2 * ring, my = problem->ny - 2 * ring;
    Rectangle r = {false, ring, mx, my, {e.left, e.right}, {e.bottom, e.top}, ratio, 0, NULL};
    if (mx > my)
        r = (Rectangle){true, ring, my, mx, {e.bottom, e.top}, {e.left, e.right}, 1 / ratio, 0, 0};
    r.period = 4 * (r.width + ring);
    r.sines = allocate(r.period, sizeof(double));
    for (size_t n = 0; n < r.period; n++)
        r.sines[n] = sin(2 * PI * (double)n / (double)r.period);
    return r;
}

static double straight_line(const Rectangle *r, size_t n) {
    return r->side[0] +
           (r->side[1] - r->side[0]) * 2 * (double)half_steps(r, n) / (double)r->period;
}

static void mode_shape(const Rectangle *r, size_t k, size_t count, double *shape) {
    size_t phase = k * half_steps(r, 0);
    for (size_t n = 0; n < count; n++, phase += 2 * k) {
        if (phase >= r->period)
            phase -= r->period;
        shape[n] = r->sines[phase];
    }
}

typedef struct {
    double theta;
    double amplitude[2]; // at the two ends
} Mode;

static Mode mode_create(const Rectangle *r, size_t k) {
    double *shape = allocate(r->width, sizeof(double));
    Mode mode = {.theta = 2 * asinh(sqrt(r->anisotropy) * r->sines[k])};
    mode_shape(r, k, r->width, shape);
    double norm = 0;
    for (size_t n = 0; n < r->width; n++) {
        norm += shape[n] * shape[n];
        for (int end = 0; end < 2; end++)
            mode.amplitude[end] += (r->end[end] - straight_line(r, n)) * shape[n];
    }
    // With cells, the edge's temperature is the mean of the values half a cell either side of it.
    if (!r->ring)
        norm *= cosh(mode.theta / 2);
    for (int end = 0; end < 2; end++)
        mode.amplitude[end] /= norm;
    free(shape);
    return mode;
}

// sinh(theta (length - distance)) / sinh(theta length), in a form that cannot overflow.
static double decay(double theta, double distance, double length) {
    if (theta * distance > NEGLIGIBLE)
        return 0;
    return exp(-theta * distance) * expm1(-2 * theta * (length - distance)) /
           expm1(-2 * theta * length);
}

static double mode_amplitude(const Rectangle *r, Mode mode, size_t row) {
    const double length = (double)(r->rows + r->ring), y = (double)half_steps(r, row) / 2;
    return mode.amplitude[0] * decay(mode.theta, y, length) +
           mode.amplitude[1] * decay(mode.theta, length - y, length);
}

// The odd modes are the same in a mirror, and the even ones change sign. So each kind is summed
// apart, over half of the width.
typedef struct {
    size_t half;
    double *sums[2]; // of the even modes and of the odd, row after row
} Band;

static Band sum_band(const Rectangle *r, const Mode *modes, size_t first, size_t rows) {
    const size_t half = (r->width + 1) / 2;
    const Band band = {
        half, {allocate(rows * half, sizeof(double)), allocate(rows * half, sizeof(double))}};
    double *shape = allocate(half, sizeof(double));
    const double to_an_end = fmin((double)first, (double)(r->rows - first - rows));
    for (size_t k = 1; k <= r->width && modes[k].theta * to_an_end < NEGLIGIBLE; k++) {
        mode_shape(r, k, half, shape);
        for (size_t row = 0; row < rows; row++) {
            const double amplitude = mode_amplitude(r, modes[k], first + row);
            double *sum = &band.sums[k % 2][row * half];
            if (amplitude != 0)
                for (size_t n = 0; n < half; n++)
                    sum[n] += amplitude * shape[n];
        }
    }
    free(shape);
    return band;
}

static double exact_value(const Rectangle *r, Band band, size_t row, size_t n) {
    const bool mirrored = n >= band.half;
    const size_t at = row * band.half + (mirrored ? r->width - 1 - n : n);
    const double even = band.sums[0][at], odd = band.sums[1][at];
    return straight_line(r, n) + odd + (mirrored ? -even : even);
}

static double band_error(const Problem *problem, Field T, const Rectangle *r, const Mode *modes,
                         size_t first) {
    const size_t rows = r->rows - first < BAND ? r->rows - first : BAND;
    if (!r->transposed &&
        (first + BAND < problem->first_row || first > problem->first_row + problem->rows))
        return 0;
    const Band band = sum_band(r, modes, first, rows);
    double largest = 0;
    for (size_t row = 0; row < rows; row++)
        for (size_t n = 0; n < r->width; n++) {
            const size_t along = first + row + r->ring, across = n + r->ring;
            const size_t j = (r->transposed ? across : along) - problem->first_row;
            const size_t i = r->transposed ? along : across;
            if (j < problem->rows) // and so not in another member's strip
                largest = larger(largest, fabs(AT(T, j, i) - exact_value(r, band, row, n)));
        }
    free(band.sums[0]);
    free(band.sums[1]);
    return largest;
}

double rectangle_error(const Problem *problem, const State *state) {
    if (problem->unknowns > (size_t)1 << 27)
        return -1;
    const Rectangle r = rectangle_create(problem);
    Mode *modes = allocate(r.width + 1, sizeof(Mode));
    ON_ALL_CORES(r.width * r.width)
    for (size_t k = 1; k <= r.width; k++)
        modes[k] = mode_create(&r, k);

    const RowResults bands = row_results((r.rows + BAND - 1) / BAND);
    ON_ALL_CORES_UNEVENLY(problem->unknowns)
    for (size_t b = 0; b < bands.count; b++)
        bands.of[b] = band_error(problem, state->T, &r, modes, b * BAND);
    free(modes);
    free(r.sines);
    return problem_largest(problem, largest_of_rows(bands));
}
