#include "tests/support/answers.h"

static json_t *search(json_t *json, const char *key) {
    json_t *found = json_object_get(json, key);
    for (void *at = json_object_iter(json); at && !found; at = json_object_iter_next(json, at))
        found = search(json_object_iter_value(at), key);
    for (size_t n = 0; n < json_array_size(json) && !found; n++)
        found = search(json_array_get(json, n), key);
    return found;
}

json_t *member(Outcome outcome, const char *key) {
    json_t *found = search(outcome.json, key);
    cr_assert(found, "%s: no JSON with %s in\n%s%s", outcome.command, key, outcome.out,
              outcome.err);
    return found;
}

double number(Outcome outcome, const char *key) {
    const json_t *found = member(outcome, key);
    cr_assert(json_is_number(found) || json_is_null(found), "%s is no number", key);
    return json_is_null(found) ? NAN : json_number_value(found);
}

Outcome about(Outcome outcome, const char *key) {
    outcome.json = member(outcome, key);
    return outcome;
}

Outcome last_of(Outcome outcome, const char *key) {
    const json_t *list = member(outcome, key);
    outcome.json = json_array_get(list, json_array_size(list) - 1);
    return outcome;
}

bool says(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found && strcmp(found, text) == 0;
}

int count_saying(Outcome outcome, const char *list, const char *key, const char *text) {
    const json_t *items = member(outcome, list);
    int count = 0;
    for (size_t n = 0; n < json_array_size(items); n++)
        count += says(json_array_get(items, n), key, text);
    return count;
}

void expect_near(Outcome outcome, const char *key, double wanted, double tolerance) {
    const double found = number(outcome, key);
    cr_expect(fabs(found - wanted) <= tolerance, "%s: %s is %.10g, not %.10g within %g",
              outcome.command, key, found, wanted, tolerance);
}

void expect_text(Outcome outcome, const char *key, const char *wanted) {
    cr_expect(says(outcome.json, key, wanted), "%s: %s is not %s in\n%s%s", outcome.command, key,
              wanted, outcome.out, outcome.err);
}

void expect_flag(Outcome outcome, const char *key, bool wanted) {
    cr_expect(json_equal(member(outcome, key), json_boolean(wanted)), "%s: %s is wrong in\n%s",
              outcome.command, key, outcome.out);
}
