// What is to be solved, apart from how.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/harness/base/arguments.h"
#include "common/harness/fields/mesh.h"
#include "common/harness/fields/state.h"
#include "common/harness/fields/view.h"
#include "common/harness/problems/team.h"

typedef struct Problem Problem;

// A problem's named results. The list ends at the first entry without a name.
enum { MAX_VALUES = 512 };
typedef struct {
    const char *name;
    double value;
    double uncertainty;   // how far it may be from the truth, if the values are estimated
    const char *why_null; // if it is NaN for a reason that a reader should know
} Value;

typedef struct {
    Value list[MAX_VALUES];
    bool are_estimated;
} Values;

void values_add(Values *values, const char *name, double value);
void values_add_none(Values *values, const char *name, const char *why);

typedef struct {
    const char *name, *summary;
    const Flag *flags; // with SLICE_FLAG among them, if it can be a volume

    // Its grid.
    Dimensionality dimensionality; // if it can be either, --size says which
    size_t default_side, smallest_side;
    const char *sized_by; // one of its flags, if the file that that names sets the size
    Size (*size_for)(const Arguments *arguments); // if a file settles it, with or without --size
    Size (*default_size)(const Arguments *arguments); // if that is no square

    // Its fields.
    const char *field_names[MAX_FIELDS];
    bool has_volume_field; // the last name is of a field that a plate lacks
    int main_field;        // the one that has the problem's size: the first, or a flow's pressure
    int extra_fields;      // in host memory, beyond the copies of its state

    // Defaults for the methods that solve it.
    double tolerance; // for those that do not stop on a Norm
    double damping;   // omega for damped Jacobi, if it is not 1

    // Setting it up. define() fills in a Problem whose type, size and seed are set.
    void (*define)(Problem *problem, const Arguments *arguments);
    void (*release)(Problem *problem); // frees its details, if that takes more than free()
    State (*start)(const Problem *problem);
    // If several states are the same solution, turns a start that the user gave into the usual one.
    void (*settle)(const Problem *problem, State *state);
    // Whether a value is an unknown, which the solver may change.
    bool (*is_free)(const Problem *problem, int field, size_t j, size_t i);

    // Judging an answer. error() is its distance from the exact one, or negative if that is out of
    // reach. doubt() names a sign that it is not to be trusted, or gives NULL. Both may be NULL.
    double (*error)(const Problem *problem, const State *state);
    const char *error_name;
    const char *(*doubt)(const Problem *problem, const State *state);

    // Showing it.
    Values (*values)(const Problem *problem, const State *state);
    void (*report)(const Problem *problem); // adds facts of its own to the report, or is NULL
    // A copy of its only field as a reader should see it, with NaN in any holes. NULL if that is
    // the field itself.
    Field (*shown)(const Problem *problem, const State *state);
    View (*view)(const Problem *problem, const State *state); // NULL to show the only field
    void (*annotate)(const Problem *problem, const State *state, View *view); // for a viewer
} ProblemType;

#define SLICE_FLAG                                                                                 \
    {"--slice", "x|y|z[=N|=Xm]", "the plane that pictures show, by index or in metres (default: z)"}

typedef enum {
    POINTS, // values sit on grid points, and the outermost ring of them is the boundary
    CELLS,  // values sit in the middles of cells, and the boundary is half a cell further out
} Layout;

typedef struct {
    double top, bottom, left, right;
} Edges;

// A stopping measure made from the residual r: scale times the sum of |r|, or times the root of the
// sum of r^2.
typedef struct {
    int power;
    double scale, tolerance;
    const char *name;
} Norm;

struct Problem {
    const ProblemType *type;
    const char *title; // for the report: its type's name, or its file's
    uint64_t seed;

    // Its grid. The mesh has a cell round each value, whether that is a point or a cell's middle.
    Layout layout;
    Mesh mesh;
    size_t nx, ny, nz; // the mesh's counts, as a kernel wants them. nz is zero for a plate
    double dx, dy;     // and its mean spacings
    size_t unknowns;   // the values inside the boundary
    Slice slice;       // that a picture of a volume shows

    const Team *team;       // NULL unless the grid is shared out
    size_t first_row, rows; // those that this process holds, counted through all the planes

    // Its equations. Each family of problems uses one of these.
    Edges edges;                 // the temperatures on the boundary
    Field source;                // f in laplacian(u) = f. Without values if there is none
    struct Network *network;     // conductances that differ from cell to cell
    struct Evolution *evolution; // if it takes explicit steps in time
    void *details;               // what only its own type knows, such as a Flow

    // When to stop.
    Norm norm;
    bool stops_on_residual; // Jacobi's rule tests the new field, and not the update that made it
    const char *iteration_name; // if its solver counts something other than the method's own

    // What the checks go by.
    double magnitude;         // about the largest value in the solution
    double units[MAX_FIELDS]; // what each field is divided by to set it beside that; usually 1
    double far_error;         // an error above this deserves a warning
    bool magnifies_rounding;  // two correct solvers soon part ways, so only their answers agree
};

extern const ProblemType borders, hot_plate, plate, box;

static inline Size problem_size(const Problem *problem) {
    const Size size = {problem->nx, problem->ny, problem->nz};
    return size;
}

Problem problem_create(const ProblemType *type, Size size, uint64_t seed,
                       const Arguments *arguments);

// The same, with fields for one member's strip. borders, sine and random allow it.
Problem problem_create_strip(const ProblemType *type, Size size, uint64_t seed,
                             const Arguments *arguments, const Team *team);

void problem_free(Problem *problem);

int problem_field_count(const ProblemType *type, Size size);

// survey.c. A team gets only a thumbnail for a view, and a volume a slice.
View problem_view(const Problem *problem, const State *state);
double problem_centre(const Problem *problem, Field field);

// The sum or the largest of a figure that each process has found for its own rows.
double problem_sum(const Problem *problem, double own);
double problem_largest(const Problem *problem, double own);

// The largest value of any field, in that field's units. NaN if any value is.
double magnitude_in_units(const Problem *problem, const State *state);

// One byte for each value of the first field: 1 where it is held fixed. The caller frees it.
unsigned char *problem_pinned(const Problem *problem);
// The same for any field, whose shape is given.
unsigned char *fixed_values(const Problem *problem, int field, Field shape);

// A number that changes if any value that is held fixed does.
double fixed_values_digest(const Problem *problem, const State *state);

// These two change the unknowns of a state and leave its fixed values alone.
void unknowns_fill(const Problem *problem, State *state, double value);
void unknowns_randomise(const Problem *problem, State *state); // from 0 to the problem's magnitude

// For the problems' own use. Each lays out the grid: as points or as cubic cells that start at the
// origin, as cells that fill the unit square or cube, or as any cells at all.
void problem_use_points(Problem *problem, double spacing);
void problem_use_cubes(Problem *problem, double side);
void problem_use_cells(Problem *problem);
void problem_use_mesh(Problem *problem, Mesh mesh);

State start_at_zero(const Problem *problem);
bool is_interior_point(const Problem *problem, int field, size_t j, size_t i);
