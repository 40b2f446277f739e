// From painted cells to a network, and a list of the faces on its surface.
#include <stdlib.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/heat/body/body.h"

// A face between two solid cells belongs to the one on its high side.
static void join_cells(const Network *net, Face face, int side) {
    if (side % 2 == 0)
        network_faces(net, side / 2).values[face.own] = face.area * face.conductance;
}

static void add_patch(Body *body, Patch patch) {
    const size_t count = body->patches++;
    if ((count & (count - 1)) == 0) // the room doubles at each power of two
        body->surface = reallocate(body->surface, 2 * count + 1, sizeof patch);
    body->surface[count] = patch;
}

static void add_outer_cell(const Problem *problem, Body *body, Cell cell) {
    for (int side = 0; side < 2 * axes_of(problem); side++) {
        const Face face = face_of(problem, cell, side);
        if (face.part->kind == SOLID)
            join_cells(&body->network, face, side);
        else if (face.part->kind != INSULATED || face.part == &body->parts[side])
            add_patch(body, (Patch){face, side, .source = body->network.b.values[cell.at]});
    }
}

// Turns an edge's power into a flux, now that its area is known.
static void spread_power(const Problem *problem, Body *body, int edge) {
    const Entry *entry = &body->description->parts[edge].entries[KEY_POWER];
    Part *part = &body->parts[edge];
    double area = 0;
    FOR_EACH_PATCH (patch, body)
        area += patch->face.part == part ? patch->face.area : 0;
    blame(entry->path, entry->line);
    if (area == 0)
        fail(EXIT_USAGE, "this power has nowhere to go, as no solid cell lies on the edge");
    blame(NULL, 0);
    part->flux = formula_create(entry);
    part->flux.factor = 1 / area;
    FOR_EACH_PATCH (patch, body)
        if (patch->face.part == part)
            load_face(&patch->face, point_in(body, middle_of(problem, patch)));
}

static void add_surface(Body *body) {
    double anchoring = 0;
    FOR_EACH_PATCH (patch, body) {
        const Face face = patch->face;
        const double conductance = face.area * face.conductance;
        body->network.d.values[face.own] += conductance;
        body->network.b.values[face.own] += heat_at_zero(face);
        anchoring += conductance;
        body->baseline += conductance * face.temperature;
    }
    blame(body->description->path, 0);
    if (anchoring == 0 && !is_in_time(body->description))
        fail(EXIT_USAGE, "nothing determines the temperature: the solid must touch an edge or a "
                         "region that has a temperature, or h and ambient");
    blame(NULL, 0);
    body->baseline = anchoring > 0 ? body->baseline / anchoring : 0;
}

// Returns a flag for each cell, set where it is solid and was left out. The caller frees them.
static bool *join_inner_cells(const Problem *problem, Body *body) {
    const real *k = body->conductivity[X_AXIS].values;
    bool *is_outer = allocate(problem->unknowns, sizeof *is_outer);
    ON_ALL_CORES(problem->unknowns)
    FOR_EACH_CELL (cell, problem, 0, problem->rows) {
        if (k[cell.at] > 0 && is_inside_solid(problem, cell))
            for (int side = 0; side < 2 * axes_of(problem); side += 2)
                join_cells(&body->network, face_of(problem, cell, side), side);
        else if (k[cell.at] > 0)
            is_outer[cell.at] = true;
    }
    return is_outer;
}

// Only a cell on the surface needs formulas, which serve one thread.
void assemble(const Problem *problem, Body *body) {
    bool *is_outer = join_inner_cells(problem, body);
    for (size_t at = 0; at < problem->unknowns; at++)
        if (is_outer[at])
            add_outer_cell(problem, body, cell_at(problem, at));
    free(is_outer);
    for (int edge = LEFT; edge <= BACK; edge++)
        if (has(&body->description->parts[edge], KEY_POWER))
            spread_power(problem, body, edge);
    add_surface(body);
}
