// k<<<grid, block>>>(a, b) becomes (cpu::Shape(grid, block), k(a, b)).
#include "passes.h"

namespace relaxcc {
namespace {

int opening_angle(const Source &source, int close) {
    int depth = 0;
    for (int i = close; i >= 0 && !source[i].is(";") && !source[i].opens(); i--) {
        if (source[i].closes())
            i = source[i].partner;
        else if (source[i].is(">"))
            depth++;
        else if (source[i].is("<") && source[i - 1].is_word() && --depth == 0)
            return i;
    }
    return NONE;
}

// Walks back from the last token of the expression that gives the kernel, to its first.
int callee_start(const Source &source, int last) {
    for (int i = last; i >= 0;) {
        if (source[i].is(">")) {
            i = opening_angle(source, i) - 1;
        } else if (source[i].is({")", "]"})) {
            const int open = source[i].partner;
            if (!ends_value(source, open - 1) && !source[open - 1].is(">"))
                return open;
            i = open - 1;
        } else if (source[i].is_word()) {
            const int link = source[i - 1].is("template") ? i - 2 : i - 1;
            if (!source[link].is({"::", ".", "->"}))
                return i;
            if (source[link].is("::") && !is_name(source[link - 1]) && !source[link - 1].is(">"))
                return link;
            i = link - 1;
        } else {
            break;
        }
    }
    return NONE;
}

// The last `>>>(` counts, since a cast to a nested template may hold another.
int closing_chevrons(const Source &source, int first) {
    int found = NONE;
    for (int i = first; i < source.size(); i = source.next(i)) {
        if (source[i].is(";") || source[i].closes() || opens_launch(source, i))
            break;
        if (source[i].is(">") && source[i + 1].is(">") && source[i + 2].is(">") &&
            source[i + 3].is("("))
            found = i;
    }
    return found;
}

} // namespace

bool opens_launch(const Source &source, int i) {
    return source[i].is("<<") && source[i + 1].is("<") && !source[i - 1].is("operator");
}

void rewrite_launches(Source &source) {
    for (int i = 0; i < source.size(); i++) {
        if (!opens_launch(source, i))
            continue;
        const int callee = callee_start(source, i - 1), close = closing_chevrons(source, i + 2);
        if (callee == NONE || close == NONE || split_at_commas(source, {i + 2, close}).size() < 2)
            source.refuse(i, "a launch is written as kernel<<<blocks, threads>>>(arguments)");
        source.insert_before(callee, join({"(::cpu::Shape(", source.spell({i + 2, close}), "),"}));
        source.erase({i, close + 3});
        source.insert_after(source[close + 3].partner, ")");
    }
}

} // namespace relaxcc
