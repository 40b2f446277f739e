// A parser by recursive descent, with a function for each rank of operator. From the loosest:
//     ? :     ||     &&     < > <= >= == !=     + -     * /     a sign     ^
#include "common/heat/formula/parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/harness/base/fail.h"
#include "common/heat/reader/text.h"

enum { LONGEST_NAME = 31, DEEPEST_TREE = 2000 };

typedef struct {
    const Entry *entry;
    const char *text; // the entry's, in lower case and with its tables' file names blanked out
    const char *at;
    int depth;
} Parser;

static __attribute__((noreturn)) void give_up(const Parser *parser, const char *wanted) {
    const char *rest = parser->entry->text + (parser->at - parser->text);
    fail(EXIT_USAGE,
         "cannot read %s = %.60s: %s is needed %s (a formula has numbers without units, x, y, z, "
         "time, temperature, "
         "pi, + - * / ^, comparisons, && and ||, and functions such as sqrt)",
         parser->entry->key, parser->entry->text, wanted,
         *rest ? formatted("at '%.20s'", rest) : "at its end");
}

static bool takes(Parser *parser, const char *symbol) {
    parser->at += strspn(parser->at, " \t");
    const bool is_there = strncmp(parser->at, symbol, strlen(symbol)) == 0;
    parser->at += is_there ? strlen(symbol) : 0;
    return is_there;
}

static void require(Parser *parser, const char *symbol) {
    if (!takes(parser, symbol))
        give_up(parser, symbol);
}

static Node *new_node(Node contents) {
    Node *node = allocate(1, sizeof *node);
    *node = contents;
    for (int n = 0; n < 3 && node->operands[n]; n++)
        node->uses |= node->operands[n]->uses;
    if (node->uses || node->operation == CONSTANT)
        return node;
    const double value = node_value(node, &(Point){0});
    node_free(node);
    return constant_node(value);
}

Node *constant_node(double value) {
    return new_node((Node){.operation = CONSTANT, .constant = value});
}

static Node *joined(Operation operation, Node *a, Node *b) {
    return new_node((Node){.operation = operation, .operands = {a, b}});
}

// max(a, b) < c becomes a < c && b < c, and so on, so that each side of a box is seen to be a
// plane.
static Node *compared(Operation operation, Node *low, Node *high) {
    const bool splits_low = high->operation == CONSTANT;
    Node *split = splits_low ? low : high, *limit = splits_low ? high : low;
    if (limit->operation != CONSTANT ||
        (split->operation != MINIMUM && split->operation != MAXIMUM))
        return joined(operation, low, high);
    Node *limits[2] = {limit, constant_node(limit->constant)}, *parts[2];
    for (int n = 0; n < 2; n++)
        parts[n] = splits_low ? compared(operation, split->operands[n], limits[n])
                              : compared(operation, limits[n], split->operands[n]);
    const bool needs_both = (split->operation == MAXIMUM) == splits_low;
    free(split);
    return joined(needs_both ? AND : OR, parts[0], parts[1]);
}

static Node *parse_choice(Parser *parser);
static Node *parse_signed(Parser *parser);

static Node *parse_list(Parser *parser, Operation operation, int *count) {
    Node *node = parse_choice(parser);
    for (*count = 1; takes(parser, ","); ++*count)
        node = joined(operation, node, parse_choice(parser));
    return node;
}

// The file's name keeps its letter case, so it is taken from the entry itself.
static Node *parse_table(Parser *parser) {
    const char *comma = strchr(parser->at, ',');
    if (!comma)
        give_up(parser, "a file, a comma and what to look up, as in table(sun.csv, time),");
    Entry file = *parser->entry;
    char *name = strndup(file.text + (parser->at - parser->text), (size_t)(comma - parser->at));
    file.text = unquoted(name);
    Table *table = table_read(path_in(&file));
    free(name);
    blame(file.path, file.line);
    parser->at = comma + 1;
    return new_node((Node){.operation = TABLE, .operands = {parse_choice(parser)}, .table = table});
}

// What stands between the brackets after a name. NULL if there is no such function.
static Node *parse_call(Parser *parser, const char *name) {
    const Function *function = function_named(name);
    int count = 0;
    if (function)
        return new_node((Node){
            .operation = FUNCTION, .operands = {parse_choice(parser)}, .function = function});
    if (strcmp(name, "table") == 0)
        return parse_table(parser);
    if (strcmp(name, "min") == 0 || strcmp(name, "max") == 0)
        return parse_list(parser, strcmp(name, "min") == 0 ? MINIMUM : MAXIMUM, &count);
    if (strcmp(name, "sum") == 0 || strcmp(name, "avg") == 0) {
        Node *sum = parse_list(parser, ADD, &count);
        return strcmp(name, "sum") == 0 ? sum : joined(DIVIDE, sum, constant_node(count));
    }
    if (strcmp(name, "mod") != 0 && strcmp(name, "atan2") != 0)
        return NULL;
    Node *first = parse_choice(parser);
    require(parser, ",");
    return joined(strcmp(name, "mod") == 0 ? MOD : ATAN2, first, parse_choice(parser));
}

