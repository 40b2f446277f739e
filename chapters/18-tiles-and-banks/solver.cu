#include "lines.cuh"
#include "plate.cuh"
#include "shifts.cuh"
#include "transpose.cuh"

enum { MOST_BLOCKS_Y = 256 };

static unsigned blocks_for(int lines, dim3 block) {
    return divide_up(lines, (size_t)block.x * block.y);
}

// With a transpose, the rows become columns, are solved, and become rows again.
static void solve_along_rows(DeviceField w, DeviceField transposed, const real *m,
                             Transpose *kernel, dim3 block) {
    if (!kernel) {
        solve_rows<<<blocks_for(w.grid.ny, block), block>>>(w, m);
        return;
    }
    transpose(kernel, transposed, w);
    solve_columns<<<blocks_for(transposed.grid.nx, block), block>>>(transposed, m);
    transpose(kernel, w, transposed);
}

static double read_measure(const Problem *problem, const double *total) {
    double sum = 0;
    copy_to_host(&sum, total, sizeof sum);
    return residual_measure(problem, sum / pow(problem->dx, 2 * problem->norm.power));
}

static Result iterate(Transpose *kernel, const Problem *problem, const Settings *settings,
                      Field field) {
    const size_t nx = field.nx, ny = field.ny;
    const DeviceField u = pitched_copy_of(field), w = pitched_zeros(nx, ny);
    const DeviceField f =
        problem->source.values ? pitched_copy_of(problem->source) : pitched_zeros(nx, ny);
    const DeviceField transposed = kernel ? pitched_zeros(ny, nx) : DeviceField{};
    const Plate plate = {u.grid, (real)(problem->dx * problem->dx), u.values, f.values, w.values};
    const Shifts shifts = shifts_create(nx, ny);
    double *total = (double *)device_allocate(sizeof(double));
    const dim3 block = block_of(settings), patch(64, 4),
               patches = grid_for(nx, ny, patch, MOST_BLOCKS_Y);

    Result result = {};
    const DeviceTimer timer = device_timer_start();
    CHECK(cudaMemsetAsync(total, 0, sizeof(double)));
    find_residual<<<patches, patch>>>(plate, problem->norm.power, total);
    do {
        const int shift = result.iterations % shifts.count;
        device_mark_phase("rows");
        solve_along_rows(w, transposed, factors_of(shifts.for_rows, shift), kernel, block);
        device_mark_phase("columns");
        solve_columns<<<blocks_for(nx, block), block>>>(w, factors_of(shifts.for_columns, shift));
        device_mark_phase("residual");
        add_correction<<<patches, patch>>>(plate, 2 * shifts.values[shift]);
        CHECK(cudaMemsetAsync(total, 0, sizeof(double)));
        find_residual<<<patches, patch>>>(plate, problem->norm.power, total);
        CHECK_LAUNCH();
    } while (keep_going(&result, settings, 1,
                        settings->testing ? read_measure(problem, total) : NOT_MEASURED));
    result.seconds = device_timer_stop(timer);

    download_field(field, u);
    shifts_free(&shifts);
    device_free(u.values);
    device_free(f.values);
    device_free(w.values);
    device_free(transposed.values);
    device_free(total);
    return result;
}

extern "C" Result solve_strided(const Problem *problem, const Settings *settings, State *state) {
    return iterate(NULL, problem, settings, state->u);
}

extern "C" Result solve_transposed(const Problem *problem, const Settings *settings, State *state) {
    return iterate(transpose_directly, problem, settings, state->u);
}

extern "C" Result solve_tiled(const Problem *problem, const Settings *settings, State *state) {
    return iterate(transpose_by_tiles<0>, problem, settings, state->u);
}

extern "C" Result solve_padded(const Problem *problem, const Settings *settings, State *state) {
    return iterate(transpose_by_tiles<1>, problem, settings, state->u);
}
