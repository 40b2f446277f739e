// A formula's value at one point.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/node.h"

static double sign_of(double value) {
    return (value > 0) - (value < 0);
}

static double half_up(double value) {
    return floor(value + 0.5);
}

static const Function functions[] = {
    {"abs", fabs, EVEN},
    {"sqrt", sqrt, RISING, {0, INFINITY}},
    {"exp", exp, RISING},
    {"ln", log, RISING, {0, INFINITY}},
    {"log2", log2, RISING, {0, INFINITY}},
    {"log10", log10, RISING, {0, INFINITY}},
    {"sin", sin, SINE},
    {"cos", cos, COSINE},
    {"tan", tan, TANGENT},
    {"asin", asin, RISING, {-1, 1}},
    {"acos", acos, FALLING, {-1, 1}},
    {"atan", atan, RISING},
    {"sinh", sinh, RISING},
    {"cosh", cosh, EVEN},
    {"tanh", tanh, RISING},
    {"asinh", asinh, RISING},
    {"acosh", acosh, RISING, {1, INFINITY}},
    {"atanh", atanh, RISING, {-1, 1}},
    {"sign", sign_of, STEPPED},
    {"rint", half_up, STEPPED},
};

const Function *function_named(const char *name) {
    for (size_t f = 0; f < COUNT_OF(functions); f++)
        if (strcmp(name, functions[f].name) == 0)
            return &functions[f];
    return NULL;
}

static double combined(Operation operation, double a, double b) {
    switch (operation) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return a / b;
    case POWER:
        return b == 2 ? a * a : pow(a, b);
    case MINIMUM:
        return a < b || isnan(a) ? a : b;
    case MAXIMUM:
        return larger(a, b);
    case ATAN2:
        return atan2(a, b);
    case MOD: // it has the period's sign, so that a pattern repeats on both sides of 0
        return a - b * floor(a / b);
    case LESS:
        return a < b;
    case LESS_OR_EQUAL:
        return a <= b;
    case EQUAL:
        return a == b;
    default:
        return a != b;
    }
}

double node_value(const Node *node, const Point *point) {
    if (node->operation == CONSTANT)
        return node->constant;
    if (node->operation == VARIABLE)
        return point->at[node->variable];
    if (node->operation == RASTER)
        return raster_at(node->raster, point->at);
    const double first = node_value(node->operands[0], point);
    switch (node->operation) {
    case TABLE:
        return table_at(node->table, first);
    case FUNCTION:
        return node->function->apply(first);
    case NEGATE:
        return -first;
    case CHOICE:
        return node_value(node->operands[first != 0 ? 1 : 2], point);
    case AND:
        return first != 0 && node_value(node->operands[1], point) != 0;
    case OR:
        return first != 0 || node_value(node->operands[1], point) != 0;
    default:
        return combined(node->operation, first, node_value(node->operands[1], point));
    }
}

static uint64_t hash_of(double value) {
    uint64_t bits = 0;
    value += 0; // so that -0 is 0
    memcpy(&bits, &value, sizeof bits);
    return mixed(1, bits);
}

uint64_t node_branch(const Node *node, const Point *point, unsigned ignored) {
    if (!(node->uses & USES_PLACE))
        return 0;
    Node *const *operands = node->operands;
    const bool is_stepped = node->operation == FUNCTION && node->function->shape == STEPPED;
    const bool counts = !(node->uses & ignored);
    if (counts && (is_logical(node) || is_stepped || node->operation == RASTER))
        return hash_of(node_value(node, point));
    if (node->operation == CHOICE && !(operands[0]->uses & ignored)) {
        const int chosen = node_value(operands[0], point) != 0 ? 1 : 2;
        return mixed((uint64_t)chosen, node_branch(operands[chosen], point, ignored));
    }
    uint64_t hash = 0;
    if (counts && node->operation == MOD)
        hash = hash_of(floor(node_value(operands[0], point) / node_value(operands[1], point)));
    if (counts && node->operation == TABLE)
        hash = table_jumps_before(node->table, node_value(operands[0], point));
    for (int n = 0; n < 3 && operands[n]; n++)
        hash = mixed(hash, node_branch(operands[n], point, ignored));
    return hash;
}

uint64_t formula_branch(const Formula *formula, const Point *point, unsigned ignored) {
    return formula->root ? node_branch(formula->root, point, ignored) : 0;
}

double formula_unchecked(const Formula *formula, const Point *point) {
    return formula->root ? node_value(formula->root, point) : 0;
}

const Raster *formula_raster(const Formula *formula) {
    return formula->root && formula->root->operation == RASTER ? formula->root->raster : NULL;
}

const char *point_text(const Formula *formula, const Point *point) {
    static _Thread_local char text[192];
    const double *at = point->at;
    int used = snprintf(text, sizeof text,
                        formula->entry->has_z ? "x = %g, y = %g, z = %g" : "x = %g, y = %g",
                        at[X_AXIS], at[Y_AXIS], at[Z_AXIS]);
    if (formula->uses & USES_TIME)
        used += snprintf(text + used, sizeof text - (size_t)used, " when time = %g", at[TIME]);
    if (formula->uses & USES_TEMPERATURE)
        snprintf(text + used, sizeof text - (size_t)used, " where temperature = %g",
                 at[TEMPERATURE]);
    return text;
}

double formula_at(const Formula *formula, const Point *point) {
    const double value = formula_unchecked(formula, point);
    if (fabs(value) <= LARGEST_INPUT)
        return value;
    blame(formula->entry->path, formula->entry->line);
    fail(EXIT_USAGE, "%s is %g%s%s; it must be a number within %g of 0", formula->entry->key,
         isnan(value) ? NAN : value, formula->uses ? " at " : "",
         formula->uses ? point_text(formula, point) : "", LARGEST_INPUT);
}