static Node *named_value(const Parser *parser, const char *name) {
    static const char *const variables[VARIABLES] = {"x", "y", "z", "time", "temperature"};
    for (int v = 0; v < VARIABLES; v++)
        if (strcmp(name, variables[v]) == 0)
            return new_node((Node){.operation = VARIABLE, .uses = 1U << v, .variable = v});
    if (strcmp(name, "t") == 0)
        fail(EXIT_USAGE,
             "%s = %.60s has a t, which could mean the temperature or the time; write temperature "
             "or time",
             parser->entry->key, parser->entry->text);
    if (strcmp(name, "pi") == 0 || strcmp(name, "_pi") == 0)
        return constant_node(PI);
    return strcmp(name, "_e") == 0 ? constant_node(exp(1)) : NULL;
}

static Node *parse_name(Parser *parser) {
    const Parser before = *parser;
    const size_t length = strspn(parser->at, "abcdefghijklmnopqrstuvwxyz_0123456789");
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%.*s", (int)length, parser->at);
    parser->at += length;
    Node *node = named_value(parser, name);
    if (!node && takes(parser, "(")) {
        node = parse_call(parser, name);
        if (node)
            require(parser, ")");
    }
    if (!node)
        give_up(&before, "a number or a known name");
    return node;
}

static Node *parse_operand(Parser *parser) {
    if (takes(parser, "(")) {
        Node *node = parse_choice(parser);
        require(parser, ")");
        return node;
    }
    if (!isdigit((unsigned char)parser->at[*parser->at == '.']))
        return parse_name(parser);
    if (parser->at[1] == 'x') // strtod() would read 0x1 as a number
        give_up(parser, "a decimal number");
    char *end = NULL;
    const double number = strtod(parser->at, &end);
    parser->at = end;
    return constant_node(number);
}

static Node *parse_power(Parser *parser) {
    Node *base = parse_operand(parser);
    return takes(parser, "^") ? joined(POWER, base, parse_signed(parser)) : base;
}

static void go_deeper(Parser *parser) {
    if (++parser->depth > DEEPEST_TREE)
        fail(EXIT_USAGE, "%s is nested over the limit of %d deep", parser->entry->key,
             DEEPEST_TREE);
}

static Node *parse_signed(Parser *parser) {
    go_deeper(parser);
    Node *node = takes(parser, "-")
                     ? new_node((Node){.operation = NEGATE, .operands = {parse_signed(parser)}})
                 : takes(parser, "+") ? parse_signed(parser)
                                      : parse_power(parser);
    parser->depth--;
    return node;
}

static Node *parse_product(Parser *parser) {
    Node *node = parse_signed(parser);
    for (bool divides; (divides = takes(parser, "/")) || takes(parser, "*");)
        node = joined(divides ? DIVIDE : MULTIPLY, node, parse_signed(parser));
    return node;
}

static Node *parse_sum(Parser *parser) {
    Node *node = parse_product(parser);
    for (bool subtracts; (subtracts = takes(parser, "-")) || takes(parser, "+");)
        node = joined(subtracts ? SUBTRACT : ADD, node, parse_product(parser));
    return node;
}

// There is at most one, since two in a row have been refused as a trap.
static Node *parse_comparison(Parser *parser) {
    Node *left = parse_sum(parser);
    if (takes(parser, "=="))
        return joined(EQUAL, left, parse_sum(parser));
    if (takes(parser, "!="))
        return joined(UNEQUAL, left, parse_sum(parser));
    const bool is_less = takes(parser, "<");
    if (!is_less && !takes(parser, ">"))
        return left;
    const Operation operation = takes(parser, "=") ? LESS_OR_EQUAL : LESS;
    Node *right = parse_sum(parser);
    return is_less ? compared(operation, left, right) : compared(operation, right, left);
}

static Node *parse_and(Parser *parser) {
    Node *node = parse_comparison(parser);
    while (takes(parser, "&&"))
        node = joined(AND, node, parse_comparison(parser));
    return node;
}

static Node *parse_or(Parser *parser) {
    Node *node = parse_and(parser);
    while (takes(parser, "||"))
        node = joined(OR, node, parse_and(parser));
    return node;
}

static Node *parse_choice(Parser *parser) {
    Node *condition = parse_or(parser);
    if (!takes(parser, "?"))
        return condition;
    go_deeper(parser);
    Node *if_so = parse_choice(parser);
    require(parser, ":");
    Node *if_not = parse_choice(parser);
    parser->depth--;
    return new_node((Node){.operation = CHOICE, .operands = {condition, if_so, if_not}});
}

// A file's name may hold anything but a comma, and must spring no trap.
static void blank_file_names(char *text) {
    for (char *at = text; (at = strstr(at, "table")); at++) {
        char *name = at + 5 + strspn(at + 5, " ");
        if (*name == '(' && strchr(name, ','))
            memset(name + 1, ' ', strcspn(name + 1, ","));
    }
}

Node *parse_formula(const Entry *entry) {
    char *text = strdup(entry->text);
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    blank_file_names(text);
    refuse_traps(entry, text);
    Parser parser = {.entry = entry, .text = text, .at = text};
    Node *root = parse_choice(&parser);
    if (takes(&parser, "") && *parser.at)
        give_up(&parser, "an operator");
    free(text);
    return root;
}
