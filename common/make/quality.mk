# test, test-slow, test-relaxcc, test-library, bench, bench-cpu, ladder and lint.

.PHONY: test test-slow test-needs test-relaxcc test-library peer cpu-package bench bench-cpu ladder lint format
TEST_OBJECTS := $(call objects_of,double,$(filter-out tests/fuzz/%,$(wildcard tests/*/*.c)))
TEST_LIBRARIES := criterion jansson
TESTED_HEAT := $(filter common/heat/reader/% common/heat/formula/% %/error_bound.c,$(HEAT_SOURCES))

test-needs:
	@pkg-config --exists $(TEST_LIBRARIES) || \
	    { echo "error: the tests need Criterion, Jansson and pkg-config; run make setup" >&2; exit 2; }

$(TEST_OBJECTS): C_FLAGS += $(RELAX_FLAGS) $(shell pkg-config --cflags $(TEST_LIBRARIES) 2>/dev/null)
$(TEST_OBJECTS): | test-needs

$(OUT)/tests: $(TEST_OBJECTS) $(call objects_of,double,$(TESTED_HEAT)) \
    $(OUT)/double/libcommon.a $(RELAX_OUT)/$(RELAX_SHARED)
	$(Q)$(CC) $^ -Wl,-rpath,'$(CURDIR)/$(RELAX_OUT)' $(READER_LIBS) $(LIBS) $(shell pkg-config --libs $(TEST_LIBRARIES) 2>/dev/null) -o $(DRAFT) && $(PUBLISH)

LIBRARY_CALLERS := on_device features
$(foreach name,$(LIBRARY_CALLERS),$(eval \
    $(call program_rule,$(RELAX_OUT)/$(name),tests/library/$(name).cu $(RELAX_SOURCES),double)))
$(call objects_of,double,$(LIBRARY_CALLERS:%=tests/library/%.cu)): OWN_FLAGS := $(RELAX_FLAGS)

# A test that takes over six seconds or so on a slow host has a name that starts with slow_.
test: CHOSEN := */!(slow_*)
test-slow: CHOSEN := */slow_*
test test-slow: all relaxcc library $(OUT)/tests $(LIBRARY_CALLERS:%=$(RELAX_OUT)/%) traced-programs sanitized-programs
	@+$(REMAKE) BACKEND=cpu build/cpu/$(FIRST_CHAPTER)/run
	@rm -rf build/scratch
	@MAKEFLAGS= RELAX_BACKEND=$(BACKEND) RELAX_LIBRARY='$(CURDIR)/$(RELAX_OUT)' \
	    $(OUT)/tests --jobs $(CORES) --filter '$(or $(ONLY),$(CHOSEN))'

# The tests of its Python package are skipped unless PYTHON has NumPy, IPython and build.
test-relaxcc: relaxcc
	@MAKEFLAGS= RELAX_BACKEND=$(BACKEND) $(PYTHON) -m unittest discover -s tests/relaxcc -t . $(if $(ONLY),-k '$(ONLY)')

# PYTHON must have the package's dependencies. What needs an extra or a framework is skipped without it.
test-library: python-package $(RELAX_OUT)/on_device $(RELAXCC_CHECK)
	@+$(call build_flavour,sanitize,build/cpu-sanitize/library/features)
	@build/cpu-sanitize/library/features
	@$(RELAX_OUT)/on_device fill-the-device
	@MAKEFLAGS= BACKEND=$(BACKEND) PYTHONPATH='$(CURDIR)/$(RELAX_OUT)/python' \
	    $(PYTHON) -m unittest discover -s tests/library -t . $(ONLY:%=-k %)

RIVAL_NAMES := $(basename $(notdir $(wildcard tests/bench/rivals/*.cu)))
$(foreach name,$(RIVAL_NAMES),$(eval \
    $(call program_rule,$(OUT)/rivals/$(name),tests/bench/rivals/$(name).cu,double,-lcufft -lcublas -lcusparse)))
$(OUT)/rivals/sparse_product $(OUT)/rivals/library_steps: $(RELAX_OBJECTS)
peer: $(if $(filter cuda,$(BACKEND)),$(RIVAL_NAMES:%=$(OUT)/rivals/%))

CPU_PACKAGE := build/cpu/library/python
cpu-package: $(if $(filter cpu,$(BACKEND)),python-package)
	@+$(call build_flavour,,$(if $(filter cuda,$(BACKEND)),python-package))

bench: all peer python-package cpu-package
	@PYTHONPATH="$(RELAX_OUT)/python:$$PYTHONPATH" python3 -m tests.bench.record --rivals $(OUT)/rivals --only '$(ONLY)' \
	    --cpu-package $(CPU_PACKAGE) $(if $(COMMIT),--commit $(COMMIT)) $(BUILDABLE)

bench-cpu: cpu-package
	@python3 -m tests.bench.without_gpu $(CPU_PACKAGE)

ladder: all
	@python3 -m tests.bench.ladder $(BUILDABLE)

CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
SOURCE_FILES = $(sort $(shell find $(TOP_FOLDERS) -name '*.[ch]' \
    -o -name '*.cu' -o -name '*.cuh' -o -name '*.cpp' | grep -v -e 'assignment/answer.cu' -e 'puzzles/[0-9]'))
PUZZLE_SOLUTIONS = $(wildcard chapters/*/puzzles/solution/*.cu)
# These are written to be odd or wrong.
MISTAKEN := tests/relaxcc/programs/%
# The static analyser follows a function's paths until it has seen so many states. Any function with
# a few nested loops uses up its default of 225000, which takes seconds.
ANALYSER_STATES ?= 20000
TIDY = xargs -P $(CORES) -I {} $(CLANG_TIDY) --quiet {} -- $(INCLUDES) $(WARNINGS) \
    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_STATES)
# An assignment's files are checked with one class's particulars, and the driver with the canary.
OWN_HEADERS = -Icommon/grader/canary $(shell python3 -m common.grader flags)
OWN_HEADERS += $(foreach chapter,$(CHAPTERS),$($(chapter)_FLAGS))
CUDA_HOME ?= $(dir $(realpath $(HAS_NVCC)))..

# The quick checks come first, so that the usual faults are heard of at once.
.PHONY: lint-quickly tidy-cpp tidy-cuda tidy-c
lint: tidy-cpp tidy-cuda tidy-c

lint-quickly:
	python3 tests/make/layers.py
	@echo clang-format; $(CLANG_FORMAT) --dry-run --Werror $(SOURCE_FILES)
	ruff format --check --quiet . && ruff check --quiet .
	mypy --strict --ignore-missing-imports --explicit-package-bases tests/make/*.py tests/bench common/grader docs/book/slides chapters/*/examples/*.py
	cd common/library/python && mypy --strict --ignore-missing-imports --cache-dir $(CURDIR)/.mypy_cache .
	cd common/relaxcc/python && mypy --strict --ignore-missing-imports --cache-dir $(CURDIR)/.mypy_cache/relaxcc .
	shellcheck .ci/run common/make/*.sh tests/support/scripts/*.sh tests/support/scripts/*/* common/grader/gradescope/* chapters/*/*.sbatch

tidy-c: lint-quickly
	@echo clang-tidy: C
	@printf '%s\n' $(filter %.c,$(SOURCE_FILES)) | $(TIDY) -std=c11 $(PNG_FLAGS) $(OWN_HEADERS)

tidy-cpp: lint-quickly
	@echo clang-tidy: C++
	@printf '%s\n' $(filter %.cpp,$(SOURCE_FILES)) | $(TIDY) -std=c++17 \
	    -DRELAXCC_CC='"cc"' -DRELAXCC_CXX='"c++"'

# The puzzles are checked as one file, each in a namespace, since CUDA's headers take most of the time.
build/all-puzzles.cu: FORCE
	@$(call remember,'$(HASH)include "common/grader/puzzles/checks.cuh"' $(foreach file,$(PUZZLE_SOLUTIONS),\
	    'namespace puzzle$(call number_of,$(file)) {' '$(HASH)include "$(file)" // NOLINT' '}'))

tidy-cuda: lint-quickly build/all-puzzles.cu
	@echo clang-tidy: CUDA
	@printf '%s\n' build/all-puzzles.cu $(filter-out $(MISTAKEN) $(PUZZLE_SOLUTIONS),$(filter %.cu,$(SOURCE_FILES))) | \
	    $(TIDY) -x cuda --cuda-host-only \
	    --cuda-path=$(CUDA_HOME) -isystem $(CUDA_HOME)/include/cccl -Wno-unknown-cuda-version \
	    $(OWN_HEADERS)

format:
	@$(CLANG_FORMAT) -i $(SOURCE_FILES)
	@ruff format --quiet .
