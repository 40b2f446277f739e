# Chooses the backend, and sets the compilers, their flags and the build folder OUT to suit.

NVCC ?= nvcc
HAS_NVCC := $(shell command -v $(NVCC) 2>/dev/null)
GPU := $(if $(HAS_NVCC),$(if $(filter cpu,$(BACKEND)),,$(shell sh common/make/find-gpu.sh $(NVCC))))
GPU_ARCH := $(filter sm_%,$(firstword $(GPU)))

ifdef BACKEND
WHY := as asked
else ifeq ($(HAS_NVCC),)
BACKEND := cpu
WHY := nvcc is not on the PATH
else ifeq ($(GPU_ARCH),)
BACKEND := cpu
WHY := $(GPU)
else
BACKEND := cuda
WHY := nvcc and a GPU are both here
endif

# FLAVOUR is set by the targets in tools.mk.
OPTIMISE := $(if $(filter 1,$(DEBUG)),-O0 -g,-O3)
# A member that an initialiser leaves out is meant to be zero.
WARNINGS := -Wall -Wextra -Wno-missing-field-initializers
INCLUDES := -I. -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE
# So that CXXFLAGS and LDFLAGS can be written as for any C compiler.
FORWARD := --forward-unknown-to-host-compiler

ifeq ($(BACKEND),cuda)
ifeq ($(HAS_NVCC),)
$(error BACKEND=cuda needs nvcc on the PATH; load the CUDA Toolkit, or use BACKEND=cpu)
endif
# A Python package that is built with no card to go by is for every generation that nvcc knows.
GENERATIONS = $(filter $(shell $(NVCC) --list-gpu-code),sm_75 sm_80 sm_90 sm_100 sm_120)
DEFAULT_ARCH := $(or $(GPU_ARCH),$(if $(filter shared-library-for-python,$(MAKECMDGOALS)),$(GENERATIONS)),sm_75)
ARCH ?= $(DEFAULT_ARCH)
ifneq ($(filter-out sm_%,$(or $(ARCH),none)),)
$(error ARCH=$(ARCH) is not an architecture; write it as in ARCH=sm_80)
endif
SPACE := $() $()
TARGET := cuda-$(subst $(SPACE),-,$(strip $(ARCH)))
code_for = -gencode arch=compute_$(1),code=sm_$(1) -gencode arch=compute_$(1),code=compute_$(1)
ARCH_FLAGS := $(if $(word 2,$(ARCH)),$(foreach number,$(ARCH:sm_%=%),$(call code_for,$(number))),-arch=$(ARCH))
# Unoptimised kernels take more registers, and over 64 a block of 1024 threads could not be launched.
CUDA_FLAGS := $(ARCH_FLAGS) $(if $(filter 1,$(DEBUG)),-G -g --maxrregcount 64,-O2 -lineinfo) $(INCLUDES) \
    $(addprefix -Xcompiler ,$(WARNINGS)) $(NVCCFLAGS)
CUDA_WERROR := -Werror all-warnings -Xcompiler -Werror
CUDA_COMPILER := $(NVCC)
LINK := $(NVCC) $(ARCH_FLAGS) $(FORWARD)

else ifeq ($(BACKEND),cpu)
TARGET := cpu$(addprefix -,$(FLAVOUR))
RELAXCC_MODE := $(if $(filter sanitize,$(FLAVOUR)),--check,$(if $(filter trace,$(FLAVOUR)),--trace))
FLAVOUR_FLAGS := $(if $(filter trace,$(FLAVOUR)),-DRELAX_TRACE)
# Kernels are quicker if the host, too, never needs to go on after a misaligned access.
CUDA_FLAGS := $(RELAXCC_MODE) $(if $(filter 1,$(DEBUG)),-G -g,-O3) $(INCLUDES) $(FLAVOUR_FLAGS) \
    $(if $(FLAVOUR),,-fno-sanitize-recover=alignment) \
    $(FORWARD) $(WARNINGS) $(patsubst -Werror,-Werror all-warnings,$(CXXFLAGS))
CUDA_WERROR := -Werror all-warnings
CUDA_COMPILER := build/relaxcc/relaxcc
LINK := $(CUDA_COMPILER) $(RELAXCC_MODE) $(FORWARD)

else
$(error BACKEND=$(BACKEND) is not a backend; use cuda or cpu)
endif

C_FLAGS := -std=c11 $(OPTIMISE) $(WARNINGS) $(INCLUDES) $(CFLAGS)
OUT := build/$(TARGET)

# Two makes may run at once. So a recipe writes a draft, under a name of its own, and renames that.
DRAFT = $@.$$$$
PUBLISH = mv -f $(DRAFT) $@
compile = -MMD -MP -MT $@ -MF $(DRAFT).deps -c $(1) -o $(DRAFT) && mv -f $(DRAFT).deps $(@:.o=.d) && $(PUBLISH)
ARCHIVE = $(AR) rcs $(DRAFT) $^ && $(PUBLISH)

# Writes the words to the target, unless it holds them already.
shell_quoted = '$(subst ','\'',$(1))'
PUBLISH_IF_NEW = { cmp -s $(DRAFT) $@ && rm $(DRAFT) || $(PUBLISH); }
remember = mkdir -p $(@D) && printf '%s\n' $(1) > $(DRAFT) && $(PUBLISH_IF_NEW)
