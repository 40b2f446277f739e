// A small picture of a field on stdout: in colour on a terminal, otherwise in characters.
#pragma once

#include <stdbool.h>

#include "common/harness/formats/sheet.h"

// `aspect` is the domain's height over its width.
void print_map(const Sheet *sheet, double aspect, bool may_colour);
