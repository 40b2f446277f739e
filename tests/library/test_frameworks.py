"""Arrays of CuPy, PyTorch and JAX. Each test is skipped where its library is missing."""

import importlib
import importlib.util
import os
import threading
import unittest
import warnings
from ctypes import byref

import numpy as np
import relax
from relax.arrays import Packer
from relax.handle import allocator_in
from relax.homes import home_of

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
K = 1 + np.random.default_rng(1).integers(0, 999, (9, 10, 11)).astype(np.float32)
DEVICES = ["cpu"] if relax.backend() == "cpu" else ["cpu", "cuda"]
needs_gpu = unittest.skipIf(relax.backend() == "cpu", "needs a GPU")


class Frameworks(unittest.TestCase):
    def module(self, name):
        if not importlib.util.find_spec(name):
            self.skipTest(f"needs {name}")
        return importlib.import_module(name)

    def expect_same(self, k, to_host):
        """`k` is K with its first and last axes swapped."""
        self.assertEqual(relax.effective_conductivity(k), relax.effective_conductivity(K.T))
        self.assertEqual(relax.tortuosity(2 * (k > 300)), relax.tortuosity(K.T > 300))
        solver = relax.Solver(k, sides=[(k[0], 0), 0, 0], pinned=k > 990)
        plain = relax.Solver(K.T, sides=[(K.T[0], 0), 0, 0], pinned=K.T > 990)
        u, wanted = solver.solve(k), plain.solve(K.T)
        solver.solve(2)  # which must not write to the same memory
        self.assertIs(type(u), type(k))
        self.assertIs(type(solver.fluxes(u)[1]), type(k))
        np.testing.assert_array_equal(to_host(u), wanted.astype(to_host(u).dtype))
        flow, plain = (relax.permeability(one > 300, fields=True) for one in (k, K.T))
        self.assertEqual(flow.value, plain.value)
        self.assertIs(type(flow.pressure), type(k))
        np.testing.assert_allclose(to_host(flow.velocity[0]), plain.velocity[0], rtol=1e-6)
        return u

    @needs_gpu
    def test_cupy(self):
        self.expect_same(self.module("cupy").asarray(K).T, lambda u: u.get())

    def test_torch(self):
        torch = self.module("torch")
        for device in DEVICES:
            k = torch.tensor(K, device=device).permute(2, 1, 0)
            u = self.expect_same(k, lambda u: u.cpu().numpy())
            self.assertEqual((u.device, u.dtype), (k.device, torch.float64))
            for odd in (k.half(), k.bfloat16(), k.short(), k[:1].expand(k.shape)):
                wanted = relax.effective_conductivity(odd.double().cpu().numpy())
                self.assertEqual(relax.effective_conductivity(odd), wanted)

    def test_jax_gives_the_type_that_it_can_go_on_with(self):
        jax = self.module("jax")
        k = jax.numpy.asarray(K).T
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            u = self.expect_same(k, np.asarray)
            self.assertEqual((u.device, (2 * u).dtype), (k.device, np.float32))

    def test_jax_in_another_layout(self):
        jax, torch = self.module("jax"), self.module("torch")
        turned = torch.tensor(K, device=DEVICES[-1]).permute(2, 1, 0)
        self.expect_same(jax.dlpack.from_dlpack(turned), np.asarray)

    def test_memory_can_come_from_a_frameworks_pool(self):
        wanted = relax.solve(K, 1)
        arrays = self.module("torch").ones(1, device=DEVICES[-1]), self.module("jax").numpy.ones(1)
        for array in arrays:
            allocator = allocator_in(home_of(array), Packer())
            with relax.Solver(K) as pooled:
                pooled._handle.call("set_allocator", byref(allocator))
                pooled.update(pinned=K > 990)
                pooled.update(pinned=K < 0)
                np.testing.assert_array_equal(pooled.solve(1), wanted)

    @needs_gpu
    def test_what_torch_has_cached_is_not_lost_to_us(self):
        torch = self.module("torch")
        self.addCleanup(torch.cuda.empty_cache)
        torch.empty(int(torch.cuda.mem_get_info()[0] * 0.99), dtype=torch.uint8, device="cuda")
        k = torch.ones(256, 256, 256, device="cuda")
        self.assertAlmostEqual(relax.effective_conductivity(k), 1, delta=1e-5)

    @needs_gpu
    def test_a_tensor_that_another_stream_is_still_filling(self):
        torch = self.module("torch")
        with torch.cuda.stream(torch.cuda.Stream()):
            k, values = torch.zeros(K.shape, device="cuda"), torch.tensor(K, device="cuda")
            torch.cuda._sleep(500_000_000)
            u = relax.Solver(k.copy_(values)).solve(1)
            np.testing.assert_array_equal(u.cpu(), relax.solve(K, 1))
            pinned = torch.zeros(K.shape).pin_memory()
            torch.cuda._sleep(500_000_000)
            u = relax.Solver(pinned.copy_(values, non_blocking=True)).solve(1)
            np.testing.assert_array_equal(u, relax.solve(K, 1))

    @needs_gpu
    def test_another_thread_may_wait_for_the_device(self):
        torch, is_done, waits = self.module("torch"), threading.Event(), []

        def wait():
            while not is_done.is_set():
                torch.cuda.synchronize()
            waits.append("all went well")

        thread = threading.Thread(target=wait)
        thread.start()
        try:
            values = {relax.effective_conductivity(K) for _ in range(50)}
        finally:
            is_done.set()
            thread.join()
        self.assertEqual((len(values), len(waits)), (1, 1))
