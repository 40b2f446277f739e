#include "common/heat/reader/lines.h"

#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/text.h"

enum { LONGEST_LINE = 16000, LONGEST_NAME = 48 };

// Whether a line is continued depends on the next, so the parser stays one line ahead.
typedef struct {
    char *rest; // the text after `line`
    char *line; // the next that is neither blank nor a comment, or NULL at the end
    int number;
    bool indented;
} Lookahead;

// A comment starts with ; or #, unless that is quoted or inside a file's name.
static char *without_comment(char *line) {
    bool quoted = false;
    for (char *at = line; *at; at++) {
        quoted ^= *at == '"';
        if (!quoted && (*at == ';' || (*at == '#' && (at == line || strchr(" \t]", at[-1]))))) {
            *at = '\0';
            break;
        }
    }
    return trimmed(line);
}

static void advance(Lookahead *next) {
    do {
        next->line = next_line(&next->rest);
        next->number++;
        next->indented = next->line && strspn(next->line, " \t") > 0;
    } while (next->line && !*(next->line = without_comment(next->line)));
}

// A formula goes on after an operator, or in an indented line that starts with one.
static bool is_continued(const char *line, const Lookahead *next) {
    const char last = line[strlen(line) - 1];
    return next->line && *line != '[' && *next->line != '[' &&
           (strchr("+-*/^&|<>?(,\\", last) || (last == ':' && strchr(line, '?')) ||
            (next->indented && strchr("+-*/^&|<>?:()", *next->line)));
}

// Takes the next line, and those that continue it.
static void join_lines(char line[LONGEST_LINE + 1], Lookahead *next) {
    size_t length = 0;
    do {
        length -= length > 0 && line[length - 1] == '\\';
        if (length + strlen(next->line) >= LONGEST_LINE)
            fail(EXIT_USAGE, "this line is over the limit of %d characters; use an array or a mask",
                 LONGEST_LINE);
        length += (size_t)sprintf(line + length, "%s%s", length ? " " : "", next->line);
        advance(next);
    } while (is_continued(line, next));
}

static void read_heading(char *line, int number, Listener listener) {
    const size_t end = strcspn(line, "]");
    if (!line[end] || line[end + 1] || end > LONGEST_NAME + 1)
        fail(EXIT_USAGE,
             "a section's heading stands alone on its line, as [top] does, with at most %d "
             "characters",
             LONGEST_NAME);
    line[end] = '\0';
    listener.section(listener.context, trimmed(line + 1), number);
}

static void read_entry(char *line, int number, Listener listener) {
    char *separator = strpbrk(line, "=:");
    if (!separator)
        fail(EXIT_USAGE, "'%.40s' is neither a [section] nor key = value; a comment starts with ;",
             line);
    *separator = '\0';
    char key[LONGEST_NAME + 1];
    snprintf(key, sizeof key, "%.*s", LONGEST_NAME, trimmed(line));
    listener.entry(listener.context, key, unquoted(separator + 1), number);
}

void read_ini(const char *path, char *text, Listener listener) {
    Lookahead next = {.rest = text};
    for (advance(&next); next.line;) {
        char line[LONGEST_LINE + 1];
        const int number = next.number;
        blame(path, number);
        join_lines(line, &next);
        if (*line == '[')
            read_heading(line, number, listener);
        else
            read_entry(line, number, listener);
    }
    blame(NULL, 0);
}
