// What holds for every program of every chapter. A new chapter is picked up by being built.
#include <glob.h>

#include "tests/support/answers.h"

static glob_t programs(void) {
    glob_t found = {0};
    glob("chapter[0-9][0-9]/run*", 0, NULL, &found);
    return found;
}

#define TEST_EACH_PROGRAM(name)                                                                    \
    ParameterizedTestParameters(every_chapter, name) {                                             \
        return indices_below(programs().gl_pathc);                                                 \
    }                                                                                              \
    ParameterizedTest(size_t *index, every_chapter, name, .timeout = 600)

// The only grounds on which a variant may turn down one of the awkward shapes.
static const char *const fair_refusals[] = {
    "its launch shape is fixed",
    "its blocks have one dimension",
    "a block holds at most 1024 threads",
    "the nearest sizes are",
    "a side's matrices grow as its square",
    "shared memory holds at most",
};

static int cases_passed(Outcome shapes, const char *variant, const char *problem) {
    const json_t *cases = member(shapes, "cases");
    int passed = 0;
    for (size_t n = 0; n < json_array_size(cases); n++) {
        const json_t *one = json_array_get(cases, n);
        passed += says(one, "variant", variant) && says(one, "problem", problem) &&
                  says(one, "check", "pass");
    }
    return passed;
}

// Each line of --help that lists variants follows the line that names their problem.
static void expect_every_variant_passed(const char *program, Outcome shapes) {
    char *help = shell("%s --help", program).out, problem[32] = "";
    int variants = 0;
    for (char *rest = NULL, *line = strtok_r(help, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char *names = strstr(line, "variants: ");
        if (!names) {
            sscanf(line, "%31s", problem);
            continue;
        }
        for (char *name = strtok(strchr(names, ' '), ", "); name; name = strtok(NULL, ", ")) {
            const int passed = cases_passed(shapes, name, problem);
            cr_expect_geq(passed, 8, "%s: %s passed %d cases of %s", program, name, passed,
                          problem);
            variants++;
        }
    }
    cr_expect_gt(variants, 0);
}

TEST_EACH_PROGRAM(slow_matches_its_reference_on_awkward_shapes) {
    const char *program = programs().gl_pathv[*index];
    const Outcome shapes = shell("%s --check-shapes --json --seed %zu", program, *index + 2);
    expect_status(shapes, 0);
    cr_expect_eq(count_saying(shapes, "cases", "check", "fail"), 0);
    expect_every_variant_passed(program, shapes);

    int fair = 0;
    for (size_t r = 0; r < COUNT_OF(fair_refusals); r++)
        fair += occurrences(shapes.out, fair_refusals[r]);
    cr_expect_eq(count_saying(shapes, "cases", "check", "refused"), fair, "%s refuses too much",
                 program);
}

static const char *const promised_keys[] = {
    "backend",      "cell_updates_per_second",
    "chapter",      "check",
    "check_extent", "converged",
    "device",       "error",
    "iterations",   "method",
    "precision",    "problem",
    "residual",     "seconds",
    "size",         "total_seconds",
    "values",       "variant",
    "warnings",
};

// Multigrid takes one size or the other.
TEST_EACH_PROGRAM(prints_valid_json_with_the_promised_keys) {
    const char *program = programs().gl_pathv[*index];
    Outcome outcome = shell("%s --size 17 --iterations 3 --json", program);
    if (outcome.status == 2)
        outcome = shell("%s --size 16 --iterations 3 --json", program);
    expect_status(outcome, 0);
    for (size_t k = 0; k < COUNT_OF(promised_keys); k++)
        cr_expect(json_object_get(outcome.json, promised_keys[k]), "no %s", promised_keys[k]);
    const bool is_heat = json_object_get(outcome.json, "discretisation") &&
                         json_object_get(outcome.json, "uncertainty") &&
                         json_object_get(outcome.json, "accuracy");
    cr_expect_eq(json_object_size(outcome.json), COUNT_OF(promised_keys) + (is_heat ? 3 : 0));
    expect_near(outcome, "iterations", 3, 0);
    cr_expect_gt(number(outcome, "total_seconds"), number(outcome, "seconds"));
}
