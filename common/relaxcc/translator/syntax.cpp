#include "syntax.h"

namespace relaxcc {
namespace {

bool is_specifier(const Token &token) {
    return token.is({"const",         "volatile",     "static",       "extern",     "inline",
                     "constexpr",     "register",     "mutable",      "typedef",    "thread_local",
                     "__thread",      "__restrict__", "__restrict",   "__inline__", "__inline",
                     "__extension__", "__device__",   "__host__",     "__global__", "__shared__",
                     "__constant__",  "__managed__",  "__noinline__", "friend",     "virtual",
                     "explicit",      "struct",       "class",        "union",      "enum",
                     "typename",      "template"});
}

bool is_statement_keyword(const Token &token) {
    return token.is({"if",       "else",   "for",       "while", "do",  "switch", "case",
                     "default",  "return", "goto",      "throw", "new", "delete", "sizeof",
                     "operator", "using",  "namespace", "and",   "or",  "not"});
}

// Whether the `{` at i begins the members of a struct, a union or an enum.
bool opens_members(const Source &source, int i) {
    const int before = source[i - 1].is_word() && is_name(source[i - 1]) ? i - 2 : i - 1;
    return source[before].is({"struct", "class", "union", "enum"}) || source[i - 1].is(")") ||
           (source[before].is(")") && source[source[before].partner - 1].is("__attribute__"));
}

bool opens_declarator(const Source &source, int i) {
    return source[i].is("(") && source[i + 1].is({"*", "&"});
}

} // namespace

bool is_builtin_type(const Token &token) {
    return token.is({"void", "bool", "char", "short", "int", "long", "float", "double", "signed",
                     "unsigned", "wchar_t", "auto"});
}

bool is_assignment(const Token &token) {
    return token.is({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="});
}

bool is_name(const Token &token) {
    return token.is_word() && !is_builtin_type(token) && !is_specifier(token) &&
           !is_statement_keyword(token);
}

bool ends_value(const Source &source, int i) {
    if (source[i].is(")"))
        return !source[source[i].partner - 1].is({"if", "for", "while", "switch", "constexpr"});
    return source[i].is("]") || is_name(source[i]);
}

int closing_angle(const Source &source, int i) {
    constexpr int LONGEST = 2000; // keeps a long run of comparisons from taking quadratic time
    int depth = 1;
    for (int j = i + 1; j < source.size() && j < i + LONGEST; j = source.next(j)) {
        const Token &token = source[j];
        if (token.is(";") || token.closes())
            break;
        if (token.is("<") && source[j - 1].is_word())
            depth++;
        else if (token.is(">") && --depth == 0)
            return j;
    }
    return NONE;
}

int skip_attribute(const Source &source, int i) {
    if (source[i].is("[") && source[i + 1].is("["))
        return source.next(i);
    if (source[i + 1].is("(") &&
        source[i].is({"__attribute__", "__attribute", "alignas", "__launch_bounds__", "__declspec",
                      "asm", "__asm__", "__asm", "noexcept", "throw"}))
        return source.next(i + 1);
    return i;
}

int skip_term(const Source &source, int i) {
    if (source[i].is_word() && source[i + 1].is("<")) {
        const int close = closing_angle(source, i + 1);
        if (close != NONE)
            return close + 1;
    }
    return source.next(i);
}

Range inside(const Source &source, int open) {
    return {open + 1, source[open].partner};
}

int find(const Source &source, Range range, Words words) {
    for (int i = range.begin; i < range.end; i = source.next(i))
        if (source[i].is(words))
            return i;
    return NONE;
}

int find_anywhere(const Source &source, Range range, Words words) {
    for (int i = range.begin; i < range.end; i++)
        if (source[i].is(words))
            return i;
    return NONE;
}

std::vector<Range> split_at_commas(const Source &source, Range range) {
    std::vector<Range> parts;
    int begin = range.begin;
    for (int i = begin; i < range.end;) {
        if (source[i].is(",")) {
            parts.push_back({begin, i});
            begin = i + 1;
        }
        const int after = skip_term(source, i);
        i = after <= range.end ? after : source.next(i);
    }
    if (begin < range.end)
        parts.push_back({begin, range.end});
    return parts;
}

int qualifier_start(const Source &source, int i) {
    while (source[i - 1].is("::")) {
        if (!is_name(source[i - 2]))
            return i - 1;
        i -= 2;
    }
    return i;
}

bool is_member_access(const Source &source, int i) {
    return source[i - 1].is({".", "->"});
}

Range statement_around(const Source &source, int i) {
    int begin = i, end = i;
    while (begin > 0 && !source[begin - 1].is({";", "{", "}", ":", "(", "["})) {
        const int partner = source[begin - 1].partner;
        begin = partner == NONE ? begin - 1 : partner;
    }
    while (end < source.size() && !source[end].is(";") && !source[end].closes())
        end = source.next(end);
    return {begin, end};
}

int lambda_body(const Source &source, int i) {
    if (!source[i].is("[") || source[i + 1].is("[") || source[i - 1].is({"[", ">", "auto"}) ||
        ends_value(source, i - 1) || is_builtin_type(source[i - 1]))
        return NONE;
    for (int j = source.next(i); j < source.size(); j = skip_term(source, j)) {
        if (source[j].is("{"))
            return j;
        if (source[j].is({";", ",", "=", ":"}) || source[j].closes())
            break;
    }
    return NONE;
}

bool opens_parameters(const Source &source, int i) {
    return !opens_declarator(source, i) && source[i + 1].kind != Token::literal &&
           !source[i + 1].is({"-", "true", "false", "nullptr"});
}

Declarator read_declarator(const Source &source, Range range, bool has_type) {
    Declarator found;
    bool typed = !has_type;
    int i = range.begin;
    while (i < range.end) {
        const Token &token = source[i];
        if (skip_attribute(source, i) != i) {
            i = skip_attribute(source, i);
        } else if (token.is({"decltype", "__typeof__", "typeof"})) {
            typed = true;
            i = source.next(i + 1);
        } else if (token.is("{") && opens_members(source, i)) {
            typed = true;
            found.name = NONE;
            i = source.next(i);
        } else if (opens_declarator(source, i) && found.name == NONE) {
            i++;
        } else if (token.opens() || token.is({"=", ")", ":"})) {
            break;
        } else {
            // The first name is the type's, unless a keyword has given the type already.
            const bool qualifies = source[skip_term(source, i)].is("::");
            if (is_name(token) && typed && !qualifies)
                found.name = i;
            typed |= is_builtin_type(token) || (is_name(token) && !qualifies);
            found.is_pointer |= token.is({"*", "&"});
            found.is_pack |= token.is("...");
            i = skip_term(source, i);
        }
    }
    found.gap = i < range.end ? i : range.end;
    for (; i < range.end && source[i].is("["); i = source.next(i))
        found.dimensions++;
    found.is_initialised =
        find(source, {i, range.end}, {"=", "{"}) != NONE || (i < range.end && source[i].is("("));
    return found;
}

std::vector<Declarator> read_variables(const Source &source, Range declaration) {
    std::vector<Declarator> variables;
    for (const Range part : split_at_commas(source, declaration)) {
        const Declarator variable = read_declarator(source, part, part.begin == declaration.begin);
        if (variable.name != NONE)
            variables.push_back(variable);
    }
    return variables;
}

} // namespace relaxcc
