$(NAME)_TRACED := yes
