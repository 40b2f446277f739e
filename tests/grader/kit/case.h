#include "common/grader/kit/case.h" // forwarded, for code that names this path
