# The assignments: marking them, and packing them for a class. common/grader/ does the work.

ASSIGNMENTS := $(foreach task,$(sort $(wildcard chapters/*/assignment/assignment.json)),\
    $(call number_of,$(task:/assignment/assignment.json=)))
GRADE := $(addprefix grade,$(ASSIGNMENTS))
.PHONY: $(GRADE) kit starters handout autograder test-coursework

# Paths reach Python through the environment, where spaces and quotes do no harm.
export SEED INPUTS SUBMISSION CLASS SOLUTIONS UPTO LAUNCHER
GRADER = MAKEFLAGS= python3 -m common.grader

$(GRADE): grade%:
	@$(GRADER) grade $* $(BACKEND)

grade%:
	@echo "error: there is no assignment $*; there are $(GRADE)" >&2; exit 2

starters handout autograder:
	@$(GRADER) $@

test-coursework:
	@MAKEFLAGS= RELAX_BACKEND=$(BACKEND) python3 -m unittest discover -s tests/coursework -t . $(if $(ONLY),-k '$(ONLY)')

# What an answer and the judge are linked with, for one backend and flavour.
KIT_CASE := $(call objects_of,double,common/grader/kit/case.c) $(OUT)/double/librelax.a
KIT_ANSWER := $(call objects_of,double,common/grader/kit/watch_$(if $(filter trace,$(FLAVOUR)),traffic.c,time.cu)) \
    $(KIT_CASE)
KIT_JUDGE := $(call objects_of,double,common/grader/kit/judge.c) $(KIT_CASE)

kit: $(OUT)/kit/answer $(OUT)/kit/judge
$(OUT)/kit/answer: $(KIT_ANSWER) $(LINKER_NEEDS)
$(OUT)/kit/judge: $(KIT_JUDGE)
$(OUT)/kit/%:
	@$(call remember,$(call shell_quoted,$(filter $(OUT)/%,$^) $(LIBS)))
