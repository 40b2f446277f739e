$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 22
$(NAME)_INSTALLED_AS := relax
$(NAME)_FLAGS := $(READER_FLAGS) $(RELAX_FLAGS)
$(NAME)_LIBS := $(READER_LIBS)
$(NAME)_SOURCES := $(HEAT_SOURCES) $(RELAX_SOURCES) build/nafems_t3.c

build/nafems_t3.c: $(HERE)/examples/nafems-t3.ini
	@$(EMBED)
