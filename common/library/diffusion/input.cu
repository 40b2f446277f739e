// The checks on the caller's grid and coefficients.
#include "common/library/diffusion/input.cuh"

#include <string>

namespace relax {
namespace {

// An int must hold a cell's number, with room to step past the end.
constexpr double MAX_CELLS = 2.1e9;
// The coarse levels are in float, which must hold the smallest conductance beside the largest.
constexpr double MAX_CONTRAST = 1e30;

size_t bytes_of(relax_type type) {
    return type == RELAX_DOUBLE ? sizeof(double) : type == RELAX_FLOAT ? sizeof(float) : 1;
}

// The reduction takes maxima, so a least value or a first place is found as minus its negative.
enum { LARGEST, LEAST_POSITIVE, FIRST_NAN, FIRST_NEGATIVE, FIRST_INFINITE, FINDINGS };

__global__ void find_range_and_faults(Segments members, TypedArray array) {
    double found[FINDINGS] = {0, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
    FOR_EACH_IN_SEGMENT_AS (size_t, at, members) {
        const double value = array[at], place = -(double)at;
        found[LARGEST] = fmax(found[LARGEST], value);
        found[LEAST_POSITIVE] = fmax(found[LEAST_POSITIVE], value > 0 ? -value : -INFINITY);
        found[FIRST_NAN] = fmax(found[FIRST_NAN], isnan(value) ? place : -INFINITY);
        found[FIRST_NEGATIVE] = fmax(found[FIRST_NEGATIVE], value < 0 ? place : -INFINITY);
        found[FIRST_INFINITE] = fmax(found[FIRST_INFINITE], isinf(value) ? place : -INFINITY);
    }
    reduce_segment<0>(members, found);
}

struct Range {
    double least = INFINITY, largest = 0;
};

// Checks arrays and brings them to the device, and keeps the range of the conductances that they
// give in each member.
struct Importer {
    const Queue &queue;
    Arena &scratch;
    Shape shape;
    std::vector<Range> ranges;

    TypedArray to_device(const char *name, TypedArray array, Extent extent) {
        const size_t bytes = count_of(shape, extent) * bytes_of(array.type);
        require_aligned(name, array.values, bytes_of(array.type));
        if (is_on_device(array.values))
            return array;
        char *own = scratch.take<char>(bytes);
        copy(queue, own, (const char *)array.values, bytes);
        return {.values = own, .type = array.type};
    }

    // A value gives a conductance of from factors.least to factors.largest times itself.
    TypedArray import_array(const char *name, TypedArray array, Extent extent, Range factors) {
        array = to_device(name, array, extent);
        const std::vector<Totals> findings =
            segment_totals(queue, members_of(shape, extent), find_range_and_faults, array);
        for (int member = 0; member < shape.members; member++) {
            const double *found = findings[member].of;
            const char *const faults[] = {"NaN", "negative", "infinite"};
            for (int fault = FIRST_NAN; fault < FINDINGS; fault++)
                if (found[fault] > -INFINITY)
                    refuse(RELAX_BAD_INPUT, "%s%s is %s", name,
                           place_of(shape, (size_t)-found[fault], extent).text,
                           faults[fault - FIRST_NAN]);
            Range &range = ranges[member];
            range.least = fmin(range.least, -found[LEAST_POSITIVE] * factors.least);
            range.largest = fmax(range.largest, found[LARGEST] * factors.largest);
        }
        return array;
    }

    // h is in series with half a cell, so however large it is, it makes no larger conductance.
    Values import_h(const relax_problem &problem, int side) {
        const double h = problem.side_h[side], area = face_area(shape, side / 2);
        char name[80];
        snprintf(name, sizeof name, "on %s, h", name_of_side(side).text);
        if (problem.side_h_arrays[side]) {
            const TypedArray array =
                import_array(name, {.values = problem.side_h_arrays[side], .type = RELAX_DOUBLE},
                             side_across(side / 2), {.least = area});
            return {.each = (const double *)array.values};
        }
        if (!(h >= 0 && h < INFINITY))
            refuse(RELAX_BAD_INPUT, "%s is %g; it must be finite, and not negative", name, h);
        for (Range &range : ranges)
            range.least = h > 0 ? fmin(range.least, h * area) : range.least;
        return {.uniform = h};
    }
};

void import_conduction(Importer &importer, const relax_problem &problem, Cells *cells) {
    const Shape &shape = importer.shape;
    const char *const face_names[] = {"conductances[x]", "conductances[y]", "conductances[z]"};
    const char *const k_names[] = {"the conductivity along x", "the conductivity along y",
                                   "the conductivity along z"};
    if ((unsigned)problem.conductivity_type > RELAX_BYTE)
        refuse(RELAX_BAD_INPUT, "the conductivity's type is not double, float or byte");
    Range factors;
    for (int axis = 0; axis < shape.axes; axis++) {
        const void *k = problem.conductivity_along[axis], *faces = problem.conductances[axis];
        const double factor = face_factor(shape, axis);
        if (!!problem.conductivity + !!k + !!faces != 1 || !faces != !problem.conductances[0])
            refuse(RELAX_BAD_INPUT, "give either a conductivity, or one for every axis, or "
                                    "conductances for every axis");
        if (faces)
            cells->conductances[axis] =
                importer.import_array(face_names[axis], {.values = faces, .type = RELAX_DOUBLE},
                                      faces_across(shape, axis), {.least = 1, .largest = 1});
        if (k)
            cells->conductivity[axis] = importer.import_array(
                k_names[axis], {.values = k, .type = problem.conductivity_type}, {},
                {.least = factor, .largest = factor});
        factors = {.least = fmin(factors.least, factor), .largest = fmax(factors.largest, factor)};
    }
    if (problem.conductivity)
        std::fill_n(cells->conductivity, 3,
                    importer.import_array(
                        "conductivity",
                        {.values = problem.conductivity, .type = problem.conductivity_type}, {},
                        factors));
}

// It is a power of two, since multiplying by that rounds nothing.
double scale_for(const Shape &shape, int member, Range range) {
    if (range.largest == 0)
        return 1;
    if (!(range.largest < 1e200 && range.least > 1e-200 &&
          range.largest <= MAX_CONTRAST * range.least))
        refuse(RELAX_BAD_INPUT,
               "the conductances%s run from %.3g to %.3g, and may span at most %g; make a value "
               "that stands for nothing 0",
               in_member(shape, member).text, range.least, range.largest, MAX_CONTRAST);
    return exp2(-floor(log2(range.largest)));
}

} // namespace

Shape shape_of(const relax_problem &problem) {
    Shape shape = {.axes = problem.cells[2] ? 3 : 2,
                   .count = 1,
                   .cells = {1, 1, 1},
                   .spacing = {1, 1, 1},
                   .volume = 1,
                   .members = 1,
                   .is_batch = problem.batch > 0};
    for (int axis = 0; axis < shape.axes; axis++) {
        const size_t cells = problem.cells[axis];
        const double spacing = problem.spacing[axis] == 0 ? 1 : problem.spacing[axis];
        const relax_side low = problem.sides[2 * axis], high = problem.sides[2 * axis + 1];
        const char name = "xyz"[axis];
        if (cells == 0)
            refuse(RELAX_BAD_INPUT, "the grid has no cells along %c", name);
        if ((double)cells * shape.count * fmax((double)problem.batch, 1) > MAX_CELLS)
            refuse(RELAX_TOO_LARGE,
                   "the grid has more than the %.2g cells that its indices can hold", MAX_CELLS);
        if (!(spacing >= 1e-30 && spacing <= 1e30))
            refuse(RELAX_BAD_INPUT, "the spacing along %c is %g; it must be from 1e-30 to 1e30",
                   name, spacing);
        if ((unsigned)low > RELAX_CONVECTIVE || (unsigned)high > RELAX_CONVECTIVE)
            refuse(RELAX_BAD_INPUT, "a side across %c is none of the kinds of relax_side", name);
        if ((low == RELAX_PERIODIC) != (high == RELAX_PERIODIC))
            refuse(RELAX_BAD_INPUT, "only one of the two sides across %c is periodic", name);
        shape.cells[axis] = (int)cells;
        shape.strides[axis] = shape.count;
        shape.spacing[axis] = spacing;
        shape.count *= (int)cells;
        shape.volume *= spacing;
        shape.sides[2 * axis] = low;
        shape.sides[2 * axis + 1] = high;
    }
    shape.members = shape.is_batch ? (int)problem.batch : 1;
    shape.count *= shape.members;
    return shape;
}

Place place_of(const Shape &shape, size_t at, Extent extent) {
    std::string text;
    for (int axis = 0; axis < shape.axes; axis++) {
        const size_t places = axis == extent.axis ? extent.places : shape.cells[axis];
        if (axis != extent.axis || places > 1)
            text.insert(0, "[" + std::to_string(at % places) + "]");
        at /= places;
    }
    Place place = {};
    if (shape.is_batch)
        text.insert(0, "[" + std::to_string(at) + "]");
    snprintf(place.text, sizeof place.text, "%s", text.c_str());
    return place;
}

Place in_member(const Shape &shape, int member) {
    Place place = {};
    if (shape.is_batch)
        snprintf(place.text, sizeof place.text, " in problem %d", member);
    return place;
}

Place name_of_side(int side) {
    Place place = {};
    snprintf(place.text, sizeof place.text, "the %s side across %c", side % 2 ? "high" : "low",
             "xyz"[side / 2]);
    return place;
}

void require_aligned(const char *name, const void *array, size_t bytes) {
    if ((uintptr_t)array % bytes != 0)
        refuse(RELAX_BAD_INPUT, "the address of %s is not a multiple of %zu, the size of its type",
               name, bytes);
}

Cells import_cells(const Queue &queue, Arena &scratch, const Shape &shape,
                   const relax_problem &problem, std::vector<double> *scales) {
    Cells cells = {.shape = shape};
    Importer importer = {.queue = queue,
                         .scratch = scratch,
                         .shape = shape,
                         .ranges = std::vector<Range>(shape.members)};
    import_conduction(importer, problem, &cells);
    if (problem.diagonal)
        cells.diagonal =
            importer.import_array("diagonal", {.values = problem.diagonal, .type = RELAX_DOUBLE},
                                  {}, {.least = shape.volume, .largest = shape.volume});
    if (problem.pinned)
        cells.pinned =
            importer.to_device("pinned", {.values = problem.pinned, .type = RELAX_BYTE}, {});
    for (int side = 0; side < SIDES; side++)
        if (shape.sides[side] == RELAX_CONVECTIVE)
            cells.h[side] = importer.import_h(problem, side);

    scales->resize(shape.members);
    for (int member = 0; member < shape.members; member++)
        (*scales)[member] = scale_for(shape, member, importer.ranges[member]);
    cells.scales = values_of(queue, *scales, scratch.take<double>(shape.members));
    return cells;
}

} // namespace relax
