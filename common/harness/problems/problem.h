// What is to be solved, apart from how.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/harness/base/arguments.h"
#include "common/harness/fields/axis.h"
#include "common/harness/fields/state.h"
#include "common/harness/fields/view.h"
#include "common/harness/problems/team.h"

typedef struct Problem Problem;

// A problem's named results. The list ends at the first entry without a name.
enum { MAX_VALUES = 512 };
typedef struct {
    struct {
        const char *name;
        double value;
    } list[MAX_VALUES];
} Values;

void values_add(Values *values, const char *name, double value);

typedef struct {
    const char *name, *summary;
    const char *field_names[MAX_FIELDS]; // the last field has the problem's size
    size_t default_side, smallest_side;
    double tolerance; // the default for --tol, for methods that do not stop on a Norm
    const Flag *flags;
    const char *sized_by; // one of those flags, if the .npy file that it names sets the size

    Size (*default_size)(const Arguments *arguments); // if there is more to it than default_side
    int extra_fields; // in host memory, beyond the copies of its state

    // Fills in the rest of a Problem whose type, size and seed are set.
    void (*define)(Problem *problem, const Arguments *arguments);
    void (*release)(Problem *problem); // frees its details, if that takes more than free()
    State (*start)(const Problem *problem);
    // If several states are the same solution, turns a start that the user gave into the usual one.
    void (*settle)(const Problem *problem, State *state);
    // Whether a value is an unknown, which the solver may change.
    bool (*is_free)(const Problem *problem, int field, size_t j, size_t i);
    Values (*values)(const Problem *problem, const State *state);
    // If the domain has holes, fills them with NaN, once the solution has been checked.
    void (*blank)(const Problem *problem, State *state);
    View (*view)(const Problem *problem, const State *state); // NULL to show the only field
    // The distance from the exact answer, negative if that is out of reach. NULL if none is known.
    double (*error)(const Problem *problem, const State *state);
    const char *error_name;
    // A sign that an answer which met its stopping rule is not to be trusted, or NULL.
    const char *(*doubt)(const Problem *problem, const State *state);
    double damping; // the default omega for damped Jacobi, if it is not 1

    // The grid that --size comes to, if that is not the very one that it names.
    Size (*size_for_flag)(const Arguments *arguments);
    // Adds what only a viewer shows.
    void (*annotate)(const Problem *problem, const State *state, View *view);
    // Prints any warnings that a smaller --tol would not cure.
    void (*warn)(const Problem *problem);

    bool is_volume;     // so its Size has an nz, and its flags include SLICE_FLAG
    bool may_be_volume; // the same, but only if --size has three sides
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
    size_t nx, ny;
    uint64_t seed;
    const char *title; // for the report: its type's name, or its file's

    const Team *team;       // NULL unless the grid is shared out
    size_t first_row, rows; // those that this process holds

    Layout layout;
    double x0, y0;            // the domain's lower left corner
    double dx, dy;            // the spacing
    size_t unknowns;          // the values inside the boundary
    double magnitude;         // about the largest value in the solution
    double units[MAX_FIELDS]; // what each field is divided by to set it beside that; usually 1
    double far_error;         // an error above this deserves a warning

    Edges edges;            // the temperatures on the boundary
    bool stops_on_residual; // Jacobi's rule tests the new field, and not the update that made it

    Field source; // f in laplacian(u) = f. Without values if there is none
    Norm norm;

    void *details; // what only one family of problems has, such as a Flow

    double *x_faces, *y_faces; // NULL unless the cells differ, when dx or dy is their mean

    // Two correct solvers part ways on it within a few iterations, so only their answers agree.
    bool magnifies_rounding;

    size_t nz; // zero unless it is a volume, whose `rows` are those of all its planes
    double z0, dz;
    Slice slice; // that a picture of a volume shows
    double *z_faces;

    const char *iteration_name; // if its solver counts something other than the method's own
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

Axis problem_axis(const Problem *problem, int axis); // its cells, or those round its points

int problem_field_count(const ProblemType *type);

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

// For the problems' own use: a grid of points, or of cells that covers the unit square.
void problem_use_points(Problem *problem, double spacing);
void problem_use_cells(Problem *problem);
State start_at_zero(const Problem *problem);
bool is_interior_point(const Problem *problem, int field, size_t j, size_t i);
