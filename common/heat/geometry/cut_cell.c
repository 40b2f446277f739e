#include "common/heat/geometry/cut_cell.h"

#include <assert.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/partition.h"
#include "common/heat/geometry/cutting.h"

enum { IN_THE_VOLUME = SIDES };
static const double CLEARLY_BETTER = 1.05; // than the conductor at the centre
static const double FURTHEST_OWNER = 8;    // in cells. An owner that lies further off only grazes

static bool is_one_material(const void *model, const Box *box) {
    Paint paint;
    return is_uniform(model, box, &paint);
}

static uint64_t signature_at(const void *model, const Point *point) {
    return signature_of(model, paint_at(model, point), point);
}

int piece_with(const Cutting *cutting, uint64_t signature) {
    for (int p = 0; p < cutting->cut.count; p++)
        if (cutting->pieces[p].signature == signature)
            return p;
    return -1;
}

// Past the limit, a piece is counted with another of its part.
static int new_piece(Cutting *cutting, const Point *inside, uint64_t signature) {
    const Paint paint = paint_at(cutting->model, inside);
    int p = cutting->cut.count;
    if (p < MOST_PIECES) {
        cutting->pieces[cutting->cut.count++] =
            (Piece){.signature = signature, .paint = paint, .point = *inside};
        return p;
    }
    cutting->cut.may_hide_more = true;
    for (p--; p > 0 && cutting->pieces[p].paint.part != paint.part;)
        p--;
    return p;
}

static void follow_line(Cutting *cutting, const Point *inside, int piece) {
    int moved = 0;
    for (int a = 0; a < AXES; a++)
        moved += inside->at[a] > cutting->last_point.at[a]   ? 1
                 : inside->at[a] < cutting->last_point.at[a] ? AXES
                                                             : 0;
    cutting->on_line = moved == 1 ? cutting->on_line : 0;
    if (piece != cutting->last_piece)
        cutting->met_twice |= cutting->on_line & 1U << piece;
    cutting->on_line |= 1U << piece;
    cutting->last_point = *inside, cutting->last_piece = piece;
}

static void take_piece(void *context, const Point *inside, uint64_t signature, double share) {
    Cutting *cutting = context;
    int p = piece_with(cutting, signature);
    p = p < 0 ? new_piece(cutting, inside, signature) : p;
    Piece *piece = &cutting->pieces[p];
    follow_line(cutting, inside, p);
    if (cutting->side != IN_THE_VOLUME) {
        piece->apertures[cutting->side] += share;
        return;
    }
    piece->volume += share;
    for (int a = 0; a < AXES; a++)
        cutting->moments[p].at[a] += share * inside->at[a];
    if (share > cutting->largest[p] && piece->signature == signature)
        cutting->largest[p] = share, piece->point = *inside;
}

static void measure_pieces(Cutting *cutting) {
    const Partition partition = {.is_uniform = is_one_material,
                                 .signature = signature_at,
                                 .subject = cutting->model,
                                 .take = take_piece,
                                 .context = cutting};
    cutting->side = IN_THE_VOLUME;
    cutting->cut.may_hide_more |= !partition_box(&partition, &cutting->box);
    for (int p = 0; p < cutting->cut.count; p++) {
        Piece *piece = &cutting->pieces[p];
        Point centroid = piece->point;
        for (int a = 0; a < cutting->mesh->dimensions && piece->volume > 0; a++)
            centroid.at[a] = cutting->moments[p].at[a] / piece->volume;
        if (signature_at(cutting->model, &centroid) == piece->signature)
            piece->point = centroid;
    }
    for (int side = 0; side < 2 * cutting->mesh->dimensions; side++) {
        Box face = cutting->box;
        Range *across = &face.of[side / 2];
        across->low = across->high = side % 2 ? across->high : across->low;
        cutting->side = side, cutting->on_line = 0;
        partition_box(&partition, &face);
    }
}

static void take_segment(void *context, const Point *inside, uint64_t signature, double share) {
    (void)inside;
    Ray *ray = context;
    if (ray->count == 0 ||
        (ray->segments[ray->count - 1].signature != signature && ray->count < MOST_SEGMENTS))
        ray->segments[ray->count++].signature = signature;
    ray->segments[ray->count - 1].length += share * ray->length;
}

