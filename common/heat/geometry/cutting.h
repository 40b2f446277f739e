// A cell while it is being cut, for the two files that do that.
#pragma once

#include "common/heat/geometry/cut_cell.h"

enum { MOST_PIECES = 8, MOST_SEGMENTS = 32 };

typedef struct {
    const Model *model;
    const Mesh *mesh;
    Cell cell;
    Box box;
    CutCell cut;
    Piece pieces[MOST_PIECES];
    double largest[MOST_PIECES]; // share, of those that each piece was given
    Point moments[MOST_PIECES];
    int side; // that is being measured

    // Of the line that is being measured: its last point, its last piece, and a bit for each so
    // far.
    Point last_point;
    int last_piece;
    unsigned on_line;
    unsigned met_twice; // a bit for each piece that some line has left and come back to
} Cutting;

// What a line along an axis meets, in order.
typedef struct {
    int count;
    struct {
        uint64_t signature;
        double length;
    } segments[MOST_SEGMENTS];
    double length;
} Ray;

// cut_cell.c
int piece_with(const Cutting *cutting, uint64_t signature);

// Through the cell's centre, from one coordinate to another.
Ray cast_ray(const Cutting *cutting, int axis, double from, double to);
Kind kind_of_piece(const Cutting *cutting, int p);

// cut_surface.c
void find_smooth_share(Cutting *cutting);
void find_surface(Cutting *cutting);
