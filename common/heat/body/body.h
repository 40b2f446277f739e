// A problem file laid out on a grid of cells.
#pragma once

#include "common/harness/formats/palette.h"
#include "common/harness/problems/network.h"
#include "common/heat/geometry/brush.h"
#include "common/heat/geometry/cells.h"

typedef enum { SOLID, INSULATED, FIXED, FLUX, CONVECTIVE } Kind; // a void is an insulated region

// After the parts of the file comes one for cells that drop out though no region says so.
enum { HOLE = MAX_PARTS };

typedef enum {
    HEAT_FLOW,
    HEAT,
    AREA,
    SURFACE_MIN,
    SURFACE_MEAN,
    SURFACE_MAX,
    PART_RESULTS
} PartResult;

// An edge, the domain or a region.
typedef struct {
    Kind kind;
    Formula temperature, flux, h; // the temperature may be an ambient one
    bool is_smooth;               // its faces stand for a curve, and not for their own staircase
    double area;                  // of the cells in which it counts, or their volume
    char *names[PART_RESULTS];
    char *misfit, *surface_misfit; // how its cells and faces differ from the file, or NULL
} Part;

// One face of a solid cell. For each unit of its area, the heat that comes in is
// conductance * (temperature - T) + flux.
typedef struct {
    const Part *part;   // beyond it
    size_t own, beyond; // the two cells. There is no second if that part is an edge
    double area, conductance, temperature, flux;
    double half;       // the conductance from the cell's centre to the face
    double share;      // of its area that is true surface: 1, unless the part is smooth
    double flux_share; // of a flux that falls on the surface. A fluid carries off the rest
} Face;

// A face between the solid and an edge, a pinned region or a fluid.
typedef struct {
    Face face;
    int side;
    double source; // the heat that is made in its cell
    double drive;  // heat_at_zero(), summed over the time so far, if that varies
} Patch;

// How far an answer may be off: in any temperature, and in all the heat flows together.
typedef struct {
    double temperature, heat;
} Uncertainty;

// All zero for a steady problem.
typedef struct {
    double start, step;
    long steps;
    double every; // between snapshots, or 0
} Schedule;

typedef struct {
    Network network; // first, for network_of()
    const Description *description;
    Axis axes[ALL_AXES]; // a plate is 1 deep
    bool axisymmetric;
    Brushes brushes;
    Part parts[HOLE + 1];
    unsigned char *part_of;       // the last part to cover each cell
    Field conductivity[ALL_AXES]; // 0 outside the solid. One array serves as all if it can
    Patch *surface;               // in the order of their cells
    size_t patches;
    double source;   // all the heat that is made
    double baseline; // the mean of the known temperatures, by conductance. The solve starts from it
    size_t islands;  // that were dropped
    bool areas_are_exact;
    struct {
        Place place;
        char *name;
    } probes[MAX_PROBES];

    Field remainder; // what the answer's doubles had no room for. Without values if that is nothing
    Uncertainty uncertainty; // zeros until the answer has been examined
    const char *advice;      // how to make that smaller, if the solve had to stop short

    // For a problem in time.
    Schedule schedule;
    double time;                  // that b, the surface and the source are for
    Field capacity;               // of each cell, until the course takes it
    Field initial;                // as the file gives it
    unsigned char *source_part;   // that gives each cell its source
    Patch **first_patches;        // of each varying cell, or NULL if it has none
    double steady_source;         // the heat of the sources that do not vary
    double made, stored_at_start; // in joules
} Body;

static inline const Body *body_of(const Problem *problem) {
    return problem->details;
}

static inline Point point_in(const Body *body, Place place) {
    return point_at(body->axes, place, body->time);
}

static inline Spot spot_in(const Body *body, Place place) {
    return spot_at(body->axes, place, body->time);
}

// What an axisymmetric plate's metre of depth must be multiplied by there.
static inline double ring_at(const Body *body, Place place) {
    return body->axisymmetric ? 2 * PI * axis_at(body->axes[X_AXIS], place.in[X_AXIS]) : 1;
}

