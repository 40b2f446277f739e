# Compiles C and CUDA in each precision, and packs the harness and the references into archives.
# V=1 shows the commands.

COMMON_SOURCES := $(PNG_SOURCE) $(filter-out %png.c $(if $(filter trace,$(FLAVOUR)),,%/modes/trace.c),\
    $(wildcard common/harness/*/*.c)) $(REFERENCE_SOURCES)

# A .cu file costs more in its headers than in its own lines, so these are compiled as one.
DEVICE_SOURCES := $(sort $(wildcard common/cuda/*.cu))
DEVICE_UNIT := build/device_layer.cu
$(DEVICE_UNIT): FORCE
	@$(call remember,$(foreach source,$(DEVICE_SOURCES),'$(HASH)include "$(source)"'))

# Most plain C is the same for every backend, architecture and flavour, which share its objects.
HOST_OUT := build/host
HOST_SOURCES := common/harness/%.c common/heat/%.c $(addsuffix %.c,$(sort $(dir $(REFERENCE_SOURCES))))
FLAVOURED := $(if $(FLAVOUR_FLAGS),$(shell grep -l RELAX_TRACE $(COMMON_SOURCES)))
host_sources_in = $(filter-out $(FLAVOURED),$(filter $(HOST_SOURCES),$(1)))

# $(1) is the precision, $(2) the sources.
objects_of = $(strip $(patsubst %,$(OUT)/$(1)/%.o,$(filter-out $(call host_sources_in,$(2)),$(2))) \
    $(patsubst %,$(HOST_OUT)/$(1)/%.o,$(call host_sources_in,$(2))))

# Each is rewritten only when a setting changes, and every object in its folder depends on it.
HOST_SETTINGS := $(CC) $(C_FLAGS) $(if $(WERROR),-Werror)
SETTINGS := $(HOST_SETTINGS) $(CXX) $(NVCC) $(CUDA_FLAGS) $(LIBS)
$(HOST_OUT)/settings: FORCE | announce
	@$(call remember,$(call shell_quoted,$(HOST_SETTINGS)))
$(OUT)/settings: FORCE | announce
	@$(call remember,$(call shell_quoted,$(SETTINGS)))

# WERROR=1 is for CI, and spares the tests.
strictly = $(if $(WERROR),$(if $(filter tests/%,$<),,$(1)))

# A reader waits for the first build, so what does little arithmetic is optimised less.
LEVEL_FOR_common/harness/base/ := -O1
LEVEL_FOR_common/harness/formats/ := -O1
LEVEL_FOR_common/harness/modes/ := -Og
LEVEL_FOR_common/harness/run/ := -Og
LEVEL_FOR_$(dir $(DEVICE_UNIT)) := -O1
at_its_level = $(patsubst -O3,$(or $(LEVEL_FOR_$(dir $<)),-O3),$(1))
c_flags = $(call at_its_level,$(C_FLAGS)) -pipe $(call strictly,-Werror)
cuda_flags = $(call at_its_level,$(CUDA_FLAGS)) $(call strictly,$(CUDA_WERROR))

# $(1) is the archive, $(2) the precision, $(3) the objects that it holds beside the device layer.
define archive_rule
$(1): $(3) $(call objects_of,$(2),$(DEVICE_UNIT))
	@mkdir -p $$(@D)
	$(Q)$(AR) rcs $$(DRAFT) $(3) $(call objects_of,$(2),$(DEVICE_UNIT)) && $$(PUBLISH)
endef

# $(1) is the precision, $(2) the flag that selects it.
define precision_rules
$(HOST_OUT)/$(1)/%.c.o: %.c $(HOST_OUT)/settings
	@mkdir -p $$(@D)
	$(Q)$(CC) $$(c_flags) $(2) $$(OWN_FLAGS) $$(call compile,$$<)

$(OUT)/$(1)/%.c.o: %.c $(OUT)/settings
	@mkdir -p $$(@D)
	$(Q)$(CC) $$(c_flags) $(FLAVOUR_FLAGS) $(2) $$(OWN_FLAGS) $$(call compile,$$<)

$(OUT)/$(1)/%.cu.o: %.cu $(OUT)/settings $(COMPILER_NEEDS)
	@mkdir -p $$(@D)
	$(Q)$(CUDA_COMPILER) $$(cuda_flags) $(2) $$(OWN_FLAGS) $$(call compile,$$<)

$(call archive_rule,$(OUT)/$(1)/libcommon.a,$(1),$(call objects_of,$(1),$(COMMON_SOURCES)))
endef
$(eval $(call precision_rules,double,))
$(eval $(call precision_rules,float,-DRELAX_FLOAT))

-include $(wildcard $(foreach top,$(OUT) $(HOST_OUT),$(addprefix $(top)/*/*/,*.d */*.d */*/*.d */*/*/*.d)))
