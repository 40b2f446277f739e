// A __shared__ variable becomes a reference to the running block's copy:
//     __shared__ float a[8];
//     struct S { float a[8]; }; auto &a = cpu::shared<decltype(S::a), S, 0, Kernel>("a");
// The compiler still reads the declaration itself, so it may be spelt in any way.
#include "passes.h"

namespace relaxcc {
namespace {

struct SharedVariable {
    int name;           // its token
    std::string getter; // an expression for the block's copy
    std::string scope;  // for one that is outside any function
    std::string bytes;  // an expression; empty if the launch gives the size
};

using SharedVariables = std::vector<SharedVariable>;

std::string getter(std::string_view name, const std::string &function) {
    return join({"::cpu::", function, "(\"", name, "\")"});
}

std::string binding(const Source &source, const SharedVariable &variable) {
    return join({"__attribute__((unused)) auto &", source[variable.name].text, " = ",
                 variable.getter, ";"});
}

void erase_storage_classes(Source &source, Range declaration) {
    for (int i = declaration.begin; i < declaration.end; i = source.next(i)) {
        if (source[i].is("extern") && source[i + 1].kind == Token::literal)
            source.erase({i, i + 2});
        else if (source[i].is({"static", "extern"}))
            source.erase({i, i + 1});
    }
}

// An array of unknown size cannot be a member, so each becomes a typedef. The memory is aligned
// for any type, and a typedef may not ask for more.
SharedVariables declare_dynamic(Source &source, Range declaration, const std::string &tag,
                                const std::string &scope) {
    SharedVariables variables;
    for (int i = declaration.begin; i < declaration.end; i = source.next(i))
        source.erase({i, skip_attribute(source, i)});
    source.insert_before(declaration.begin, "__attribute__((unused)) typedef");
    for (const Declarator &each : read_variables(source, declaration)) {
        const std::string_view name = source[each.name].text;
        const std::string type = join({tag, "_", name});
        source.replace(each.name, type);
        variables.push_back(
            {each.name, getter(name, join({"dynamic_shared< ", scope, type, ">"})), scope, ""});
    }
    return variables;
}

SharedVariables declare_static(Source &source, Range declaration, const std::string &tag,
                               const std::string &scope, const char *owner) {
    SharedVariables variables;
    // Outside a function, another file may have a struct of the same name.
    source.insert_before(declaration.begin,
                         join({scope.empty() ? "" : "namespace { ", "struct ", tag, " {"}));
    source.insert_after(declaration.end, scope.empty() ? "};" : "}; }");
    // A type that the declaration defines is now a member of the struct.
    const int key = find(source, declaration, {"struct", "class", "union"});
    if (key != NONE && source[key + 2].is("{")) {
        const std::string_view type = source[key + 1].text;
        source.insert_after(declaration.end, join({"__attribute__((unused)) typedef typename ", tag,
                                                   "::", type, " ", type, ";"}));
    }
    for (const Declarator &each : read_variables(source, declaration)) {
        const std::string_view name = source[each.name].text;
        if (each.is_initialised)
            source.refuse(each.name, join({"the __shared__ variable '", name,
                                           "' cannot have an initialiser; let one thread write "
                                           "it, and then call __syncthreads()"}));
        const std::string type = join({"decltype(", scope, tag, "::", name, ")"});
        const std::string function = join({"shared<", type, ", ", scope, tag, ", ",
                                           std::to_string(variables.size()), ", ", owner, ">"});
        variables.push_back(
            {each.name, getter(name, function), scope, join({"sizeof(", type, ")"})});
    }
    return variables;
}

// `scope` is empty inside a function. There `number` counts from the function's start, so that an
// inline function is the same in every file.
SharedVariables declare(Source &source, Range declaration, size_t number, const std::string &scope,
                        const char *owner) {
    const std::vector<Declarator> variables = read_variables(source, declaration);
    if (variables.empty())
        source.refuse(declaration.begin, "relaxcc needs a name for this __shared__ variable");
    const int name = variables[0].name;
    const bool is_unsized = source[name + 1].is("[") && source[name + 2].is("]");
    if (is_unsized && find(source, declaration, {"extern"}) == NONE && !variables[0].is_initialised)
        source.refuse(name, join({"the __shared__ array '", source[name].text,
                                  "' needs a size; or declare it extern, and give the size in "
                                  "the launch"}));
    const std::string tag =
        join({"RelaxccShared", scope.empty() ? "" : "Global", std::to_string(number)});
    erase_storage_classes(source, declaration);
    return is_unsized && !variables[0].is_initialised
               ? declare_dynamic(source, declaration, tag, scope)
               : declare_static(source, declaration, tag, scope, owner);
}

bool is_visible(const Source &source, const SharedVariable &local, int at) {
    return local.name < at && at < source[source[local.name].parent].partner;
}

// The sum is of those in sight, so that the branches of an `if constexpr` do not add up.
std::string size_check(const Source &source, const SharedVariables &locals, int at) {
    std::string sum = "0";
    for (const SharedVariable &each : locals)
        if (!each.bytes.empty() && is_visible(source, each, at))
            sum += " + " + each.bytes;
    return join({"static_assert(", sum,
                 " <= 48 * 1024, \"a kernel may declare at most 48 KB of __shared__ memory\");"});
}

bool names_variable(const Source &source, Range range, std::string_view name) {
    for (int i = range.begin; i < range.end; i++)
        if (source[i].is(name) && !is_member_access(source, i))
            return true;
    return false;
}

Range rest_of_block(const Source &source, Range statement) {
    return {statement.end, source[source[statement.begin].parent].partner};
}

// A `goto` or a `case` may pass a __shared__ declaration, but not that of a reference.
bool may_be_jumped_over(const Source &source, Range declaration) {
    const Range rest = rest_of_block(source, declaration);
    for (int i = rest.begin; i < rest.end; i = source.next(i))
        if (source[i].is("case") || (source[i].is(":") && source[i - 2].is({";", "}"})))
            return true;
    return false;
}

void replace_each_use(Source &source, const SharedVariable &variable, Range declaration) {
    const Range rest = rest_of_block(source, declaration);
    for (int i = rest.begin; i < rest.end; i++)
        if (source[i].is(source[variable.name].text) && !source[i - 1].is({".", "->", "::"}))
            source.replace(i, variable.getter);
}

// The body gets a block of its own, in which it may declare the same name again.
void bind_at_start(Source &source, int open, const std::string &bindings) {
    if (bindings.empty())
        return;
    source.insert_after(open, bindings + " {");
    source.insert_before(source[open].partner, "}");
}

// Of several variables with one name, the last is the one that is meant.
std::string bindings_for(const Source &source, const std::vector<const SharedVariable *> &visible,
                         Range parameters, int open) {
    std::map<std::string_view, const SharedVariable *> used;
    for (const SharedVariable *each : visible) {
        const std::string_view name = source[each->name].text;
        if (names_variable(source, inside(source, open), name) &&
            !names_variable(source, parameters, name))
            used[name] = each;
    }
    std::string bindings;
    for (const auto &entry : used)
        bindings += binding(source, *entry.second);
    return bindings;
}

class SharedMemory {
  public:
    SharedMemory(Source &source, const Outline &outline) : source_(source) {
        for (const Declaration *each : outline.all) {
            if (each->kind != Declaration::other && each->kind != Declaration::type)
                continue;
            if (each->is_member && source.origin(each->start) == Origin::reader) {
                for (const Declarator &member : read_variables(source, each->head()))
                    members_.push_back(source[member.name].text);
            } else if (find(source, each->head(), {"__shared__"}) != NONE) {
                for (const SharedVariable &variable :
                     declare(source, each->head(), globals_.size(), each->scope, "void"))
                    globals_.push_back(variable);
            }
        }
    }

