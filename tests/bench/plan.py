"""What make bench runs beyond each program's plain --bench, and the targets that it is held to."""

from dataclasses import dataclass

EXTRA_BENCHES = [
    "chapter02/run-float --size 1024x65536",  # as many points as 8192^2, in rows that fit a block
    "chapter10/run-float --problem plate",
    "chapter10/run --problem plate",
]

HOT_PLATE = "chapter09/run-float"
SLOW_PLATE = "chapter09/run-float --problem plate --size 1024 --omega 1.85"

SOLVES = [
    "chapter02/run-float",
    *(
        f"{command} --variant {variant}"
        for command in (HOT_PLATE, SLOW_PLATE)
        for variant in ("every-step", "batched", "graph")
    ),
]

# The targets were set on an H100 whose copy ran at this speed, and scale with the card's own.
NOMINAL_COPY = 2.935e12


@dataclass
class Target:
    """`unit` is "% of copy" or "G cells/s" (at least), or "ms a sweep" or "ms" (at most)."""

    work: str
    command: str
    variant: str
    unit: str
    goal: float


TARGETS = [
    Target("Jacobi, float", "chapter03/run-float", "vector", "% of copy", 92),
    Target("Jacobi, double", "chapter03/run", "vector", "% of copy", 92),
    Target("SOR with its measure, float", "chapter07/run-float", "shuffle", "ms a sweep", 1.0),
    Target("the same, matrix-free", "chapter08/run-float", "matrix-free", "ms a sweep", 0.33),
    Target("`hot-plate`, float", HOT_PLATE, "graph", "ms", 2.5),
    Target("`plate`, 1024², ω = 1.85, float", SLOW_PLATE, "graph", "ms", 250),
    Target("Jacobi, float", "chapter10/run-float", "registers", "G cells/s", 2500),
    Target("Jacobi, double", "chapter10/run", "registers", "G cells/s", 1250),
    Target("SOR, float", "chapter10/run-float --problem plate", "registers", "G cells/s", 1000),
]
