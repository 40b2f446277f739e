#pragma once

#include <stdbool.h>

bool is_utf8(const char *name); // of up to 1000 bytes
