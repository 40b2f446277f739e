#include "common/heat/accuracy/estimates.h"

static const double SHARE_OF_AN_EXTENT = 1e-6; // that the cutting of cells may lose
static const double SAFETY_AMONG_CUTS = 2;     // whose error varies by chance from mesh to mesh
static const double PROBES_SHARE = 0.25; // of the largest uncertainty of a temperature, at least

static size_t figures_in(const Readings *readings) {
    return readings->rows * (size_t)readings->width;
}

static const Column *column_of(const Readings *readings, size_t at) {
    return &readings->columns[at % (size_t)readings->width];
}

static bool is_estimated(const Evidence *evidence, const Readings *readings, size_t at) {
    const Column *column = column_of(readings, at);
    return at >= evidence->first_row * (size_t)readings->width && column->unit != NOT_ESTIMATED &&
           column->clashes_with < 0 && (column->unit == IN_DEGREES || !evidence->only_degrees);
}

// The steps are of second order, so what halving them changes is three quarters of their error.
static double error_of_steps(const Readings *usual, const Readings *halved, size_t at) {
    const double error = usual ? (halved->figures[at].value - usual->figures[at].value) * 4 / 3 : 0;
    return isnan(error) ? 0 : error;
}

static Figure estimate_figure(const Evidence *evidence, size_t at, Unit unit) {
    double values[FITTED_LEVELS], size = 0;
    for (int level = 0; level < FITTED_LEVELS; level++) {
        values[level] = evidence->levels[level]->figures[at].value;
        size = fmax(size, fabs(values[level]));
    }
    Figure figure = evidence->levels[FITTED_LEVELS - 1]->figures[at];
    if (isnan(figure.value) || (size == 0 && unit != IN_DEGREES))
        return figure;
    Estimate in_space = extrapolate(values, evidence->spacings);
    if (isnan(in_space.value)) // a small surface may show only on a fine mesh
        in_space = (Estimate){figure.value, INFINITY};
    in_space.uncertainty *= evidence->has_cut_cells ? SAFETY_AMONG_CUTS : 1;
    const double in_time = error_of_steps(evidence->usual_steps, evidence->half_steps, at);
    figure.value = in_space.value + in_time;
    figure.uncertainty =
        in_space.uncertainty + fabs(in_time) +
        figure.scale * (unit == AN_EXTENT ? SHARE_OF_AN_EXTENT : evidence->solver_share);
    return figure;
}

// A probe's error depends on where it falls in its cell, and so may by chance be the same on every
// mesh. It is not believed to be far better than the other temperatures of its row.
static void doubt_probes(Readings *estimate) {
    for (size_t row = 0; row < estimate->rows; row++) {
        Figure *figures = &estimate->figures[row * (size_t)estimate->width];
        double largest = 0;
        for (int c = 0; c < estimate->width; c++)
            if (estimate->columns[c].unit == IN_DEGREES && isfinite(figures[c].uncertainty))
                largest = fmax(largest, figures[c].uncertainty);
        for (int c = 0; c < estimate->width; c++)
            if (estimate->columns[c].is_a_probe)
                figures[c].uncertainty = fmax(figures[c].uncertainty, PROBES_SHARE * largest);
    }
}

Readings *estimate_from(const Evidence *evidence) {
    const Readings *finest = evidence->levels[FITTED_LEVELS - 1];
    Readings *estimate = readings_create();
    *estimate = *finest;
    estimate->figures = allocate(figures_in(finest) + 1, sizeof(Figure));
    for (size_t at = 0; at < figures_in(finest); at++) {
        const Column *column = column_of(finest, at);
        estimate->figures[at] = is_estimated(evidence, finest, at)
                                    ? estimate_figure(evidence, at, column->unit)
                                    : finest->figures[at];
        if (column->clashes_with >= 0)
            estimate->figures[at].value = NAN;
    }
    doubt_probes(estimate);
    return estimate;
}

// Each value takes a part of the excess in proportion to the square of its correction, so that one
// which is the same on every mesh stays as it is.
void restore_balance(Readings *estimate, const Readings *finest, Unit unit) {
    double corrections[MAX_VALUES] = {0}, excess = 0, squares = 0;
    for (int c = 0; c < estimate->width; c++)
        if (estimate->columns[c].unit == unit && estimate->columns[c].sign) {
            corrections[c] = estimate->figures[c].value - finest->figures[c].value;
            excess += estimate->columns[c].sign * corrections[c];
            squares += pow(corrections[c], 2);
        }
    for (int c = 0; c < estimate->width && isfinite(excess); c++)
        estimate->figures[c].value -=
            estimate->columns[c].sign * excess * ratio_or_zero(pow(corrections[c], 2), squares);
}

void keep_within(Readings *estimate, Range possible) {
    for (size_t at = 0; at < figures_in(estimate) && possible.low <= possible.high; at++) {
        double *value = &estimate->figures[at].value;
        if (column_of(estimate, at)->unit == IN_DEGREES && !isnan(*value))
            *value = fmin(fmax(*value, possible.low), possible.high);
    }
}

Worst worst_of(const Readings *readings) {
    Worst worst = {0};
    for (size_t at = 0; readings && at < figures_in(readings); at++) {
        const Figure figure = readings->figures[at];
        const double share = figure.uncertainty > 0 ? figure.uncertainty / figure.scale : 0;
        if (share > worst.share)
            worst = (Worst){.share = share,
                            .column = column_of(readings, at),
                            .row = at / (size_t)readings->width};
    }
    return worst;
}

double worst_change(const Readings *a, const Readings *b, const Evidence *evidence) {
    double worst = 0;
    for (size_t at = 0; a && at < figures_in(a); at++)
        if (is_estimated(evidence, b, at))
            worst = fmax(worst,
                         fabs(a->figures[at].value - b->figures[at].value) / b->figures[at].scale);
    return worst;
}

void take_rims_from(Readings *own, const Readings *estimate, double accuracy) {
    for (int c = 0; c < own->width; c++)
        if (own->columns[c].is_on_a_rim &&
            own->figures[c].uncertainty > accuracy * own->figures[c].scale)
            own->figures[c] = estimate->figures[c];
}

bool judge_by(Readings *other, const Readings *estimate) {
    bool is_alike = true;
    for (size_t at = 0; other && at < figures_in(other); at++) {
        const Column *column = column_of(estimate, at);
        const Figure best = estimate->figures[at];
        Figure *figure = &other->figures[at];
        figure->scale = best.scale;
        figure->uncertainty =
            best.uncertainty > 0 ? fabs(figure->value - best.value) + best.uncertainty : 0;
        is_alike &= column->clashes_with >= 0 || isnan(figure->value) == isnan(best.value);
        is_alike &= !column->is_a_count || figure->value == best.value;
    }
    return is_alike;
}
