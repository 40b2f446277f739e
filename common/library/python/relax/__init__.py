"""Algebraic multigrid for -div(k grad u) + d u = f on 2D and 3D grids of cells, and the
permeability of porous samples."""

from relax.adjoint import solve
from relax.binding import NotConvergedError, UnbalancedError, backend
from relax.seepage import Seepage, permeability
from relax.sides import Convective, Flux
from relax.solver import Report, Solver
from relax.transport import Transport, effective_conductivity, effective_tensor, tortuosity
from relax.version import __version__

__all__ = [
    "Convective",
    "Flux",
    "NotConvergedError",
    "Report",
    "Seepage",
    "Solver",
    "Transport",
    "UnbalancedError",
    "__version__",
    "backend",
    "effective_conductivity",
    "effective_tensor",
    "permeability",
    "solve",
    "tortuosity",
]
