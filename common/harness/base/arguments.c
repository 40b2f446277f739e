#include "common/harness/base/arguments.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/harness/base/real.h"

const Flag *flag_find(const Flag *flags, const char *name) {
    const size_t length = strcspn(name, "=");
    for (const Flag *flag = flags; flag && flag->name; flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0)
            return flag;
    return NULL;
}

Arguments arguments_read(int argc, char **argv, const Flag *known) {
    Arguments arguments = {0};
    for (int at = 1; at < argc; at++) {
        const char *word = strcmp(argv[at], "-h") == 0 ? "--help" : argv[at];
        const bool is_file = word[0] != '-' && flag_find(known, FILE_FLAG);
        const Flag *flag = flag_find(known, is_file ? FILE_FLAG : word);
        if (!flag)
            fail(EXIT_USAGE, "unknown %s '%s'; --help lists this chapter's flags",
                 word[0] == '-' ? "flag" : "argument", word);
        if (arguments.count == MAX_ARGUMENTS)
            fail(EXIT_USAGE, "too many flags; give at most %d", MAX_ARGUMENTS);

        if (is_file && argument_text(&arguments, FILE_FLAG))
            fail(EXIT_USAGE, "'%s' is a second file; give one at a time", word);

        const char *equals = is_file ? NULL : strchr(word, '=');
        const char *text = is_file ? word : "";
        if (equals && !flag->value)
            fail(EXIT_USAGE, "%s takes no value; give it alone", flag->name);
        if (equals)
            text = equals + 1;
        else if (!is_file && flag->value && at + 1 < argc && strncmp(argv[at + 1], "--", 2) != 0)
            text = argv[++at];
        if (flag->value && !*text)
            fail(EXIT_USAGE, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
        arguments.given[arguments.count++] = (Argument){flag->name, text};
    }
    return arguments;
}

const char *argument_text(const Arguments *arguments, const char *name) {
    for (int at = arguments->count - 1; at >= 0; at--)
        if (strcmp(arguments->given[at].name, name) == 0)
            return arguments->given[at].text;
    return NULL;
}

// Both readers take one number from the front of *text, and step past it.
static bool read_number(const char **text, double *number) {
    char *end = NULL;
    *number = strtod(*text, &end);
    const bool valid = end != *text && fabs(*number) <= LARGEST_INPUT;
    *text = end;
    return valid;
}

static bool read_integer(const char **text, long low, long high, long *integer) {
    char *end = NULL;
    errno = 0;
    *integer = strtol(*text, &end, 10);
    const bool valid = end != *text && errno == 0 && *integer >= low && *integer <= high;
    *text = end;
    return valid;
}

double argument_number(const Arguments *arguments, const char *name, double fallback) {
    const char *text = argument_text(arguments, name), *rest = text;
    double number = fallback;
    if (!text || (read_number(&rest, &number) && !*rest))
        return number;
    if (*rest == ',')
        fail(EXIT_USAGE, "%s '%s' has a comma; write decimals with a point", name, text);
    fail(EXIT_USAGE, "%s '%s' is not a number between %g and %g", name, text, -LARGEST_INPUT,
         LARGEST_INPUT);
}

long argument_integer(const Arguments *arguments, const char *name, long low, long high,
                      long fallback) {
    const char *text = argument_text(arguments, name), *rest = text;
    long integer = fallback;
    if (text && (!read_integer(&rest, low, high, &integer) || *rest))
        fail(EXIT_USAGE, "%s '%s' is not a whole number from %ld to %ld", name, text, low, high);
    return integer;
}

void argument_numbers(const Arguments *arguments, const char *name, int count, double *numbers) {
    const char *text = argument_text(arguments, name), *rest = text;
    for (int n = 0; text && n < count; n++, rest++)
        if (!read_number(&rest, &numbers[n]) || *rest != (n + 1 < count ? ',' : '\0'))
            fail(EXIT_USAGE,
                 "%s '%s' is not %d numbers between %g and %g; separate them with commas and "
                 "write decimals with a point",
                 name, text, count, -LARGEST_INPUT, LARGEST_INPUT);
}

int argument_sides(const Arguments *arguments, const char *name, long high, int most, long *shape) {
    const char *text = argument_text(arguments, name), *rest = text;
    if (!text)
        return 0;
    for (int count = 1; count <= most && read_integer(&rest, 1, high, &shape[count - 1]); count++) {
        if (!*rest)
            return count;
        if (*rest != 'x' && *rest != 'X')
            break;
        rest++;
    }
    fail(EXIT_USAGE, "%s '%s' is not a whole number from 1 to %ld, or %s", name, text, high,
         most == 2 ? "two of them as in 32x8" : "three of them as in 32x8x4");
}
