// What is reported of a body: each value with its name, its unit and its scale.
#pragma once

#include "common/heat/body/survey.h"

typedef enum { IN_DEGREES, IN_WATTS, IN_JOULES, AN_EXTENT, NOT_ESTIMATED } Unit;

typedef struct {
    const char *name;
    Unit unit;
    int sign;         // with which it counts in the balance of its unit, or 0
    int clashes_with; // a part whose temperature makes this infinite, or -1
    bool is_a_count, is_a_probe;
    bool is_on_a_rim; // an extreme of the surface, which the middles of coarse faces may fall short
                      // of
} Column;

typedef struct {
    double value;
    double scale;       // what the accuracy is a share of
    double uncertainty; // how far it may be from the truth
} Figure;

// The values at the end of a run are one row. A history has a row for each time.
typedef struct {
    int width;
    Column columns[MAX_VALUES];
    size_t rows;
    Figure *figures;
} Readings;

Readings *readings_create(void);
Readings *readings_copy(const Readings *readings); // each of these two allows NULL
void readings_free(Readings *readings);

void read_values(Readings *values, const Body *body, Field T);
int history_columns(const Model *model,
                    Column columns[MAX_VALUES]); // only their names. Returns how many
void read_history_row(Readings *history, const Body *body, Field T, double time);

// Gives each row the scales of the whole run, once that has ended.
void settle_scales(Readings *history, double start);

// Whether a history has a row for the start, whose flows a sudden change makes infinite.
static inline bool has_start_row(const Readings *history, double start) {
    return history->rows > 0 && history->figures[0].value == start;
}