Ray cast_ray(const Cutting *cutting, int axis, double from, double to) {
    const Point centre = centre_of_box(&cutting->box);
    Box line = cutting->box;
    for (int a = 0; a < AXES; a++)
        line.of[a] = a == axis ? (Range){fmin(from, to), fmax(from, to)}
                               : (Range){centre.at[a], centre.at[a]};
    Ray found = {.length = fabs(to - from)};
    partition_box(&(Partition){.is_uniform = is_one_material,
                               .signature = signature_at,
                               .subject = cutting->model,
                               .take = take_segment,
                               .context = &found},
                  &line);
    Ray ray = found;
    for (int n = 0; n < ray.count && to < from; n++)
        ray.segments[n] = found.segments[ray.count - 1 - n];
    return ray;
}

Kind kind_of_piece(const Cutting *cutting, int p) {
    return p < 0 ? INSULATED : kind_under(cutting->model, cutting->pieces[p].paint);
}

// How well it conducts: not at all if it is a void or a fluid, and perfectly if it is fixed.
static double rank_of(const Cutting *cutting, int p) {
    if (kind_of_piece(cutting, p) != SOLID)
        return kind_of_piece(cutting, p) == FIXED ? INFINITY : 0;
    double sum = 0;
    for (int axis = 0; axis < cutting->mesh->dimensions; axis++)
        sum += conductivity_at(cutting->model, cutting->pieces[p].paint, axis,
                               &cutting->pieces[p].point);
    return sum > 0 ? sum : DBL_MIN;
}

// Whether a piece may be two bodies with a gap between them, which one unknown would short
// together: a line meets it twice, or it reaches every face and yet not the centre.
static bool may_be_two(const Cutting *cutting, int p, int central) {
    bool reaches_all = p != central;
    for (int side = 0; side < 2 * cutting->mesh->dimensions; side++)
        reaches_all &= cutting->pieces[p].apertures[side] > 0;
    return reaches_all || cutting->met_twice >> p & 1;
}

// Returns whether the best conductor may be in two parts. The cell then goes by its centre alone.
static bool choose_owner(Cutting *cutting) {
    const Point centre = centre_of_box(&cutting->box);
    const int central = piece_with(cutting, signature_at(cutting->model, &centre));
    int owner = central < 0 ? 0 : central;
    for (int p = 0; p < cutting->cut.count; p++)
        if (rank_of(cutting, p) > (owner == central ? CLEARLY_BETTER : 1) * rank_of(cutting, owner))
            owner = p;
    bool has_poorer_solid = false;
    for (int p = 0; p < cutting->cut.count; p++)
        has_poorer_solid |= kind_of_piece(cutting, p) == SOLID &&
                            CLEARLY_BETTER * rank_of(cutting, p) < rank_of(cutting, owner);
    const bool is_split = has_poorer_solid && kind_of_piece(cutting, owner) == SOLID &&
                          may_be_two(cutting, owner, central);
    cutting->cut.owner = is_split && kind_of_piece(cutting, central) == SOLID ? central : owner;
    cutting->cut.centre_is_owners = cutting->cut.owner == central;
    return is_split;
}

// Whether the cell has the same pieces on both its faces along an axis, as layers along it do.
static bool is_extruded(const Cutting *cutting, int axis) {
    for (const Piece *piece = cutting->pieces; piece < cutting->pieces + cutting->cut.count;
         piece++)
        if (fabs(piece->apertures[2 * axis] - piece->volume) +
                fabs(piece->apertures[2 * axis + 1] - piece->volume) >
            1e-5)
            return false;
    return true;
}

// Whether the line through the centre passes a poorer conductor between two better ones.
static bool crosses_barrier(const Cutting *cutting, int axis) {
    if (isinf(rank_of(cutting, cutting->cut.owner)))
        return false;
    const Ray ray = cast_ray(cutting, axis, cutting->box.of[axis].low, cutting->box.of[axis].high);
    double best = 0, lowest_since = INFINITY;
    for (int n = 0; n < ray.count; n++) {
        const int p = piece_with(cutting, ray.segments[n].signature);
        const double rank = rank_of(cutting, p);
        if (p < 0)
            continue;
        if (rank > CLEARLY_BETTER * lowest_since)
            return true;
        if (CLEARLY_BETTER * rank < best)
            lowest_since = fmin(lowest_since, rank);
        best = fmax(best, rank);
    }
    return false;
}

