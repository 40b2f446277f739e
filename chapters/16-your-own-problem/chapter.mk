# Multigrid needs double: in float, rounding swamps the residual of a fine grid.
$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 12
$(NAME)_FUZZED := yes

# What this chapter needs beyond the files at the top of its folder, HERE.

LIBRARIES_16 := $(shell pkg-config --libs inih muparser 2>/dev/null)
$(NAME)_LACKS := $(if $(LIBRARIES_16),,inih and muparser (Debian: libinih-dev and libmuparser-dev))
$(NAME)_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags inih muparser 2>/dev/null))
$(NAME)_LIBS := $(LIBRARIES_16) $(if $(filter Darwin,$(shell uname)),-liconv)
$(NAME)_SOURCES := $(wildcard $(HERE)/reader/*.c $(HERE)/body/*.c) build/default_example.c

# The default problem is built in, so that the program runs from any folder.
build/default_example.c: $(HERE)/examples/nafems-t4.ini
	@mkdir -p $(@D)
	@{ echo 'const char default_example[] ='; sed 's/.*/"&\\n"/' $<; echo ';'; } > $(DRAFT) && $(PUBLISH)
