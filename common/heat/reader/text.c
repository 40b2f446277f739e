#include "common/heat/reader/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/harness/base/fail.h"
#include "common/harness/formats/inputs.h"

static const char DIGITS[] = "0123456789", SPACE[] = " \t\f\v", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

char *read_text_file(const char *path, size_t most_bytes) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    note_input(path);
    struct stat status;
    const bool is_small = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
                          (size_t)status.st_size < most_bytes;
    const size_t room = (is_small ? (size_t)status.st_size : most_bytes) + 1;
    char *text = allocate(room + 1, 1);
    const size_t length = fread(text, 1, room, file);
    if (ferror(file))
        fail(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    fclose(file);
    if (length > most_bytes)
        fail(EXIT_USAGE, "%s is over the limit of %zu MB for such a file", path, most_bytes >> 20);
    if (strlen(text) < length)
        fail(EXIT_USAGE, "%s is not plain text, or is in UTF-16; save it as UTF-8", path);
    if (strncmp(text, BYTE_ORDER_MARK, 3) == 0)
        memmove(text, text + 3, length - 2);
    return text;
}

char *next_line(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    if (!*line)
        return NULL;
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

char *trimmed(char *text) {
    text += strspn(text, SPACE);
    for (char *end = text + strlen(text); end > text && strchr(SPACE, end[-1]); end--)
        end[-1] = '\0';
    return text;
}

char *unquoted(char *text) {
    text = trimmed(text);
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return trimmed(text + 1);
}

bool parse_number(const char *text, double *number) {
    char copy[64], *end = NULL;
    if (strlen(text) >= sizeof copy || text[strspn(text, "0123456789+-.,eE")])
        return false;
    snprintf(copy, sizeof copy, "%s", text);
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    *number = strtod(copy, &end);
    return end != copy && !*end;
}

bool may_be_thousands(const char *text, char mark) {
    text += *text == '-' || *text == '+';
    const size_t whole = strspn(text, DIGITS);
    return whole >= 1 && whole <= 3 && *text != '0' && text[whole] == mark &&
           strspn(text + whole + 1, DIGITS) == 3 && !text[whole + 4];
}
