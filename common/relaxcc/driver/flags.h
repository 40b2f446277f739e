// nvcc's flags, and what each does to the options.
#pragma once

#include "options.h"

namespace relaxcc {

struct Flag {
    enum Value : unsigned char {
        none,
        separate, // after a space or an `=`
        joined,   // or straight after the short name, as in -O3
    };

    const char *short_name, *long_name; // without their dashes
    Value value;
    void (*apply)(Options &options, const std::string &value); // null if it means nothing here
};

// Takes a word such as "-arch" or "--gpu-architecture". Returns null if there is no such flag.
const Flag *find_flag(const std::string &word);

} // namespace relaxcc
