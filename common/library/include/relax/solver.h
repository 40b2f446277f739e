/* Relax: solves  -div(k grad u) + d u = f  on a 2D or 3D grid of cells, by algebraic multigrid.
 * It also finds how easily a fluid seeps through a porous sample: see relax_permeability().
 *
 * Create a solver, set it up for a problem, solve as often as you like, and destroy it. No call
 * prints or exits. After any failure the solver can still be used, and relax_message() says what
 * was wrong. A solver must be used by one thread at a time; different solvers are independent.
 *
 * An array has a value for each cell, packed with x running fastest: [nz][ny][nx]. It may lie in
 * the host's memory or the device's. Every call has finished with its arrays when it returns.
 * A side's array lacks the axis across that side: for low x, it is [nz][ny].
 *
 * Structs gain members only with a new number in the library's soname. Start them from zero. */
#ifndef RELAX_SOLVER_H
#define RELAX_SOLVER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct relax_solver relax_solver;

typedef enum {
    RELAX_OK,
    RELAX_BAD_INPUT,
    RELAX_UNBALANCED,    /* a piece that touches no known value has a net source */
    RELAX_NOT_CONVERGED, /* after this and the next, u holds the latest iterate */
    RELAX_CANCELLED,
    RELAX_OUT_OF_MEMORY,
    RELAX_TOO_LARGE, /* for the library's indices */
    RELAX_DEVICE_ERROR
} relax_status;

typedef enum {
    RELAX_INSULATED,
    RELAX_FIXED,     /* Dirichlet: its value is u */
    RELAX_PERIODIC,  /* joined to the opposite side, which must be periodic too */
    RELAX_FLUX,      /* Neumann: its value is what comes in through a unit of area */
    RELAX_CONVECTIVE /* Robin: h (value - u) comes in through a unit of area */
} relax_side;

typedef enum { RELAX_DOUBLE, RELAX_FLOAT, RELAX_BYTE } relax_type;

typedef struct {
    size_t cells[3];     /* nx, ny, nz. For a plate, nz is 0 */
    double spacing[3];   /* a cell's size. Zero counts as 1, and a plate is 1 deep */
    relax_side sides[6]; /* low x, high x, low y, high y, low z, high z */

    /* k. A face has the harmonic mean of its two cells, and a fixed side is half a cell away. A
     * cell with k = 0 is a hole: its source and diagonal are ignored, and its u comes back as 0. */
    const void *conductivity;
    relax_type conductivity_type;

    /* Or, in place of k, the flow through each face for a unit of difference. The array for an axis
     * is one longer along that axis. A periodic pair of sides takes the first face for both. A cell
     * that has no conductance and no diagonal is a hole. */
    const double *conductances[3];

    const double *diagonal; /* d, or NULL */

    /* Or, in place of k, one for each axis, all of conductivity_type. A hole has 0 in them all. */
    const void *conductivity_along[3];

    double side_h[6];               /* of the convective sides */
    const double *side_h_arrays[6]; /* in place of those, for each side where it is not NULL */

    /* Not 0 in the cells where u is known, or NULL. They conduct as their k says. */
    const unsigned char *pinned;

    /* If not 0, so many independent problems are solved together, and every array has one more
     * index, which comes first. Each meets the tolerance by itself, whatever the others' scale. */
    size_t batch;
} relax_problem;

typedef struct {
    const double *source;  /* f, or NULL */
    double side_values[6]; /* of the sides that are fixed, flux or convective */
    const double *guess;   /* where to start, or NULL for zero. It may be u itself */

    const double *side_arrays[6]; /* in place of side_values, for each side where it is not NULL */
    double pinned_value;          /* u in the pinned cells */
    const double *pinned_values;  /* in place of that, if not NULL. Only those cells are read */

    /* If not 0, a piece that touches no known value loses the mean of its source, however large. */
    int remove_mean;
} relax_load;

typedef struct {
    int iterations;
    double error;    /* an estimate: of the largest error in u, or in an effective conductivity */
    double residual; /* its 2-norm, relative to that of u = 0 */
    double flows[6]; /* in through each side, in a whole batch. Set when the solve ends */
    double set_up_seconds, solve_seconds;
    size_t unknowns;        /* the cells that are neither holes nor pinned */
    size_t floating_pieces; /* that touch no known value. Each is given a mean of zero */
    int levels;
    size_t device_bytes; /* the most that the solver has held since it began this set-up */
    double pinned_flow;  /* in from the pinned cells, like flows */
    int kept_aggregates; /* whether the set-up was an update that could do so */
} relax_report;

typedef struct {
    /* The error allowed, as a share of the range of u, and of the flows in their balance. Zero
     * gives 1e-8. For an effective conductivity it is a share of that, and zero gives 1e-5. */
    double tolerance;
    double residual_tolerance; /* if above zero, relax_solve() stops on the residual alone */
    int max_iterations;        /* zero gives 200 */

    /* Called after each iteration, on the caller's thread. Return anything but 0 to cancel. */
    int (*progress)(void *context, const relax_report *so_far);
    void *context;
} relax_options;

