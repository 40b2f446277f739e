// The heat balance of each cell:  aP T = aW TW + aE TE + aS TS + aN TN + b.
#pragma once

#include "common/harness/problems/problem.h"

typedef struct {
    double aW, aE, aS, aN, aP, b;
} Balance;

// The conductance of an inner face that is crossed in x, and of one that is crossed in y. The
// conductivity and the thickness cancel out of every balance, so both count as 1.
static inline double conductance_x(const Problem *problem) {
    return problem->dy / problem->dx;
}

static inline double conductance_y(const Problem *problem) {
    return problem->dx / problem->dy;
}

// The temperature of a point on the boundary. The top and bottom rows own the corners.
static inline double edge_temperature(const Problem *problem, size_t j, size_t i) {
    if (j == 0)
        return problem->edges.bottom;
    if (j == problem->ny - 1)
        return problem->edges.top;
    return i == 0 ? problem->edges.left : problem->edges.right;
}

// Adds one face to a balance, and returns the coefficient of the neighbour behind it.
static inline double add_face(Balance *cell, double a, bool on_boundary, double edge) {
    if (!on_boundary) {
        cell->aP += a;
        return a;
    }
    cell->aP += 2 * a; // the edge is half as far away as a neighbour would be
    cell->b += 2 * a * edge;
    return 0;
}

static inline Balance cell_balance(const Problem *problem, size_t j, size_t i) {
    const bool west = i == 0, east = i == problem->nx - 1;
    const bool south = j == 0, north = j == problem->ny - 1;
    Balance cell = {0, 0, 0, 0, 0, 0};
    if (problem->layout == POINTS && (west || east || south || north)) {
        cell.aP = 1; // a point on the boundary: T = b
        cell.b = edge_temperature(problem, j, i);
        return cell;
    }
    cell.aW = add_face(&cell, conductance_x(problem), west, problem->edges.left);
    cell.aE = add_face(&cell, conductance_x(problem), east, problem->edges.right);
    cell.aS = add_face(&cell, conductance_y(problem), south, problem->edges.bottom);
    cell.aN = add_face(&cell, conductance_y(problem), north, problem->edges.top);
    return cell;
}

// A uniform material needs no arrays. Its unknowns form a rectangle; inside it every face conducts
// ax or ay, and a face between it and an edge conducts `wall` times as much.
typedef struct {
    real ax, ay, wall;
    real left, right, bottom, top; // the edges' temperatures
} Material;

Material material_of(const Problem *problem);

// The rectangle starts this many rows and columns into the field: 1 for points, 0 for cells.
static inline size_t boundary_width(const Problem *problem) {
    return problem->layout == POINTS;
}

// Every cell's balance, as one field for each coefficient.
enum { A_WEST, A_EAST, A_SOUTH, A_NORTH, A_CENTRE, B_CONSTANT, COEFFICIENTS };

// Fills `field`, which has the problem's size, with one of the six.
void assemble_coefficient(const Problem *problem, int which, Field field);
