#include "swarm.cuh"

static void upload(const Swarm *swarm, const Problem *problem, const State *state) {
    Particle *particles = particles_of(problem, state);
    copy_to_device(swarm->particles, particles, swarm->count * sizeof(Particle));
    free(particles);
}

static void download(const Swarm *swarm, const Problem *problem, State *state) {
    Particle *particles = (Particle *)allocate_cells(swarm->count, sizeof(Particle));
    copy_to_host(particles, swarm->particles, swarm->count * sizeof(Particle));
    particles_to_state(problem, particles, state);
    free(particles);
}

// The device writes each step's numbers into unified memory, and the host reads them there.
static bool take_batch(Swarm *swarm, Constants constants, Moment *moments, Result *result,
                       const Problem *problem, const Settings *settings) {
    const long steps = steps_in_batch(result, problem, settings, plasma_of(problem)->step);
    for (long n = 0; n < steps; n++) {
        queue_move_and_deposit(swarm);
        queue_field(swarm->line, constants, &moments[n]);
    }
    CHECK(cudaDeviceSynchronize()); // until then, the moments are the device's
    for (long n = 0; n < steps; n++)
        moments[n].time = plasma_time(problem, result->iterations + n + 1);
    return keep_evolving(result, problem, settings, moments, steps,
                         moments[steps - 1].quantities[AMPLITUDE]);
}

static Result evolve(Deposit deposit, const Problem *problem, const Settings *settings,
                     State *state) {
    const Constants constants = {(long long)problem->ny * UNITS_OF_CHARGE, field_of_a_unit(problem),
                                 kick_of_a_unit(problem)};
    Swarm swarm = swarm_create(deposit, problem_size(problem));
    Moment *moments = NULL;
    CHECK(cudaMallocManaged(&moments, MOST_IN_A_BATCH_OF_STEPS * sizeof(Moment)));
    memset(moments, 0, MOST_IN_A_BATCH_OF_STEPS * sizeof(Moment));
    upload(&swarm, problem, state);
    queue_plain_deposit(&swarm);
    queue_field(swarm.line, constants, moments);

    Result result = {};
    const DeviceTimer timer = device_timer_start();
    for (bool goes_on = true; goes_on;) {
        goes_on = take_batch(&swarm, constants, moments, &result, problem, settings);
        if (frame_is_due(&result, problem)) {
            download(&swarm, problem, state);
            show_frame(problem, result.iterations, state);
        }
    }
    result.seconds = device_timer_stop(timer);

    download(&swarm, problem, state);
    swarm_free(&swarm);
    CHECK(cudaFree(moments));
    return result;
}

extern "C" Result solve_atomic(const Problem *problem, const Settings *settings, State *state) {
    return evolve(BY_ATOMICS, problem, settings, state);
}

extern "C" Result solve_private(const Problem *problem, const Settings *settings, State *state) {
    return evolve(PRIVATELY, problem, settings, state);
}

extern "C" Result solve_sorted(const Problem *problem, const Settings *settings, State *state) {
    return evolve(SORTED, problem, settings, state);
}

extern "C" const char *refuse_many_cells(Size size, Block) {
    return size.nx <= MOST_PRIVATE_CELLS
               ? NULL
               : formatted("shared memory holds at most %d cells; use --variant sorted",
                           (int)MOST_PRIVATE_CELLS);
}
