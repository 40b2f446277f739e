#include "common/heat/formula/switches.h"

#include <float.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/node.h"

static const double GENTLE = 0.25; // of a part's whole range
enum { BOXES_FOR_A_MARK = 400, SPARE_BOXES = 1 << 16, PIECES_FOR_A_RANGE = 256 };

void marks_add(Marks *marks, double value) {
    if (marks->count == marks->room) {
        marks->room = 2 * marks->room + 16;
        marks->at = reallocate(marks->at, marks->room, sizeof *marks->at);
    }
    marks->at[marks->count++] = value;
}

static int ascending(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void marks_tidy(Marks *marks, Range range, double near) {
    if (marks->count > 0)
        qsort(marks->at, marks->count, sizeof *marks->at, ascending);
    size_t kept = 0;
    for (size_t n = 0; n < marks->count; n++)
        if (marks->at[n] > (kept ? marks->at[kept - 1] : range.low) + near &&
            marks->at[n] < range.high - near)
            marks->at[kept++] = marks->at[n];
    marks->count = kept;
}

size_t marks_before(const Marks *marks, double value) {
    size_t low = 0, high = marks->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (marks->at[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void visit_parts(const Entry *entry, const Node *node, unsigned variables,
                        PartVisitor *visit, void *context) {
    if (!node || !(node->uses & variables))
        return;
    if (!(node->uses & ~variables))
        visit(context, &(Formula){.entry = entry, .root = node, .uses = node->uses});
    else
        for (int n = 0; n < 3; n++)
            visit_parts(entry, node->operands[n], variables, visit, context);
}

void for_each_part(const Formula *formula, unsigned variables, PartVisitor *visit, void *context) {
    visit_parts(formula->entry, formula->root, variables, visit, context);
}

typedef struct {
    Marks *marks;
    size_t most;
    int variable;
    Box box;
    const Node *node;
    double span;     // of the node's values over the whole box
    long boxes_left; // bounds can stay unsettled for ever, as those of x - x > 0 do
} Search;

static Bounds bounds_over(const Search *search, double low, double high) {
    Box box = search->box;
    box.of[search->variable] = (Range){low, high};
    return node_bounds(search->node, &box, 0);
}

// Bounds over short pieces are closer than those over the whole.
static double span_of(const Search *search) {
    const Range along = search->box.of[search->variable];
    const double piece = width_of(along) / PIECES_FOR_A_RANGE;
    Range all = EMPTY_RANGE;
    for (int n = 0; n < PIECES_FOR_A_RANGE; n++) {
        const Range range =
            bounds_over(search, along.low + n * piece, along.low + (n + 1) * piece).range;
        all = isfinite(width_of(range)) ? hull_of(all, range) : all;
    }
    return width_of(all);
}

static bool may_go_on(Search *search) {
    return search->boxes_left-- > 0 && search->marks->count <= search->most;
}

static void add_mark(Search *search, double at) {
    marks_add(search->marks, at);
    search->boxes_left += BOXES_FOR_A_MARK;
}

static void find_jumps(Search *search, double low, double high) {
    if (!may_go_on(search) || !bounds_over(search, low, high).may_jump)
        return;
    const Range along = search->box.of[search->variable];
    const double middle = low + (high - low) / 2;
    if (high - low > 2 * DBL_EPSILON * fmax(fabs(middle), 1e-6 * width_of(along))) {
        find_jumps(search, low, middle);
        find_jumps(search, middle, high);
        return;
    }
    // A remainder may jump and leave the whole as it was, as in abs(mod(x, 2) - 1).
    const double before = bounds_over(search, low, low).range.low,
                 after = bounds_over(search, high, high).range.low;
    if (!(fabs(after - before) <= 1e-9 * search->span))
        add_mark(search, high);
}

// What the other variables account for is as wide at an end as over the whole piece.
static void find_bends(Search *search, double low, double high) {
    const Range along = search->box.of[search->variable];
    if (!may_go_on(search) || high - low < 1e-9 * width_of(along))
        return;
    const Bounds bounds = bounds_over(search, low, high);
    const double at_ends = fmax(width_of(bounds_over(search, low, low).range),
                                width_of(bounds_over(search, high, high).range));
    if (!(width_of(bounds.range) - at_ends > GENTLE * search->span))
        return;
    const double middle = low + (high - low) / 2;
    add_mark(search, middle);
    find_bends(search, low, middle);
    find_bends(search, middle, high);
}

static void start_on(Search *search, const Formula *part) {
    search->node = part->root;
    search->span = span_of(search);
    search->boxes_left = SPARE_BOXES;
}

static void mark_jumps_of_part(void *context, const Formula *part) {
    Search *search = context;
    start_on(search, part);
    find_jumps(search, search->box.of[search->variable].low, search->box.of[search->variable].high);
}

void mark_jumps(Marks *marks, const Formula *formula, int variable, const Box *box, size_t most) {
    Search search = {.marks = marks, .most = most, .variable = variable, .box = *box};
    for_each_part(formula, 1U << variable, mark_jumps_of_part, &search);
}

static void mark_seams_in(Search *search, const Node *node) {
    if (!node || !(node->uses & 1U << search->variable))
        return;
    const bool is_stepped =
        node->operation == MOD || (node->operation == FUNCTION && node->function->shape == STEPPED);
    if (is_stepped && node->uses == 1U << search->variable)
        mark_jumps_of_part(search, &(Formula){.root = node});
    for (int n = 0; n < 3; n++)
        mark_seams_in(search, node->operands[n]);
}

void mark_seams(Marks *marks, const Formula *formula, int variable, const Box *box, size_t most) {
    mark_seams_in(&(Search){.marks = marks, .most = most, .variable = variable, .box = *box},
                  formula->root);
}

// Halves a piece until what is looked up passes at most one row in it, and then closes in on that.
static void find_rows(Search *search, const Table *table, double low, double high) {
    const Bounds looked_up = bounds_over(search, low, high);
    if (!may_go_on(search) || table_rows_before(table, looked_up.range.low) ==
                                  table_rows_before(table, looked_up.range.high))
        return;
    const double middle = low + (high - low) / 2;
    if (high - low <= 1e-13 * width_of(search->box.of[search->variable])) {
        add_mark(search, middle);
        return;
    }
    find_rows(search, table, low, middle);
    find_rows(search, table, middle, high);
}

static void mark_rows(Search *search, const Node *node) {
    if (!node)
        return;
    if (node->operation == TABLE && node->uses == 1U << search->variable) {
        search->node = node->operands[0];
        search->boxes_left = SPARE_BOXES;
        find_rows(search, node->table, search->box.of[search->variable].low,
                  search->box.of[search->variable].high);
    }
    for (int n = 0; n < 3; n++)
        mark_rows(search, node->operands[n]);
}

// Between two of the marks that are already there, which include the formula's jumps.
static void mark_bends_of_part(void *context, const Formula *part) {
    Search *search = context;
    const Range along = search->box.of[search->variable];
    const double aside = 1e-12 * width_of(along);
    start_on(search, part);
    marks_tidy(search->marks, along, 0);
    for (size_t n = 0, count = search->marks->count; n <= count; n++) {
        search->boxes_left++;
        find_bends(search, (n ? search->marks->at[n - 1] : along.low) + aside,
                   (n < count ? search->marks->at[n] : along.high) - aside);
    }
}

void mark_bends(Marks *marks, const Formula *formula, int variable, const Box *box, size_t most) {
    Search search = {.marks = marks, .most = most, .variable = variable, .box = *box};
    if (!(formula->uses & 1U << variable))
        return;
    mark_rows(&search, formula->root);
    for_each_part(formula, 1U << variable, mark_bends_of_part, &search);
    if (formula->uses != 1U << variable) // a brief event may be written in the place as well
        mark_bends_of_part(&search, formula);
}

static const char *overrun_in(const Node *node, const Box *box, Range *rows, Range *asked) {
    const char *name = NULL;
    for (int n = 0; node && n < 3 && !name; n++)
        name = overrun_in(node->operands[n], box, rows, asked);
    if (name || !node || node->operation != TABLE)
        return name;
    *rows = table_extent(node->table);
    *asked = node_bounds(node->operands[0], box, 0).range;
    const double slack = 1e-3 * width_of(*rows);
    return asked->low < rows->low - slack || asked->high > rows->high + slack ? node->table->path
                                                                              : NULL;
}

const char *table_overrun(const Formula *formula, const Box *box, Range *rows, Range *asked) {
    return overrun_in(formula->root, box, rows, asked);
}
