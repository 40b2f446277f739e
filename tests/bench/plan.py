"""What make bench runs beyond each program's plain --bench, and the targets that it is held to."""

from dataclasses import dataclass

# The checks of 14 to 16 hold many fields, so their grids are smaller. 18 and 19 take multigrid's.
BENCH_FLAGS = {
    "chapter14": " --size 4096",
    "chapter15": " --size 4096",
    "chapter16": " --problem rough --size 4096",
    "chapter18": " --size 8193",
    "chapter19": " --size 8193",
    "chapter23": " --problem warming --size 128x128x128",
    "chapter25": " --size 1024x1024",
    "chapter26": " --size 128x128x128",
}


@dataclass
class Flow:
    """A case of chapter 25's `cavity`, and its goal in ms a step."""

    sides: tuple[int, ...]
    precision: str
    goal: float

    @property
    def command(self) -> str:
        program = "run-float" if self.precision == "float" else "run"
        return f"chapter25/{program} --size " + "x".join(map(str, self.sides))


FLOWS = [
    Flow((256,) * 3, "float", 4),
    Flow((256,) * 3, "double", 6),
    Flow((1024,) * 2, "double", 0.5),
]
FLOW_STEPS = 20


def flow_step(side: int) -> float:
    """One that is stable."""
    return 10 / side**2


EXTRA_BENCHES = [
    "chapter02/run-float --size 1024x65536",  # as many points as 8192^2, in rows that fit a block
    "chapter10/run-float --problem plate",
    "chapter10/run --problem plate",
]

HOT_PLATE = "chapter09/run-float"
SLOW_PLATE = "chapter09/run-float --problem plate --size 1024 --omega 1.85"

SINE_11, SINE = "chapter11/run --size 8193", "chapter13/run --size 8193"
SMALL_SINE = "chapter13/run --size 1025"
ONE_PASS = "chapter13/run --size 8193 --iterations 1"
RANDOM = "chapter13/run --problem random --size 8193"
CHANNEL, CAVITY = "chapter14/run --size 128", "chapter15/run --size 4096"
SMALL_CHANNEL = "chapter15/run --size 128 --problem channel"
ROUGH = "chapter16/run --problem rough --size 8192"
DISCS = "chapter16/run chapters/16-your-own-problem/examples/discs.ini --size 1000"
BLOCKED = "--size 8192 --iterations 480"
NAFEMS = "chapter16/run --size 4096"
BALCONY = "chapter23/run chapters/23-heat-in-time/examples/balcony.ini"
EVEN_BALCONY = f"{BALCONY} --size 108x156x172"
CASTING = "chapter23/run tests/bench/casting.ini --step 36"
FUSED = ("fused", "mixed-precision", "fused-fmg")

# How the time grows with the grid. Those that the card cannot hold are left out.
SCALING = [
    f"chapter13/run --problem random --size {2**k + 1} --iterations 5" for k in range(10, 16)
]
TRANSFORM_SIDES = (1025, 8193)

TRANSPOSES = "chapter18/run --transposes"
FLOAT_PRODUCTS, PRODUCTS = "chapter20/run-float --products", "chapter20/run --products"
CONTESTS = [TRANSPOSES, FLOAT_PRODUCTS, PRODUCTS]
CROSSING_SIDES = (257, 1025, 2049, 4097)


@dataclass
class Profile:
    label: str
    command: str
    kernel: str
    is_reported: bool = False  # in full, as the profiler prints it


LINES = "chapter18/run-float --size 8193 --variant"
SCANS = "chapter19/run --size 8193 --variant"
MULTIPLIERS = "chapter20/run --size 4097 --variant"
VOLUMES = "chapter21/run --size 512 --variant"
PROFILES = {
    "chapter18": [
        Profile("rows", f"{LINES} strided", "solve_rows"),
        Profile("columns", f"{LINES} strided", "solve_columns", is_reported=True),
        Profile("transposed", f"{LINES} transposed", "transpose_directly"),
        Profile("tiled", f"{LINES} tiled", "transpose_by_tiles"),
        Profile("padded", f"{LINES} padded", "transpose_by_tiles"),
    ],
    "chapter19": [
        Profile(variant, f"{SCANS} {variant}", "solve_rows")
        for variant in ("shared-scan", "shuffle-scan")
    ],
    "chapter20": [
        Profile("naive", f"{MULTIPLIERS} naive", "multiply_naively"),
        Profile("tiled", f"{MULTIPLIERS} tiled", "multiply_tiles"),
        Profile("registers", f"{MULTIPLIERS} registers", "multiply_in_registers"),
        Profile("tensor-cores", f"{MULTIPLIERS} tensor-cores", "multiply_on_tensor_cores"),
        Profile("half", f"{MULTIPLIERS} half", "multiply_half_tiles"),
    ],
    "chapter21": [
        Profile("plain", f"{VOLUMES} plain", "sweep_plainly"),
        Profile("marching", f"{VOLUMES} marching", "sweep_marching"),
        Profile("blocked", f"{VOLUMES} blocked", "sweep_blocked"),
    ],
    "chapter22": [
        Profile(kernel, "chapter22/run --size 256x256x256", kernel)
        for kernel in ("smooth", "update_solution", "update_residual")
    ],
    "chapter25": [
        Profile(kernel, "chapter25/run --size 256x256x256", kernel)
        for kernel in ("predict", "fold_divergence", "multiply", "unfold", "correct")
    ],
}

