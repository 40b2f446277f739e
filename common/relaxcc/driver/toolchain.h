// The host's compilers, and the flags that they are given.
#pragma once

#include "options.h"

namespace relaxcc {

class Toolchain {
  public:
    // `home` is the folder that holds relaxcc's headers and libraries.
    Toolchain(const Options &options, std::string home, Workshop &workshop);

    std::string headers() const {
        return home_ + "/include";
    }
    std::string library(const std::string &name) const;

    // The compiler with the flags that every step needs.
    Strings compiler(Language language) const;
    Strings preprocessor_flags(Language language) const;
    Strings mode_flags(Language language) const;
    Strings linker() const;

  private:
    const Options &options_;
    std::string home_;
    Strings c_, cpp_;
    bool is_clang_;
    bool is_old_ = false; // before version 11, whose instrumentation can be adjusted
};

} // namespace relaxcc
