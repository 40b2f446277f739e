#pragma once

#include "common/harness/run/options.h"

extern const Mode refine_mode;
