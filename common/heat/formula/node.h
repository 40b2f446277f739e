// A formula as a tree, for the files of this folder.
#pragma once

#include "common/heat/formula/formula.h"
#include "common/heat/reader/table.h"

typedef enum {
    CONSTANT,
    VARIABLE,
    RASTER,
    TABLE,
    FUNCTION,
    NEGATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    MINIMUM,
    MAXIMUM,
    ATAN2,
    MOD,
    CHOICE,
    // From here on, each is true or false.
    LESS,
    LESS_OR_EQUAL,
    EQUAL,
    UNEQUAL,
    AND,
    OR,
} Operation;

// How a function of one argument behaves, which is all that its bounds need.
typedef enum { RISING, FALLING, EVEN, STEPPED, SINE, COSINE, TANGENT } Shape;

typedef struct {
    const char *name;
    double (*apply)(double);
    Shape shape;  // EVEN rises on both sides of 0, and STEPPED rises in jumps
    Range domain; // zeros if it has no limits
} Function;

const Function *function_named(const char *name); // NULL if there is none

struct Node {
    Operation operation;
    unsigned uses; // the variables in it and below it
    Node *operands[3];
    union {
        double constant;
        int variable;
        const Function *function;
        Raster *raster;
        Table *table;
    };
};

static inline bool is_logical(const Node *node) {
    return node->operation >= LESS;
}

double node_value(const Node *node, const Point *point);
uint64_t node_branch(const Node *node, const Point *point, unsigned ignored);
Bounds node_bounds(const Node *node, const Box *box, unsigned ignored);
void node_free(Node *node);

// traps.c: ends the program if the text would be read in another way than its writer meant.
void refuse_traps(const Entry *entry, const char *text);
