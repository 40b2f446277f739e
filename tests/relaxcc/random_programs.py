"""Random programs of shuffles, votes, branches and barriers, with a model of what they print.

Every thread has one number, `v`, and every statement stirs something into it. A statement is a
class with two methods. code(depth) gives its CUDA, in which `mask<depth>` holds the lanes of the
warp that have reached it. run(values, active) does the same to the numbers of a block, for the
threads in the set `active`. The programs have no races and use no undefined value, so the model
may run all the threads in step.

    python3 -m tests.relaxcc.random_programs SEED > random.cu
"""

import random
import sys
from dataclasses import dataclass

WARP = 32
BLOCKS = 2
BLOCK_SIZES = [1, 5, 31, 32, 33, 47, 64, 77, 96, 129]
LANE_PATTERNS = [0x0000FFFF, 0x000000FF, 0x55555555, 0x0F0F0F0F, 0x80000001, 0xFFFFFFFE]
DEEPEST = 3

PRELUDE = """\
#include <stdio.h>

__host__ __device__ unsigned mix(unsigned v, unsigned other) {
    v = (v ^ other) * 2654435761U + 1;
    return v ^ v >> 15;
}

// What a shuffle fetches from a lane outside its mask is undefined, and is not used.
__device__ unsigned mix_from(unsigned mask, int source, unsigned v, unsigned fetched) {
    return mask >> source & 1 ? mix(v, fetched) : v;
}

// The lane that each shuffle reads.
__device__ int source(int lane, int n, int width) { return lane / width * width + n % width; }
__device__ int source_up(int lane, int n, int width) { return lane % width < n ? lane : lane - n; }
__device__ int source_down(int lane, int n, int width) {
    return lane % width + n < width ? lane + n : lane;
}
__device__ int source_xor(int lane, int n, int width) {
    return (lane ^ n) / width > lane / width ? lane : lane ^ n;
}

__device__ unsigned first_lanes(int n) { return n >= 32 ? ~0U : (1U << n) - 1; }

__device__ unsigned segment(int lane, int width) {
    return first_lanes(width) << lane / width * width;
}

__device__ int next_lane(unsigned mask, int lane) {
    do
        lane = (lane + 1) % 32;
    while (!(mask >> lane & 1));
    return lane;
}

// Takes the lanes that are about to leave out of the mask.
__device__ bool stays(unsigned &mask, bool condition) {
    mask = __ballot_sync(mask, condition);
    return condition;
}

static void show(const char *name, void (*kernel)(unsigned *), int blocks, int threads) {
    const size_t bytes = blocks * threads * sizeof(unsigned);
    unsigned *out, *host = (unsigned *)malloc(bytes), digest = 0;
    cudaMalloc(&out, bytes);
    cudaMemset(out, 0, bytes);
    kernel<<<blocks, threads>>>(out);
    cudaMemcpy(host, out, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < blocks * threads; i++)
        digest = mix(digest, host[i]);
    printf("%s %08x\\n", name, digest);
    cudaFree(out);
    free(host);
}
"""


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


class Kernel:
    def __init__(self, name, rng):
        self.name = name
        self.threads = rng.choice(BLOCK_SIZES)
        # The threads from `live` on return before they touch shared memory.
        self.live = rng.choice([self.threads, rng.randint(1, self.threads)])
        self.salt = rng.getrandbits(32)
        self.body = [block_statement(rng) for _ in range(rng.randint(3, 6))]
        if rng.random() < 0.5:
            self.body += [Exit(rng.randint(2, 5)), *warp_statements(rng, 0)]

    def code(self):
        lines = [
            f"__global__ void {self.name}(unsigned *out) {{",
            f"    [[maybe_unused]] __shared__ unsigned slots[{self.threads}];",
            f"    const int t = threadIdx.x, lane = t % 32, live = {self.live};",
            "    if (t >= live)",
            "        return;",
            "    unsigned *mine = out + blockIdx.x * blockDim.x + t;",
            "    unsigned mask0 = first_lanes(live - (t - lane));",
            f"    unsigned v = mix(mine - out, {self.salt}U);",
            *code_of(self.body, 0),
            "    *mine = v;",
            "}",
        ]
        return "\n".join(lines) + "\n"

    def expected_line(self):
        digest = 0
        for block in range(BLOCKS):
            values = [mix(block * self.threads + t, self.salt) for t in range(self.live)]
            run_all(self.body, values, set(range(self.live)))
            for value in values + [0] * (self.threads - self.live):
                digest = mix(digest, value)
        return f"{self.name} {digest:08x}"


class RandomProgram:
    flags = ["-std=c++17"]

    def __init__(self, seed, kernels=25):
        rng = random.Random(seed)
        self.seed = seed
        self.kernels = [Kernel(f"kernel_{number}", rng) for number in range(kernels)]

    def __str__(self):
        return f"python3 -m tests.relaxcc.random_programs {self.seed}"

    def code(self):
        calls = "".join(
            f'    show("{kernel.name}", {kernel.name}, {BLOCKS}, {kernel.threads});\n'
            for kernel in self.kernels
        )
        main = f"int main() {{\n{calls}    return cudaGetLastError();\n}}\n"
        return "\n".join([PRELUDE, *(kernel.code() for kernel in self.kernels), main])

    def expected_output(self):
        return [kernel.expected_line() for kernel in self.kernels]


if __name__ == "__main__":
    program = RandomProgram(int(sys.argv[1]))
    print(program.code())
    print("// prints:", *program.expected_output(), sep="\n// ")
