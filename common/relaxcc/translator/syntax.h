// The little of C++'s grammar that the translator needs. With no table of types it must sometimes
// guess, but every function here ends, and accepts any index.
#pragma once

#include "source.h"

namespace relaxcc {

bool is_builtin_type(const Token &token);
bool is_assignment(const Token &token);
// A word that is not a keyword, and so may be declared.
bool is_name(const Token &token);
// Whether a `(` or a `[` after token i would call it or index it.
bool ends_value(const Source &source, int i);

// The `>` that closes the `<` at i, or NONE if this seems to be a comparison.
int closing_angle(const Source &source, int i);
// The token after an attribute, `alignas(...)` or the like that begins at i; or i, if none does.
int skip_attribute(const Source &source, int i);
// Like Source::next, but a name takes its template arguments with it.
int skip_term(const Source &source, int i);

Range inside(const Source &source, int open);
// The first of these words that is in no group of its own, or NONE.
int find(const Source &source, Range range, Words words);
// The same, but it looks into the groups.
int find_anywhere(const Source &source, Range range, Words words);
std::vector<Range> split_at_commas(const Source &source, Range range);

// Where the `a::b::` before the name at i begins; or i, if it has none.
int qualifier_start(const Source &source, int i);
bool is_member_access(const Source &source, int i);
// From the first token of the simple statement around i, to its `;`.
Range statement_around(const Source &source, int i);
// The `{` of the lambda whose captures begin at i, or NONE.
int lambda_body(const Source &source, int i);

// A variable or a parameter.
struct Declarator {
    int name = NONE;
    int gap = NONE; // the token before which a missing name would go
    int dimensions = 0;
    bool is_pointer = false, is_pack = false, is_initialised = false;
};

// `has_type` is false for those after a comma, as in `int a, b`.
Declarator read_declarator(const Source &source, Range range, bool has_type = true);
// The named variables of a declaration, which is given without its `;`.
std::vector<Declarator> read_variables(const Source &source, Range declaration);
// The `(` at i begins parameters, as far as one can tell, and not `(*name)` or an initialiser.
bool opens_parameters(const Source &source, int i);

} // namespace relaxcc
