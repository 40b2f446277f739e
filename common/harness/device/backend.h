// The little that differs between a GPU and the cpu backend, beyond the CUDA runtime itself.
#pragma once

#include <stdbool.h>

extern const char *const backend_name; // "cuda" or "cpu"
extern const bool backend_is_gpu;

// Something the user should know about this build on this machine, or NULL.
const char *backend_notice(void);

// The cpu backend can run threads from last to first, which exposes races. A GPU cannot be told.
void backend_reverse_threads(bool reversed);

// How many races, overruns and the like have been reported. Only make sanitizeNN looks for them.
int backend_faults_found(void);