// Its area in a plate, or else its volume.
static inline double cell_extent(const Body *body, Cell cell) {
    return axis_width(body->axes[X_AXIS], cell.index[X_AXIS]) *
           axis_width(body->axes[Y_AXIS], cell.index[Y_AXIS]) *
           axis_width(body->axes[Z_AXIS], cell.index[Z_AXIS]);
}

static inline double cell_volume(const Body *body, Cell cell) {
    return cell_extent(body, cell) * ring_at(body, centre_of(cell));
}

static inline const Part *part_at(const Body *body, size_t cell) {
    return &body->parts[body->part_of[cell]];
}

static inline bool has_temperature(const Part *part) {
    return part->kind == SOLID || part->kind == FIXED;
}

static inline bool follows_time(const Part *part) {
    return part->flux.uses_time || part->temperature.uses_time;
}

static inline double remainder_at(const Body *body, size_t cell) {
    return body->remainder.values ? body->remainder.values[cell] : 0;
}

// What would come in by a face if its cell were at 0.
static inline double heat_at_zero(Face face) {
    return face.area * face.conductance * face.temperature + face.area * face.flux;
}

static inline Place middle_of(const Problem *problem, const Patch *patch) {
    return towards(centre_of(cell_at(problem, patch->face.own)), patch->side);
}

#define FOR_EACH_PATCH(patch, body)                                                                \
    for (Patch * (patch) = (body)->surface; (patch) < (body)->surface + (body)->patches; (patch)++)

// Its multiples, less their whole parts, are spread as evenly as can be.
#define GOLDEN 0.6180339887498949

// lay_out.c: fills in a problem whose size is set, by way of all that follows. `even` is the grid
// that was asked for, before any lines were added.
void lay_out(Problem *problem, const Description *description, Size even, Schedule schedule);
void pin_cells(const Problem *problem, Field T); // sets those that a region holds fixed
void body_release(Problem *problem);
void body_warn_of_misfits(const Problem *problem);
State body_start(const Problem *problem);
void body_blank(const Problem *problem, State *state);

// paint.c: which part each cell belongs to, its conductivity and capacity, and its source, which
// goes into b.
void paint(const Problem *problem, Body *body);

// faces.c. A side is one of LEFT to BACK.
Face face_of(const Problem *problem, Cell cell, int side);
void load_face(Face *face, Point middle);                 // sets its temperature and its flux
double face_inflow(const Body *body, Face face, Field T); // for a unit of area
double face_temperature(const Body *body, Face face, Field T);
bool is_inside_solid(const Problem *problem, Cell cell); // with all its neighbours

// curves.c: how much true surface there is for each unit of a face between two cells.
double true_surface_share(const Problem *problem, Cell cell, int side);

// assemble.c: the network and the surface.
void assemble(const Problem *problem, Body *body);

// islands.c: refuses or drops each piece of the solid that touches no known temperature.
void settle_islands(const Problem *problem, Body *body);

// cell_fit.c and surface_fit.c set the parts' misfits. The first needs b as paint() leaves it.
void check_cell_fit(const Problem *problem, Body *body);
void check_surface_fit(const Problem *problem, Body *body);

// probes.c
void place_probes(const Problem *problem, Body *body);
double probe_temperature(const Problem *problem, Field T, Place place);

// results.c. What passes between the solid and one part.
typedef struct {
    double flow, gross; // into the solid; and that, with what leaves counted as entering
    double conductance, area, weighted_temperature;
    Range range; // of the surface's temperature
} Exchange;

typedef struct {
    Exchange parts[MAX_PARTS];
    Range range;
    double storing, imbalance;
} Survey;

Survey survey_of(const Problem *problem, Field T);
Values body_values(const Problem *problem, const State *state);
Values body_readings(const Problem *problem, Field T); // those that a history in time has
void body_annotate(const Problem *problem, const State *state, View *view);
