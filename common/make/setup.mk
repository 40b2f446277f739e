# `setup` and `clean` change what the other rules would find. So they run alone, and any other goals
# on the command line go to a fresh make afterwards. That holds under -j too.

LATER_GOALS := $(filter-out setup clean,$(or $(MAKECMDGOALS),$(.DEFAULT_GOAL)))
.PHONY: setup clean later-goals $(LATER_GOALS)

setup:
	@sh common/make/install-packages.sh $$(cat common/make/packages.txt)

clean:
	rm -rf build relaxcc chapter[0-9][0-9]

$(LATER_GOALS): later-goals ; @:

later-goals: $(filter setup clean,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,$(JOBS)) $(LATER_GOALS)
