// relaxcc puts this in every file that it compiles, so that an object remembers its flags.
#pragma once

// When it links, relaxcc looks for these words to learn which library the objects need.
#if defined(__RELAXCC_CHECK__)
__attribute__((used)) static const char relaxcc_mode[] = "relaxcc mode: check";
#elif defined(__RELAXCC_TRACE__)
__attribute__((used)) static const char relaxcc_mode[] = "relaxcc mode: trace";
#elif defined(__CUDACC__)
__attribute__((used)) static const char relaxcc_mode[] = "relaxcc mode: plain";
#endif

// The runtime's defaults are weak too. A linker keeps the first that it meets, which is this one.
#if defined(__CUDACC__) && __RELAXCC_ARCH__ != 750
namespace cpu {
__attribute__((weak)) int architecture = __RELAXCC_ARCH__;
}
#endif

#if defined(__cplusplus) && defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
namespace cpu {
__attribute__((weak)) bool per_thread_default_stream = true;
}
#endif

#ifdef __RELAXCC_STRICT__
__attribute__((weak)) int relaxcc_is_strict = 1;
#endif

// These must come before the C library declares the functions. Apple's gives them other names.
#if defined(__RELAXCC_CHECK__) && defined(__ELF__)
#pragma redefine_extname fread relaxcc_fread
#pragma redefine_extname fwrite relaxcc_fwrite
#endif

#if (defined(__RELAXCC_CHECK__) || defined(__RELAXCC_TRACE__)) && defined(__ELF__)
#pragma redefine_extname memcpy __tsan_memcpy
#pragma redefine_extname memmove __tsan_memmove
#pragma redefine_extname memset __tsan_memset
#endif
