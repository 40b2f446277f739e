# Multigrid needs double: in float, rounding swamps the residual of a fine grid.
$(NAME)_DOUBLE_ONLY := yes
$(NAME)_GROWS_FROM := 11

# MPI's flags, from its compiler wrapper. Where that has no -show, set MPI_FLAGS yourself.

MPICC ?= mpicc
MPI_FLAGS ?= $(shell $(MPICC) -show 2>/dev/null)
SHOWN := $(MPI_FLAGS)
COMMA := ,
$(NAME)_FLAGS := $(patsubst -I%,-isystem %,$(filter -I%,$(SHOWN)))
$(NAME)_LIBS := $(filter -L% -l%,$(SHOWN)) $(addprefix -Xlinker ,\
    $(patsubst -L%,-rpath %,$(filter -L%,$(SHOWN))) \
    $(subst $(COMMA), ,$(patsubst -Wl$(COMMA)%,%,$(filter -Wl$(COMMA)%,$(SHOWN)))))

# The wrapper may belong to another compiler than ours. Flags that you gave are taken on trust.
HAS_MPI := $(and $(SHOWN),$(or $(filter-out file,$(origin MPI_FLAGS)),\
    $(call can_build,$($(NAME)_FLAGS),$($(NAME)_LIBS),mpi.h,MPI_Init)))
$(NAME)_LACKS := $(if $(HAS_MPI),,MPI (Debian: libopenmpi-dev and openmpi-bin))
