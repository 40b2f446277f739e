// Along a line, bisection finds each interface, and bounds prove that there is none between them.
// A face or a volume is covered by such lines. If its corners are all alike and yet its bounds are
// not settled, something small hides in it, and it is halved until that shows.
#include "common/heat/formula/partition.h"

enum { BISECTIONS = 24, DEEPEST = 30, MOST_BOXES = 4000 };
static const double CLEARANCE = 0.01; // of a line
enum { LINES_OVER_A_FACE = 8, LINES_ALONG_A_VOLUME = 4 };

typedef struct {
    const Partition *partition;
    int count, axes[AXES]; // along which the box has any width
    long boxes_left;
} Walk;

typedef struct {
    double at;
    uint64_t signature;
    double
        clearance; // from an interface just beyond it, which bounds would take long to tell from it
} End;

static uint64_t signature_along(const Walk *walk, Point point, int axis, double at) {
    point.at[axis] = at;
    return walk->partition->signature(walk->partition->subject, &point);
}

static bool needs_no_more(Walk *walk, const Box *box, int depth) {
    return depth == DEEPEST || walk->boxes_left-- <= 0 ||
           walk->partition->is_uniform(walk->partition->subject, box);
}

// `density` is the share of the whole that a unit of the line's length stands for.
static void walk_line(Walk *walk, Box line, int axis, End low, End high, double density,
                      int depth) {
    line.of[axis] = (Range){low.at, high.at};
    const Point centre = centre_of_box(&line);
    line.of[axis] = (Range){low.at + low.clearance, high.at - high.clearance};
    if (low.signature != high.signature && depth < DEEPEST) {
        End before = low, after = high;
        for (int n = 0; n < BISECTIONS; n++) {
            const double at = (before.at + after.at) / 2;
            const End middle = {at, signature_along(walk, centre, axis, at)};
            *(middle.signature == low.signature ? &before : &after) = middle;
        }
        const double scale =
            density * (high.at - low.at) / (high.at - low.at - (after.at - before.at));
        before.clearance = after.clearance = CLEARANCE * (high.at - low.at);
        walk_line(walk, line, axis, low, before, scale, depth + 1);
        walk_line(walk, line, axis, after, high, scale, depth + 1);
    } else if (width_of(line.of[axis]) <= 0 || needs_no_more(walk, &line, depth)) {
        walk->partition->take(walk->partition->context, &centre, low.signature,
                              density * (high.at - low.at));
    } else {
        const End middle = {centre.at[axis], signature_along(walk, centre, axis, centre.at[axis])};
        walk_line(walk, line, axis, low, middle, density, depth + 1);
        walk_line(walk, line, axis, middle, high, density, depth + 1);
    }
}

static void walk_whole_line(Walk *walk, const Box *line, int axis, double share) {
    const Range along = line->of[axis];
    const Point centre = centre_of_box(line);
    const End low = {along.low, signature_along(walk, centre, axis, along.low)},
              high = {along.high, signature_along(walk, centre, axis, along.high)};
    walk_line(walk, *line, axis, low, high, share / width_of(along), 0);
}

// Which of the walk's axes has the most edges that cross an interface, or -1 if none does.
static int most_crossed(const Walk *walk, const Box *box) {
    uint64_t corners[1 << AXES];
    int crossings[AXES] = {0}, best = 0;
    for (int c = 0; c < 1 << walk->count; c++) {
        Point corner = centre_of_box(box);
        for (int n = 0; n < walk->count; n++)
            corner.at[walk->axes[n]] =
                c >> n & 1 ? box->of[walk->axes[n]].high : box->of[walk->axes[n]].low;
        corners[c] = walk->partition->signature(walk->partition->subject, &corner);
        for (int n = 0; n < walk->count; n++)
            crossings[n] += c >> n & 1 && corners[c] != corners[c ^ 1 << n];
    }
    for (int n = 1; n < AXES; n++)
        best = crossings[n] > crossings[best] ? n : best;
    return crossings[best] ? best : -1;
}

// Whether all the box's edges along one of the walk's axes meet something. Halving would take long
// to find a thin layer, but every line across it does.
static bool crosses_a_layer(const Walk *walk, const Box *box, int along) {
    for (int c = 0; c < 1 << walk->count; c++) {
        Box edge = *box;
        for (int n = 0; n < walk->count; n++) {
            Range *across = &edge.of[walk->axes[n]];
            if (n != along)
                across->low = across->high = c >> n & 1 ? across->high : across->low;
        }
        if (!(c >> along & 1) && walk->partition->is_uniform(walk->partition->subject, &edge))
            return false;
    }
    return true;
}

static void cover_with_lines(Walk *walk, const Box *box, int along, double share) {
    const int each = walk->count == 2 ? LINES_OVER_A_FACE : LINES_ALONG_A_VOLUME;
    const int lines = walk->count == 2 ? each : each * each, axis = walk->axes[along];
    for (int number = 0; number < lines; number++) {
        Box line = *box;
        for (int n = 0, rest = number; n < walk->count; n++) {
            Range *across = &line.of[walk->axes[n]];
            if (n == along)
                continue;
            across->low = across->high =
                across->low + width_of(*across) * (rest % each + 0.5) / each;
            rest /= each;
        }
        walk_whole_line(walk, &line, axis, share / lines);
    }
}

static void walk_box(Walk *walk, const Box *box, double share, int depth) {
    const Partition *partition = walk->partition;
    const Point centre = centre_of_box(box);
    if (needs_no_more(walk, box, depth)) {
        partition->take(partition->context, &centre,
                        partition->signature(partition->subject, &centre), share);
        return;
    }
    int along = most_crossed(walk, box);
    for (int n = 0; n < walk->count && along < 0; n++)
        along = crosses_a_layer(walk, box, n) ? n : -1;
    if (along >= 0) {
        cover_with_lines(walk, box, along, share);
        return;
    }
    for (int c = 0; c < 1 << walk->count; c++) {
        Box half = *box;
        for (int n = 0; n < walk->count; n++)
            *(c >> n & 1 ? &half.of[walk->axes[n]].low : &half.of[walk->axes[n]].high) =
                centre.at[walk->axes[n]];
        walk_box(walk, &half, share / (1 << walk->count), depth + 1);
    }
}

bool partition_box(const Partition *partition, const Box *box) {
    Walk walk = {.partition = partition, .boxes_left = MOST_BOXES};
    for (int axis = 0; axis < AXES; axis++)
        if (width_of(box->of[axis]) > 0)
            walk.axes[walk.count++] = axis;
    if (walk.count == 1)
        walk_whole_line(&walk, box, walk.axes[0], 1);
    else
        walk_box(&walk, box, 1, walk.count ? 0 : DEEPEST);
    return walk.boxes_left > 0;
}

static bool has_no_jump(const void *formula, const Box *box) {
    return !formula_bounds(formula, box, 0).may_jump;
}

// At one time and temperature, every jump has a fixed place.
static uint64_t side_of_jumps(const void *formula, const Point *point) {
    return formula_branch(formula, point, 0);
}

typedef struct {
    const Formula *formula;
    double sum;
} Mean;

static void add_piece(void *context, const Point *inside, uint64_t signature, double share) {
    (void)signature;
    Mean *mean = context;
    mean->sum += share * formula_at(mean->formula, inside);
}

double formula_mean(const Formula *formula, const Box *box) {
    Mean mean = {.formula = formula};
    partition_box(&(Partition){.is_uniform = has_no_jump,
                               .signature = side_of_jumps,
                               .subject = formula,
                               .take = add_piece,
                               .context = &mean},
                  box);
    return mean.sum;
}
