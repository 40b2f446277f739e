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
# So that CXXFLAGS and LDFLAGS can be written as for any C compiler.
FORWARD := --forward-unknown-to-host-compiler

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
CUDA_COMPILER := $(NVCC)
LINK := $(NVCC) -arch=$(ARCH) $(FORWARD)

else ifeq ($(BACKEND),cpu)
TARGET := cpu$(addprefix -,$(FLAVOUR))
RELAXCC_MODE := $(if $(filter sanitize,$(FLAVOUR)),--check,$(if $(filter trace,$(FLAVOUR)),--trace))
INCLUDES += $(if $(filter trace,$(FLAVOUR)),-DRELAX_TRACE)
# Kernels are quicker if the host, too, never needs to go on after a misaligned access.
CUDA_FLAGS := $(RELAXCC_MODE) $(if $(filter 1,$(DEBUG)),-G -g,-O3) $(INCLUDES) \
    $(if $(FLAVOUR),,-fno-sanitize-recover=alignment) \
    $(FORWARD) $(WARNINGS) -Wno-missing-field-initializers $(CXXFLAGS)
CUDA_COMPILER := build/relaxcc/relaxcc
LINK := $(CUDA_COMPILER) $(RELAXCC_MODE) $(FORWARD)

else
$(error BACKEND=$(BACKEND) is not a backend; use cuda or cpu)
endif

COMPILE_CUDA = $(CUDA_COMPILER) $(CUDA_FLAGS) $(1) -MMD -MP -MF $(@:.o=.d) -c $< -o $@

ifeq ($(shell pkg-config --exists libpng 2>/dev/null && echo found),found)
PNG_SOURCE := common/formats/png.c
PNG_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libpng))
PNG_LIBS := $(shell pkg-config --libs libpng)
else
PNG_SOURCE := common/formats/no_png.c
endif

C_FLAGS := -std=c11 $(OPTIMISE) $(WARNINGS) $(INCLUDES) $(PNG_FLAGS) $(CFLAGS)
LIBS := $(LDFLAGS) $(PNG_LIBS) -lm
OUT := build/$(TARGET)

# Build on up to eight cores, unless the command line has its own -j.
CORES := $(shell getconf _NPROCESSORS_ONLN)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(or $(filter 1 2 3 4 5 6 7,$(CORES)),8)
endif
