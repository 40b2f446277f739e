// What lies beyond each face of a solid cell, and how well heat gets there.
#include "common/heat/body/body.h"
#include "common/heat/formula/partition.h"

static const double STEFAN_BOLTZMANN = 5.670374419e-8; // W/(m^2 K^4)
static const double SMALLEST_OPENING = 1e-4; // of a face; less is the two cells' disagreement

// For a unit of area, from a cell's centre to one of its faces.
static double resistance_to(const Body *body, Cell cell, int side) {
    const CutCell *cut = cut_at(&body->shapes, cell.at);
    if (cut)
        return cut->resistances[side];
    if (!is_solid(body, cell.at))
        return 0;
    return width_along(&body->mesh, cell, side / 2) /
           (2 * body->conductivity[side / 2].values[cell.at]);
}

// The share of a face that conducts, as one of its two cells sees it.
static double open_share(const Body *body, size_t cell, int side) {
    const CutCell *cut = cut_at(&body->shapes, cell);
    return !has_temperature(part_at(body, cell)) ? 0 : cut ? cut->open[side] : 1;
}

// With all of its area, and nothing beyond it yet.
static Face bare_face(const Body *body, Cell cell, int side) {
    const int axis = side / 2;
    Face face = {.own = cell.at,
                 .beyond = cell_beyond(&body->mesh, cell, side).at,
                 .middle = centre_of(&body->mesh, cell),
                 .resistance = resistance_to(body, cell, side),
                 .share = 1};
    face.middle.at[axis] = face_coordinate(&body->mesh, cell, side);
    face.area = width_along(&body->mesh, cell, (axis + 1) % AXES) *
                width_along(&body->mesh, cell, (axis + 2) % AXES) *
                ring_at(body->model, &face.middle);
    return face;
}

// Each solid brings its own. A staircase has too much area, so its resistance is raised to suit.
static double contact_between(const Body *body, size_t own, size_t other) {
    const Paint *paints = body->shapes.paints;
    if (!body->contact.values || paints[own].givers[CONTACT] == paints[other].givers[CONTACT])
        return 0;
    const CutCell *first = cut_at(&body->shapes, own), *second = cut_at(&body->shapes, other);
    const double share = fmin(first ? first->smooth_share : 1, second ? second->smooth_share : 1);
    return (body->contact.values[own] + body->contact.values[other]) / share;
}

Face face_of(const Body *body, Cell cell, int side) {
    Face face = bare_face(body, cell, side);
    const double open = open_share(body, cell.at, side);
    const bool is_edge = is_on_edge(&body->mesh, cell, side);
    face.part = is_edge ? &body->model->parts[side] : part_at(body, face.beyond);
    if (is_edge || !has_temperature(face.part)) {
        face.area *= open;
        face.conductance = face.part->kind == FIXED ? 1 / face.resistance : 0;
        if (!is_edge && face.part->kind == CONVECTIVE)
            face.share = smooth_share_between(body->model, body->shapes.paints[cell.at].part,
                                              number_of(body, face.part), &face.middle);
        return face;
    }
    const Cell beyond = cell_beyond(&body->mesh, cell, side);
    face.area *= fmin(open, open_share(body, beyond.at, side ^ 1));
    face.contact = contact_between(body, cell.at, beyond.at);
    face.conductance = 1 / (face.resistance + face.contact + resistance_to(body, beyond, side ^ 1));
    return face;
}

// As where a round pin stands on a plate: the plate's cell meets the pin, and also the air beside
// it.
bool find_exposed_face(const Body *body, Cell cell, int side, Face *face) {
    if (is_on_edge(&body->mesh, cell, side))
        return false;
    const size_t beyond = cell_beyond(&body->mesh, cell, side).at;
    const CutCell *cut = cut_at(&body->shapes, beyond);
    const double exposed = open_share(body, cell.at, side) - open_share(body, beyond, side ^ 1);
    if (!cut || !has_temperature(part_at(body, beyond)) || exposed < SMALLEST_OPENING)
        return false;
    *face = bare_face(body, cell, side);
    face->part = &body->model->parts[part_closing(body->model, cut, side ^ 1)];
    face->area *= exposed;
    return number_of(body, face->part) >= FIRST_REGION && face->part->kind == CONVECTIVE;
}

Face face_within(const Body *body, const CutCell *cut) {
    const InnerSurface *surface = &cut->surface;
    double k = 0; // across the surface
    for (int axis = 0; axis < body->mesh.dimensions; axis++)
        k += body->conductivity[axis].values[cut->at] * surface->normal[axis] *
             surface->normal[axis];
    return (Face){.part = &body->model->parts[surface->part],
                  .own = cut->at,
                  .middle = surface->point,
                  .area = surface->area * ring_at(body->model, &surface->point),
                  .resistance = surface->depth / k,
                  .share = 1};
}

