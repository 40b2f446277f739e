// The declarations of a program, down to the bodies of its functions.
#pragma once

#include "syntax.h"

namespace relaxcc {

struct Declaration {
    // An `extern "C" {` block counts as a namespace with no name.
    enum Kind : unsigned char { name_space, type, function, other };

    Kind kind = other;
    Range whole{};             // with its `;` or its last `}`
    int start = NONE;          // after any `template <...>`
    Range template_list{0, 0}; // inside the last of those
    int name = NONE;           // of a function or a type
    int parameters = NONE;     // the `(`
    int body = NONE;           // the `{`
    bool is_member = false;
    bool on_host = false, on_device = false, is_kernel = false; // as it is marked
    std::string scope;                                          // such as "::outer::inner::"
    std::vector<Declaration> children;

    bool is_template() const {
        return start != whole.begin;
    }
    bool is_definition() const {
        return kind == function && body != NONE;
    }
    bool may_be_method(const Source &source) const {
        return is_member || source[name - 1].is({"::", "~"});
    }
    // All but the body of a function, or the `;` of anything else.
    Range head() const {
        return {start, is_definition() ? body : whole.end - 1};
    }
};

enum class Side : unsigned char { host, device, both };

// A function's body, or that of a __device__ lambda within the host's code.
struct Body {
    const Declaration *owner;
    int open;
    Range code; // with a constructor's initialisers
    Side side;

    bool is_lambda() const {
        return open != owner->body;
    }
    bool is_kernel() const {
        return owner->is_kernel && !is_lambda();
    }
};

struct Outline {
    std::vector<Declaration> top;
    std::vector<const Declaration *> all; // at any depth, in order
    std::vector<Body> bodies;             // in order; none of a system header's host functions

    explicit Outline(const Source &source);
    Outline(const Outline &) = delete;
    Outline &operator=(const Outline &) = delete;
};

} // namespace relaxcc
