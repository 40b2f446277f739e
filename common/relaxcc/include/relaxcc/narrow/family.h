// A floating-point type of 16 bits, a pair of them, and their functions. CUDA's two such types
// differ only in their layout and their names, so cuda_fp16.h and cuda_bf16.h each include this
// file, having defined:
//
//   RELAXCC_FRACTION_BITS          10 or 7
//   RELAXCC_TYPE(after)            the name of a type: RELAXCC_TYPE(2) is __half2
//   RELAXCC_NAME(before, after)    the name of a function: RELAXCC_NAME(__, 2float) is __half2float

#include "format.h"

#define RELAXCC_ONE RELAXCC_TYPE()
#define RELAXCC_PAIR RELAXCC_TYPE(2)
#define RELAXCC_FORMAT cpu::NarrowFormat<RELAXCC_FRACTION_BITS>
#define RELAXCC_BOTH __host__ __device__ inline

#include "types.h"

#include "arithmetic.h"
#include "conversions.h"
#ifdef __CUDACC__
#include "threads.h"
#endif

#undef RELAXCC_BOTH
#undef RELAXCC_FORMAT
#undef RELAXCC_PAIR
#undef RELAXCC_ONE
#undef RELAXCC_NAME
#undef RELAXCC_TYPE
#undef RELAXCC_FRACTION_BITS