// A formula that jumps within a face of the domain is averaged over it.
static double value_on(const Body *body, const Face *face, int side, const Formula *formula,
                       double temperature) {
    const Point middle = at_present(body, face->middle, temperature);
    if (!(formula->uses & USES_PLACE) || number_of(body, face->part) >= DOMAIN_PART)
        return formula_at(formula, &middle);
    const Cell cell = cell_at(&body->mesh, face->own);
    Box box = box_between(&body->mesh, cell, cell, &body->model->whole);
    box.of[side / 2] = (Range){middle.at[side / 2], middle.at[side / 2]};
    box.of[TIME] = (Range){body->time, body->time};
    box.of[TEMPERATURE] = (Range){temperature, temperature};
    return formula_mean(formula, &box);
}

static double coefficient_on(const Body *body, const Face *face, int side, const Formula *formula,
                             double temperature) {
    const double value = value_on(body, face, side, formula, temperature);
    const bool is_emissivity = formula == &face->part->emissivity;
    if (value >= 0 && (value <= 1 || !is_emissivity))
        return value;
    const Point point = at_present(body, face->middle, temperature);
    blame(formula->entry->path, formula->entry->line);
    fail(EXIT_USAGE, "%s is %g at %s; it %s", formula->entry->key, value,
         point_text(formula, &point), is_emissivity ? "must be from 0 to 1" : "cannot be negative");
}

// What a unit of true surface takes from its surroundings, for each degree that they are warmer.
static double film_at(const Body *body, const Face *face, int side, double surface,
                      double ambient) {
    const double h = coefficient_on(body, face, side, &face->part->h, surface);
    if (!face->part->emissivity.root)
        return h;
    const double a = ambient - body->model->absolute_zero,
                 s = fmax(surface - body->model->absolute_zero, 0);
    if (a < 0) {
        blame(face->part->temperature.entry->path, face->part->temperature.entry->line);
        fail(EXIT_USAGE, "ambient is %g, which is below absolute zero; is the scale right?",
             ambient);
    }
    return h + coefficient_on(body, face, side, &face->part->emissivity, surface) *
                   STEFAN_BOLTZMANN * (a * a + s * s) * (a + s);
}

// The film and the solid beneath it lie in series. A centre that lies outside the solid has a
// negative resistance, which must not outweigh the film's.
static void set_film(Face *face, double film, double ambient, double flux) {
    film *= face->share;
    if (film * face->resistance < -0.5)
        face->resistance = -0.5 / film;
    const double share_that_enters =
        isinf(face->resistance) ? 0 : 1 / (1 + film * face->resistance);
    face->conductance = film * share_that_enters;
    face->temperature = ambient;
    face->flux = flux * share_that_enters;
}

// Newton's method finds the surface's temperature, and leaves the face with the tangent there.
static void set_tangent_film(const Body *body, Face *face, int side, double own, double ambient,
                             double flux) {
    const double resistance = face->resistance;
    double surface = own;
    for (int round = 0; round < 50; round++) {
        const double nudge = 1e-5 * fmax(fabs(surface - ambient), 1),
                     film = film_at(body, face, side, surface, ambient);
        const double nudged = surface + copysign(nudge, surface - ambient),
                     inflow = film * (ambient - surface);
        const double tangent =
            (inflow - film_at(body, face, side, nudged, ambient) * (ambient - nudged)) /
            (nudged - surface);
        const double slope = tangent > 0 ? tangent : film;
        face->resistance = resistance;
        set_film(face, slope, slope > 0 ? surface + inflow / slope : ambient, flux);
        const double before = surface;
        surface =
            own + face->resistance * (face->conductance * (face->temperature - own) + face->flux);
        if (!(fabs(surface - before) > 1e-4 * nudge))
            return;
    }
}

void load_face(const Body *body, Face *face, int side, double own_temperature) {
    const Part *part = face->part;
    const double given = value_on(body, face, side, &part->temperature, own_temperature);
    const double flux = value_on(body, face, side, &part->flux, own_temperature) *
                        body->power_shares[number_of(body, part)];
    if (part->kind != CONVECTIVE)
        face->temperature = given, face->flux = flux;
    else if (part->emissivity.root || part->h.uses & USES_TEMPERATURE)
        set_tangent_film(body, face, side, own_temperature, given, flux);
    else
        set_film(face, film_at(body, face, side, own_temperature, given), given, flux);
}

double face_inflow(const Body *body, const Face *face, Field T) {
    const bool joins_cells = face->part->kind == SOLID;
    const double beyond = joins_cells ? T.values[face->beyond] : face->temperature;
    const double last_digits =
        (joins_cells ? remainder_at(body, face->beyond) : 0) - remainder_at(body, face->own);
    return face->conductance * ((beyond - T.values[face->own]) + last_digits) + face->flux;
}

// On the solid's side. Whatever crosses the face goes on to the cell's centre.
double face_temperature(const Body *body, const Face *face, Field T) {
    const double inflow = face_inflow(body, face, T);
    if (face->part->kind == FIXED)
        return face->temperature - inflow * face->contact;
    return T.values[face->own] + (inflow == 0 ? 0 : inflow * face->resistance);
}
