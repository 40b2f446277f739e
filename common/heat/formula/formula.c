// From an entry of a problem file to a formula, a constant or a list of constants.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/formula/node.h"
#include "common/heat/formula/parse.h"
#include "common/heat/reader/text.h"

static void require_allowed(const Entry *entry, unsigned uses) {
    if (uses & 1 << Z_AXIS && !entry->has_z)
        fail(EXIT_USAGE, "%s uses z, so [domain] needs a depth", entry->key);
    if (uses & USES_TIME && !entry->may_use_time)
        fail(EXIT_USAGE,
             "%s cannot depend on time here: only a source, power, flux, temperature, ambient or h "
             "may, in a file with a [time] section",
             entry->key);
    if (uses & USES_TEMPERATURE && !entry->may_use_temperature)
        fail(EXIT_USAGE,
             "%s cannot depend on the temperature: only a conductivity, a capacity, a source, h or "
             "an emissivity may",
             entry->key);
    if (uses & USES_PLACE && strcmp(entry->key, "power") == 0)
        fail(EXIT_USAGE,
             "power is the watts in all, and cannot depend on x, y or z; give a source or a flux");
}

Formula formula_create(const Entry *entry) {
    if (!entry->text)
        return (Formula){.entry = entry};
    blame(entry->path, entry->line);
    if (may_be_thousands(entry->text, ','))
        fail(EXIT_USAGE,
             "the comma in %s could mark decimals or thousands; write a decimal point, or nothing",
             entry->text);
    double number = 0;
    const Node *root =
        parse_number(entry->text, &number) ? constant_node(number) : parse_formula(entry);
    require_allowed(entry, root->uses);
    blame(NULL, 0);
    return (Formula){.entry = entry, .root = root, .uses = root->uses};
}

Formula formula_of_raster(const Entry *entry, Raster raster) {
    Node *node = allocate(1, sizeof *node);
    *node = (Node){.operation = RASTER, .raster = allocate(1, sizeof raster)};
    *node->raster = raster;
    for (int axis = 0; axis < AXES; axis++)
        node->uses |= (unsigned)(raster.mesh.axes[axis].cells > 1) << axis;
    return (Formula){.entry = entry, .root = node, .uses = node->uses};
}

void node_free(Node *node) {
    if (!node)
        return;
    for (int n = 0; n < 3; n++)
        node_free(node->operands[n]);
    if (node->operation == RASTER) {
        raster_free(node->raster);
        free(node->raster);
    }
    if (node->operation == TABLE)
        table_free(node->table);
    free(node);
}

void formula_free(Formula *formula) {
    node_free((Node *)formula->root);
    formula->root = NULL;
}

double constant_of(const Entry *entry) {
    Formula formula = formula_create(entry);
    if (formula.uses) {
        blame(entry->path, entry->line);
        fail(EXIT_USAGE, "%s must be one number, and cannot depend on x, y or z", entry->key);
    }
    const double value = formula_at(&formula, &(Point){0});
    formula_free(&formula);
    return value;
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
