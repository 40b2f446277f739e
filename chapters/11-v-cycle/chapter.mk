# Multigrid needs double: in float, rounding swamps the residual of a fine grid.
$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 07
