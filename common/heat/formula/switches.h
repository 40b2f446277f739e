// Where a formula jumps or changes quickly, found from its bounds, so that nothing is too brief or
// too thin to be found.
#pragma once

#include "common/heat/formula/formula.h"

// A list that grows. All zero is an empty one, and the caller frees `at`.
typedef struct {
    double *at;
    size_t count, room;
} Marks;

void marks_add(Marks *marks, double value);

// Sorts them, and drops each that is within `near` of the one before or of an end of the range.
void marks_tidy(Marks *marks, Range range, double near);

size_t marks_before(const Marks *marks, double value); // once they are sorted

// Shows each largest part of a formula that uses some of these variables, and no others.
typedef void PartVisitor(void *context, const Formula *part);
void for_each_part(const Formula *formula, unsigned variables, PartVisitor *visit, void *context);

// Each looks along one variable, within the box, and stops once there are over `most` marks.
// The first marks the jumps that depend on that variable alone.
void mark_jumps(Marks *marks, const Formula *formula, int variable, const Box *box, size_t most);
// The second marks those of a remainder or a rounding, even if they leave the whole as it was.
void mark_seams(Marks *marks, const Formula *formula, int variable, const Box *box, size_t most);
// The third marks the rows of tables, and cuts the rest into pieces over which no part of the
// formula goes through more than a quarter of its range.
void mark_bends(Marks *marks, const Formula *formula, int variable, const Box *box, size_t most);

// The name of a table that the formula may look up beyond its rows within the box, or NULL.
const char *table_overrun(const Formula *formula, const Box *box, Range *rows, Range *asked);
