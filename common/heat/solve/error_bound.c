// Put the cells in order, starting at the known temperatures and always going on by the best
// conductance that leads to a new one (Prim's rule). Then let heat flow only from later cells to
// earlier ones. That makes the matrix triangular, so two passes solve it exactly.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/cores.h"
#include "common/harness/base/fail.h"
#include "common/heat/solve/error_bound.h"

// Conductances are only sorted into ranks, each a factor of 2^OCTAVES better than the last.
enum { RANKS = 120, OCTAVES = 2, JOINED = RANKS + 1 };

typedef struct {
    uint32_t *cells;
    size_t first, end, room;
} Queue;

typedef struct {
    const Network *net;
    unsigned char *rank; // of the best way found to each cell so far, or 0; and at last JOINED
    Queue queues[RANKS + 1];
    int top;         // no higher queue holds anything
    uint32_t *order; // in which the cells joined
    size_t joined;
} Ordering;

// Drops the cells that have left, so that a queue is about as long as the front that it holds.
// It is rarely needed, and inlining it slows the loop that calls push().
static __attribute__((noinline)) void make_room(Queue *queue) {
    const size_t waiting = queue->end - queue->first;
    if (2 * waiting >= queue->room) {
        queue->room = 2 * queue->room + 64;
        queue->cells = reallocate(queue->cells, queue->room, sizeof *queue->cells);
    }
    memmove(queue->cells, queue->cells + queue->first, waiting * sizeof *queue->cells);
    queue->first = 0;
    queue->end = waiting;
}

static inline void push(Queue *queue, uint32_t cell) {
    if (queue->end == queue->room)
        make_room(queue);
    queue->cells[queue->end++] = cell;
}

// The exponent's bits, which are far quicker to read than to ask ilogb() for.
static inline int octave_of(double positive) {
    uint64_t bits = 0;
    memcpy(&bits, &positive, sizeof bits);
    return (int)(bits >> 52);
}

static inline void offer(Ordering *ordering, size_t cell, double conductance) {
    if (conductance == 0 || ordering->rank[cell] == JOINED)
        return;
    const int weakness = (octave_of(ordering->net->strongest) - octave_of(conductance)) / OCTAVES;
    const int rank = weakness < RANKS ? RANKS - weakness : 1;
    if (rank <= ordering->rank[cell])
        return;
    ordering->rank[cell] = (unsigned char)rank;
    push(&ordering->queues[rank], (uint32_t)cell);
    ordering->top = rank > ordering->top ? rank : ordering->top;
}

static void put_in_order(Ordering *ordering) {
    const Field d = ordering->net->d;
    for (size_t cell = 0; cell < d.nx * d.ny; cell++)
        offer(ordering, cell, d.values[cell]);
    while (ordering->top > 0) {
        Queue *queue = &ordering->queues[ordering->top];
        if (queue->first == queue->end) {
            ordering->top--;
            continue;
        }
        const uint32_t cell = queue->cells[queue->first++];
        if (ordering->rank[cell] == JOINED)
            continue;
        ordering->rank[cell] = JOINED;
        ordering->order[ordering->joined++] = cell;
        const Neighbours next = network_neighbours(ordering->net, cell);
        for (int side = 0; side < next.count; side++)
            offer(ordering, next.cells[side], next.conductances[side]);
    }
}

// The ways out of a cell: to those that are JOINED now. Returns their conductance, with d.
static inline double find_outlets(const Ordering *ordering, size_t cell, Neighbours *outlets) {
    *outlets = network_neighbours(ordering->net, cell);
    double total = ordering->net->d.values[cell];
    for (int side = 0; side < outlets->count; side++) {
        if (outlets->conductances[side] > 0 && ordering->rank[outlets->cells[side]] != JOINED)
            outlets->conductances[side] = 0;
        total += outlets->conductances[side];
    }
    return total;
}

// From the last cell to the first, each shares out all the heat that has reached it.
static void pass_heat_down(Ordering *ordering, real *heat) {
    for (size_t n = ordering->joined; n-- > 0;) {
        const size_t cell = ordering->order[n];
        Neighbours outlets;
        const double drop = heat[cell] / find_outlets(ordering, cell, &outlets);
        for (int side = 0; side < outlets.count; side++)
            if (outlets.conductances[side] > 0)
                heat[outlets.cells[side]] += outlets.conductances[side] * drop;
        ordering->rank[cell] = 0;
    }
}

// From the first to the last, each cell's heat gives way to the temperature that drives it out.
static void pass_temperatures_up(Ordering *ordering, real *values) {
    for (size_t n = 0; n < ordering->joined; n++) {
        const size_t cell = ordering->order[n];
        Neighbours outlets;
        const double total = find_outlets(ordering, cell, &outlets);
        double sum = values[cell];
        for (int side = 0; side < outlets.count; side++)
            if (outlets.conductances[side] > 0)
                sum += outlets.conductances[side] * values[outlets.cells[side]];
        values[cell] = sum / total;
        ordering->rank[cell] = JOINED;
    }
}

// In a time step, each cell can usually store a good share of what it conducts. The hottest cell
// gains nothing from its neighbours, so it rises by at most its own heat over its d. This needs no
// ordering, and is infinite if any cell has too small a d for it to be close.
static double bound_by_storage(const Network *net, Field heat) {
    const double MOST_CONDUCTED = 200; // times d
    const RowResults rows = row_results(heat.ny);
    ON_ALL_CORES(field_count(heat))
    for (size_t j = 0; j < heat.ny; j++)
        for (size_t cell = j * heat.nx; cell < (j + 1) * heat.nx && rows.of[j] < INFINITY; cell++) {
            const Neighbours next = network_neighbours(net, cell);
            const double d = net->d.values[cell];
            double conducted = 0;
            for (int side = 0; side < next.count; side++)
                conducted += next.conductances[side];
            if (conducted > MOST_CONDUCTED * d || !isfinite(heat.values[cell]))
                rows.of[j] = INFINITY;
            else if (d > 0)
                rows.of[j] = fmax(rows.of[j], fabs(heat.values[cell]) / d);
        }
    return largest_of_rows(rows);
}

double temperature_error_bound(const Network *net, Field heat) {
    const double by_storage = net->stepping ? bound_by_storage(net, heat) : INFINITY;
    if (by_storage < INFINITY)
        return by_storage;
    const size_t count = field_count(heat);
    Ordering ordering = {net, allocate_cells(count, 1),
                         .order = allocate_cells(count, sizeof(uint32_t))};
    Field field = field_copy(heat);
    put_in_order(&ordering);
    pass_heat_down(&ordering, field.values);
    pass_temperatures_up(&ordering, field.values);
    const double rise = field_largest_magnitude(field);
    for (int rank = 0; rank <= RANKS; rank++)
        free(ordering.queues[rank].cells);
    free(ordering.rank);
    free(ordering.order);
    field_free(&field);
    return rise;
}
