# Builds on up to eight cores, unless the command line has its own -j.

CORES := $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
JOBS := -j$(or $(filter 1 2 3 4 5 6 7,$(CORES)),8)

# Before 4.3 a makefile cannot give itself jobs, so setup.mk hands the goals to a fresh make.
ifeq ($(MAKELEVEL),0)
LACKS_JOBS := $(filter 3.% 4.0% 4.1 4.1.% 4.2 4.2.%,$(MAKE_VERSION))
MAKEFLAGS += $(if $(LACKS_JOBS),,$(JOBS))
endif
