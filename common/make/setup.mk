# `setup` and `clean` change what the other rules would find. So they run alone, and any other goals
# on the command line go to a fresh make afterwards. That holds under -j too.

LATER_GOALS := $(filter-out setup clean,$(MAKECMDGOALS))
.PHONY: setup clean later-goals $(LATER_GOALS)

setup:
	@sh common/make/install-packages.sh $$(cat common/make/packages.txt)

clean:
	rm -rf build relaxcc chapter[0-9][0-9]

$(LATER_GOALS): later-goals ; @:

# At level 0 the fresh make picks its own number of jobs, as it would if the user had typed it.
later-goals: $(filter setup clean,$(MAKECMDGOALS))
	@$(if $(filter -j%,$(MAKEFLAGS)),,MAKELEVEL=0) $(MAKE) --no-print-directory $(LATER_GOALS)