// From a face to the centre, with everything on the way in series.
static void follow_to_centre(Cutting *cutting, int side) {
    const Range across = cutting->box.of[side / 2];
    const Ray ray = cast_ray(cutting, side / 2, side % 2 ? across.high : across.low,
                             (across.low + across.high) / 2);
    for (int n = 0; n < ray.count; n++) {
        const int p = piece_with(cutting, ray.segments[n].signature);
        cutting->pieces[p < 0 ? cutting->cut.owner : p].paths[side] += ray.segments[n].length;
    }
}

static int main_solid_on(const Cutting *cutting, int side) {
    int main = -1;
    for (int p = 0; p < cutting->cut.count; p++)
        if (kind_of_piece(cutting, p) == SOLID &&
            cutting->pieces[p].apertures[side] >
                (main < 0 ? 0 : cutting->pieces[main].apertures[side]))
            main = p;
    return main;
}

static bool is_enclosed(const Piece *piece) {
    for (int side = 0; side < SIDES; side++)
        if (piece->apertures[side] > 0)
            return false;
    return true;
}

// From a face to the owner, and then within that to the centre, which may be back again.
static void follow_to_owner(Cutting *cutting, int side) {
    Piece *owner = &cutting->pieces[cutting->cut.owner];
    const Range across = cutting->box.of[side / 2];
    const double width = width_along(cutting->mesh, cutting->cell, side / 2),
                 from = side % 2 ? across.high : across.low;
    const double reach = is_enclosed(owner) || is_on_edge(cutting->mesh, cutting->cell, side)
                             ? width
                             : FURTHEST_OWNER * width;
    const Ray ray = cast_ray(cutting, side / 2, from, side % 2 ? from - reach : from + reach);
    owner->paths[side] = width / 2;
    for (int n = 0; n < ray.count && ray.segments[n].signature != owner->signature; n++) {
        const int p = piece_with(cutting, ray.segments[n].signature);
        const int crossed = kind_of_piece(cutting, p) == SOLID ? p : main_solid_on(cutting, side);
        assert(crossed >= 0);
        cutting->pieces[crossed].paths[side] += ray.segments[n].length;
        owner->paths[side] -= ray.segments[n].length;
    }
}

static void find_paths(Cutting *cutting, bool is_split) {
    CutCell *cut = &cutting->cut;
    for (int axis = 0; axis < cutting->mesh->dimensions; axis++) {
        const bool has_barrier = is_split && cut->centre_is_owners ? !is_extruded(cutting, axis)
                                                                   : crosses_barrier(cutting, axis);
        for (int side = 2 * axis; side <= 2 * axis + 1; side++) {
            const bool is_cut_off = cutting->pieces[cut->owner].apertures[side] == 0 &&
                                    main_solid_on(cutting, side) >= 0;
            cut->is_in_series[side] = has_barrier || is_cut_off;
            if (cut->is_in_series[side])
                (has_barrier ? follow_to_centre : follow_to_owner)(cutting, side);
        }
    }
}

CutCell cut_cell_create(const Model *model, const Mesh *mesh, Cell cell) {
    Cutting cutting = {.model = model,
                       .mesh = mesh,
                       .cell = cell,
                       .box = box_between(mesh, cell, cell, &model->whole),
                       .cut = {.at = cell.at}};
    CutCell *cut = &cutting.cut;
    measure_pieces(&cutting);
    const bool is_split = choose_owner(&cutting);
    for (const Piece *piece = cutting.pieces; piece < cutting.pieces + cut->count; piece++)
        for (int side = 0; side < SIDES && has_temperature(&model->parts[piece->paint.part]);
             side++)
            cut->open[side] += piece->apertures[side];
    if (cut->count > 1 && rank_of(&cutting, cut->owner) > 0) {
        find_paths(&cutting, is_split);
        find_smooth_share(&cutting);
    }
    if (cut->count > 1 && kind_of_piece(&cutting, cut->owner) == SOLID)
        find_surface(&cutting);
    cut->pieces = memcpy(allocate((size_t)cut->count, sizeof(Piece)), cutting.pieces,
                         (size_t)cut->count * sizeof(Piece));
    return *cut;
}

int part_closing(const Model *model, const CutCell *cut, int side) {
    int part = 0;
    double most = 0;
    for (const Piece *piece = cut->pieces; piece < cut->pieces + cut->count; piece++)
        if (!has_temperature(&model->parts[piece->paint.part]) && piece->apertures[side] > most)
            most = piece->apertures[side], part = piece->paint.part;
    return part;
}
