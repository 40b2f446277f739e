// Conduction in any material, as a network: each cell is joined to its neighbours by conductances.
// A cell's heat balance is   d T + sum over its faces of c (T - T_neighbour) = b.
#pragma once

#include "common/harness/problems/time_steps.h"

// A cell that is no unknown has zero in all four fields, and on the faces round it.
typedef struct Network {
    Field cx, cy, cz;    // across each cell's low faces, and zero on the edges. A plate has no cz
    Field d;             // to temperatures that are known
    Field b;             // the heat that would flow in if every unknown were zero
    double anisotropy;   // how many times as well its materials conduct in x as in y, typically
    TimeSteps *stepping; // NULL if it is steady

    // What network_finish() works out from the rest.
    double weakest, strongest; // of all its conductances that are not zero
    double magnitude;          // of its temperatures, roughly
    Norm norm;
} Network;

extern const ProblemType rough, patchwork, warming;

static inline const Network *network_of(const Problem *problem) {
    return problem->network;
}

Network network_create(Size size); // all zero
void network_free(Network *network);

static inline Field network_faces(const Network *net, int axis) {
    return axis == X_AXIS ? net->cx : axis == Y_AXIS ? net->cy : net->cz;
}

// Low x, high x, low y and so on. The conductance is zero where there is no such cell.
typedef struct {
    int count;
    size_t cells[2 * AXES];
    double conductances[2 * AXES];
} Neighbours;

static inline Neighbours network_neighbours(const Network *net, size_t cell) {
    const size_t nx = net->d.nx, count = nx * net->d.ny,
                 plane = net->d.planes ? count / net->d.planes : 0;
    const Neighbours next = {plane ? 6 : 4,
                             {cell - 1, cell + 1, cell - nx, cell + nx, cell - plane, cell + plane},
                             {net->cx.values[cell], cell + 1 < count ? net->cx.values[cell + 1] : 0,
                              net->cy.values[cell],
                              cell + nx < count ? net->cy.values[cell + nx] : 0,
                              plane ? net->cz.values[cell] : 0,
                              plane && cell + plane < count ? net->cz.values[cell + plane] : 0}};
    return next;
}

// The sum of all a cell's conductances. In a volume, j runs through all the planes.
static inline double network_diagonal(const Network *net, size_t j, size_t i) {
    const Neighbours next = network_neighbours(net, j * net->d.nx + i);
    double sum = AT(net->d, j, i);
    for (int side = 0; side < next.count; side++)
        sum += next.conductances[side];
    return sum;
}

// Copies the cells that are unknowns, and leaves the others as they are.
void network_copy_unknowns(const Network *net, Field to, Field from);

// Call it once the network is whole. The residual is then relative to that of a uniform `baseline`,
// so that kelvin and Celsius stop alike.
void network_finish(Network *net, double baseline, double tolerance);

// All that a Solver needs in order to solve it. The problem owns nothing, and is not to be freed.
Problem network_as_problem(Network *net, const Mesh *mesh);

// For the problems' own use.
void problem_use_network(Problem *problem, Network *net);
bool network_is_free(const Problem *problem, int field, size_t j, size_t i);
void network_release(Problem *problem);                            // whose details hold the network
Values network_values(const Problem *problem, const State *state); // the centre and the mean

// The network itself, the reference's vectors and its levels.
enum { NETWORK_FIELDS = 14 };
