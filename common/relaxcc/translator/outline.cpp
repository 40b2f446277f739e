#include "outline.h"

#include <set>
#include <utility>

namespace relaxcc {
namespace {

constexpr int DEEPEST_SCOPE = 100; // beyond any real program, and well within the stack

class Outliner {
  public:
    explicit Outliner(const Source &source) : source_(source) {}

    std::vector<Declaration> read_scope(Range range, const std::string &scope, bool in_class) {
        std::vector<Declaration> declarations;
        if (depth_ == DEEPEST_SCOPE)
            return declarations;
        depth_++;
        for (int i = range.begin; i < range.end;) {
            if (source_[i].is({";", ":", "public", "protected", "private"})) {
                i++;
                continue;
            }
            Declaration declaration;
            declaration.whole = {i, range.end};
            declaration.start = i;
            declaration.scope = scope;
            declaration.is_member = in_class;
            if (!read_namespace(declaration)) {
                read_template_heads(declaration);
                read_rest(declaration);
            }
            i = declaration.whole.end;
            declarations.push_back(std::move(declaration));
        }
        depth_--;
        return declarations;
    }

  private:
    const Source &source_;
    int depth_ = 0;

    bool read_namespace(Declaration &declaration) {
        int i = declaration.start + source_[declaration.start].is("inline");
        std::string scope = declaration.scope;
        if (source_[i].is("namespace")) {
            for (i++; source_[i].is_word() || source_[i].is("::");) {
                const int after = skip_attribute(source_, i);
                if (after == i && is_name(source_[i]))
                    scope += join({source_[i].text, "::"});
                i = after == i ? i + 1 : after;
            }
        } else if (source_[i].is("extern") && source_[i + 1].kind == Token::literal) {
            i += 2;
        } else {
            return false;
        }
        if (!source_[i].is("{"))
            return false;
        declaration.kind = Declaration::name_space;
        declaration.body = i;
        declaration.whole.end = source_.next(i);
        declaration.children = read_scope(inside(source_, i), scope, false);
        return true;
    }

    void read_template_heads(Declaration &declaration) const {
        int &i = declaration.start;
        while (source_[i].is("template") && source_[i + 1].is("<")) {
            int close = closing_angle(source_, i + 1);
            if (close == NONE) // a default such as `N < 4` has misled the count
                close = find(source_, {i, declaration.whole.end}, {">", ";"});
            if (close == NONE)
                return;
            declaration.template_list = {i + 2, close};
            i = close + 1;
        }
    }

    // Returns the token after the parameters.
    int read_operator(Declaration &declaration, int i) const {
        declaration.name = i;
        const int symbol_end = source_[i + 1].is("(") ? source_.next(i + 1) : i + 1;
        const int open = find(source_, {symbol_end, declaration.whole.end}, {"(", ";"});
        if (!source_[open].is("("))
            return i + 1;
        declaration.kind = Declaration::function;
        declaration.parameters = open;
        return source_.next(open);
    }

    // Reads up to the `;`, or to the end of a function's body.
    void read_rest(Declaration &declaration) {
        int class_key = NONE, last_name = NONE;
        bool in_value = false, in_initialisers = false, is_settled = false;
        int i = declaration.start;
        while (i < declaration.whole.end && !source_[i].is(";")) {
            const Token &token = source_[i];
            int after = skip_attribute(source_, i);
            if (in_value) {
                after = source_.next(i);
            } else if (after != i) {
                // An attribute says nothing about what is declared.
            } else if (token.is({"decltype", "__typeof__", "typeof", "static_assert"})) {
                after = source_.next(i + 1);
            } else if (token.is("operator") && !is_settled) {
                after = read_operator(declaration, i);
                is_settled = true;
            } else if (token.is("{")) {
                const bool initialises =
                    in_initialisers && (source_[i - 1].is_word() || source_[i - 1].is(">"));
                if (declaration.kind == Declaration::function && !initialises) {
                    declaration.body = i;
                    declaration.whole.end = source_.next(i);
                    return;
                }
                if (class_key != NONE && !is_settled)
                    read_class(declaration, class_key, i);
                is_settled = true;
                after = source_.next(i);
            } else {
                if (token.is("(") && !is_settled) {
                    is_settled = true;
                    read_parameters(declaration, last_name, i);
                }
                if (token.is({"struct", "class", "union", "enum"}) && class_key == NONE)
                    class_key = i;
                if (token.is_word())
                    last_name = i;
                in_value = token.is("=");
                in_initialisers |= token.is(":") && is_settled;
                declaration.on_host |= token.is("__host__");
                declaration.on_device |= token.is("__device__");
                declaration.is_kernel |= token.is("__global__");
                after = skip_term(source_, i);
            }
            i = after;
        }
        if (i < declaration.whole.end)
            declaration.whole.end = i + 1;
    }

