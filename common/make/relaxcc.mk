# Builds relaxcc in build/relaxcc/, with the headers and libraries that it needs beside it.
# This file also works alone: make -f common/make/relaxcc.mk relaxcc

Q := $(if $(V),,@)
RELAXCC_HOME := build/relaxcc
RELAXCC := $(RELAXCC_HOME)/relaxcc
# What each mode needs.
RELAXCC_PLAIN := $(RELAXCC) $(RELAXCC_HOME)/libruntime.a
RELAXCC_CHECK := $(RELAXCC_PLAIN) $(RELAXCC_HOME)/libcheck.a
RELAXCC_TRACE := $(RELAXCC_PLAIN) $(RELAXCC_HOME)/libtrace.a

RELAXCC_FLAGS := -std=c++17 -Wall -Wextra $(if $(WERROR),-Werror) -I.
relaxcc_sources = $(sort $(wildcard common/cpu_backend/$(1)/*.cpp))
relaxcc_objects = $(patsubst common/cpu_backend/%.cpp,$(RELAXCC_HOME)/objects/%.o,\
    $(call relaxcc_sources,$(1)))
shell_quoted = '$(subst ','\'',$(1))'

# The script is checked every time, since the tree may have moved.
.PHONY: relaxcc FORCE
relaxcc: $(RELAXCC_CHECK) $(RELAXCC_TRACE)
	@printf '%s\n' '#!/bin/sh' \
	    $(call shell_quoted,exec $(call shell_quoted,$(CURDIR)/$(RELAXCC)) "$$@") > $@.$$$$ && \
	    chmod +x $@.$$$$ && { cmp -s $@.$$$$ $@ && rm $@.$$$$ || mv -f $@.$$$$ $@; }

# Rewritten only when a setting changes.
RELAXCC_SETTINGS := $(call shell_quoted,$(CC) $(CXX) $(RELAXCC_FLAGS) $(CXXFLAGS))
$(RELAXCC_HOME)/objects/settings: FORCE
	@mkdir -p $(@D) && { echo $(RELAXCC_SETTINGS) | cmp -s - $@ || echo $(RELAXCC_SETTINGS) > $@; }

$(RELAXCC_HOME)/include:
	@mkdir -p $(@D) && ln -sfn ../../common/cpu_backend/include $@

# A reader waits for this build, so each of the two folders is one unit, and barely optimised.
RELAXCC_UNITS := $(RELAXCC_HOME)/objects/driver.o $(RELAXCC_HOME)/objects/translator.o
$(RELAXCC_HOME)/objects/driver.o: $(call relaxcc_sources,driver)
$(RELAXCC_HOME)/objects/translator.o: $(call relaxcc_sources,translator)
$(RELAXCC_UNITS): $(RELAXCC_HOME)/objects/%.o: $(RELAXCC_HOME)/objects/settings
	@printf '#include "%s"\n' $(call relaxcc_sources,$*) > $(@:.o=.cpp)
	$(Q)$(CXX) $(RELAXCC_FLAGS) $(if $(filter driver,$*),-O0,-Og) $(CXXFLAGS) \
	    -DRELAXCC_CC='"$(CC)"' -DRELAXCC_CXX='"$(CXX)"' -MMD -MP -c $(@:.o=.cpp) -o $@

$(RELAXCC): $(RELAXCC_UNITS) | $(RELAXCC_HOME)/include
	$(Q)$(CXX) $(CXXFLAGS) $(RELAXCC_UNITS) -o $@.$$$$ && mv -f $@.$$$$ $@

RELAXCC_OBJECTS := $(foreach part,runtime check trace,$(call relaxcc_objects,$(part)))
$(RELAXCC_OBJECTS): $(RELAXCC_HOME)/objects/%.o: common/cpu_backend/%.cpp \
    $(RELAXCC_HOME)/objects/settings
	@mkdir -p $(@D)
	$(Q)$(CXX) $(RELAXCC_FLAGS) -O2 -fPIC $(CXXFLAGS) -MMD -MP -c $< -o $@

$(RELAXCC_HOME)/libruntime.a: $(call relaxcc_objects,runtime)
$(RELAXCC_HOME)/libcheck.a: $(call relaxcc_objects,check)
$(RELAXCC_HOME)/libtrace.a: $(call relaxcc_objects,trace)
$(RELAXCC_HOME)/lib%.a:
	$(Q)$(AR) rcs $@.$$$$ $^ && mv -f $@.$$$$ $@

-include $(wildcard $(RELAXCC_UNITS:.o=.d) $(RELAXCC_OBJECTS:.o=.d))
