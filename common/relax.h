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

#include "common/harness/base/cores.h"
#include "common/harness/base/dense.h"
#include "common/harness/base/fail.h"
#include "common/harness/base/timer.h"
#include "common/harness/device/backend.h"
#include "common/harness/device/device.h"
#include "common/harness/modes/modes.h"
#include "common/harness/problems/evolution.h"
#include "common/harness/problems/finite_volume.h"
#include "common/harness/problems/flow.h"
#include "common/harness/problems/network.h"
#include "common/harness/problems/poisson.h"
#include "common/harness/run/run.h"

#ifdef __cplusplus
}
#endif
