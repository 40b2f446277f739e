// What each name in a program may stand for. Scopes and types are ignored, so a name may seem to
// have more meanings than it has, but never fewer.
#pragma once

#include "outline.h"

namespace relaxcc {

enum class Meaning : unsigned char {
    host_function, // the reader's
    library_function,
    runtime_function,
    device_function,
    kernel,
    host_variable,
    constant_variable,
    other, // or more than one of these
};

class Names {
  public:
    Names(const Source &source, const Outline &outline);

    // For the name at i, which is in `body`. That must not be a method's.
    Meaning meaning(const Body &body, int i) const;
    // How many subscripts give an element of the variable that is named at i.
    int dimensions(int i) const;
    // Whether anything but its declarations mentions the function.
    bool is_used(const Declaration &function) const;

  private:
    struct Entry {
        Meaning meaning;
        const Declaration *declaration;
        int dimensions;
    };

    const Source &source_;
    std::multimap<std::string_view, Entry> entries_;
    std::map<std::string_view, int> mentions_; // in the reader's files

    void add_variables(const Declaration &declaration);
};

} // namespace relaxcc
