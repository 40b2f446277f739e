$(NAME)_TRACED := yes
$(NAME)_FIGURE := --output docs/figures/plate.png
