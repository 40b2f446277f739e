# What every chapter is linked with. It does without libpng and OpenMP where they cannot be used.

# Whether these compilers can build with flags $(1), libraries $(2), header $(3) and its function $(4).
can_build = $(shell sh common/make/probe.sh $(call shell_quoted,$(CC) $(INCLUDES) $(CFLAGS) $(1)) \
    $(call shell_quoted,$(CXX) $(LDFLAGS)) $(call shell_quoted,$(2)) $(3) $(4))

# Gives package $(1), if pkg-config knows it and its header $(2) and function $(3) can be used.
installed = $(shell pkg-config --exists $(1) 2>/dev/null && echo $(1))
usable = $(and $(call installed,$(1)),\
    $(call can_build,$(shell pkg-config --cflags $(1)),$(shell pkg-config --libs $(1)),$(2),$(3)),$(1))

ifneq ($(call usable,libpng,png.h,png_create_read_struct),)
PNG_SOURCE := common/harness/formats/png.c common/harness/formats/read_png.c
PNG_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libpng))
PNG_LIBS := $(shell pkg-config --libs libpng)
else
PNG_SOURCE := common/harness/formats/no_png.c
endif

# The C compiler makes the calls to OpenMP and the C++ compiler links them, so the two must agree.
ifeq ($(origin OPENMP),undefined)
OPENMP := $(if $(call can_build,-fopenmp,-fopenmp,omp.h,omp_get_max_threads),-fopenmp)
endif

C_FLAGS += $(PNG_FLAGS) $(OPENMP)
CUDA_FLAGS += $(if $(filter cuda,$(BACKEND)),$(addprefix -Xcompiler ,$(OPENMP)))
LIBS := $(LDFLAGS) $(PNG_LIBS) $(OPENMP) -lpthread -ldl -lm $(if $(filter Darwin,$(shell uname)),-liconv)

# What a chapter adds to its own settings in order to read problem files. libtiff is optional.
TIFF_PACKAGE := $(call usable,libtiff-4,tiffio.h,TIFFOpen)
READER_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(TIFF_PACKAGE) 2>/dev/null))
READER_LIBS := $(shell pkg-config --libs $(TIFF_PACKAGE) 2>/dev/null)
HEAT_SOURCES := $(filter-out %/$(if $(TIFF_PACKAGE),no_)tiff.c,$(wildcard common/heat/*.c common/heat/*/*.c))

# A recipe that turns a text into a C string, with the name of the file that is made.
EMBED = mkdir -p $(@D) && \
    { echo 'const char $(basename $(@F))[] ='; sed 's/.*/"&\\n"/' $<; echo ';'; } > $(DRAFT) && $(PUBLISH)
