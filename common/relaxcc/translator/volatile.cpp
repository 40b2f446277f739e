// Threads here take turns, but code that uses volatile expects to see the others as they run. So a
// warp's lanes are kept in step around a volatile store, and a loop that may be waiting polls.
#include <set>

#include "passes.h"

namespace relaxcc {
namespace {

using VolatileNames = std::set<std::string_view>;

// Adds what is declared with the word at i, which is `volatile` or a typedef that holds it.
void add_declared(const Source &source, int i, VolatileNames &names) {
    const Range statement = statement_around(source, i);
    if (source[source[i].parent].is("(")) {
        for (const Range part : split_at_commas(source, statement))
            if (part.begin <= i && i < part.end)
                names.insert(source[read_declarator(source, part).name].text);
    } else if (find(source, {statement.begin, i}, {"=", "asm", "__asm__"}) == NONE) {
        for (const Declarator &variable : read_variables(source, statement))
            names.insert(source[variable.name].text);
    }
}

void add_volatile_names(const Source &source, Range range, VolatileNames &names) {
    for (int i = range.begin; i < range.end; i++) {
        const bool is_type = source[i + 1].is_word() || source[i + 1].is({"*", "&"});
        if (source[i].is("volatile") || (is_type && names.count(source[i].text)))
            add_declared(source, i, names);
        if (source[i].is("auto") &&
            find_anywhere(source, statement_around(source, i), {"volatile"}) != NONE)
            add_declared(source, i, names);
    }
    names.erase("");
}

bool reads_volatile(const Source &source, Range range, const VolatileNames &names) {
    for (int i = range.begin; i < range.end; i++)
        if (source[i].is({"volatile", "__ldcv", "__threadfence", "__threadfence_block"}) ||
            names.count(source[i].text))
            return true;
    return false;
}

// The loop whose `for` or `while` is at i, with its body.
Range whole_loop(const Source &source, int i) {
    const int body = source.next(i + 1), block_before = source[i - 1].partner;
    if (source[body].is(";") && source[i - 1].is("}") && source[block_before - 1].is("do"))
        return {block_before, body};
    if (source[body].is(";") && source[i - 1].is(";"))
        return {statement_around(source, i - 1).begin, body};
    return {i, source[body].is("{") ? source.next(body) : statement_around(source, body).end};
}

bool calls_atomic(const Source &source, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if (starts_with(source[i].text, "atomic") || source[i].is("__nanosleep"))
            return true;
    return false;
}

// The token after `v[i][j]`, where v is at i.
int after_subscripts(const Source &source, int i) {
    for (i++; source[i].is("[");)
        i = source.next(i);
    return i;
}

bool stores_volatile(const Source &source, Range range, const VolatileNames &names) {
    for (int i = range.begin; i < range.end; i++)
        if (names.count(source[i].text) && is_assignment(source[after_subscripts(source, i)]))
            return true;
    return false;
}

// A constant condition stays so, for the sake of the compiler's warnings.
void mark_as_waiting(Source &source, Range loop, Range condition) {
    if (source[loop.begin].is("{")) // of a `do`
        source.insert_after(loop.begin, "::cpu::is_waiting(true);");
    source.insert_before(condition.begin, "::cpu::is_waiting(true),");
    if (!source[condition.begin].is({";", "true", "1"}) || condition.end > condition.begin + 1) {
        source.insert_before(condition.begin, "::cpu::is_waiting((");
        source.insert_before(condition.end, ") ? true : false)");
    }
}

void poll_in_loop(Source &source, int i, const VolatileNames &names) {
    const Range loop = whole_loop(source, i);
    Range condition = inside(source, i + 1), watched = loop;
    if (source[i].is("for")) {
        const int first = find(source, condition, {";"});
        const int second = find(source, {first + 1, condition.end}, {";"});
        if (first == NONE || second == NONE)
            return;
        // A loop with a step is counting, unless its condition says otherwise.
        if (second + 1 != condition.end && first + 1 != second)
            watched = {first, second};
        condition = {first + 1, second};
    }
    const Declarator declared = read_declarator(source, condition);
    const bool polls = reads_volatile(source, watched, names);
    if ((declared.name != NONE && source[declared.gap].is("=")) ||
        (!polls && !calls_atomic(source, watched)))
        return;
    source.insert_before(condition.begin, "::cpu::enter_loop(::cpu::here()),");
    if (polls)
        source.insert_before(condition.begin, "::cpu::poll(),");
    if (polls && !stores_volatile(source, loop, names))
        mark_as_waiting(source, loop, condition);
    if (condition.begin == condition.end)
        source.insert_before(condition.begin, "true");
}

// For a statement `v[i] += x;`, where v is at i.
void store_in_step(Source &source, int i) {
    if (!source[i - 1].is({";", "{", "}", ")", "else"}) || !source[source[i].parent].is("{"))
        return;
    const int assignment = after_subscripts(source, i);
    const Range value{assignment + 1, statement_around(source, assignment).end};
    if (!is_assignment(source[assignment]) || !source[value.end].is(";") ||
        (source[i - 1].is(")") && ends_value(source, i - 1)))
        return;
    // NULL or a list in braces would not survive the call, and neither reads another lane's word.
    if (value.end - value.begin <= 1 || find(source, value, {"{", ","}) != NONE) {
        source.insert_before(i, "::cpu::converge(::cpu::here()),");
    } else {
        source.insert_after(assignment, "::cpu::in_step(");
        source.insert_before(value.end, ")");
    }
    source.insert_before(value.end, ", ::cpu::converge(::cpu::here())");
}

} // namespace

void keep_volatile_code_in_step(Source &source, const Outline &outline) {
    VolatileNames everywhere; // globals, members and typedefs
    for (const Declaration *each : outline.all)
        if (each->kind == Declaration::other && source.origin(each->start) == Origin::reader)
            add_volatile_names(source, each->head(), everywhere);

    for (const Body &body : outline.bodies) {
        if (body.side == Side::host || source.origin(body.open) == Origin::relaxcc)
            continue;
        VolatileNames names = everywhere;
        add_volatile_names(source, {body.owner->start, body.code.end}, names);
        for (int i = body.code.begin; i < body.code.end; i++) {
            if (source[i].is({"for", "while"}) && source[i + 1].is("("))
                poll_in_loop(source, i, names);
            else if (source[i + 1].is("[") && names.count(source[i].text))
                store_in_step(source, i);
        }
    }
}

} // namespace relaxcc
