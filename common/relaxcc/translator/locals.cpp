// Follows each declaration of a local variable that has no initialiser with cpu::leave_unset().
#include "passes.h"

namespace relaxcc {
namespace {

// With no table of types, we take only what cannot be an expression worth writing: a type, a name
// and perhaps its dimensions.
bool declares_locals(const Source &source, Range statement) {
    const Token &first = source[statement.begin];
    const bool may_be_type =
        is_builtin_type(first) || is_name(first) || first.is({"volatile", "typename", "register"});
    return may_be_type && source[statement.end].is(";") &&
           find(source, statement, {"static",     "extern",    "__shared__", "__constant__",
                                    "__device__", "constexpr", "typedef",    "using",
                                    "operator",   "namespace", "delete",     "asm",
                                    "__asm__",    ":",         ".",          "->",
                                    "&",          "<<",        "+=",         "-=",
                                    "*=",         "/=",        "|=",         "&=",
                                    "^=",         "%=",        "&&",         "||",
                                    "?",          "++",        "--",         "+",
                                    "-",          "{"}) == NONE;
}

// The `{` at i begins statements, and not the members of a type or a list of values.
bool opens_statements(const Source &source, int i) {
    return source[i].is("{") && source[i - 1].is({")", "{", "}", ";", "else", "do"}) &&
           find(source, {statement_around(source, i - 1).begin, i}, {"struct", "class", "union"}) ==
               NONE;
}

// `f(&x);` has a name too, but within brackets.
bool is_named_at_top(const Source &source, const Declarator &variable, int parent) {
    return variable.name != NONE && source[variable.name].parent == parent;
}

} // namespace

void mark_unset_locals(Source &source, const Outline &outline) {
    for (const Body &body : outline.bodies) {
        if (body.side == Side::host || source.origin(body.open) != Origin::reader ||
            find(source, body.owner->head(), {"constexpr"}) != NONE)
            continue;
        for (int i = body.open + 1; i < body.code.end; i++) {
            const int parent = source[i].parent;
            if (!source[i - 1].is({";", "{", "}"}) ||
                (parent != body.open && !opens_statements(source, parent)))
                continue;
            const Range statement = {i, statement_around(source, i).end};
            if (!declares_locals(source, statement))
                continue;
            // `x = 1, y;` has no type, and so no first name.
            const Range first = split_at_commas(source, statement)[0];
            if (!is_named_at_top(source, read_declarator(source, first), parent))
                continue;
            for (const Declarator &variable : read_variables(source, statement))
                if (is_named_at_top(source, variable, parent) && !variable.is_initialised &&
                    source[variable.name + 1].is({";", ",", "["}))
                    source.insert_after(statement.end, join({"::cpu::leave_unset(",
                                                             source[variable.name].text, ");"}));
        }
    }
}

} // namespace relaxcc
