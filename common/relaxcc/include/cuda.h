// Many programs include the driver API's header out of habit, and use only the runtime.
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
