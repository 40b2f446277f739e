"""The library's threads, when it runs without a GPU."""

import os
import subprocess
import sys
import unittest

import relax

# The grid has holes and floating pieces, and is large enough for two levels to use the pool.
PRELUDE = """
import hashlib, os, threading
import numpy as np, relax

random = np.random.default_rng(1)
k = 10 ** (2 * random.random((300, 300))) * (random.random((300, 300)) < 0.8)

def digest():
    with relax.Solver(k, sides=[(1, 0), "periodic"]) as solver:
        return hashlib.sha256(solver.solve(0).tobytes()).hexdigest()

def threads():
    return len(os.listdir("/proc/self/task"))
"""

counts_threads = unittest.skipUnless(sys.platform == "linux", "needs /proc")


def printed_by(script, threads):
    return subprocess.run(
        [sys.executable, "-c", PRELUDE + script],
        env=os.environ | {"RELAX_THREADS": str(threads), "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        text=True,
        timeout=120,
        check=True,
    ).stdout.split()


@unittest.skipIf(relax.backend() != "cpu", "is about the cpu backend")
class Threads(unittest.TestCase):
    def test_the_bits_do_not_depend_on_their_number(self):
        digests = [printed_by("print(digest())", threads)[0] for threads in (1, 2, 7)]
        self.assertEqual(len(set(digests)), 1)

    def test_solvers_can_run_at_once(self):
        script = """
digests = [digest()]
callers = [threading.Thread(target=lambda: digests.append(digest())) for _ in range(3)]
for caller in callers:
    caller.start()
for caller in callers:
    caller.join()
print(len(digests), len(set(digests)))
"""
        self.assertEqual(printed_by(script, 3), ["4", "1"])

    @counts_threads
    def test_only_a_large_problem_starts_them(self):
        script = """
before = threads()
relax.effective_conductivity(np.ones((64, 64)))
print(threads() - before)
digest()
print(threads() - before)
"""
        self.assertEqual(printed_by(script, 9), ["0", "8"])

    @counts_threads
    def test_the_child_of_a_fork_starts_its_own(self):
        script = """
wanted = digest()
if os.fork() == 0:
    print(digest() == wanted, threads() >= 4, flush=True)
    os._exit(0)
os.wait()
"""
        self.assertEqual(printed_by(script, 4), ["True", "True"])
