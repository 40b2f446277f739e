// Interval arithmetic: each operation takes the ranges of its operands to a range that holds all
// its results. A comparison whose two sides have ranges that do not overlap is settled in the whole
// box. So a box in which nothing is left unsettled holds no interface, however thin.
#include <math.h>

#include "common/heat/formula/node.h"

static const Range EVERYTHING = {-INFINITY, INFINITY}, IS_FALSE = {0, 0}, IS_TRUE = {1, 1},
                   EITHER = {0, 1};

static Range between(double a, double b) {
    return a <= b ? (Range){a, b} : a > b ? (Range){b, a} : EVERYTHING;
}

static bool holds(Range range, double value) {
    return range.low <= value && value <= range.high;
}

// Whether it holds phase + n period, for some whole n.
static bool holds_periodic(Range range, double phase, double period) {
    return !(phase + period * ceil((range.low - phase) / period) > range.high);
}

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b; // an infinite bound stands for a large number
}

static Range product(Range a, Range b) {
    return hull_of(between(times(a.low, b.low), times(a.low, b.high)),
                   between(times(a.high, b.low), times(a.high, b.high)));
}

static Range quotient(Range a, Range b) {
    if (holds(b, 0))
        return EVERYTHING;
    return hull_of(between(a.low / b.low, a.low / b.high),
                   between(a.high / b.low, a.high / b.high));
}

static Range magnitude(Range a) {
    return holds(a, 0) ? (Range){0, fmax(-a.low, a.high)} : between(fabs(a.low), fabs(a.high));
}

static Range power(Range base, Range exponent) {
    const double n = exponent.low;
    if (n == exponent.high && n == floor(n)) {
        base = fmod(n, 2) == 0 ? magnitude(base) : base;
        if (n == 2)
            return (Range){base.low * base.low, base.high * base.high};
        return n < 0 && holds(base, 0) ? EVERYTHING : between(pow(base.low, n), pow(base.high, n));
    }
    if (base.low < 0 && n != exponent.high) // which may be a whole number in places
        return EVERYTHING;
    base.low = fmax(base.low, 0);
    return hull_of(between(pow(base.low, exponent.low), pow(base.low, exponent.high)),
                   between(pow(base.high, exponent.low), pow(base.high, exponent.high)));
}

static Range function_range(const Function *function, Range a) {
    if (function->domain.low < function->domain.high)
        a = (Range){fmax(a.low, function->domain.low), fmin(a.high, function->domain.high)};
    a = function->shape == EVEN ? magnitude(a) : a;
    const Range ends = between(function->apply(a.low), function->apply(a.high));
    if (function->shape == TANGENT)
        return holds_periodic(a, PI / 2, PI) ? EVERYTHING : ends;
    if (function->shape != SINE && function->shape != COSINE)
        return ends;
    const double crest = function->shape == SINE ? PI / 2 : 0;
    return (Range){holds_periodic(a, crest + PI, 2 * PI) ? -1 : ends.low,
                   holds_periodic(a, crest, 2 * PI) ? 1 : ends.high};
}

static Range angle(Range y, Range x) {
    if (x.low <= 0 && holds(y, 0)) // where the angle goes from pi to -pi
        return (Range){-PI, PI};
    return hull_of(between(atan2(y.low, x.low), atan2(y.low, x.high)),
                   between(atan2(y.high, x.low), atan2(y.high, x.high)));
}

// `may_jump` is set if the value passes a multiple of the period.
static Range remainder_range(Range value, Range period, bool *may_jump) {
    const Range turns = quotient(value, period);
    const double whole = floor(turns.low);
    *may_jump = !(whole == floor(turns.high));
    if (*may_jump)
        return hull_of(period, (Range){0, 0});
    const Range taken = product(period, (Range){whole, whole});
    return (Range){value.low - taken.high, value.high - taken.low};
}

static Range truth_of(Range a) {
    return !holds(a, 0) ? IS_TRUE : a.low == a.high ? IS_FALSE : EITHER;
}

static Range equality(Range a, Range b) {
    if (a.high < b.low || b.high < a.low)
        return IS_FALSE;
    return a.low == a.high && b.low == b.high ? IS_TRUE : EITHER;
}

// Of an operation on two operands. `may_jump` is set if the operation itself may be the cause.
static Range combined(Operation operation, Range a, Range b, bool *may_jump) {
    switch (operation) {
    case ADD:
        return between(a.low + b.low, a.high + b.high);
    case SUBTRACT:
        return between(a.low - b.high, a.high - b.low);
    case MULTIPLY:
        return product(a, b);
    case DIVIDE:
        return quotient(a, b);
    case POWER:
        return power(a, b);
    case MINIMUM:
        return (Range){fmin(a.low, b.low), fmin(a.high, b.high)};
    case MAXIMUM:
        return (Range){fmax(a.low, b.low), fmax(a.high, b.high)};
    case ATAN2:
        return angle(a, b);
    case MOD:
        return remainder_range(a, b, may_jump);
    default:
        break;
    }
    *may_jump = true;
    if (operation == LESS)
        return a.high < b.low ? IS_TRUE : a.low >= b.high ? IS_FALSE : EITHER;
    if (operation == LESS_OR_EQUAL)
        return a.high <= b.low ? IS_TRUE : a.low > b.high ? IS_FALSE : EITHER;
    const Range equal = equality(a, b);
    return operation == EQUAL ? equal : (Range){1 - equal.high, 1 - equal.low};
}

