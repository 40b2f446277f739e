// A piece of the solid that touches no known temperature could have any.
#include <stdint.h>
#include <stdlib.h>

#include "common/harness/base/cores.h"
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

static void refuse_island(Body *body, size_t cell, const char *remedy) {
    const Point centre = centre_of(&body->mesh, cell_at(&body->mesh, cell));
    note_flaw(body, 0,
              "nothing determines the temperature of the piece at %s: it is cut off from every "
              "edge and region "
              "that has a temperature, or h and ambient. Pieces that meet only at a corner do not "
              "conduct. %s",
              point_text(&body->model->parts[DOMAIN_PART].where, &centre), remedy);
}

static void drop_cell(Body *body, size_t cell) {
    body->shapes.paints[cell].part = HOLE;
    body->source.values[cell] = body->network.b.values[cell] = 0;
    if (body->steady_source.values)
        body->steady_source.values[cell] = 0;
    for (int axis = 0; axis < body->mesh.dimensions; axis++) {
        body->conductivity[axis].values[cell] = 0;
        network_faces(&body->network, axis).values[cell] = 0;
    }
}

static void drop_patches(Body *body) {
    size_t kept = 0;
    FOR_EACH_PATCH (patch, body)
        if (is_solid(body, patch->face.own))
            body->surface[kept++] = *patch;
    body->patches = kept;
}

// The tip of a piece may reach into a cell by a face that the next cell does not see it on.
static bool is_sliver(const Body *body, size_t cell) {
    const CutCell *cut = cut_at(&body->shapes, cell);
    if (!cut)
        return false;
    double open = 0;
    for (int side = 0; side < SIDES; side++)
        open += cut->open[side];
    return open > 0 && cut->pieces[cut->owner].volume < 0.01;
}

void settle_islands(Body *body) {
    const uint32_t count = (uint32_t)body->cells;
    const bool may_drop = has(&body->model->description->parts[DOMAIN_PART], KEY_ISLANDS);
    uint32_t *parent = grow_trees(&body->network);
    bool *is_counted = allocate(body->cells, sizeof *is_counted); // by its root
    const uint32_t mainland = root_of(parent, count);
    for (uint32_t cell = 0; cell < count && !body->flaw; cell++) {
        if (!is_solid(body, cell) || root_of(parent, cell) == mainland)
            continue;
        const bool counts = !is_sliver(body, cell);
        if (counts && body->network.b.values[cell] != 0)
            refuse_island(body, cell, "It is heated or cooled, so join it on");
        if (counts && !may_drop)
            refuse_island(body, cell, "To leave such pieces out, put islands = drop in [domain]");
        const uint32_t root = root_of(parent, cell);
        body->islands += counts && !is_counted[root];
        is_counted[root] |= counts;
        drop_cell(body, cell);
    }
    free(parent), free(is_counted);
    drop_patches(body);
}
