// How a chapter describes itself to the shared command line.
#pragma once

#include "common/harness/solve/method.h"

// A flag of a variant's own: a whole number, or 1 if it takes no value. Tables of knobs end with an
// entry without a name.
typedef struct {
    Flag flag;
    long fallback, low, high;
    bool spans_iterations; // a batch or a depth: the check must run past two of them
} Knob;

// Why a variant cannot take this size or block, or NULL if it can.
typedef const char *Refusal(Size size, Block block);

enum { MAX_PROBLEMS = 6 };

// A name may stand in several rows of a table, if it has different solvers for different problems.
typedef struct {
    const char *name;
    Solver *solve;
    const Method *method;
    const ProblemType *problems[MAX_PROBLEMS];
    Block block;           // the default; zero if the launch shape is not the user's to choose
    double arrays;         // the device memory it needs, in fields of the problem's size
    double words_per_cell; // the reals that one iteration must move for each cell
    Refusal *refusal;
    const Knob *knobs;
    bool
        corrects_in_float; // so it follows the reference only to a float's share of each correction
    double (*extra_values)(Size size); // on the device, that do not grow as the field does
} Variant;

typedef struct {
    int number;
    const char *title;
    // Ends with an entry without a name. The first row's first problem is the default problem,
    // and the last row that solves a problem is its default variant.
    const Variant *variants;
    const char *next;        // what to try after the default run
    const struct Mode *mode; // one of its own, beside those that every chapter has
    const Team *team;        // if it runs as several processes. Their count may turn out to be 1
} Chapter;

// The square, or for a volume the cube, of about this side that the variant can take.
Size variant_size_near(const Variant *variant, const ProblemType *type, size_t side);

bool variant_solves(const Variant *variant, const ProblemType *type);

// Why the variant cannot run this problem at this size with this block, or NULL if it can.
const char *variant_refusal(const Variant *variant, const ProblemType *type, Size size,
                            Block block);

// Gives each of the variant's knobs its value, and with it any setting of the method's that it
// names.
void variant_read_knobs(const Variant *variant, const Arguments *arguments, Settings *settings);

// The iterations that the variant does in one go: its batch or its depth, or else 1.
long variant_span(const Variant *variant, const Settings *settings);
