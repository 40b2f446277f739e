"""Random programs of shuffles, votes, branches and barriers, with a model of what they print.

python3 -m tests.relaxcc.random_programs SEED > random.cu
"""

import random
import sys

from tests.relaxcc.random_statements import (
    Exit,
    block_statement,
    code_of,
    mix,
    run_all,
    warp_statements,
)

BLOCKS = 2
BLOCK_SIZES = [1, 5, 31, 32, 33, 47, 64, 77, 96, 129]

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
