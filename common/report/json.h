#include "common/run/json.h" // forwarded, for code that names this path
