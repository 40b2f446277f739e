// Poisson's equation by fast diagonalisation. Each mode is symmetric or antisymmetric about the
// middle of each axis, so as in chapter 20 we fold the box into parts: four of a plate, or eight of
// a volume. Bit number `axis` of a part's number is 1 if it is antisymmetric along that axis.
#pragma once

#include "common/cuda/helpers.cuh"
#include "grid.cuh"
#include "products.cuh"

typedef struct {
    int axes, sides[MOST_AXES], count; // of one part. Its sides are padded to a multiple of 8
    real *parts, *spare;               // part after part
    real *to_modes[MOST_AXES][2], *to_points[MOST_AXES][2];
    real *of_rows, *of_columns[2]; // eigenvalues: along y and z together, and along x
} Modes;

// A mode is the cosine or the sine of pi * waves * x, for x from -1/2 to 1/2. Between walls its
// slope is zero at both ends. On a periodic axis it meets itself.
static inline __device__ int waves_of(const Grid &grid, int n, int is_antisymmetric) {
    return 2 * n + (grid.is_periodic ? 2 : 1) * is_antisymmetric;
}

static inline __device__ bool mode_exists(int cells, int n, int is_antisymmetric) {
    return n < (cells + 1 - is_antisymmetric) / 2;
}

// Folding counts a cell that lies on the middle twice, so on the way in it is halved.
static __global__ void tabulate_modes(Modes modes, Grid grid, int axis, int is_antisymmetric) {
    const int point = thread_x(), n = thread_y(), cells = grid.cells[axis],
              side = modes.sides[axis];
    if (!mode_exists(cells, n, is_antisymmetric) || 2 * point >= cells)
        return;
    const int waves = waves_of(grid, n, is_antisymmetric);
    const double angle_over_pi =
        (double)((long long)waves * (2 * point + 1 - cells) % (4 * cells)) / (2 * cells);
    const double value = sqrt((waves % cells == 0 ? 1.0 : 2.0) / cells) *
                         (is_antisymmetric ? sinpi(angle_over_pi) : cospi(angle_over_pi));
    modes.to_points[axis][is_antisymmetric][n * side + point] = value;
    modes.to_modes[axis][is_antisymmetric][point * side + n] =
        2 * point + 1 == cells ? value / 2 : value;
}

static inline __device__ double eigenvalue_of(const Grid &grid, int axis, int n,
                                              int is_antisymmetric) {
    const int waves = waves_of(grid, n, is_antisymmetric);
    return -pow(2 * sinpi(waves / (2.0 * grid.cells[axis])) * grid.per_length[axis], 2);
}

static __global__ void tabulate_eigenvalues(Modes modes, Grid grid) {
    const int part = blockIdx.y, n = thread_x(), rows = modes.sides[1] * modes.sides[2];
    if (n < rows)
        modes.of_rows[part * rows + n] = eigenvalue_of(grid, 1, n % modes.sides[1], part >> 1 & 1) +
                                         eigenvalue_of(grid, 2, n / modes.sides[1], part >> 2);
    if (n < modes.sides[0] && part < 2)
        modes.of_columns[part][n] = eigenvalue_of(grid, 0, n, part);
}

static Modes modes_create(Grid grid, int axes) {
    Modes modes = {axes, {1, 1, 1}, 1};
    const dim3 block(32, 8);
    for (int axis = 0; axis < axes; axis++) {
        const size_t side = round_up(divide_up(grid.cells[axis], 2), PATCH_K);
        modes.count *= modes.sides[axis] = (int)side;
        for (int parity = 0; parity < 2; parity++) {
            modes.to_modes[axis][parity] = device_zeros(side * side + TILE);
            modes.to_points[axis][parity] = device_zeros(side * side + TILE);
            tabulate_modes<<<grid_for(side, side, block, MAX_GRID_Y), block>>>(modes, grid, axis,
                                                                               parity);
        }
    }
    const size_t values = ((size_t)modes.count << axes) + TILE;
    modes.parts = device_zeros(values);
    modes.spare = device_zeros(values);
    const size_t rows = (size_t)modes.sides[1] * modes.sides[2];
    modes.of_rows = device_zeros((rows << axes) + TILE);
    for (int parity = 0; parity < 2; parity++)
        modes.of_columns[parity] = device_zeros(modes.sides[0] + TILE);
    tabulate_eigenvalues<<<dim3(divide_up(rows + modes.sides[0], 256), 1 << axes), 256>>>(modes,
                                                                                          grid);
    CHECK_LAUNCH();
    return modes;
}