/* Where a solver gets device memory. allocate() returns NULL if there is too little. What it gives
 * must be aligned to 256 bytes and have no work pending, and what release() is given has none. */
typedef struct {
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *memory);
    void *context;
} relax_allocator;

/* `device` is a CUDA device's number, or -1 for the current one. The device is first used by the
 * set-up, so this fails only if the host has no memory. */
relax_status relax_create(relax_solver **solver, int device);
void relax_destroy(relax_solver *solver); /* NULL is allowed */

/* The cudaStream_t on which later calls work. At first it is the default stream. */
relax_status relax_set_stream(relax_solver *solver, void *stream);

/* For later set-ups. NULL gives cudaMalloc, as at first. */
relax_status relax_set_allocator(relax_solver *solver, const relax_allocator *allocator);

/* Replaces any earlier problem. If it fails, the solver has none. */
relax_status relax_set_up(relax_solver *solver, const relax_problem *problem);

/* The same, for a problem whose coefficients have changed. It keeps the earlier one's aggregates if
 * they still serve, which saves time. Bad input leaves the earlier problem in place. */
relax_status relax_update(relax_solver *solver, const relax_problem *problem);

/* Allocates no device memory. `options` and `report` may be NULL. */
relax_status relax_solve(relax_solver *solver, const relax_load *load, double *u,
                         const relax_options *options, relax_report *report);

/* The latest solve's flows for each problem of a batch: six sides, and then the pinned cells. */
relax_status relax_batch_flows(relax_solver *solver, double (*flows)[7]);

/* -k grad u on the faces, for the u that solves `load`. The arrays are shaped as the conductances
 * are, and any may be NULL. A face with no unknown on either side gets 0. */
relax_status relax_fluxes(relax_solver *solver, const relax_load *load, const double *u,
                          double *const fluxes[3]);

/* Sets up with the two sides across `axis` (0 is x) held at 1 and 0, and gives flow times length
 * over area. That is exactly 0 if no path joins them. The others must be insulated or
 * periodic. The solver stays set up, so relax_solve() can then give the field. */
relax_status relax_effective_conductivity(relax_solver *solver, const relax_problem *problem,
                                          int axis, double *value, const relax_options *options,
                                          relax_report *report);

/* Sets up with every side periodic, and gives the effective conductivity of that endless material:
 * tensor[a][b] is the mean flux along axis a, when u falls by 1 in a unit of length along b. */
relax_status relax_effective_tensor(relax_solver *solver, const relax_problem *problem,
                                    double tensor[3][3], const relax_options *options,
                                    relax_report *report);

typedef enum {
    RELAX_WALLS,       /* an inlet and an outlet at known pressures; no slip on the other sides */
    RELAX_SLIP_WALLS,  /* the same, but the fluid slides freely along the other sides */
    RELAX_ALL_PERIODIC /* every side is joined to its opposite */
} relax_sample_sides;

typedef struct {
    size_t cells[3];            /* nx, ny, nz. For a plate, nz is 0 */
    double spacing[3];          /* a voxel's size. Zero counts as 1 */
    const unsigned char *pores; /* not 0 where there is fluid */
    relax_sample_sides sides;
} relax_sample;

typedef struct {
    /* For the caller to fill in, or leave NULL. The flow is that of a viscosity of 1, under a
     * pressure that falls by 1 in a unit of length. Both are 0 where nothing flows. */
    double *velocity[3]; /* on the faces, shaped as the conductances are */
    double *pressure;

    double porosity;
    double flowing_share; /* of the pores: those that are joined to a way through the sample */
    double
        channel_width; /* in voxels: of the slit whose flow has the same ratio of speed to shear */
} relax_flow;

/* Stokes flow along `axis` (0 is x). The permeability is the mean velocity over the whole sample,
 * in the spacing's unit squared, and is exactly 0 if there is no way through. The tolerance is a
 * share of it, and zero gives 1e-5. If fields are wanted it is at most 1e-10, since their error is
 * its root. `flow` may be NULL. A solve that ends early gives no value, and leaves its latest
 * iterate in the fields. The report's error is a share of the value. The solver's own problem is
 * left as it was. */
relax_status relax_permeability(relax_solver *solver, const relax_sample *sample, int axis,
                                double *value, relax_flow *flow, const relax_options *options,
                                relax_report *report);

/* For periodic sides: tensor[a][b] is the mean velocity along axis a, when the pressure falls along
 * b. `flow` must ask for no fields, and gets the least of the channels' widths. */
relax_status relax_permeability_tensor(relax_solver *solver, const relax_sample *sample,
                                       double tensor[3][3], relax_flow *flow,
                                       const relax_options *options, relax_report *report);

/* For each cell, the number of the node that stands for it on a level, or -1. Level 0 is finest. */
relax_status relax_aggregates(relax_solver *solver, int level, int *numbers);

/* About the solver's latest call: empty if that went well. It lasts until the next. */
const char *relax_message(const relax_solver *solver);

const char *relax_backend(void); /* "cuda", or "cpu" in a build for a machine with no GPU */
int relax_devices(void);         /* how many this build can use here */

#ifdef __cplusplus
}
#endif

#endif
