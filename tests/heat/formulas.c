// What a formula is worth at a point, and that its bounds over a box hold every such value.
#include "common/harness/base/random.h"
#include "common/heat/formula/formula.h"
#include "tests/support/shell.h"

static Formula formula_of(const char *text) {
    Entry *entry = allocate(1, sizeof *entry);
    *entry = (Entry){.key = "source", .text = strdup(text), .path = "p.ini", .line = 1};
    return formula_create(entry);
}

static const struct {
    const char *text;
    double value;
} constants[] = {
    {"0.5 && 1", 1},
    {"0.5 || 0", 1},
    {"-2^2", -4},
    {"2^3^2", 512},
    {"2^-1", 0.5},
    {"8 / 4 / 2", 1},
    {"1 - 2 - 3", -4},
    {"1 || 0 && 0", 1},
    {"0 ? 1 : 0 ? 2 : 3", 3},
    {"1 + 1 == 2", 1},
    {"mod(-1, 3)", 2},
    {"min(3, 1, 2) + avg(1, 2, 6)", 4},
    {"sign(-3) * -1", 1},
    {"atan2(1, 0) / pi", 0.5},
};

TEST_EACH(constants, formulas, operators_bind_as_usual, n) {
    const Formula formula = formula_of(constants[*n].text);
    cr_expect_float_eq(formula_at(&formula, &(Point){0}), constants[*n].value, 1e-15, "%s",
                       constants[*n].text);
}

static double draw(void) {
    static size_t count;
    return random_at(1, 0, count++);
}

#define ONE_OF(list) (list)[(size_t)(draw() * 1e6) % COUNT_OF(list)]

static char *random_text(int depth) {
    static const char *const leaves[] = {"x", "y", "x", "y", "0", "1", "2", "0.3", "(-1.5)"};
    static const char *const forms[] = {
        "(%s + %s)",   "(%s - %s)",        "(%s * %s)",  "(%s / %s)",   "(%s ^ %s)",
        "(%s < %s)",   "(%s >= %s)",       "(%s && %s)", "(%s || %s)",  "mod(%s, %s)",
        "min(%s, %s)", "max(%s, %s)",      "sin(%s)",    "cos(9 * %s)", "atan2(%s, %s)",
        "tan(%s)",     "abs(%s)",          "sqrt(%s)",   "ln(%s)",      "exp(%s)",
        "rint(%s)",    "sign(%s)",         "cosh(%s)",   "acos(%s)",    "(%s)^2",
        "(%s)^-3",     "(%s > 0 ? %s : x)"};
    if (depth == 0)
        return strdup(ONE_OF(leaves));
    const char *first = random_text(depth - 1), *second = random_text(depth - 1);
    return strdup(formatted(ONE_OF(forms), first, second));
}

Test(formulas, no_value_lies_outside_the_bounds_of_its_box) {
    int tried = 0;
    for (int n = 0; n < 20000; n++) {
        char *text = random_text(1 + n % 3);
        if (!strpbrk(text, "xy") || strstr(text, "(0)^-3")) { // a constant, or an infinite one
            free(text);
            continue;
        }
        const Formula formula = formula_of(text);
        Box box = {0};
        for (int a = 0; a < 2; a++) {
            const double low = 6 * draw() - 3;
            box.of[a] = (Range){low, low + pow(10, 0.5 - 3 * draw())};
        }
        const Range range = formula_bounds(&formula, &box, 0).range;
        for (int p = 0; p < 10; p++) {
            const Point point = {{box.of[0].low + draw() * width_of(box.of[0]),
                                  box.of[1].low + draw() * width_of(box.of[1])}};
            const double value = formula_unchecked(&formula, &point),
                         slack = 1e-12 * (1 + fabs(value));
            if (!isfinite(value) || fabs(value) > 1e15)
                continue;
            tried++;
            if (!(value >= range.low - slack && value <= range.high + slack))
                cr_assert_fail("%s is %g at %g, %g, and its bounds are %g to %g", text, value,
                               point.at[0], point.at[1], range.low, range.high);
        }
    }
    cr_expect_geq(tried, 100000);
}
