// Tells the runtime of each variable that lives on the device. See relaxcc/variables.h.
#include "passes.h"

namespace relaxcc {
namespace {

// As from cudaMalloc, so that a cast to a vector type works, and the trace counts true sectors.
constexpr const char *ALIGNED = "__attribute__((aligned(256)))";

const char *storage_of(const Source &source, Range declaration) {
    if (find(source, declaration, {"__managed__"}) != NONE)
        return "managed";
    if (find(source, declaration, {"__constant__"}) != NONE)
        return "constant";
    return "device";
}

std::string registration(const std::string &variable, std::string_view name, const char *storage) {
    return join({"::cpu::register_variable(__builtin_addressof(", variable, "), sizeof ", variable,
                 ", \"", name, "\", ::cpu::Storage::", storage, ")"});
}

void register_global(Source &source, const Declaration &declaration) {
    const Range head = declaration.head();
    const int external = find(source, head, {"extern"});
    const bool has_linkage = external != NONE && source[external + 1].kind == Token::literal;
    bool defines = false;
    for (const Declarator &variable : read_variables(source, head)) {
        if (external != NONE && !variable.is_initialised)
            continue;
        defines = true;
        const int name = variable.name;
        const std::string written = source.spell({qualifier_start(source, name), name + 1});
        source.insert_after(
            head.end,
            join({"__attribute__((unused)) static const bool relaxcc_known", std::to_string(name),
                  " = ", registration(written, source[name].text, storage_of(source, head)), ";"}));
    }
    if (defines)
        source.insert_before(has_linkage ? external + 2 : head.begin, ALIGNED);
}

// Which instances of a template exist is known only where they are used.
void register_template(Source &source, const Outline &outline, const Declaration &declaration) {
    const std::string_view name = source[read_declarator(source, declaration.head()).name].text;
    source.insert_before(declaration.start, ALIGNED);
    for (const Body &body : outline.bodies) {
        if (body.is_lambda() || body.open < declaration.start)
            continue;
        for (int i = body.code.begin; i < body.code.end; i++) {
            if (!source[i].is(name) || !source[i + 1].is("<") || is_member_access(source, i))
                continue;
            const Range use{qualifier_start(source, i), skip_term(source, i)};
            source.insert_before(
                use.begin,
                join({"::cpu::instance< ::cpu::Storage::", storage_of(source, declaration.head()),
                      ", decltype(", source.spell(use), "), &"}));
            source.insert_after(use.end - 1, ">()");
        }
    }
}

// The struct lets the variable be registered before main(), and so outside any kernel.
void register_local(Source &source, Range declaration) {
    const int open = find(source, declaration, {"(", "="});
    const bool is_method = source[open].is("(") && skip_attribute(source, open - 1) == open - 1 &&
                           opens_parameters(source, open);
    if (is_method || !source[declaration.end].is(";") ||
        find(source, declaration, {"__shared__", "constexpr"}) != NONE)
        return;
    source.insert_before(declaration.begin, ALIGNED);
    for (const Declarator &variable : read_variables(source, declaration)) {
        const std::string name(source[variable.name].text), tag = "RelaxccStatic_" + name;
        source.insert_after(declaration.end,
                            join({"struct ", tag, " { static bool relaxcc_add() { return ",
                                  registration(name, name, "local"),
                                  "; } }; (void)::cpu::added_at_start<", tag, ">;"}));
    }
}

bool declares_device_variables(const Source &source, const Declaration &declaration) {
    if (declaration.is_member ||
        (declaration.kind != Declaration::other && declaration.kind != Declaration::type))
        return false;
    const Range head = declaration.head();
    return (declaration.on_device || find(source, head, {"__constant__", "__managed__"}) != NONE) &&
           find(source, head, {"__shared__", "typedef", "using", "template"}) == NONE;
}

} // namespace

void register_variables(Source &source, const Outline &outline) {
    for (const Declaration *each : outline.all) {
        if (!declares_device_variables(source, *each))
            continue;
        if (!each->is_template())
            register_global(source, *each);
        else if (each->template_list.begin != each->template_list.end)
            register_template(source, outline, *each);
    }
    for (const Body &body : outline.bodies)
        for (int i = body.code.begin; body.side == Side::device && i < body.code.end; i++)
            if (source[i].is("static"))
                register_local(source, statement_around(source, i));
}

} // namespace relaxcc
