# Looking inside one chapter: sanitizeNN and profileNN. ARGS goes to the program.

SANITIZE := $(addprefix sanitize,$(NUMBERS))
PROFILE := $(addprefix profile,$(NUMBERS))
.PHONY: $(SANITIZE) $(PROFILE)
REMAKE = $(MAKE) --no-print-directory -s

ifeq ($(BACKEND),cuda)
COMPUTE_SANITIZER := compute-sanitizer --error-exitcode 3
$(SANITIZE): sanitize%: $(OUT)/chapter%/run
	$(COMPUTE_SANITIZER) --tool memcheck --leak-check full $< $(or $(ARGS),--check-shapes)
	$(COMPUTE_SANITIZER) --tool racecheck $< $(or $(ARGS),--check-shapes)

# The first launch is the one that tests the device. The profiler leaves the clocks alone.
$(PROFILE): profile%: $(OUT)/chapter%/run
	ncu --clock-control none --launch-skip 1 --launch-count 4 --section SpeedOfLight \
	    --section Occupancy --section LaunchStats --metrics $(NCU_METRICS) \
	    $< --no-check --initial random $(or $(ARGS),--size 4097 --iterations 16)
else
$(SANITIZE): sanitize%: announce
	@+$(REMAKE) BACKEND=cpu FLAVOUR=sanitize build/cpu-sanitize/chapter$*/run
	build/cpu-sanitize/chapter$*/run $(or $(ARGS),--check-shapes)

$(PROFILE): profile%:
	@echo "error: $@ runs Nsight Compute, which needs the cuda backend and a GPU" >&2; exit 2
endif

SECTORS := l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op
NCU_METRICS := $(SECTORS)_ld.ratio,$(SECTORS)_st.ratio,dram__bytes.sum

define HELP
make chapter05    build ./chapter05/run (double) and ./chapter05/run-float
make all          build every chapter: $(NUMBERS)
make sanitize05   look for overruns and races (ARGS="..." goes to the program)
make profile05    profile the kernels with Nsight Compute (needs a GPU)
make bench        time every chapter, and record the figures in docs/results/ (needs a GPU)
make docs         write the book to build/book/index.html
make setup        install what the tests and the book need
make test         run the tests (TEST_FLAGS="--filter files/*" picks some)
make lint         run the formatters and linters
make clean        remove everything that was built

Settings: BACKEND=cuda or cpu, ARCH=sm_80, DEBUG=1, V=1, CC, CXX, NVCC, and their FLAGS.
Here the backend is $(TARGET) ($(WHY)).
endef

.PHONY: help
help:
	@:$(info $(HELP))