    void rewrite(const Body &body) {
        SharedVariables locals;
        const std::vector<const SharedVariable *> globals = globals_for(body);
        const Declaration &owner = *body.owner;
        const Range parameters =
            body.is_lambda() ? Range{owner.start, body.open} : inside(source_, owner.parameters);
        bind_at_start(source_, body.open, bindings_for(source_, globals, parameters, body.open));
        for (int i = body.code.begin; i < body.code.end; i++) {
            if (source_[i].is("__shared__"))
                i = declare_local(body, statement_around(source_, i), locals);
            else if (source_[i - 1].is("::"))
                drop_qualifier(globals, i);
            else if (!locals.empty() || !globals.empty())
                bind_in_lambda(globals, locals, i);
        }
    }

  private:
    Source &source_;
    SharedVariables globals_;
    std::vector<std::string_view> members_; // of any class, which may hide a global

    // Those of the namespaces around the function come last, and so win.
    std::vector<const SharedVariable *> globals_for(const Body &body) const {
        const bool is_method = body.owner->may_be_method(source_);
        std::vector<const SharedVariable *> visible;
        for (const bool encloses : {false, true}) {
            for (const SharedVariable &each : globals_) {
                bool is_hidden = false;
                for (const std::string_view member : members_)
                    is_hidden |= is_method && source_[each.name].is(member);
                if (each.name < body.open && !is_hidden &&
                    starts_with(body.owner->scope, each.scope) == encloses)
                    visible.push_back(&each);
            }
        }
        return visible;
    }

    // `space::tile` must find the reference too.
    void drop_qualifier(const std::vector<const SharedVariable *> &globals, int i) {
        const int first = qualifier_start(source_, i);
        const std::string written = source_.spell({first, i});
        for (const SharedVariable *each : globals) {
            const size_t at = each->scope.rfind(written);
            if (source_[i].is(source_[each->name].text) && !source_[first - 1].is(">") &&
                at != std::string::npos && at + written.size() == each->scope.size())
                source_.erase({first, i});
        }
    }

    int declare_local(const Body &body, Range declaration, SharedVariables &locals) {
        const char *owner = body.is_kernel() ? "RelaxccKernel" : "void";
        for (const SharedVariable &variable :
             declare(source_, declaration, locals.size(), "", owner)) {
            bool is_repeat = false; // which is allowed for an extern array
            for (const SharedVariable &earlier : locals)
                is_repeat |= variable.bytes.empty() &&
                             source_[earlier.name].is(source_[variable.name].text) &&
                             source_[earlier.name].parent == source_[variable.name].parent;
            if (may_be_jumped_over(source_, declaration))
                replace_each_use(source_, variable, declaration);
            else if (!is_repeat)
                source_.insert_after(declaration.end, binding(source_, variable));
            locals.push_back(variable);
        }
        source_.insert_after(declaration.end, size_check(source_, locals, declaration.end));
        return declaration.end;
    }

    // A lambda does not capture a __shared__ variable, but it would copy what a reference names.
    void bind_in_lambda(std::vector<const SharedVariable *> visible, const SharedVariables &locals,
                        int i) {
        const int open = lambda_body(source_, i);
        if (open == NONE || (source_[i + 1].is("&") && source_[i + 2].is({"]", ","})))
            return;
        for (const SharedVariable &each : locals)
            if (is_visible(source_, each, i))
                visible.push_back(&each);
        bind_at_start(source_, open, bindings_for(source_, visible, {i, open}, open));
    }
};

} // namespace

void rewrite_shared_memory(Source &source, const Outline &outline) {
    SharedMemory memory(source, outline);
    for (const Body &body : outline.bodies)
        if (body.side != Side::host)
            memory.rewrite(body);
}

} // namespace relaxcc