    void read_parameters(Declaration &declaration, int name, int open) const {
        if (!opens_parameters(source_, open)) {
            // In `int (*choose(bool))(int)`, the function is inside.
            name = open + 2;
            open += 3;
            if (!source_[name - 1].is({"*", "&"}) || !source_[open].is("("))
                return;
        } else if (source_[source_.next(open)].is("(") && is_name(source_[open + 1])) {
            name = open + 1; // `int (max)(int, int)`
            open = source_.next(open);
        }
        declaration.kind = Declaration::function;
        declaration.name = name;
        declaration.parameters = open;
    }

    void read_class(Declaration &declaration, int key, int open) {
        int name = key + 1 + source_[key + 1].is({"class", "struct"});
        while (skip_attribute(source_, name) != name)
            name = skip_attribute(source_, name);
        declaration.kind = Declaration::type;
        declaration.name = source_[name].is_word() ? name : NONE;
        declaration.body = open;
        if (!source_[key].is("enum")) {
            const std::string scope =
                join({declaration.scope, source_[declaration.name].text, "::"});
            declaration.children = read_scope(inside(source_, open), scope, true);
        }
    }
};

void flatten(const std::vector<Declaration> &declarations, std::vector<const Declaration *> &all) {
    for (const Declaration &declaration : declarations) {
        all.push_back(&declaration);
        flatten(declaration.children, all);
    }
}

// The methods of a class that is local to a host function are found in the same way.
void add_device_lambdas(const Source &source, const Declaration &owner, Range range,
                        std::vector<Body> &bodies) {
    for (int i = range.begin; i < range.end; i++) {
        if (!source[i].is("__device__"))
            continue;
        const int open = find(source, {i, range.end}, {"{", ";", "="});
        if (!source[open].is("{"))
            continue;
        const bool on_host = source[i - 1].is("__host__") || source[i + 1].is("__host__");
        bodies.push_back({&owner, open, inside(source, open), on_host ? Side::both : Side::device});
        i = source[open].partner;
    }
}

} // namespace

Outline::Outline(const Source &source)
    : top(Outliner(source).read_scope({0, source.size()}, "::", false)) {
    flatten(top, all);
    // A definition need not repeat the marks of its prototype.
    std::set<std::string_view> device_prototypes;
    for (const Declaration *each : all) {
        const bool is_marked = each->on_host || each->on_device || each->is_kernel;
        if (!is_marked && source.origin(each->start) != Origin::reader)
            continue;
        if (each->kind == Declaration::other) {
            const int value = find(source, each->head(), {"="});
            if (value != NONE)
                add_device_lambdas(source, *each, {value, each->whole.end}, bodies);
        } else if (each->is_definition()) {
            Side side = Side::host;
            if (each->on_device || each->is_kernel)
                side = each->on_host ? Side::both : Side::device;
            else if (!is_marked && device_prototypes.count(source[each->name].text))
                side = Side::both;
            const Range code{source.next(each->parameters), source[each->body].partner};
            bodies.push_back({each, each->body, code, side});
            if (side == Side::host)
                add_device_lambdas(source, *each, code, bodies);
        } else if (each->kind == Declaration::function && each->on_device &&
                   source.origin(each->start) != Origin::relaxcc) {
            device_prototypes.insert(source[each->name].text);
        }
    }
}

} // namespace relaxcc
