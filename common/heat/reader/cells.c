#include "common/heat/reader/cells.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/text.h"

static const char DIGITS[] = "0123456789", MINUS_SIGN[] = "\xe2\x88\x92";

// What may stand between thousands. The last three are the no-break space, its narrow form, and
// the typographic apostrophe.
static const char *const GROUP_SEPARATORS[] = {
    ",", ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"};

static bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

// Copies a number such as 1,200.5 without the separators between its thousands. False unless it
// has some, and each is followed by exactly three digits.
static bool copy_ungrouped(char *copy, const char *cell, const char *separator) {
    const size_t sign = *cell == '-' || *cell == '+', digits = strspn(cell + sign, DIGITS);
    const char *rest = cell + sign + digits;
    if (digits < 1 || digits > 3 || cell[sign] == '0' || !starts_with(rest, separator))
        return false;
    size_t length = sign + digits;
    memcpy(copy, cell, length);
    for (; starts_with(rest, separator); rest += 3, length += 3) {
        rest += strlen(separator);
        if (strspn(rest, DIGITS) != 3)
            return false;
        memcpy(copy + length, rest, 3);
    }
    memcpy(copy + length, rest, strlen(rest) + 1);
    return !strstr(rest, separator);
}

static char first_mark_in(const char *text) {
    return text[strcspn(text, ".,")];
}

bool parse_numeral(const char *cell, Numeral *numeral) {
    *numeral = (Numeral){0};
    if (parse_number(cell, &numeral->value)) {
        const char mark = first_mark_in(cell);
        if (mark && may_be_thousands(cell, mark))
            numeral->doubtful_mark = mark;
        else
            numeral->decimal_mark = mark;
        return true;
    }
    char copy[64];
    for (size_t n = 0; n < COUNT_OF(GROUP_SEPARATORS) && strlen(cell) < sizeof copy; n++)
        if (copy_ungrouped(copy, cell, GROUP_SEPARATORS[n])) {
            numeral->thousands_mark = first_mark_in(GROUP_SEPARATORS[n]);
            numeral->decimal_mark = first_mark_in(copy);
            return parse_number(copy, &numeral->value);
        }
    return false;
}

// As in nan, or a spreadsheet's #DIV/0! and Err:502.
static bool is_missing_value(const char *cell) {
    static const char *const names[] = {"nan", "inf", "infinity", "na", "n/a", "null", "none"};
    for (size_t n = 0; n < COUNT_OF(names); n++)
        if (strcasecmp(cell, names[n]) == 0)
            return true;
    return starts_with(cell, "Err:") ||
           (*cell == '#' && cell[1] && !strpbrk(cell, " abcdefghijklmnopqrstuvwxyz"));
}

// A Chinese or Japanese keyboard may type these.
static bool starts_with_full_width_digit(const char *text) {
    return strncmp(text, "\xef\xbc\x90", 3) >= 0 && strncmp(text, "\xef\xbc\x99", 3) <= 0;
}

bool resembles_number(const char *cell) {
    cell += starts_with(cell, MINUS_SIGN) ? strlen(MINUS_SIGN) : 0;
    cell += strspn(cell, "+-.,=~<>('\"$ ");
    // O and l are often typed, or scanned, for 0 and 1.
    const char *rest = cell + strspn(cell, "Ool.,");
    return isdigit((unsigned char)*rest) || starts_with_full_width_digit(rest) ||
           strcmp(cell, "O") == 0 || is_missing_value(cell);
}

// As in 2024-01-31 and 31.1.24, but not the mistyped 1.5.2.
static bool starts_with_date(const char *cell) {
    const char *month = cell + strspn(cell, DIGITS);
    if (month == cell || !*month || !strchr("-/.", *month))
        return false;
    const size_t digits = strspn(month + 1, DIGITS);
    const char *last = month + 1 + digits;
    return digits >= 1 && digits <= 2 && *last == *month && strspn(last + 1, DIGITS) >= 2;
}

// As in Jan, January 31 and 31-Jan-24.
static bool starts_with_month(const char *cell) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    cell += strspn(cell, "0123456789-. ");
    size_t letters = 0;
    while (isalpha((unsigned char)cell[letters]))
        letters++;
    for (size_t n = 0; n < COUNT_OF(months); n++)
        if (letters >= 3 && strncasecmp(cell, months[n], letters) == 0)
            return true;
    return false;
}

bool resembles_date_or_time(const char *cell) {
    const char *colon = strchr(cell, ':');
    const bool has_clock_time = colon && colon > cell && isdigit((unsigned char)colon[-1]) &&
                                strspn(colon + 1, DIGITS) == 2;
    return has_clock_time || starts_with_date(cell) || starts_with_month(cell);
}
