# Chooses the backend, and sets the compilers, their flags and the build folder OUT to suit.

NVCC ?= nvcc
HAS_NVCC := $(shell command -v $(NVCC))
GPU_ARCH := $(if $(HAS_NVCC),$(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader \
    2>/dev/null | sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/\1\2/p' | sort -n | sed -n '1s/^/sm_/p'))

ifdef BACKEND
WHY := as asked
else ifeq ($(HAS_NVCC),)
BACKEND := cpu
WHY := nvcc is not on the PATH
else ifeq ($(GPU_ARCH),)
BACKEND := cpu
WHY := nvidia-smi finds no GPU
else
BACKEND := cuda
WHY := nvcc and a GPU are both here
endif

# FLAVOUR is set by the targets in tools.mk. WERROR=1 is for CI.
OPTIMISE := $(if $(filter 1,$(DEBUG)),-O0 -g,-O3)
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
INCLUDES := -I. -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE
INSTRUMENT :=

ifeq ($(BACKEND),cuda)
ifeq ($(HAS_NVCC),)
$(error BACKEND=cuda needs nvcc on the PATH; load the CUDA Toolkit, or use BACKEND=cpu)
endif
ARCH ?= $(or $(GPU_ARCH),sm_75)
ifeq ($(filter sm_%,$(ARCH)),)
$(error ARCH=$(ARCH) is not an architecture; write it as in ARCH=sm_80)
endif
TARGET := cuda-$(ARCH)
CUDA_FLAGS := -arch=$(ARCH) $(if $(filter 1,$(DEBUG)),-G -g,-O2 -lineinfo) $(INCLUDES) \
    $(addprefix -Xcompiler ,$(WARNINGS)) $(if $(WERROR),-Werror all-warnings) $(NVCCFLAGS)
COMPILE_CUDA = $(NVCC) $(CUDA_FLAGS) $(1) -MMD -MP -MF $(@:.o=.d) -c $< -o $@
LINK := $(NVCC) -arch=$(ARCH)
BACKEND_SOURCES := common/cuda/gpu_backend.c

else ifeq ($(BACKEND),cpu)
TARGET := cpu$(addprefix -,$(FLAVOUR))
# A misaligned access traps, as on a GPU. The option needs no run-time library.
KERNEL_FLAGS := -fsanitize=alignment -fsanitize-undefined-trap-on-error
ifeq ($(FLAVOUR),sanitize)
INSTRUMENT := -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
OPTIMISE := -O1
KERNEL_FLAGS :=
else ifeq ($(FLAVOUR),trace)
# ThreadSanitizer's instrumentation calls common/trace/ at every load and store. Without
# optimisation those are the loads and stores that the source spells out.
KERNEL_FLAGS := -O0 -fsanitize=thread
INCLUDES += -DRELAX_TRACE
TRACE_SOURCES := $(wildcard common/trace/*.c common/trace/*.cpp)
endif
CXX_FLAGS := -std=c++17 $(OPTIMISE) $(INSTRUMENT) $(WARNINGS) $(CXXFLAGS)
BACKEND_FLAGS := $(INCLUDES) -DRELAX_STRICT=$(if $(filter sanitize,$(FLAVOUR)),1,0)
CUDA_FLAGS := $(CXX_FLAGS) $(KERNEL_FLAGS) -fno-strict-aliasing -Wno-unknown-pragmas \
    -Wno-missing-field-initializers -Wno-pass-failed
define COMPILE_CUDA
$(CXX) $(CUDA_FLAGS) $(INCLUDES) -Icommon/cpu_backend $(1) -include cuda_runtime.h \
    -MMD -MP -MF $(@:.o=.d) -MT $@ -E -x c++ $< -o $(@:.o=.cuda) && \
LC_ALL=C sed -f common/cpu_backend/translate.sed $(@:.o=.cuda) > $(@:.o=.ii) && \
$(CXX) $(CUDA_FLAGS) -c $(@:.o=.ii) -o $@ && rm $(@:.o=.cuda) $(@:.o=.ii)
endef
LINK := $(CXX) -pthread -rdynamic $(INSTRUMENT)
BACKEND_LIBS := -ldl
BACKEND_SOURCES := $(wildcard common/cpu_backend/*.cpp) $(filter %.cpp,$(TRACE_SOURCES))

else
$(error BACKEND=$(BACKEND) is not a backend; use cuda or cpu)
endif

ifeq ($(shell pkg-config --exists libpng 2>/dev/null && echo found),found)
PNG_SOURCE := common/formats/png.c
PNG_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libpng))
PNG_LIBS := $(shell pkg-config --libs libpng)
else
PNG_SOURCE := common/formats/no_png.c
endif

C_FLAGS := -std=c11 $(OPTIMISE) $(INSTRUMENT) $(WARNINGS) $(INCLUDES) $(PNG_FLAGS) $(CFLAGS)
LIBS := $(LDFLAGS) $(PNG_LIBS) $(BACKEND_LIBS) -lm
OUT := build/$(TARGET)

# Build on up to eight cores, unless the command line has its own -j.
CORES := $(shell getconf _NPROCESSORS_ONLN)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(or $(filter 1 2 3 4 5 6 7,$(CORES)),8)
endif
