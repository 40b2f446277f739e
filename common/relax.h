// The facade: everything that a chapter uses from common/, for C and for CUDA.
#pragma once

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "common/base/cores.h"
#include "common/base/dense.h"
#include "common/base/fail.h"
#include "common/base/timer.h"
#include "common/cuda/backend.h"
#include "common/cuda/device.h"
#include "common/modes/modes.h"
#include "common/problems/finite_volume.h"
#include "common/problems/flow.h"
#include "common/problems/network.h"
#include "common/problems/poisson.h"
#include "common/run/run.h"

#ifdef __cplusplus
}
#endif
