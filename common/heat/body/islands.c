// A piece of the solid that touches no known temperature could have any.
#include <stdint.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/heat/body/body.h"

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

// Each cell's parent, and last the anchor's. The caller frees them.
static uint32_t *grow_trees(const Network *net) {
    const uint32_t count = (uint32_t)field_count(net->d), nx = (uint32_t)net->d.nx, anchor = count;
    const uint32_t plane = nx * (uint32_t)field_size(net->d).ny;
    uint32_t *parent = allocate_cells((size_t)count + 1, sizeof *parent);
    parent[anchor] = anchor;
    for (uint32_t cell = 0; cell < count; cell++) {
        parent[cell] = net->cx.values[cell] > 0 ? parent[cell - 1] : cell;
        if (net->cy.values[cell] > 0)
            join(parent, cell, cell - nx);
        if (cell >= plane && net->cz.values[cell] > 0)
            join(parent, cell, cell - plane);
        if (net->d.values[cell] > 0)
            join(parent, cell, anchor);
    }
    return parent;
}

static void refuse_island(const Problem *problem, size_t cell, const char *remedy) {
    const Point centre = point_in(body_of(problem), centre_of(cell_at(problem, cell)));
    blame(body_of(problem)->description->path, 0);
    fail(EXIT_USAGE,
         "nothing determines the temperature of the piece at %s: it is cut off from "
         "every edge and region "
         "that has a temperature, or h and ambient. Cells that meet only at a corner do not "
         "conduct. %s",
         point_text(centre, problem->nz > 0), remedy);
}

static void drop_cell(const Problem *problem, Body *body, size_t cell) {
    body->part_of[cell] = HOLE;
    for (int axis = 0; axis < axes_of(problem); axis++) {
        body->conductivity[axis].values[cell] = 0;
        network_faces(&body->network, axis).values[cell] = 0;
    }
}

static void drop_patches(Body *body) {
    size_t kept = 0;
    FOR_EACH_PATCH (patch, body)
        if (part_at(body, patch->face.own)->kind == SOLID)
            body->surface[kept++] = *patch;
    body->patches = kept;
}

void settle_islands(const Problem *problem, Body *body) {
    const uint32_t count = (uint32_t)problem->unknowns;
    uint32_t *parent = grow_trees(&body->network);
    const uint32_t mainland = root_of(parent, count);
    for (uint32_t cell = 0; cell < count; cell++) {
        if (body->conductivity[X_AXIS].values[cell] == 0 || root_of(parent, cell) == mainland)
            continue;
        if (body->network.b.values[cell] != 0)
            refuse_island(problem, cell, "It is heated or cooled, so join it on");
        if (!has(&body->description->parts[DOMAIN_PART], KEY_ISLANDS))
            refuse_island(problem, cell,
                          "To leave such pieces out, put islands = drop in [domain]");
        body->islands += parent[cell] == cell;
        drop_cell(problem, body, cell);
    }
    free(parent);
    drop_patches(body);
}
