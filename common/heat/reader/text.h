// Text as editors and spreadsheets save it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A whole file, without any byte order mark. The caller frees it.
char *read_text_file(const char *path, size_t most_bytes);

// Cuts the first line off *rest, whichever way it ends. NULL when there are no more.
char *next_line(char **rest);

// Drops the white space at both ends, and then one pair of double quotes.
char *trimmed(char *text);
char *unquoted(char *text);

// Whether all of the text is one number, with a decimal point or comma.
bool parse_number(const char *text, double *number);

// Whether it could as well be a whole number with `mark` between its thousands, as 1,200 could.
bool may_be_thousands(const char *text, char mark);
