// The range of a body's temperatures, and the heat that crosses its surface.
#pragma once

#include "common/heat/body/body.h"

// What passes between the solid and one part.
typedef struct {
    double flow, gross; // into the solid; and that, with what leaves counted as entering
    double conductance, area, weighted_temperature;
    Range range; // of the surface's temperature
} Exchange;

typedef struct {
    Exchange parts[MAX_PARTS];
    Range range;
    double made, storing, imbalance;
} Survey;

Survey survey_of(const Body *body, Field T);

// A survey has the centres of the cells and of their faces. This adds the rims of each surface.
void add_rims(Survey *survey, const Body *body, Field T);

// The temperatures that each part's formulas have been taken at.
void temperatures_by_part(const Body *body, Field T, Range ranges[MAX_PARTS]);

// Where nothing flows at all we still need a scale, and this is the least that can be told from
// none.
double least_flow(const Body *body, const Survey *survey);
double temperature_resolution(const Body *body, const Survey *survey);
