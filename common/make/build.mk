# Compiles common/ and the references into a library for each precision, and links the chapters.
# A chapter is every .c and .cu file in its folder. V=1 shows the commands.

LIBRARY_SOURCES := $(PNG_SOURCE) $(filter-out %png.c $(if $(filter trace,$(FLAVOUR)),,%/modes/trace.c),\
    $(wildcard common/harness/*/*.c common/cuda/*.cu)) $(REFERENCE_SOURCES)

lack = $(1) needs $($(1)_LACKS); run make setup, or see docs/manual/building.md

.PHONY: all programs announce $(CHAPTERS) FORCE
all: $(BUILDABLE)
	@$(foreach chapter,$(LACKING),echo "skipped: $(call lack,$(chapter))";) :

# The double programs, left in $(OUT).
programs: $(BUILDABLE:%=$(OUT)/%/run)

announce:
	@$(if $(INNER),:,echo 'backend: $(TARGET) ($(WHY))')

# Each is rewritten only when a setting changes. Every object depends on the first, and a chapter's
# objects on its own as well.
SETTINGS := $(CC) $(C_FLAGS) $(CXX) $(NVCC) $(CUDA_FLAGS) $(LIBS)
$(OUT)/settings: FORCE | announce
	@$(call remember,$(call shell_quoted,$(SETTINGS)))
$(CHAPTERS:%=$(OUT)/%/settings): $(OUT)/%/settings: FORCE
	@$(call remember,$(call shell_quoted,$($*_FLAGS) $($*_LIBS)))

# $(1) is the precision, $(2) the flag that selects it.
define precision_rules
$(OUT)/$(1)/%.c.o: %.c $(OUT)/settings
	@mkdir -p $$(@D)
	$(Q)$(CC) $$(C_FLAGS) $(2) $$(OWN_FLAGS) $$(call compile,$$<)

$(OUT)/$(1)/%.cu.o: %.cu $(OUT)/settings $(COMPILER_NEEDS)
	@mkdir -p $$(@D)
	$(Q)$(CUDA_COMPILER) $$(CUDA_FLAGS) $(2) $$(OWN_FLAGS) $$(call compile,$$<)

$(OUT)/$(1)/libcommon.a: $(call objects_of,$(1),$(LIBRARY_SOURCES))
	$(Q)$$(ARCHIVE)
endef
$(eval $(call precision_rules,double,))
$(eval $(call precision_rules,float,-DRELAX_FLOAT))

# $(1) is the program, $(2) its sources, $(3) the precision, $(4) any libraries of its own.
define program_rule
$(1): $(call objects_of,$(3),$(2)) $(OUT)/$(3)/libcommon.a $(LINKER_NEEDS)
	@mkdir -p $$(@D)
	$(Q)$(LINK) $$(filter $(OUT)/%,$$^) $(4) $$(LIBS) -o $$(DRAFT) && $$(PUBLISH)
endef

# $(1) is the chapter's folder, $(2) its name as a target. chapterNN/ always holds the programs of
# the latest make.
sources_of = $(wildcard $(1)/*.c $(1)/*.cu) $($(2)_SOURCES)
own_objects = $(filter-out $(RELAX_OBJECTS),$(call objects_of,double,$(sources_of)))
define chapter_rules
$(call program_rule,$(OUT)/$(2)/run,$(sources_of),double,$($(2)_LIBS))
$(call program_rule,$(OUT)/$(2)/run-float,$(sources_of),float,$($(2)_LIBS))
$(own_objects): OWN_FLAGS := $($(2)_FLAGS)
$(own_objects): $(if $($(2)_LIBS),$(OUT)/$(2)/settings)
$(2): $(OUT)/$(2)/run $(if $($(2)_DOUBLE_ONLY),,$(OUT)/$(2)/run-float)
	@mkdir -p $(2) && ln -f $$^ $(2)/ && echo "built $$(addprefix ./$(2)/,$$(^F))"
endef
define lacking_rules
$(2) $(OUT)/$(2)/run:
	@echo "error: $$(call lack,$(2))" >&2; exit 2
endef
rules_for = $(call $(if $($(2)_LACKS),lacking,chapter)_rules,$(1),$(2))
$(foreach dir,$(CHAPTER_DIRS),$(eval $(call rules_for,$(dir),chapter$(call number_of,$(dir)))))

-include $(wildcard $(OUT)/*/*/*.d $(OUT)/*/*/*/*.d $(OUT)/*/*/*/*/*.d $(OUT)/*/*/*/*/*/*.d)
