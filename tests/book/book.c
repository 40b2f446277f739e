// The filters that fill in a chapter's text, on pages made for the purpose.
#include "tests/support/shell.h"

static Outcome render(const char *text) {
    if (shell("command -v pandoc").status != 0)
        cr_skip_test("needs pandoc");
    write_text(
        scratch("code.cu"),
        "int before;\n\n// Adds.\nint sum(int a) {\n    a++;\n\n    return a;\n}\n\nint after;\n");
    write_text(scratch("README.md"), text);
    return shell(
        "cd \"$ROOT\" && mkdir -p build/book && pandoc $SCRATCH/README.md --from gfm --to native "
        "$(printf -- '--lua-filter docs/book/expand/%%s.lua ' listings results runs links)");
}

Test(book, a_listing_is_one_definition_with_its_comment_and_line_number) {
    const Outcome outcome = render("# Title\n\n[The sum](code.cu#sum)\n");
    expect_status(outcome, 0);
    expect_printed(outcome, "\"// Adds.\\nint sum(int a) {\\n    a++;\\n\\n    return a;\\n}\"");
    expect_printed(outcome, "( \"startFrom\" , \"3\" )");
}

Test(book, output_comes_from_running_the_command) {
    expect_printed(render("# Title\n\n```console\n$ echo $((6 * 7))\n```\n"), "\\n42\\n");
}

static const struct {
    const char *text, *message;
} broken[] = {
    {"[Gone](code.cu#product)", "does not define product"},
    {"See [this](absent.md).", "cannot read"},
    {"See [this](../../../docs/README.md#absent).", "has no heading #absent"},
    {"[Times](../../../docs/results/nvidia-h100-80gb-hbm3.md#chapter-99)", "has no section"},
    {"```console\n$ false\n```", "`false` failed"},
};

TEST_EACH(broken, book, what_is_missing_fails_the_build, n) {
    expect_error(render(formatted("# Title\n\n%s\n", broken[*n].text)), 1, broken[*n].message);
}