static Extent outside(Range values, Range domain) {
    if (values.high < domain.low || values.low > domain.high)
        return EVERYWHERE;
    return values.low < domain.low || values.high > domain.high ? SOMEWHERE : NOWHERE;
}

// Where an operation has no value, although its operands have.
static Extent own_gaps(const Node *node, Range a, Range b) {
    if (node->operation == FUNCTION && node->function->domain.low < node->function->domain.high)
        return outside(a, node->function->domain);
    if (node->operation == POWER && b.low != b.high)
        return a.low < 0 ? SOMEWHERE : NOWHERE;
    if (node->operation == POWER && b.low != floor(b.low))
        return outside(a, (Range){0, INFINITY});
    return (node->operation == DIVIDE || node->operation == MOD) && holds(b, 0) ? SOMEWHERE
                                                                                : NOWHERE;
}

// NaN is not zero, and so counts as true.
static Range truth_within(Bounds bounds) {
    const Range truth = truth_of(bounds.range);
    return bounds.undefined == NOWHERE      ? truth
           : bounds.undefined == EVERYWHERE ? IS_TRUE
                                            : hull_of(truth, IS_TRUE);
}

static bool is_a_plain_power(const Node *node) {
    return node->operands[1]->operation == CONSTANT && node->operands[1]->constant != 0 &&
           !isnan(node->operands[1]->constant);
}

// Arithmetic hands a NaN on, and a comparison with one fails. So y < sqrt(1 - x^2) is settled
// beside the circle too. Of what other operations make of one, we assume nothing.
static void allow_for_nan(Bounds *result, const Node *node, Extent in_operands) {
    const Operation operation = node->operation;
    if (is_logical(node)) {
        const Range failed = operation == UNEQUAL ? IS_TRUE : IS_FALSE;
        result->range = in_operands == EVERYWHERE ? failed : hull_of(result->range, failed);
    } else if (operation == MINIMUM || operation == MAXIMUM || operation == TABLE ||
               (operation == POWER && !is_a_plain_power(node)) ||
               (operation == FUNCTION && node->function->shape == STEPPED)) {
        *result = (Bounds){EVERYTHING, true, SOMEWHERE};
    } else if (in_operands > result->undefined) {
        result->undefined = in_operands;
    }
}

static Bounds choice_bounds(const Node *node, Bounds condition, const Box *box, unsigned ignored) {
    const Range truth = truth_within(condition);
    if (truth.low == truth.high)
        return node_bounds(node->operands[truth.low == 1 ? 1 : 2], box, ignored);
    const Bounds a = node_bounds(node->operands[1], box, ignored),
                 b = node_bounds(node->operands[2], box, ignored);
    return (Bounds){hull_of(a.range, b.range), condition.may_jump || a.may_jump || b.may_jump,
                    a.undefined || b.undefined ? SOMEWHERE : NOWHERE};
}

static Bounds logic_bounds(const Node *node, Bounds first, const Box *box, unsigned ignored) {
    const Range a = truth_within(first);
    if (node->operation == AND ? a.high == 0 : a.low == 1)
        return (Bounds){.range = a};
    const Bounds second = node_bounds(node->operands[1], box, ignored);
    const Range b = truth_within(second);
    return (Bounds){.range = node->operation == AND
                                 ? product(a, b)
                                 : (Range){fmax(a.low, b.low), fmax(a.high, b.high)},
                    .may_jump = first.may_jump || second.may_jump};
}

// Of a node that has operands.
static Bounds inner_bounds(const Node *node, const Box *box, unsigned ignored) {
    const Bounds first = node_bounds(node->operands[0], box, ignored);
    if (node->operation == CHOICE)
        return choice_bounds(node, first, box, ignored);
    if (node->operation == AND || node->operation == OR)
        return logic_bounds(node, first, box, ignored);

    Bounds second = {0}, result = {0};
    bool own_jump = false;
    if (node->operation == NEGATE) {
        result.range = (Range){-first.range.high, -first.range.low};
    } else if (node->operation == FUNCTION) {
        result.range = function_range(node->function, first.range);
        own_jump = node->function->shape == STEPPED;
    } else if (node->operation == TABLE) {
        result.range = table_range(node->table, first.range);
        own_jump = table_jumps_before(node->table, first.range.low) !=
                   table_jumps_before(node->table, first.range.high);
    } else {
        second = node_bounds(node->operands[1], box, ignored);
        result.range = combined(node->operation, first.range, second.range, &own_jump);
    }
    result.may_jump = first.may_jump || second.may_jump || (own_jump && !(node->uses & ignored));
    result.undefined = own_gaps(node, first.range, second.range);
    if (first.undefined || second.undefined)
        allow_for_nan(&result, node,
                      first.undefined > second.undefined ? first.undefined : second.undefined);
    return result;
}

Bounds node_bounds(const Node *node, const Box *box, unsigned ignored) {
    if (node->operation == CONSTANT)
        return (Bounds){.range = {node->constant, node->constant},
                        .undefined = isnan(node->constant) ? EVERYWHERE : NOWHERE};
    if (node->operation == VARIABLE)
        return (Bounds){.range = box->of[node->variable]};
    Bounds bounds = node->operation == RASTER
                        ? (Bounds){raster_range(node->raster, box->of), true, NOWHERE}
                        : inner_bounds(node, box, ignored);
    bounds.may_jump &= bounds.range.low != bounds.range.high;
    return bounds;
}

Bounds formula_bounds(const Formula *formula, const Box *box, unsigned ignored) {
    return formula->root ? node_bounds(formula->root, box, ignored) : (Bounds){0};
}
