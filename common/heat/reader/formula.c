#include "common/heat/reader/formula.h"

#include <ctype.h>
#include <math.h>
#include <muParserDLL.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/real.h"
#include "common/heat/reader/text.h"

enum { DEEPEST = 256 };

struct Latest {
    Point point;
    double value;
};

// muparser reads each of these without complaint, and not as its writer meant it.
static void refuse_traps(const Entry *entry, const char *text) {
    bool compared[DEEPEST + 1] = {false}; // at each depth of brackets
    int depth = 0;
    for (const char *at = text; *at; at++) {
        const char before = (char)(at > text ? at[-1] : ' ');
        const bool comparison = strchr("<>", *at) || (strchr("=!", *at) && at[1] == '=');
        if (*at == ',' && depth == 0 && at[1] == ' ' && strcmp(entry->key, "conductivity") == 0)
            fail(EXIT_USAGE, "conductivity takes one value; for one in each direction, write "
                             "conductivity_x and conductivity_y");
        if (*at == ',' &&
            (depth == 0 || (isdigit((unsigned char)before) && isdigit((unsigned char)at[1]))))
            fail(EXIT_USAGE,
                 "'%.60s' has a comma that may be a decimal one; in a formula write decimals with "
                 "a point, and put a space after a comma between arguments",
                 text);
        if (*at == '=' && !comparison && !strchr("<>=!", before))
            fail(EXIT_USAGE,
                 "'%.60s' has a single =; compare with <, >, <=, >= or ==, and give each key its "
                 "own line",
                 text);
        if (comparison && compared[depth])
            fail(EXIT_USAGE,
                 "'%.60s' has two comparisons in a row; join them with && or ||, as in 0 < x && x "
                 "< 1",
                 text);
        compared[depth] = comparison || (compared[depth] && !strchr("&|?:,", *at));
        if ((unsigned char)*at > 127)
            fail(EXIT_USAGE,
                 "what follows '%.*s' is not plain ASCII: a unit's sign, or a typeset minus or "
                 "space; retype it",
                 (int)(at - text), text);
        if (strncmp(at, "log", 3) == 0 && at[3 + strspn(at + 3, " ")] == '(')
            fail(EXIT_USAGE, "log could mean either base; write ln or log10");
        if (*at == '(' && depth == DEEPEST)
            fail(EXIT_USAGE, "its brackets are nested over the limit of %d deep", DEEPEST);
        if (*at == '(')
            compared[++depth] = false;
        depth -= *at == ')' && depth > 0;
    }
}

// It has the period's sign, so that a pattern repeats on both sides of 0.
static double remainder_of(double value, double period) {
    return value - period * floor(value / period);
}

static void note_variable(Formula *formula, const char *name) {
    const Entry *entry = formula->entry;
    const bool is_time = strcmp(name, "time") == 0;
    *(is_time ? &formula->uses_time : &formula->uses_place) = true;
    if (strcmp(name, "z") == 0 && !entry->has_z)
        fail(EXIT_USAGE, "%s uses z, so [domain] needs a depth", entry->key);
    if (is_time && !entry->may_follow_time)
        fail(EXIT_USAGE,
             "%s cannot depend on time here: only a source, power, flux, temperature or ambient "
             "may, in a file with a [time] section",
             entry->key);
    if (!is_time && strcmp(entry->key, "power") == 0)
        fail(EXIT_USAGE,
             "power is the watts in all, and cannot depend on %s; give a source or a flux", name);
}

static void compile(Formula *formula, char *text) {
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    refuse_traps(formula->entry, text);
    muParserHandle_t parser = formula->parser = mupCreate(muBASETYPE_FLOAT);
    struct Latest *latest = formula->latest = allocate(1, sizeof *latest);
    mupDefineVar(parser, "x", &latest->point.at[X_AXIS]);
    mupDefineVar(parser, "y", &latest->point.at[Y_AXIS]);
    mupDefineVar(parser, "z", &latest->point.at[Z_AXIS]);
    mupDefineVar(parser, "time", &latest->point.time);
    mupDefineConst(parser, "pi", PI);
    mupDefineConst(parser, "_pi", PI); // its own has only 12 decimals
    mupDefineFun2(parser, "mod", remainder_of, true);
    mupSetExpr(parser, text);
    formula->constant = latest->value = mupEval(parser);
    const bool failed = mupError(parser);
    if (failed && strcmp(mupGetErrorToken(parser), "t") == 0)
        fail(EXIT_USAGE,
             "%s = %.60s depends on the temperature or the time. Problem files do not offer the "
             "first; "
             "for the second, write time, and add a [time] section",
             formula->entry->key, text);
    if (failed)
        fail(EXIT_USAGE,
             "cannot read %s = %.60s: %.100s (a formula has numbers without units, x, y, z, time, "
             "pi, + - * / ^, "
             "comparisons, && and ||, and functions such as sqrt)",
             formula->entry->key, text, mupGetErrorMsg(parser));
    const int variables = mupGetExprVarNum(parser);
    for (int v = 0; v < variables; v++) {
        const char *name = NULL;
        double *value = NULL;
        mupGetExprVar(parser, (unsigned)v, &name, &value);
        note_variable(formula, name);
    }
    if (variables == 0)
        formula_free(formula);
}

