#include "hierarchy.cuh"
#include "vectors.cuh"

// z is spent before q is made, so they share an array.
typedef struct {
    Level<real> A;
    size_t count; // of slots
    real *b, *T, *r, *p, *z, *q;
    double *total;
    dim3 block;
    dim3 over_cells, over_slots; // launches of as many blocks as fit at once
} Vectors;

static Vectors vectors_create(const Problem *problem, const Settings *settings, Field start) {
    Vectors v = {};
    v.A = level_create<real>(network_of(problem), 1);
    v.count = slot_count(v.A.grid);
    v.T = device_zeros(v.count);
    v.r = device_zeros(v.count);
    v.p = device_zeros(v.count);
    v.z = device_zeros(v.count);
    v.q = v.z;
    v.total = device_zeros(1);
    v.block = block_of(settings);
    v.over_cells = one_wave((void *)multiply, divide_up(problem->nx, 2), problem->ny, v.block);
    v.over_slots = dim3(resident_blocks((void *)lower_residual, v.block.x * v.block.y));
    v.b = device_zeros(v.count);
    upload_split(v.b, network_of(problem)->b, 1);
    upload_split(v.T, start, 1);
    return v;
}

static void download_and_free(Field answer, const Vectors *v) {
    download_split(answer, v->T);
    real *const arrays[] = {v->A.cx, v->b, v->T, v->r, v->p, v->z, v->total};
    for (size_t a = 0; a < COUNT_OF(arrays); a++)
        device_free(arrays[a]);
}

// Fetches the sum that the last launch made, and clears it for the next.
static double take_total(const Vectors *v) {
    double sum = 0;
    CHECK_LAUNCH();
    copy_to_host(&sum, v->total, sizeof sum);
    CHECK(cudaMemsetAsync(v->total, 0, sizeof sum));
    return sum;
}

// Sets r = b - A T, and returns its norm.
static double find_residual(const Vectors *v) {
    CHECK(cudaMemcpy(v->r, v->b, v->count * sizeof(real), cudaMemcpyDeviceToDevice));
    multiply<<<v->over_cells, v->block>>>(v->q, v->A, v->T, v->total);
    take_total(v);
    lower_residual<<<v->over_slots, v->block>>>(v->r, v->q, 1, v->count, v->total);
    return sqrt(take_total(v));
}

// What one iteration hands to the next.
typedef struct {
    double rz, alpha;
} Carry;

// Returns the norm of the new residual. Without a hierarchy, the preconditioner is the diagonal.
static double iterate(const Vectors *v, const Hierarchy *h, Carry *carry) {
    if (h)
        cycle(h, 0, v->z, v->r);
    else
        divide_by_diagonal<<<blocks_for(v->A.grid, v->block), v->block>>>(v->z, v->A, v->r);
    dot<<<v->over_slots, v->block>>>(v->r, v->z, v->count, v->total);
    const double rz = take_total(v);
    const double beta = ratio_or_zero(rz, carry->rz);

    update_t_and_p<<<v->over_slots, v->block>>>(v->T, v->p, v->z, carry->alpha, beta, v->count);
    multiply<<<v->over_cells, v->block>>>(v->q, v->A, v->p, v->total);
    const double pq = take_total(v);
    const double alpha = ratio_or_zero(rz, pq);
    *carry = Carry{rz, alpha};

    lower_residual<<<v->over_slots, v->block>>>(v->r, v->q, alpha, v->count, v->total);
    return sqrt(take_total(v));
}

// The residual is carried along by updates, and drifts. So we end by finding the true one.
static Result solve(const Hierarchy *h, const Problem *problem, const Settings *settings,
                    State *state) {
    const Vectors v = vectors_create(problem, settings, state->T);
    const double scale = problem->norm.scale;
    Result result = {};
    const DeviceTimer timer = device_timer_start();
    find_residual(&v);
    do {
        Carry carry = {0, 0};
        double norm;
        do
            norm = iterate(&v, h, &carry);
        while (keep_going(&result, settings, 1, scale * norm));
        // The last step is still owed.
        update_t_and_p<<<v.over_slots, v.block>>>(v.T, v.p, v.z, carry.alpha, 0, v.count);
    } while (start_again(&result, settings, scale * find_residual(&v)));
    result.seconds = device_timer_stop(timer);
    download_and_free(state->T, &v);
    return result;
}

extern "C" Result solve_cg(const Problem *problem, const Settings *settings, State *state) {
    return solve(NULL, problem, settings, state);
}

extern "C" Result solve_multigrid_cg(const Problem *problem, const Settings *settings,
                                     State *state) {
    const Hierarchy h = hierarchy_create(problem, settings);
    const Result result = solve(&h, problem, settings, state);
    hierarchy_free(&h);
    return result;
}
