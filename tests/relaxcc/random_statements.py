"""The statements of a random program, each with a model of what it does.

Every thread has one number, `v`, and every statement stirs something into it. A statement is a
class with two methods. code(depth) gives its CUDA, in which `mask<depth>` holds the lanes of the
warp that have reached it. run(values, active) does the same to the numbers of a block, for the
threads in the set `active`. The programs have no races and use no undefined value, so the model
may run all the threads in step.
"""

from dataclasses import dataclass

WARP = 32
LANE_PATTERNS = [0x0000FFFF, 0x000000FF, 0x55555555, 0x0F0F0F0F, 0x80000001, 0xFFFFFFFE]
DEEPEST = 3


def mix(v, other):
    v = ((v ^ other) * 2654435761 + 1) % 2**32
    return v ^ v >> 15


def warp_of(t, active):
    """The active threads of t's warp, in order."""
    first = t - t % WARP
    return [other for other in range(first, first + WARP) if other in active]


def mask_of(threads):
    return sum(1 << t % WARP for t in threads)


def stir(values, others):
    for t, other in others.items():
        values[t] = mix(values[t], other)


def code_of(statements, depth):
    return ["    " + line for statement in statements for line in statement.code(depth)]


def run_all(statements, values, active):
    for statement in statements:
        statement.run(values, active)


@dataclass
class Shuffle:
    kind: str
    operand: int
    width: int
    disjoint: bool  # each segment passes a mask of its own to the one call

    def code(self, depth):
        mask = f"mask{depth} & segment(lane, {self.width})" if self.disjoint else f"mask{depth}"
        operand = f"lane + {self.operand}" if self.kind == "" else self.operand
        return [
            f"v = mix_from({mask}, source{self.kind}(lane, {operand}, {self.width}), v,",
            f"             __shfl{self.kind}_sync({mask}, v, {operand}, {self.width}));",
        ]

    def source(self, t):
        first = t - t % self.width
        last = first + self.width - 1
        if self.kind == "":
            return first + (t + self.operand) % self.width
        if self.kind == "_up":
            return t - self.operand if t - self.operand >= first else t
        wanted = t + self.operand if self.kind == "_down" else t ^ self.operand
        return wanted if wanted <= last else t

    def run(self, values, active):
        fetched = {}
        for t in active:
            source = self.source(t)
            same_segment = source // self.width == t // self.width
            if source in active and (same_segment or not self.disjoint):
                fetched[t] = values[source]
        stir(values, fetched)


@dataclass
class Vote:
    kind: str
    divisor: int

    def code(self, depth):
        vote = f"__{self.kind}_sync(mask{depth}, v % {self.divisor} != 0)"
        return [f"v = mix(v, {vote}{'' if self.kind == 'ballot' else ' != 0'});"]

    def run(self, values, active):
        results = {}
        for t in active:
            voters = warp_of(t, active)
            ayes = [voter for voter in voters if values[voter] % self.divisor]
            outcomes = {"ballot": mask_of(ayes), "any": bool(ayes), "all": ayes == voters}
            results[t] = outcomes[self.kind]
        stir(values, results)


class WarpExchange:
    def code(self, depth):
        return [
            "slots[t] = v;",
            f"__syncwarp(mask{depth});",
            f"v = mix(v, slots[t - lane + next_lane(mask{depth}, lane)]);",
            f"__syncwarp(mask{depth});",
        ]

    def run(self, values, active):
        fetched = {}
        for t in active:
            warp = warp_of(t, active)
            fetched[t] = values[warp[(warp.index(t) + 1) % len(warp)]]
        stir(values, fetched)