Formula formula_create(const Entry *entry) {
    Formula formula = {.entry = entry, .factor = 1};
    if (!entry->text)
        return formula;
    blame(entry->path, entry->line);
    if (may_be_thousands(entry->text, ','))
        fail(EXIT_USAGE,
             "the comma in %s could mark decimals or thousands; write a decimal point, or nothing",
             entry->text);
    if (!parse_number(entry->text, &formula.constant))
        compile(&formula, entry->text);
    blame(NULL, 0);
    return formula;
}

void formula_free(Formula *formula) {
    if (formula->parser)
        mupRelease(formula->parser);
    free(formula->latest);
    formula->parser = formula->latest = NULL;
}

// A formula in time alone is asked for at many places, and worked out once.
double formula_unchecked(const Formula *formula, Point point) {
    struct Latest *latest = formula->latest;
    if (!latest)
        return formula->factor * formula->constant;
    if (formula->uses_place || point.time != latest->point.time) {
        latest->point = point;
        latest->value = mupEval(formula->parser);
    }
    return formula->factor * latest->value;
}

const char *point_text(Point point, bool has_z) {
    static char text[96];
    const int used =
        snprintf(text, sizeof text, "x = %g, y = %g", point.at[X_AXIS], point.at[Y_AXIS]);
    if (has_z)
        snprintf(text + used, sizeof text - (size_t)used, ", z = %g", point.at[Z_AXIS]);
    return text;
}

double formula_checked(const Formula *formula, double value, Point point) {
    if (fabs(value) <= LARGEST_INPUT)
        return value;
    const Entry *entry = formula->entry;
    blame(entry->path, entry->line);
    fail(EXIT_USAGE, "%s is %g%s%s%s; it must be a number within %g of 0", entry->key,
         isnan(value) ? NAN : value, formula->uses_place ? " at " : "",
         formula->uses_place ? point_text(point, entry->has_z) : "",
         formula->uses_time ? formatted(" when time = %g", point.time) : "", LARGEST_INPUT);
}

double formula_at(const Formula *formula, Point point) {
    return formula_checked(formula, formula_unchecked(formula, point), point);
}

double constant_of(const Entry *entry) {
    const Formula formula = formula_create(entry);
    if (formula.parser) {
        blame(entry->path, entry->line);
        fail(EXIT_USAGE, "%s must be one number, and cannot depend on x, y or z", entry->key);
    }
    return formula_at(&formula, (Point){0});
}

// Without a decimal point anywhere, 1,5 could be one number or two.
static void refuse_unclear_list(const Entry *entry) {
    const bool has_point = strchr(entry->text, '.') != NULL;
    for (const char *at = entry->text; *at; at++) {
        const char *after_space = at + 1 + strspn(at + 1, " \t");
        const bool spaced = after_space > at + 1 && isdigit((unsigned char)*after_space);
        const bool joined = at[1] == ',' && isdigit((unsigned char)at[2]);
        if (isdigit((unsigned char)*at) && (spaced || (joined && !has_point)))
            fail(EXIT_USAGE,
                 "write %s with decimal points, and a comma and a space between its numbers, as "
                 "in 0.1, 0.25",
                 entry->key);
    }
}

size_t constants_of(const Entry *entry, double *values, size_t most) {
    blame(entry->path, entry->line);
    refuse_unclear_list(entry);
    char *copy = strdup(entry->text);
    size_t count = 0;
    for (char *rest = copy; *rest;) {
        Entry item = *entry;
        item.text = rest;
        for (int depth = 0; *rest && (*rest != ',' || depth > 0); rest++)
            depth += (*rest == '(') - (*rest == ')');
        if (*rest)
            *rest++ = '\0';
        item.text = trimmed(item.text);
        blame(entry->path, entry->line);
        if (count == most)
            fail(EXIT_USAGE, "%s has over the limit of %zu numbers", entry->key, most);
        values[count++] = constant_of(&item);
    }
    free(copy);
    return count;
}
