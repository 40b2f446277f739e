#include "coefficients.cuh"
#include "kernels.cuh"

// With few blocks in y, each thread relaxes many rows for the price of one reduction.
enum { MOST_BLOCKS_Y = 512 };

// Relaxes with the stored coefficients by this path, or with none if `c` is NULL.
static Result solve(Grid grid, const Coefficients *c, int path, const Problem *problem,
                    const Settings *settings, State *state) {
    const Material material = material_of(problem);
    const real omega = settings->omega;
    const dim3 block = block_of(settings);
    const dim3 blocks =
        grid_for(divide_up(grid.half, c ? 1 : WIDTH), grid.ny, block, MOST_BLOCKS_Y);
    double *total = (double *)device_allocate(sizeof(double));
    real *T = device_zeros(slot_count(grid));
    upload_split(T, grid, state->T);

    Result result = {};
    double sum = 0;
    const DeviceTimer timer = device_timer_start();
    do {
        CHECK(cudaMemsetAsync(total, 0, sizeof(double)));
        for (int colour = RED; colour <= BLACK; colour++) {
            if (!c)
                relax_colour<<<blocks, block>>>(T, material, grid, colour, omega, total);
            else if (path == TEXTURE)
                relax_stored<TEXTURE><<<blocks, block>>>(T, *c, grid, colour, omega, total);
            else
                relax_stored<READ_ONLY><<<blocks, block>>>(T, *c, grid, colour, omega, total);
            CHECK_LAUNCH();
        }
        copy_to_host(&sum, total, sizeof sum);
    } while (keep_going(&result, settings, 1, sqrt(sum / problem->unknowns)));
    result.seconds = device_timer_stop(timer);

    download_split(state->T, T, grid);
    device_free(T);
    device_free(total);
    return result;
}

static Result solve_stored(int path, const Problem *problem, const Settings *settings,
                           State *state) {
    const Grid grid = grid_of(problem, 0);
    const Coefficients c = upload_coefficients(problem, grid, path);
    const Result result = solve(grid, &c, path, problem, settings, state);
    free_coefficients(&c);
    return result;
}

extern "C" Result solve_texture(const Problem *problem, const Settings *settings, State *state) {
    return solve_stored(TEXTURE, problem, settings, state);
}

extern "C" Result solve_read_only(const Problem *problem, const Settings *settings, State *state) {
    return solve_stored(READ_ONLY, problem, settings, state);
}

// Only the unknowns go to the device.
extern "C" Result solve_matrix_free(const Problem *problem, const Settings *settings,
                                    State *state) {
    return solve(grid_of(problem, boundary_width(problem)), NULL, 0, problem, settings, state);
}

extern "C" const char *too_large_for_textures(Size size, Block) {
    Problem shape = {};
    shape.nx = size.nx, shape.ny = size.ny;
    return slot_count(grid_of(&shape, 0)) > LONGEST_TEXTURE
               ? "a texture holds at most 2^27 values, padding included; use --variant read-only"
               : NULL;
}
