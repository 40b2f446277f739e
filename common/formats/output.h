#include "common/run/output.h" // forwarded, for code that names this path
