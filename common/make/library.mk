# make library and make wheel: the solver that other programs call, in $(OUT)/library/.

RELAX_VERSION = $(shell sed -n 's/^__version__ = "\(.*\)"/\1/p' common/library/python/relax/version.py)
# Goes up whenever a program that was linked with the last one would no longer work.
RELAX_SONAME_NUMBER := 2

RELAX_OUT := $(OUT)/library
RELAX_ARCHIVE := $(RELAX_OUT)/librelax.a
RELAX_FLAGS := -Icommon/library/include

# nvcc takes over a second for even an empty file, so the sources of a folder are compiled as one
# unit. Each part may use only those before it, and the headers in matrix/ and krylov/.
RELAX_PARTS := device multigrid diffusion stokes
relax_units = $(1:%=build/library/%.cu)
RELAX_SOURCES := $(call relax_units,$(RELAX_PARTS)) common/library/solver.cu
RELAX_OBJECTS := $(call objects_of,double,$(RELAX_SOURCES))

$(call relax_units,$(RELAX_PARTS)): build/library/%.cu: FORCE
	@$(call remember,$(patsubst %,'$(HASH)include "%"',$(sort $(wildcard common/library/$*/*.cu))))

ifeq ($(shell uname),Darwin)
RELAX_SHARED := librelax.$(RELAX_SONAME_NUMBER).dylib
RELAX_LINK_NAME := librelax.dylib
RELAX_LINK_FLAGS := -Xlinker -install_name,@rpath/$(RELAX_SHARED) -Xlinker '-exported_symbol,_relax_*'
RELAX_STATIC_LIBS := -lc++
else
RELAX_SHARED := librelax.so.$(RELAX_SONAME_NUMBER)
RELAX_LINK_NAME := librelax.so
RELAX_LINK_FLAGS := -Xlinker -soname=$(RELAX_SHARED) -Xlinker --version-script=common/library/exports.map
RELAX_STATIC_LIBS := -lstdc++ -lpthread -ldl -lm
endif

# The cpu backend's runtime goes into the archive. NVIDIA's is linked from the toolkit.
ifeq ($(BACKEND),cpu)
RELAX_RUNTIME := $(call relaxcc_units,runtime)
RELAX_PIC := -Xcompiler -fPIC,-ftls-model=initial-exec
else
RELAX_STATIC_LIBS := -L$(dir $(realpath $(HAS_NVCC)))../lib64 -lcudart_static -lrt $(RELAX_STATIC_LIBS)
RELAX_PIC := -Xcompiler -fPIC
endif

$(RELAX_OBJECTS): OWN_FLAGS := $(RELAX_PIC)

$(RELAX_ARCHIVE): $(RELAX_OBJECTS) $(RELAX_RUNTIME)
	@mkdir -p $(@D)
	$(Q)$(ARCHIVE)

$(RELAX_OUT)/$(RELAX_SHARED): $(RELAX_OBJECTS) $(LINKER_NEEDS) common/library/exports.map
	@mkdir -p $(@D)
	$(Q)$(LINK) -shared $(RELAX_OBJECTS) $(RELAX_LINK_FLAGS) $(LDFLAGS) -o $(DRAFT) && $(PUBLISH)
	@ln -sf $(RELAX_SHARED) $(@D)/$(RELAX_LINK_NAME)

# Each of these programs tests one part, and is linked with only that part and those that it uses.
RELAX_TESTED_PARTS := device krylov multigrid diffusion
RELAX_PART_TESTS := $(RELAX_TESTED_PARTS:%=$(RELAX_OUT)/parts/%)
relax_objects = $(call objects_of,double,$(call relax_units,$(1)))
$(RELAX_OUT)/parts/multigrid $(RELAX_OUT)/parts/diffusion: $(call relax_objects,multigrid)
$(RELAX_OUT)/parts/diffusion: $(call relax_objects,diffusion)
$(RELAX_PART_TESTS): $(RELAX_OUT)/parts/%: $(call objects_of,double,tests/library/parts/%.cu) \
    $(call relax_objects,device) $(LINKER_NEEDS)
	@mkdir -p $(@D)
	$(Q)$(LINK) $(filter %.cu.o,$^) $(LDFLAGS) -o $(DRAFT) && $(PUBLISH)

# With no GPU, the C++ compiler builds the kernels as plain loops: see device/backend.cuh. Only the
# sanitize and trace flavours take them through relaxcc.
ifeq ($(BACKEND)$(FLAVOUR),cpu)
RELAX_LOOP_FLAGS := -std=gnu++17 $(OPTIMISE) $(INCLUDES) -Icommon/relaxcc/include $(WARNINGS) \
    -Wno-unknown-pragmas -fno-strict-aliasing -fPIC -ftls-model=initial-exec -pipe $(CXXFLAGS)
$(RELAX_OBJECTS) $(call objects_of,double,$(RELAX_TESTED_PARTS:%=tests/library/parts/%.cu)): \
    $(OUT)/double/%.cu.o: %.cu $(OUT)/settings common/make/library.mk
	@mkdir -p $(@D)
	$(Q)$(CXX) $(RELAX_LOOP_FLAGS) $(call strictly,-Werror) -x c++ $(call compile,$<)
endif

# Loops never use a second lane or a real graph, so the device layer is also tested as CUDA.
$(RELAX_OUT)/parts/device-as-kernels: tests/library/parts/device.cu $(call relax_units,device) \
    tests/library/parts/fixture.cuh $(wildcard common/library/device/*) $(OUT)/settings $(LINKER_NEEDS)
	@mkdir -p $(@D)
	$(Q)$(CUDA_COMPILER) $(CUDA_FLAGS) $(wordlist 1,2,$^) -o $(DRAFT) && $(PUBLISH)
test test-slow: $(RELAX_PART_TESTS) $(RELAX_OUT)/parts/device-as-kernels

# It finds the library from its own place, so an installed tree can be moved.
RELAX_PC_LINES = 'prefix=$${pcfiledir}/../..' 'Name: relax' \
    'Description: Algebraic multigrid for grids of conductivities ($(BACKEND) backend)' \
    'Version: $(RELAX_VERSION)' 'Cflags: -I$${prefix}/include' \
    'Libs: -L$${prefix}/lib -Wl,-rpath,$${prefix}/lib -lrelax' 'Libs.private: $(RELAX_STATIC_LIBS)'

.PHONY: library install-library shared-library-for-python python-package wheel
library: $(RELAX_ARCHIVE) $(RELAX_OUT)/$(RELAX_SHARED)
	@echo "built $^"

install-library: library
	@mkdir -p $(TO)/include/relax $(TO)/lib/pkgconfig
	@install -m 644 common/library/include/relax/solver.h $(TO)/include/relax/
	@install -m 644 $(RELAX_ARCHIVE) $(TO)/lib/
	@install -m 755 $(RELAX_OUT)/$(RELAX_SHARED) $(TO)/lib/
	@ln -sf $(RELAX_SHARED) $(TO)/lib/$(RELAX_LINK_NAME)
	@printf '%s\n' $(RELAX_PC_LINES) > $(TO)/lib/pkgconfig/relax.pc
	@echo installed librelax, its header and relax.pc under $(TO)

# The package's build calls this, and says where in the environment.
shared-library-for-python: $(RELAX_OUT)/$(RELAX_SHARED)
	@cp $< "$$RELAX_LIBRARY_FILE"

# The package as it would be installed, for the tests and for make bench.
python-package: $(RELAX_OUT)/$(RELAX_SHARED)
	@rm -rf $(RELAX_OUT)/python && mkdir -p $(RELAX_OUT)/python/relax
	@cp common/library/python/relax/*.py $(RELAX_OUT)/python/relax/
	@cp $< $(RELAX_OUT)/python/relax/librelax-$(BACKEND).so

PYTHON ?= python3
wheel:
	@rm -rf build/wheels
	@$(PYTHON) -m pip wheel --quiet --no-deps --wheel-dir build/wheels $(PIPFLAGS) common/library/python
	@ls build/wheels/*.whl
