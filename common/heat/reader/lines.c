// inih takes an indented line to continue the one before, cuts long lines short, and says nothing
// of line numbers or of empty sections. So we feed it tidy lines, and keep track of the rest here.
#include "common/heat/reader/lines.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/text.h"

enum { LONGEST_LINE = 16000, LONGEST_HEADING = 48 };

typedef struct {
    const char *path;
    Listener listener;
    char *rest, *ahead; // the text, and its next line that says anything
    int number, ahead_number;
    bool indented; // that next line
    char line[LONGEST_LINE + 1];
    size_t given; // how much of the line inih has
    bool heading; // the line was one, and a dummy entry follows so that inih tells us of it
    bool waiting; // for inih to make sense of the line
} Feed;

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

static void look_ahead(Feed *feed) {
    do {
        feed->ahead = next_line(&feed->rest);
        feed->ahead_number++;
        feed->indented = feed->ahead && strspn(feed->ahead, " \t") > 0;
    } while (feed->ahead && !*(feed->ahead = without_comment(feed->ahead)));
}

// A formula goes on after an operator, or in an indented line that starts with one.
static bool goes_on(const char *line, const char *next, bool indented) {
    const char last = line[strlen(line) - 1];
    return *line != '[' && *next != '[' &&
           (strchr("+-*/^&|<>?(,\\", last) || (last == ':' && strchr(line, '?')) ||
            (indented && strchr("+-*/^&|<>?:()", *next)));
}

static void gather_line(Feed *feed) {
    feed->number = feed->ahead_number;
    blame(feed->path, feed->number);
    size_t length = 0;
    do {
        length -= length > 0 && feed->line[length - 1] == '\\';
        if (length + strlen(feed->ahead) >= LONGEST_LINE)
            fail(EXIT_USAGE, "this line is over the limit of %d characters; use an array or a mask",
                 LONGEST_LINE);
        length += (size_t)sprintf(feed->line + length, "%s%s", length ? " " : "", feed->ahead);
        look_ahead(feed);
    } while (feed->ahead && goes_on(feed->line, feed->ahead, feed->indented));

    feed->heading = *feed->line == '[';
    if (feed->heading && (strcspn(feed->line, "]") != length - 1 || length > LONGEST_HEADING + 2))
        fail(EXIT_USAGE,
             "a section's heading stands alone on its line, as [top] does, with at most %d "
             "characters",
             LONGEST_HEADING);
}

static char *give_line(char *buffer, int size, void *stream) {
    Feed *feed = stream;
    if (feed->heading && !feed->waiting) {
        feed->waiting = true;
        snprintf(buffer, (size_t)size, "heading = ");
        return buffer;
    }
    if (feed->waiting)
        fail(EXIT_USAGE, "'%.40s' is neither a [section] nor key = value; a comment starts with ;",
             feed->line);
    if (!feed->ahead)
        return NULL;
    gather_line(feed);
    feed->waiting = !feed->heading;
    snprintf(buffer, (size_t)size - 2, "%s", feed->line);
    feed->given = strlen(trimmed(buffer));
    return buffer;
}

static int take_entry(void *user, const char *section, const char *key, const char *value) {
    Feed *feed = user;
    char name[LONGEST_HEADING + 1], whole[LONGEST_LINE + 1];
    snprintf(name, sizeof name, "%s", feed->heading ? section : key);
    snprintf(whole, sizeof whole, "%s%s", value, feed->line + feed->given);
    if (feed->heading)
        feed->listener.section(feed->listener.context, trimmed(name), feed->number);
    else
        feed->listener.entry(feed->listener.context, name, unquoted(whole), feed->number);
    feed->heading = feed->waiting = false;
    return 1;
}

void read_ini(const char *path, char *text, Listener listener) {
    Feed feed = {.path = path, .listener = listener, .rest = text};
    look_ahead(&feed);
    if (ini_parse_stream(give_line, &feed, take_entry, &feed) != 0)
        fail(EXIT_USAGE, "inih could not read the file up to this line");
    blame(NULL, 0);
}
