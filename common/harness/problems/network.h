// Conduction in any material, as a network: each cell is joined to its neighbours by conductances.
// A cell's heat balance is   d T + sum over its faces of c (T - T_neighbour) = b.
#pragma once

#include "common/harness/problems/course.h"

// A cell that is no unknown has zero in all four fields, and on the faces round it.
typedef struct {
    Field cx, cy; // across each cell's left face, and its lower face. Zero on the domain's edges
    Field d;      // to temperatures that are known
    Field b;      // the heat that would flow in if every unknown were zero
    double anisotropy; // how many times as well its materials conduct in x as in y, typically
    double weakest, strongest; // of all its conductances that are not zero
    Field cz;       // across each cell's front face. Without values unless it is a volume
    Course *course; // NULL if it is steady
} Network;

extern const ProblemType rough, patchwork, warming;

// A problem's details may hold more, after the network.
static inline const Network *network_of(const Problem *problem) {
    return (const Network *)problem->details;
}

Network network_create(size_t nx, size_t ny); // all zero
Network network_of_size(Size size);
void network_free(Network *network);

static inline Field network_faces(const Network *net, int axis) {
    return axis == X_AXIS ? net->cx : axis == Y_AXIS ? net->cy : net->cz;
}

// Low x, high x, low y and so on. The conductance is zero where there is no such cell.
typedef struct {
    int count;
    size_t cells[2 * ALL_AXES];
    double conductances[2 * ALL_AXES];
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

// For the problems' own use. The first sets what follows from the rest, once the network is whole.
// The residual is relative to that of a uniform `baseline`, so that kelvin and Celsius stop alike.
void network_finish(Problem *problem, double baseline, double tolerance);
bool network_is_free(const Problem *problem, int field, size_t j, size_t i);
void network_release(Problem *problem); // whose details are just the network
Values network_values(const Problem *problem, const State *state); // the centre and the mean

// The network itself, the reference's vectors and its levels.
enum { NETWORK_FIELDS = 14 };