static void modes_free(const Modes *modes) {
    for (int axis = 0; axis < modes->axes; axis++)
        for (int parity = 0; parity < 2; parity++) {
            device_free(modes->to_modes[axis][parity]);
            device_free(modes->to_points[axis][parity]);
        }
    device_free(modes->parts);
    device_free(modes->spare);
    device_free(modes->of_rows);
    device_free(modes->of_columns[0]);
    device_free(modes->of_columns[1]);
}

// A product transforms along the axis that runs slowest, and leaves that running fastest. So after
// one for each axis, the layout is as it was. The solution replaces the parts.
static void queue_poisson_solve(const Modes *modes) {
    real *from = modes->parts, *to = modes->spare;
    for (int is_return = 0; is_return < 2; is_return++)
        for (int axis = modes->axes - 1; axis >= 0; axis--) {
            real *const *matrices = is_return ? modes->to_points[axis] : modes->to_modes[axis];
            const bool divides = !is_return && axis == 0;
            const Products products = {.c = to,
                                       .a = from,
                                       .b = {matrices[0], matrices[1]},
                                       .bit = axis,
                                       .rows = modes->count / modes->sides[axis],
                                       .columns = modes->sides[axis],
                                       .of_rows = divides ? modes->of_rows : NULL,
                                       .of_columns = {modes->of_columns[0], modes->of_columns[1]}};
            queue_products(products, 1 << modes->axes);
            swap_pointers(&from, &to);
        }
}

// A thread that folds or unfolds takes one cell of the first part, and all its mirror images.
static inline __device__ bool is_in_first_part(const Grid &grid) {
    return 2 * thread_x() < grid.cells[0] && 2 * thread_y() < grid.cells[1];
}

static inline __device__ Cell image_of_own(const Grid &grid, int image) {
    const int i = thread_x(), j = thread_y(), k = blockIdx.z;
    return cell_at(grid, image & 1 ? grid.cells[0] - 1 - i : i,
                   image & 2 ? grid.cells[1] - 1 - j : j, image & 4 ? grid.cells[2] - 1 - k : k);
}

static inline __device__ real *own_value_in(const Modes &modes, int part) {
    const int at = (blockIdx.z * modes.sides[1] + thread_y()) * modes.sides[0] + thread_x();
    return &modes.parts[(size_t)part * modes.count + at];
}

// Sums and differences along each axis in turn. Folding and unfolding are both this.
template <int DIMS>
static inline __device__ void mix(real v[1 << DIMS]) {
    for (int bit = 1; bit < 1 << DIMS; bit *= 2)
        for (int low = 0; low < 1 << DIMS; low++)
            if (!(low & bit)) {
                const real sum = v[low] + v[low | bit];
                v[low | bit] = v[low] - v[low | bit];
                v[low] = sum;
            }
}

template <int DIMS>
static inline __device__ void store_folded(const Modes &modes, real v[1 << DIMS]) {
    mix<DIMS>(v);
    for (int part = 0; part < 1 << DIMS; part++)
        *own_value_in(modes, part) = v[part];
}

template <int DIMS>
static __global__ void unfold(real *potential, Modes modes, Grid grid) {
    if (!is_in_first_part(grid))
        return;
    real v[1 << DIMS];
    for (int part = 0; part < 1 << DIMS; part++)
        v[part] = *own_value_in(modes, part);
    mix<DIMS>(v);
#pragma unroll
    for (int image = 0; image < 1 << DIMS; image++)
        potential[image_of_own(grid, image).at] = v[image];
}
