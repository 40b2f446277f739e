// What is done with one source file.
#pragma once

#include "toolchain.h"

namespace relaxcc {

struct Build {
    const Options &options;
    const Toolchain &tools;
    Workshop &workshop;
};

// `target` is the object's name in a file of dependencies.
void compile(const Build &build, const Input &input, const std::string &object,
             const std::string &target);

// For -E, -M and -MM.
void preprocess_only(const Build &build, const Input &input);

} // namespace relaxcc
