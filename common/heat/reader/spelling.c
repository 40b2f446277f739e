#include "common/heat/reader/spelling.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/harness/base/fail.h"

enum { LONGEST_WORD = 31 };

static int least(int a, int b) {
    return a < b ? a : b;
}

// The fewest letters to add, drop or change.
static int edit_distance(const char *typed, const char *word) {
    const int length = (int)strlen(word);
    int row[LONGEST_WORD + 1] = {0};
    for (int n = 0; n <= length; n++)
        row[n] = n;
    for (; *typed; typed++)
        for (int n = 1, corner = row[0]++; n <= length; n++) {
            const int changed = corner + (tolower((unsigned char)*typed) != word[n - 1]);
            corner = row[n];
            row[n] = least(changed, 1 + least(row[n], row[n - 1]));
        }
    return row[length];
}

int find_word(const char *word, const char *const *words, int count, const char *kind) {
    char all[512] = "";
    int nearest = 0, shortest = INT_MAX;
    for (int w = 0; w < count; w++) {
        if (!words[w])
            continue;
        if (strcasecmp(word, words[w]) == 0)
            return w;
        const bool abbreviates = *word && strncasecmp(word, words[w], strlen(word)) == 0;
        const int distance = abbreviates ? 1 : edit_distance(word, words[w]);
        if (distance < shortest)
            nearest = w, shortest = distance;
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", *all ? ", " : "", words[w]);
    }
    fail(EXIT_USAGE, "'%.48s' is not a %s; the nearest is '%s' (of: %s)", word, kind,
         words[nearest], all);
}
