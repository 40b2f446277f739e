// What the text in one cell of a spreadsheet stands for.
#pragma once

#include <stdbool.h>

// A number, and what it shows of how its file writes numbers. A mark is '.', ',' or 0 for none.
typedef struct {
    double value;
    char decimal_mark;   // as in 0,5
    char thousands_mark; // as in 1,200.5 or 1,200,000
    char doubtful_mark;  // as in 1,200, where it could be either. `value` takes it as decimal
} Numeral;

// False unless all of the cell is one number.
bool parse_numeral(const char *cell, Numeral *numeral);

// Whether it is a number, or what is left of one after a slip of the finger or a failed formula.
bool resembles_number(const char *cell);

bool resembles_date_or_time(const char *cell);

static inline char other_mark(char mark) {
    return mark == '.' ? ',' : '.';
}
