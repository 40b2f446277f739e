// The rules for which keys of a problem file are needed, and which go together.
#pragma once

#include "common/heat/reader/description.h"

const char *key_name(Key key);

// Any mistake ends the program. It also tells each entry what its formula may use.
void check_keys(Description *description);
