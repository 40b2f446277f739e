// A step sees a formula at two moments, and in effect takes it for the straight line through those.
// We look at many other moments, and see how far from that line it strays.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "common/harness/base/fail.h"
#include "common/heat/time/in_time.h"

static const double TOLERATED = 0.05; // of all that the formula ranges over
static const double MARGIN = 1e-5; // of a step, so that a change at its very end is none of its own
enum { SAMPLES = 1 << 20, MOST_IN_A_STEP = 1024, MOST_PLACES = 16 };

typedef struct {
    const Course *course;
    const Formula *formula;
    Point point;
    Range range;
    double worst, worst_time;
} Search;

static double value_at(Search *search, double time) {
    search->point.time = time;
    const double value = formula_unchecked(search->formula, search->point);
    search->range = isfinite(value) ? range_with(search->range, value) : search->range;
    return value;
}

// At `count` even shares of the step, from `first` to 1 - first.
static void search_step(Search *search, long step, double first, int count) {
    const Course *course = search->course;
    const double early = value_at(search, stage_time(course, step, 0)),
                 late = value_at(search, stage_time(course, step, 1));
    for (int n = 0; n < count; n++) {
        const double share = first + (n ? n * (1 - 2 * first) / (count - 1) : 0),
                     time = course_time(course, (double)step + share);
        const double line = early + (late - early) * (share - STAGE_SHARE) / (1 - STAGE_SHARE);
        const double stray = fabs(value_at(search, time) - line);
        if (stray > 1.01 * search->worst)
            search->worst = stray, search->worst_time = time;
    }
}

// A pulse may be far shorter than the gaps between the samples, but its times are usually written
// there.
static void search_round_numbers(Search *search) {
    const Course *course = search->course;
    for (char *at = search->formula->entry->text; *at; at += *at != '\0') {
        if (!isdigit((unsigned char)*at) && *at != '.')
            continue;
        const double steps = (strtod(at, &at) - course->start) / course->step;
        for (int side = -1; side <= 1 && steps >= 0 && steps < (double)course->steps_done; side++) {
            const double share = steps * (1 + side * 1e-10) - floor(steps);
            if (share > (steps < 1 ? 0 : MARGIN) && share < 1 - MARGIN)
                search_step(search, (long)steps, share, 1);
        }
    }
}

static void search_place(Search *search, Place place, const Body *body, double samples) {
    const long steps = search->course->steps_done;
    search->point = point_in(body, place);
    for (long step = 0; step < steps; step++)
        search_step(search, step, MARGIN,
                    (int)fmax(3, fmin(samples / (double)steps, MOST_IN_A_STEP)));
    search_round_numbers(search);
}

// The places where a formula counts: the middles of faces, or of cells. Returns how many, and
// copies the nth.
static size_t find_place(const Problem *problem, int part, bool is_source, size_t n, Place *place) {
    const Body *body = body_of(problem);
    const Course *course = body->network.course;
    size_t count = 0;
    for (size_t v = 0; is_source && v < course->varying_count; v++)
        if (body->source_part[course->varying[v]] == part && count++ == n)
            *place = centre_of(cell_at(problem, course->varying[v]));
    FOR_EACH_PATCH (patch, body)
        if (!is_source && patch->face.part == &body->parts[part] && count++ == n)
            *place = middle_of(problem, patch);
    return count;
}

static void warn_if_jumpy(const Problem *problem, int part, const Formula *formula,
                          bool is_source) {
    if (!formula->uses_time)
        return;
    const Body *body = body_of(problem);
    Search search = {body->network.course, formula, .range = EMPTY_RANGE};
    Place place = {{0}};
    const size_t all = find_place(problem, part, is_source, 0, &place),
                 most = formula->uses_place ? MOST_PLACES : 1;
    const size_t places = all < most ? all : most;
    for (size_t n = 0; n < places; n++) {
        find_place(problem, part, is_source,
                   (size_t)(fmod(0.5 + (double)n * GOLDEN, 1) * (double)all), &place);
        search_place(&search, place, body, SAMPLES / (double)places);
    }
    const double noise = 1e-9 * fabs(search.range.high);
    if (places == 0 || !(search.worst > TOLERATED * (search.range.high - search.range.low) + noise))
        return;
    blame(formula->entry->path, formula->entry->line);
    print_warning("a step of %g jumps over a change in %s near time = %.4g; use a shorter step, or "
                  "one that ends on each sudden change",
                  search.course->step, formula->entry->key, search.worst_time);
    blame(NULL, 0);
}

void warn_of_jumps(const Problem *problem) {
    const Body *body = body_of(problem);
    for (int p = 0; p < body->description->part_count; p++) {
        warn_if_jumpy(problem, p, &body->parts[p].temperature, false);
        warn_if_jumpy(problem, p, &body->parts[p].flux, false);
        warn_if_jumpy(problem, p, &body->brushes.of[p].properties[SOURCE].formula, true);
    }
}
