#include <stddef.h>

#include "common/cuda/backend.h"

const char *const backend_name = "cuda";
const bool backend_is_gpu = true;

const char *backend_notice(void) {
    return NULL;
}

void backend_reverse_threads(bool reversed) {
    (void)reversed;
}
