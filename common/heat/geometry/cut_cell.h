// A cell that an interface passes through. It has one unknown, like any other, and that belongs to
// the best conductor in it, its owner: it is that material's temperature, continued to the cell's
// centre. A fixed region counts as the best of all. So a thin conductor is never broken, and
//   - through a face that the owner reaches, each material conducts over its share of the area;
//   - through one that it does not, heat crosses the poorer materials in series, for as far as it
//     is from that face to the owner.
// Both are exact for a plane interface and a linear field, in the limit of a high contrast.
#pragma once

#include "common/heat/geometry/cells.h"
#include "common/heat/model/material.h"

// All of the cell that has one signature.
typedef struct {
    uint64_t signature;
    Paint paint;
    Point point;             // within it, and near its middle
    double volume;           // its share of the cell
    double apertures[SIDES]; // its share of each face
    double paths[SIDES];     // metres of it in series, from the centre to a face. May be negative
} Piece;

// Where the solid meets a fluid or a void within the cell.
typedef struct {
    int part;     // beyond it, or 0 if there is none
    double area;  // for a plate, in the plane
    double depth; // of the cell's centre below it, which is negative if that lies outside
    double normal[AXES];
    Point point;
} InnerSurface;

typedef struct {
    size_t at;
    int count, owner;
    Piece *pieces;
    bool centre_is_owners;
    bool may_hide_more;       // than its pieces
    bool is_in_series[SIDES]; // so that the paths count, and not the apertures
    double open[SIDES];       // the share of each face that is solid or fixed
    double smooth_share;      // of the staircase round the owner's solid, that is true surface
    InnerSurface surface;
    double resistances[SIDES]; // for a unit of open area, from the centre. The body sets these
} CutCell;

// Its count is 1 if there turns out to be no interface. The caller frees its pieces.
CutCell cut_cell_create(const Model *model, const Mesh *mesh, Cell cell);

// The void or fluid that has most of one face, or 0.
int part_closing(const Model *model, const CutCell *cut, int side);

// How much true surface there is for each unit of the staircase between a solid part and a fluid.
// That is 1 unless their outline is a mask's.
double smooth_share_between(const Model *model, int solid, int fluid, const Point *point);
