# The tolerances here are beyond a float.
$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 09
