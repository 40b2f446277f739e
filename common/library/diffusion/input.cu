// The checks on the caller's grid and coefficients.
#include "common/library/diffusion/input.cuh"

#include "common/library/device/reduce.cuh"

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

__global__ void find_range_and_faults(TypedArray array, size_t count, Reduction reduction) {
    double found[FINDINGS] = {0, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
    FOR_EACH_AS (size_t, at, count) {
        const double value = array[at], place = -(double)at;
        found[LARGEST] = fmax(found[LARGEST], value);
        found[LEAST_POSITIVE] = fmax(found[LEAST_POSITIVE], value > 0 ? -value : -INFINITY);
        found[FIRST_NAN] = fmax(found[FIRST_NAN], isnan(value) ? place : -INFINITY);
        found[FIRST_NEGATIVE] = fmax(found[FIRST_NEGATIVE], value < 0 ? place : -INFINITY);
        found[FIRST_INFINITE] = fmax(found[FIRST_INFINITE], isinf(value) ? place : -INFINITY);
    }
    reduce_for_host<0>(reduction, found);
}

// Checks arrays and brings them to the device, and keeps the range of the conductances that they
// give.
struct Importer {
    const Queue &queue;
    Arena &scratch;
    Shape shape;
    double least = INFINITY, largest = 0;

    // A value gives a conductance of from `low` to `high` times itself.
    TypedArray import_array(const char *name, TypedArray array, int long_axis, double low,
                            double high) {
        const size_t count =
            shape.count + (long_axis < 0 ? 0 : (size_t)shape.count / shape.cells[long_axis]);
        require_aligned(name, array.values, bytes_of(array.type));
        if (!is_on_device(array.values)) {
            char *own = scratch.take<char>(count * bytes_of(array.type));
            copy(queue, own, (const char *)array.values, count * bytes_of(array.type));
            array.values = own;
        }
        launch(queue, count, find_range_and_faults, array, count, queue.reduction);
        const Totals found = totals_of(queue);
        const char *const faults[] = {"NaN", "negative", "infinite"};
        for (int fault = FIRST_NAN; fault < FINDINGS; fault++)
            if (found.of[fault] > -INFINITY)
                refuse(RELAX_BAD_INPUT, "%s%s is %s", name,
                       place_of(shape, (size_t)-found.of[fault], long_axis).text,
                       faults[fault - FIRST_NAN]);
        least = fmin(least, -found.of[LEAST_POSITIVE] * low);
        largest = fmax(largest, found.of[LARGEST] * high);
        return array;
    }
};

} // namespace

Shape shape_of(const relax_problem &problem) {
    Shape shape = {.axes = problem.cells[2] ? 3 : 2,
                   .count = 1,
                   .cells = {1, 1, 1},
                   .spacing = {1, 1, 1},
                   .volume = 1};
    for (int axis = 0; axis < shape.axes; axis++) {
        const size_t cells = problem.cells[axis];
        const double spacing = problem.spacing[axis] == 0 ? 1 : problem.spacing[axis];
        const relax_side low = problem.sides[2 * axis], high = problem.sides[2 * axis + 1];
        const char name = "xyz"[axis];
        if (cells == 0)
            refuse(RELAX_BAD_INPUT, "the grid has no cells along %c", name);
        if ((double)cells * shape.count > MAX_CELLS)
            refuse(RELAX_TOO_LARGE,
                   "the grid has more than the %.2g cells that its indices can hold", MAX_CELLS);
        if (!(spacing >= 1e-30 && spacing <= 1e30))
            refuse(RELAX_BAD_INPUT, "the spacing along %c is %g; it must be from 1e-30 to 1e30",
                   name, spacing);
        if ((unsigned)low > RELAX_PERIODIC || (unsigned)high > RELAX_PERIODIC)
            refuse(RELAX_BAD_INPUT, "a side across %c is not insulated, fixed or periodic", name);
        if ((low == RELAX_PERIODIC) != (high == RELAX_PERIODIC))
            refuse(RELAX_BAD_INPUT, "only one of the two sides across %c is periodic", name);
        shape.cells[axis] = (int)cells;
        shape.strides[axis] = shape.count;
        shape.spacing[axis] = spacing;
        shape.count *= (int)cells;
        shape.volume *= spacing;
    }
    return shape;
}

Place place_of(const Shape &shape, size_t at, int long_axis) {
    const size_t nx = shape.cells[0] + (long_axis == 0), ny = shape.cells[1] + (long_axis == 1);
    Place place = {};
    if (shape.axes == 3)
        snprintf(place.text, sizeof place.text, "[%d][%d][%d]", (int)(at / nx / ny),
                 (int)(at / nx % ny), (int)(at % nx));
    else
        snprintf(place.text, sizeof place.text, "[%d][%d]", (int)(at / nx), (int)(at % nx));
    return place;
}

void require_aligned(const char *name, const void *array, size_t bytes) {
    if ((uintptr_t)array % bytes != 0)
        refuse(RELAX_BAD_INPUT, "the address of %s is not a multiple of %zu, the size of its type",
               name, bytes);
}

Cells import_cells(const Queue &queue, Arena &scratch, const Shape &shape,
                   const relax_problem &problem) {
    Cells cells = {.shape = shape};
    Importer importer = {.queue = queue, .scratch = scratch, .shape = shape};
    double low = INFINITY, high = 0;
    for (int axis = 0; axis < shape.axes; axis++) {
        const char *const names[] = {"conductances[x]", "conductances[y]", "conductances[z]"};
        if (!problem.conductivity == !problem.conductances[axis])
            refuse(RELAX_BAD_INPUT, "give either a conductivity, or conductances for every axis");
        if (problem.conductances[axis])
            cells.conductances[axis] = importer.import_array(
                names[axis], {.values = problem.conductances[axis], .type = RELAX_DOUBLE}, axis, 1,
                1);
        cells.sides[2 * axis] = problem.sides[2 * axis];
        cells.sides[2 * axis + 1] = problem.sides[2 * axis + 1];
        low = fmin(low, face_factor(shape, axis));
        high = fmax(high, face_factor(shape, axis));
    }
    if ((unsigned)problem.conductivity_type > RELAX_BYTE)
        refuse(RELAX_BAD_INPUT, "the conductivity's type is not double, float or byte");
    if (problem.conductivity)
        cells.conductivity = importer.import_array(
            "conductivity", {.values = problem.conductivity, .type = problem.conductivity_type}, -1,
            low, high);
    if (problem.diagonal)
        cells.diagonal =
            importer.import_array("diagonal", {.values = problem.diagonal, .type = RELAX_DOUBLE},
                                  -1, shape.volume, shape.volume);

    if (importer.largest > 0 && !(importer.largest < 1e200 && importer.least > 1e-200 &&
                                  importer.largest <= MAX_CONTRAST * importer.least))
        refuse(RELAX_BAD_INPUT,
               "the conductances run from %.3g to %.3g, and may span at most %g; make a value that "
               "stands for nothing 0",
               importer.least, importer.largest, MAX_CONTRAST);
    // Multiplying by a power of two rounds nothing.
    cells.scale = importer.largest > 0 ? exp2(-floor(log2(importer.largest))) : 1;
    return cells;
}

} // namespace relax
