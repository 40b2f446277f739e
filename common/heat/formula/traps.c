// Spellings that have a meaning, but seldom the one that their writer had in mind.
#include <ctype.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/node.h"

enum { DEEPEST = 256 };

void refuse_traps(const Entry *entry, const char *text) {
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
