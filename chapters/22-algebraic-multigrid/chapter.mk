$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 16
$(NAME)_FLAGS := $(RELAX_FLAGS)
$(NAME)_SOURCES := $(RELAX_SOURCES)
$(NAME)_FIGURE := --levels --size 40 --seed 3 --output $(HERE)/aggregates.png