SOLVES = [
    "chapter11/run --size 1025",
    f"{SINE_11} --variant v-cycle",
    *(
        f"chapter12/run --size 8193 --variant {variant}"
        for variant in ("w-cycle", "f-cycle", "fmg")
    ),
    *(f"{command} --variant {variant}" for command in (SINE, RANDOM) for variant in FUSED),
    *(f"{command} --variant fused-fmg" for command in (SMALL_SINE, ONE_PASS)),
    "chapter02/run-float",
    *(f"chapter10/{run} {BLOCKED} --variant registers" for run in ("run-float", "run")),
    *(
        f"{command} --variant {variant}"
        for command in (HOT_PLATE, SLOW_PLATE)
        for variant in ("every-step", "batched", "graph")
    ),
    *(f"{CHANNEL} --variant {variant}" for variant in ("one-thread", "plain", "scaled")),
    *(f"{SMALL_CHANNEL} --variant {variant}" for variant in ("f-cycle", "fused")),
    *(f"{CAVITY} --variant {variant}" for variant in ("v-cycle", "f-cycle", "fused")),
    *(f"{DISCS} --variant {variant}" for variant in ("cg", "multigrid-cg")),
    *(f"{command} --variant multigrid-cg" for command in (ROUGH, NAFEMS)),
    "chapter19/run --problem random --size 8193",
    *(f"{command} --variant implicit" for command in (BALCONY, EVEN_BALCONY, CASTING)),
]

# The targets were set on an H100 whose copy ran at this speed, and scale with the card's own.
NOMINAL_COPY = 2.935e12


@dataclass
class Target:
    """A goal in percent or "G cells/s" is a least value, and any other is a greatest."""

    work: str
    command: str
    variant: str
    unit: str
    goal: float
    against: tuple[str, str] | None = None  # a command and variant whose rate is 100%


VECTOR, V_CYCLE = ("chapter03/run", "vector"), ("chapter11/run", "v-cycle")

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
    Target(
        "the whole command, 8192², 480 sweeps", f"chapter10/run {BLOCKED}", "registers", "s", 2.5
    ),
    Target("`sine`, 8193²", SINE_11, "v-cycle", "ms", 77),
    Target("`sine`, 8193²", SINE, "fused-fmg", "ms", 8),
    Target("`sine`, 1025²", SMALL_SINE, "fused-fmg", "ms", 0.6),
    Target("one FMG cycle, 8193²", ONE_PASS, "fused-fmg", "ms", 3.0),
    Target("`random`, 8193²", RANDOM, "fused-fmg", "ms", 13),
    Target("the whole command, 8193²", SINE, "fused-fmg", "s", 2.5),
    Target("`channel`, 128²", CHANNEL, "scaled", "ms", 40),
    Target("device memory", "chapter14/run --size 4096", "scaled", "doubles a cell", 16),
    Target("`cavity`, 4096²", CAVITY, "f-cycle", "ms", 150),
    Target("device memory", CAVITY, "f-cycle", "doubles a cell", 16),
    Target("the whole command, 4096²", CAVITY, "f-cycle", "s", 2.5),
    Target("`cavity`, 4096²", CAVITY, "fused", "ms", 35),
    Target("`channel`, 128²", SMALL_CHANNEL, "fused", "ms", 3),
    Target("`rough`, 8192²", ROUGH, "multigrid-cg", "ms", 140),
    Target(
        "device memory",
        "chapter16/run" + BENCH_FLAGS["chapter16"],
        "multigrid-cg",
        "doubles a cell",
        16,
    ),
    Target("the whole command, 4096²", NAFEMS, "multigrid-cg", "s", 2.5),
    Target("one rank, against 03", "chapter17/run", "blocking", "% as fast", 90, VECTOR),
    Target("one rank, against 03", "chapter17/run", "overlap", "% as fast", 90, VECTOR),
    Target("one rank, against 11", "chapter17/run", "multigrid", "% as fast", 90, V_CYCLE),
    Target("a transpose, 8192², double", TRANSPOSES, "padded", "% of copy", 95),
    Target(
        "ADI, 8193², double", "chapter19/run --size 8193", "shuffle-scan", "ms an iteration", 2.5
    ),
    Target("a product, 4096², float", FLOAT_PRODUCTS, "registers", "% of cuBLAS", 75),
    Target("a product, 4096², double", PRODUCTS, "tensor-cores", "% of cuBLAS", 75),
    Target("a product, 4096², half", PRODUCTS, "half", "% of cuBLAS", 35),
    Target("a solve, 1025², double", "chapter20/run", "tensor-cores", "ms an iteration", 0.125),
    Target("Jacobi, 512³, float", "chapter21/run-float", "marching", "% of copy", 92),
    Target("Jacobi, 512³, double", "chapter21/run", "marching", "% of copy", 92),
    Target("Jacobi, 512³, float", "chapter21/run-float", "blocked", "G cells/s", 1150),
    Target("Jacobi, 512³, double", "chapter21/run", "blocked", "G cells/s", 600),
    Target("the whole command, ISO 10211 case 3 at 12.5 mm", EVEN_BALCONY, "implicit", "s", 3),
    Target("the whole command, 100 steps at 128³", CASTING, "implicit", "s", 1.6),
]
