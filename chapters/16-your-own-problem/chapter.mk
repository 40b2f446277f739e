# Multigrid needs double: in float, rounding swamps the residual of a fine grid.
$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 12

# What this chapter needs beyond the files at the top of its folder, HERE.
$(NAME)_FLAGS := $(READER_FLAGS)
$(NAME)_LIBS := $(READER_LIBS)
$(NAME)_SOURCES := $(HEAT_SOURCES) build/nafems_t4.c

# The default problem is built in, so that the program runs from any folder.
build/nafems_t4.c: $(HERE)/examples/nafems-t4.ini
	@$(EMBED)
