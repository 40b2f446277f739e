// A good conductor carries its heat on differences in the last digits of T, and a cell's balance
// may be a tiny difference between large flows. So here both have twice the usual digits.
#include "common/harness/base/cores.h"
#include "common/harness/base/wide.h"
#include "common/heat/accuracy/accuracy.h"

static Wide answer_at(const Body *body, Field T, size_t cell) {
    return (Wide){T.values[cell], remainder_at(body, cell)};
}

static inline Wide with_inflow(Wide heat, double conductance, Wide beyond, Wide own) {
    return wide_sum(heat, wide_product(conductance, wide_difference(beyond, own)));
}

// Adds what comes from the other cells, and in time from the cell's own store.
static Wide with_solid(Wide heat, const Body *body, Field T, size_t cell) {
    const Wide own = answer_at(body, T, cell);
    const Neighbours next = network_neighbours(&body->network, cell);
    for (int side = 0; side < next.count; side++)
        if (next.conductances[side] > 0)
            heat = with_inflow(heat, next.conductances[side], answer_at(body, T, next.cells[side]),
                               own);
    const Course *course = body->network.course;
    return course ? with_inflow(heat, course->inertia.values[cell],
                                (Wide){course->aim.values[cell], 0}, own)
                  : heat;
}

// In a cell on the surface, b and d are rounded sums, so we go back to its faces.
static void redo_surface(const Body *body, Field T, Field residual) {
    const Patch *end = body->surface + body->patches;
    for (const Patch *patch = body->surface; patch < end;) {
        const size_t cell = patch->face.own;
        Wide heat = {patch->source, 0};
        for (; patch < end && patch->face.own == cell; patch++) {
            const Face face = patch->face;
            heat = wide_sum(heat, (Wide){face.area * face.flux, 0});
            heat = with_inflow(heat, face.area * face.conductance, (Wide){face.temperature, 0},
                               answer_at(body, T, cell));
        }
        residual.values[cell] = with_solid(heat, body, T, cell).high;
    }
}

Field wide_residual(const Problem *problem, Field T) {
    const Body *body = body_of(problem);
    const Field residual = field_of_size(field_size(T));
    const size_t count = field_count(T);
    ON_ALL_CORES(count)
    for (size_t cell = 0; cell < count; cell++)
        residual.values[cell] =
            with_solid((Wide){body->network.b.values[cell], 0}, body, T, cell).high;
    redo_surface(body, T, residual);
    return residual;
}

void add_correction(Problem *problem, Field T, Field correction) {
    Body *body = problem->details;
    const Course *course = body->network.course;
    if (!body->remainder.values)
        body->remainder = field_of_size(field_size(T));
    const size_t count = field_count(T);
    ON_ALL_CORES(count)
    for (size_t cell = 0; cell < count; cell++) {
        const Wide sum = wide_sum(answer_at(body, T, cell), (Wide){correction.values[cell], 0});
        T.values[cell] = sum.high;
        body->remainder.values[cell] = sum.low;
        if (course)
            course->exposure.values[cell] += stage_seconds(course, 1) * correction.values[cell];
    }
}
