// The flags that a chapter knows, and its --help.
#pragma once

#include "common/harness/run/options.h"

extern const Flag common_flags[];

enum { MAX_FLAGS = 48 };

// The common flags, then those of the modes, the problems and the variants, each once.
void collect_flags(const Chapter *chapter, const Mode *const *modes, Flag flags[MAX_FLAGS]);

// A chapter's problems, each once, ending with NULL.
enum { MAX_CHAPTER_PROBLEMS = 8 };
void collect_problems(const Chapter *chapter, const ProblemType *types[MAX_CHAPTER_PROBLEMS + 1]);

// The names of the variants that solve a problem, with commas between them.
const char *variant_names(const Chapter *chapter, const ProblemType *type);

void print_help(const char *program, const Chapter *chapter, const Flag *flags);