@dataclass
class Branch:
    lanes: int | None  # the lanes that take it, or None for those whose number is odd
    taken: list
    otherwise: list

    def code(self, depth):
        outer, inner, chosen = f"mask{depth}", f"mask{depth + 1}", f"chosen{depth}"
        lanes = f"__ballot_sync({outer}, v % 2)" if self.lanes is None else f"{self.lanes:#x}U"
        return [
            f"if (const unsigned {chosen} = {lanes}; {chosen} >> lane & 1) {{",
            f"    const unsigned {inner} = {outer} & {chosen};",
            *code_of(self.taken, depth + 1),
            "} else {",
            f"    const unsigned {inner} = {outer} & ~{chosen};",
            *code_of(self.otherwise, depth + 1),
            "}",
        ]

    def run(self, values, active):
        if self.lanes is None:
            chosen = {t for t in active if values[t] % 2}
        else:
            chosen = {t for t in active if self.lanes >> t % WARP & 1}
        run_all(self.taken, values, chosen)
        run_all(self.otherwise, values, active - chosen)


@dataclass
class DivergentLoop:
    body: list

    def code(self, depth):
        inner, trips = f"mask{depth + 1}", f"trips{depth}"
        start = f"unsigned {inner} = mask{depth}, {trips} = v % 4"
        return [
            f"for ({start}; stays({inner}, {trips} > 0); {trips}--) {{",
            *code_of(self.body, depth + 1),
            "}",
        ]

    def run(self, values, active):
        trips = {t: values[t] % 4 for t in active}
        for trip in range(3):
            run_all(self.body, values, {t for t in active if trips[t] > trip})


@dataclass
class BlockExchange:
    distance: int

    def code(self, depth):
        return [
            "slots[t] = v;",
            "__syncthreads();",
            f"v = mix(v, slots[(t + {self.distance}) % live]);",
            "__syncthreads();",
        ]

    def run(self, values, active):
        stir(values, {t: values[(t + self.distance) % len(active)] for t in active})


class BlockCount:
    def code(self, depth):
        return ["v = mix(v, __syncthreads_count(v % 2));"]

    def run(self, values, active):
        stir(values, dict.fromkeys(active, sum(values[t] % 2 for t in active)))


@dataclass
class UniformLoop:
    """All the threads of a block make the same trips, so its body may hold barriers."""

    body: list

    def code(self, depth):
        return ["for (int trip = 0; trip < 2; trip++) {", *code_of(self.body, depth), "}"]

    def run(self, values, active):
        run_all(2 * self.body, values, active)


@dataclass
class Exit:
    """Some threads return. No barrier may follow, since they have touched shared memory."""

    divisor: int

    def code(self, depth):
        return ["*mine = v;", f"if (!stays(mask0, v % {self.divisor} != 0))", "    return;"]

    def run(self, values, active):
        active -= {t for t in active if values[t] % self.divisor == 0}


def warp_statements(rng, depth):
    return [warp_statement(rng, depth) for _ in range(rng.randint(1, 2))]


def warp_statement(rng, depth):
    kinds = ["shuffle", "shuffle", "shuffle", "vote", "exchange"]
    if depth < DEEPEST:
        kinds += ["branch", "branch", "loop"]
    match rng.choice(kinds):
        case "shuffle":
            kind = rng.choice(["", "_up", "_down", "_xor"])
            width = rng.choice([2, 4, 8, 16, WARP, WARP])
            operand = rng.randrange(1, rng.choice([width, width, WARP]))
            return Shuffle(kind, operand, width, disjoint=rng.random() < 0.3)
        case "vote":
            return Vote(rng.choice(["ballot", "ballot", "any", "all"]), rng.choice([2, 3, 16]))
        case "exchange":
            return WarpExchange()
        case "branch":
            lanes = rng.choice([None, rng.choice(LANE_PATTERNS), rng.getrandbits(WARP)])
            return Branch(lanes, warp_statements(rng, depth + 1), warp_statements(rng, depth + 1))
        case "loop":
            return DivergentLoop(warp_statements(rng, depth + 1))


def block_statement(rng):
    exchange = BlockExchange(rng.randint(1, 70))
    match rng.randrange(6):
        case 0:
            return exchange
        case 1:
            return BlockCount()
        case 2:
            return UniformLoop([warp_statement(rng, 0), exchange])
        case _:
            return warp_statement(rng, 0)
