# What every chapter is linked with. It does without libpng and OpenMP where they are missing.

ifeq ($(shell pkg-config --exists libpng 2>/dev/null && echo found),found)
PNG_SOURCE := common/harness/formats/png.c common/harness/formats/read_png.c
PNG_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libpng))
PNG_LIBS := $(shell pkg-config --libs libpng)
else
PNG_SOURCE := common/harness/formats/no_png.c
endif

# The C compiler makes the calls to OpenMP and the C++ compiler links them, so the two must agree.
ifeq ($(origin OPENMP),undefined)
export OPENMP := $(shell exec 2>/dev/null; trial=$$(mktemp -d); \
    echo 'int main(void) { _Pragma("omp parallel") main(); }' | \
    $(CC) -fopenmp -include omp.h -x c -c - -o "$$trial/a.o" && \
    $(CXX) -fopenmp "$$trial/a.o" -o "$$trial/a" && echo -fopenmp; rm -r "$$trial")
endif

C_FLAGS += $(PNG_FLAGS) $(OPENMP)
CUDA_FLAGS += $(if $(filter cuda,$(BACKEND)),$(addprefix -Xcompiler ,$(OPENMP)))
LIBS := $(LDFLAGS) $(PNG_LIBS) $(OPENMP) -lpthread -ldl -lm

# What a chapter adds to its own settings in order to read problem files. libtiff is optional.
installed = $(shell pkg-config --exists $(1) 2>/dev/null && echo $(1))
TIFF_PACKAGE := $(call installed,libtiff-4)
READER_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(TIFF_PACKAGE) 2>/dev/null))
READER_LIBS := $(shell pkg-config --libs $(TIFF_PACKAGE) 2>/dev/null)
READER_LIBS += $(if $(filter Darwin,$(shell uname)),-liconv)
HEAT_SOURCES := $(filter-out %/$(if $(TIFF_PACKAGE),no_)tiff.c,$(wildcard common/heat/*.c common/heat/*/*.c))

# A recipe that turns a text into a C string, with the name of the file that is made.
EMBED = mkdir -p $(@D) && \
    { echo 'const char $(basename $(@F))[] ='; sed 's/.*/"&\\n"/' $<; echo ';'; } > $(DRAFT) && $(PUBLISH)
