// From painted cells to a network that has one solution.
#include <stdint.h>
#include <stdlib.h>

#include "body.h"
#include "common/base/cores.h"
#include "common/base/fail.h"

// A face between two solid cells belongs to the one on its right, or above it.
static void add_faces(const Problem *problem, Body *body, size_t j, size_t i) {
    const Network *net = &body->network;
    const bool inside = is_inside_solid(problem, j, i);
    for (int side = LEFT; side <= TOP; side += inside ? 2 : 1) {
        const Face face = face_of(problem, j, i, side);
        const double conductance = face.area * face.conductance;
        if (face.part->kind != SOLID) {
            AT(net->d, j, i) += conductance;
            body->baseline += conductance * face.temperature;
            AT(net->b, j, i) += conductance * face.temperature + face.area * face.flux;
        } else if (side == LEFT || side == BOTTOM) {
            AT(side == LEFT ? net->cx : net->cy, j, i) = conductance;
        }
    }
}

// Cells that heat can pass between form a tree, named by its root. One more, the anchor, stands
// for all the known temperatures.
static uint32_t root_of(uint32_t *parent, uint32_t cell) {
    while (parent[cell] != cell)
        cell = parent[cell] = parent[parent[cell]];
    return cell;
}

static void join(uint32_t *parent, uint32_t a, uint32_t b) {
    a = root_of(parent, a), b = root_of(parent, b);
    parent[a > b ? a : b] = a > b ? b : a;
}

// Returns a solid cell with no path to a known temperature, or the count of cells if there is none.
static size_t find_adrift(const Body *body) {
    const Network *net = &body->network;
    const uint32_t count = (uint32_t)field_count(net->d), nx = (uint32_t)net->d.nx, anchor = count;
    uint32_t *parent = allocate((size_t)count + 1, sizeof *parent), adrift = 0;
    parent[anchor] = anchor;
    for (uint32_t cell = 0; cell < count; cell++) {
        parent[cell] = net->cx.values[cell] > 0 ? parent[cell - 1] : cell;
        if (net->cy.values[cell] > 0)
            join(parent, cell, cell - nx);
        if (net->d.values[cell] > 0)
            join(parent, cell, anchor);
    }
    while (adrift < count && (body->conductivity.values[adrift] == 0 ||
                              root_of(parent, adrift) == root_of(parent, anchor)))
        adrift++;
    free(parent);
    return adrift;
}

// Only a cell on the surface needs formulas, which serve one thread.
void assemble(const Problem *problem, Body *body) {
    ON_ALL_CORES(problem->unknowns)
    for (size_t j = 0; j < problem->ny; j++)
        for (size_t i = 0; i < problem->nx; i++)
            if (AT(body->conductivity, j, i) > 0 && is_inside_solid(problem, j, i))
                add_faces(problem, body, j, i);
    for (size_t j = 0; j < problem->ny; j++)
        for (size_t i = 0; i < problem->nx; i++)
            if (AT(body->conductivity, j, i) > 0 && !is_inside_solid(problem, j, i))
                add_faces(problem, body, j, i);

    blame(body->description->path, 0);
    if (field_largest_magnitude(body->conductivity) == 0)
        fail(EXIT_USAGE, "its regions leave no solid cell to solve for");
    const double anchoring = field_sum(body->network.d);
    if (anchoring == 0)
        fail(EXIT_USAGE, "nothing determines the temperature: the solid must touch an edge or a "
                         "region that has a temperature, or h and ambient");
    body->baseline /= anchoring;
    const size_t nx = body->network.d.nx, adrift = find_adrift(body), j = adrift / nx,
                 i = adrift % nx;
    if (j < problem->ny)
        fail(EXIT_USAGE,
             "nothing determines the temperature of the piece at x = %g, y = %g: it is cut off "
             "from every edge and region "
             "that has a temperature, or h and ambient. Cells that meet only at a corner do not "
             "conduct",
             x_at(problem, (double)i + 0.5), y_at(problem, (double)j + 0.5));
    blame(NULL, 0);
}
