# The grader's own makefile, run from the top of the tree once `make kit` has built the libraries.
# WORK is a scratch folder, TASK an assignment's, and CLASS_FLAGS defines the class's particulars.

include common/make/backend.mk
KIT = $(shell cat $(OUT)/kit/$(1))

# whole.cu includes the answer and then the driver, which is quicker than compiling them apart.
$(WORK)/whole.o: $(WORK)/whole.cu
	@$(CUDA_COMPILER) $(CUDA_FLAGS) -I$(TASK) -MMD -MF $(@:.o=.d) -c $< -o $@

$(WORK)/answer: $(WORK)/whole.o
	@$(LINK) $< $(call KIT,answer) -o $@

$(WORK)/judge: $(TASK)/reference.c
	@$(CC) $(C_FLAGS) $(CLASS_FLAGS) $< $(call KIT,judge) -o $@
