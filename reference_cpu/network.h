// The operations on a network of conductances.
#pragma once

#include "common/harness/problems/network.h"

// The heat that leaves a cell when the temperatures are T: one row of A T.
static inline double outflow(const Network *net, Field T, size_t j, size_t i) {
    const double own = AT(T, j, i);
    double heat = AT(net->d, j, i) * own;
    if (i > 0)
        heat += AT(net->cx, j, i) * (own - AT(T, j, i - 1));
    if (i + 1 < T.nx)
        heat += AT(net->cx, j, i + 1) * (own - AT(T, j, i + 1));
    if (j > 0)
        heat += AT(net->cy, j, i) * (own - AT(T, j - 1, i));
    if (j + 1 < T.ny)
        heat += AT(net->cy, j + 1, i) * (own - AT(T, j + 1, i));
    return heat;
}

// star_mesh.c: the direct solver. Row k of the result has cell k's conductances to the row or plane
// of cells after it, once those before it have been eliminated, and then its diagonal.
Field eliminate(const Network *net);
// The same in place, for links of any reach: column n - 1 leads n cells on. It spoils d.
void eliminate_band(Field links, Field d);
void substitute(Field eliminated, Field z, Field r);

// aggregation.c: a V cycle that roughly solves A z = r. It merges cells until neither side is
// longer than `coarsest`.
typedef struct Tier Tier;
Tier *tiers_create(const Network *net, double dx, double dy, size_t coarsest);
void tiers_free(Tier *tier);
void aggregation_cycle(const Tier *tier, Field z, Field r);
