// A good conductor carries its heat on differences in the last digits of T, and a cell's balance
// may be a tiny difference between large flows. So here both have twice the usual digits.
#include "common/harness/base/cores.h"
#include "common/harness/base/wide.h"
#include "common/heat/solve/solve.h"

static Wide answer_at(const Body *body, Field T, size_t cell) {
    return (Wide){T.values[cell], remainder_at(body, cell)};
}

static inline Wide with_inflow(Wide heat, double conductance, Wide beyond, Wide own) {
    return wide_sum(heat, wide_product(conductance, wide_difference(beyond, own)));
}

// What the cell makes and stores, and what comes from the other cells.
static Wide heat_within(const Body *body, Field T, size_t cell) {
    const Wide own = answer_at(body, T, cell);
    const Neighbours next = network_neighbours(&body->network, cell);
    Wide heat = {body->source.values[cell], 0};
    for (int side = 0; side < next.count; side++)
        if (next.conductances[side] > 0)
            heat = with_inflow(heat, next.conductances[side], answer_at(body, T, next.cells[side]),
                               own);
    if (body->cooling.values)
        heat = with_inflow(heat, body->cooling.values[cell],
                           (Wide){body->linearised_at.values[cell], 0}, own);
    const TimeSteps *stepping = body->network.stepping;
    return stepping ? with_inflow(heat, stepping->storage.values[cell],
                                  (Wide){stepping->predictor.values[cell], 0}, own)
                    : heat;
}

// In a cell on the surface, b and d are rounded sums, so we go back to its faces.
static void add_surface(const Body *body, Field T, Field residual) {
    const Patch *end = body->surface + body->patches;
    for (const Patch *patch = body->surface; patch < end;) {
        const size_t cell = patch->face.own;
        Wide heat = heat_within(body, T, cell);
        for (; patch < end && patch->face.own == cell; patch++) {
            const Face *face = &patch->face;
            heat = wide_sum(heat, (Wide){face->area * face->flux, 0});
            heat = with_inflow(heat, face->area * face->conductance, (Wide){face->temperature, 0},
                               answer_at(body, T, cell));
        }
        residual.values[cell] = unless_negligible(heat.high);
    }
}

Field wide_residual(const Body *body, Field T) {
    const Field residual = field_of_size(field_size(T));
    ON_ALL_CORES(body->cells)
    for (size_t cell = 0; cell < body->cells; cell++)
        residual.values[cell] = unless_negligible(heat_within(body, T, cell).high);
    add_surface(body, T, residual);
    return residual;
}

void add_correction(Body *body, Field T, Field correction) {
    if (!body->remainder.values)
        body->remainder = field_of_size(field_size(T));
    ON_ALL_CORES(body->cells)
    for (size_t cell = 0; cell < body->cells; cell++) {
        const Wide sum = wide_sum(answer_at(body, T, cell), (Wide){correction.values[cell], 0});
        T.values[cell] = sum.high;
        body->remainder.values[cell] = sum.low;
    }
}
