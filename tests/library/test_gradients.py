"""Gradients under PyTorch and JAX against finite differences, on a GPU too if there is one."""

import contextlib
import importlib.util
import io
import os
import runpy
import tempfile
import unittest

import numpy as np
import relax

from tests.library.elimination import case_for, layout_for

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
RANDOM = np.random.default_rng(1)
K, SOURCE, WEIGHTS = 1 + RANDOM.random((3, 2, 5, 6))


def slope(loss, arrays, directions):
    """By central differences."""
    ends = [
        loss(*(array + step * way for array, way in zip(arrays, directions, strict=True)))
        for step in (1e-4, -1e-4)
    ]
    return (ends[0] - ends[1]) / 2e-4


class Checks:
    """gradients(loss, arrays) is the framework's. A loss takes NumPy's arrays or its own."""

    def expect_gradients(self, loss, *arrays, error=1e-5):
        for n, gradient in enumerate(self.gradients(loss, arrays)):
            ways = [0 * array for array in arrays]
            ways[n] = arrays[n] * np.random.default_rng(n).standard_normal(np.shape(arrays[n]))
            self.assertEqual(gradient.shape, np.shape(arrays[n]))
            terms = gradient * ways[n]
            wanted = slope(loss, arrays, ways)
            self.assertAlmostEqual(terms.sum(), wanted, delta=error * abs(terms).sum() + 1e-8)

    def test_seeded_problems_with_every_kind_of_side(self):
        for seed in range(self.SEEDS):
            random = np.random.default_rng(seed)
            case = case_for(random, layout_for(random))
            if not case:
                continue
            problem, source, _ = case
            k = problem.pop("k")
            parts = [part**0.1 for part in (k if isinstance(k, tuple) else [k])]

            def loss(source, *parts, problem=problem):
                k = parts if len(parts) > 1 else parts[0]
                u = relax.solve(k, source, tolerance=1e-12, **problem)
                return ((u / 300) ** 2).sum()

            with self.subTest(seed=seed):
                self.expect_gradients(loss, source + 1, *parts)

    def test_a_batch_with_no_fixed_side_and_a_shared_source(self):
        def loss(k, source):
            u = relax.solve(k, source, sides="periodic", batch=True, remove_mean=True)
            return (u**3).sum()

        self.expect_gradients(loss, K, SOURCE[0])

    def test_a_source_that_is_one_number(self):
        self.expect_gradients(lambda f: (relax.solve(K[0], f) ** 2).sum(), np.array(2.0))

    def test_effective_conductivity(self):
        def loss(*k):
            whole = k if len(k) > 1 else k[0]
            return relax.effective_conductivity(
                whole, 1, spacing=(0.5, 2), refine=len(k), tolerance=1e-13
            )

        self.expect_gradients(lambda k: loss(k) ** 2, K[0] * (WEIGHTS[0] > 1.1))
        self.expect_gradients(loss, *K)

    def test_other_calls_refuse_to_lose_a_gradient(self):
        for loss in (
            lambda k: relax.Solver(k).solve(1),
            lambda f: relax.Solver(K[0]).solve(f),
            lambda k: relax.effective_tensor(k),
            lambda k: relax.tortuosity(k / k),
            lambda k: relax.effective_conductivity(k, fields=True),
            lambda d: relax.solve(K[0], 1, diagonal=d),
            lambda k: relax.solve(k, 1, diagonal=k),
            lambda k: relax.solve(k, 1, sides=k[0, 0]),
            lambda k: relax.solve(k, 1, sides=[relax.Convective(k[0]), 0]),
            lambda k: relax.solve(k, 1, spacing=k[0, 0]),
        ):
            with self.assertRaisesRegex(TypeError, "needs a gradient"):
                self.gradients(loss, [K[0]])


@unittest.skipUnless(importlib.util.find_spec("torch"), "needs PyTorch")
class Torch(Checks, unittest.TestCase):
    SEEDS, DEVICE = 20, "cpu"

    def setUp(self):
        self.torch = importlib.import_module("torch")

    def gradients(self, loss, arrays):
        tensors = [self.torch.tensor(a, device=self.DEVICE, requires_grad=True) for a in arrays]
        return [one.cpu().numpy() for one in self.torch.autograd.grad(loss(*tensors), tensors)]

    def test_derivatives_that_we_lack_are_refused(self):
        k = self.torch.tensor(K[0], device=self.DEVICE)
        for words, call in (
            ("first deriv", lambda f: self.torch.autograd.functional.jvp(f, k, k)),
            ("first deriv", lambda f: self.torch.autograd.functional.hessian(f, k)),
            ("torch.func", lambda f: self.torch.func.grad(f)(k)),
            ("stack them", lambda _: relax.solve([k, k, k], batch=True)),
        ):
            with self.assertRaisesRegex(TypeError, words):
                call(relax.effective_conductivity)

    def test_the_result_can_be_changed_in_place(self):
        def loss(k):
            u = relax.solve(k, 1)
            u += 1
            return (u**2).sum()

        self.expect_gradients(loss, K[0])

    def test_float32_stays_float32(self):
        k = self.torch.tensor(K[0], dtype=self.torch.float32, device=self.DEVICE).requires_grad_()
        u = relax.solve(k, 1, guess=k)
        self.torch.nn.functional.mse_loss(u, 0 * k.detach()).backward()
        self.assertEqual((u.dtype, u.device), (k.dtype, k.device))
        wanted = self.gradients(lambda k: (relax.solve(k, 1) ** 2).mean(), [K[0]])[0]
        np.testing.assert_allclose(k.grad.cpu(), wanted, rtol=1e-4)


@unittest.skipIf(relax.backend() == "cpu", "needs a GPU")
class TorchOnGpu(Torch):
    DEVICE = "cuda"


@unittest.skipUnless(importlib.util.find_spec("jax"), "needs JAX")
class Jax(Checks, unittest.TestCase):
    SEEDS = 3  # since it compiles every operation for each shape

    def setUp(self):
        self.jax = importlib.import_module("jax")
        self.jax.config.update("jax_enable_x64", True)
        self.addCleanup(self.jax.config.update, "jax_enable_x64", False)

    def transformed(self, function):
        return function

    def gradients(self, loss, arrays):
        gradient = self.transformed(self.jax.grad(loss, range(len(arrays))))
        return list(map(np.asarray, gradient(*map(self.jax.numpy.asarray, arrays))))

    def test_float32_keeps_the_digits_of_a_small_rise(self):
        def loss(k):
            return relax.solve(k, 1e-3, sides=300).sum()

        wanted = self.gradients(loss, [K[0]])[0]
        self.jax.config.update("jax_enable_x64", False)
        np.testing.assert_allclose(self.gradients(loss, [K[0]])[0], wanted, rtol=1e-4)


class JaxCompiled(Jax):
    def transformed(self, function):
        return self.jax.jit(function)

    def test_vmap_and_a_traced_diagonal(self):
        step = self.jax.jit(self.jax.vmap(lambda k, d: relax.solve(k, d, diagonal=d, guess=d)))
        wanted = relax.solve(K, SOURCE, diagonal=SOURCE, batch=True)
        np.testing.assert_allclose(step(K, SOURCE), wanted, rtol=1e-7)


@unittest.skipUnless(importlib.util.find_spec("torch"), "needs PyTorch")
class HeatSink(unittest.TestCase):
    def test_the_example_cools_its_plate_tenfold(self):
        example = runpy.run_path("chapters/22-algebraic-multigrid/examples/heat_sink.py")
        with contextlib.redirect_stdout(io.StringIO()):
            metal = example["optimise"]()
        even = example["temperatures_for"](0 * metal + metal.mean())
        self.assertLess(example["temperatures_for"](metal).mean(), even.mean() / 10)
        self.assertLess(metal.mean(), 0.27)
        with tempfile.NamedTemporaryFile(suffix=".png") as picture:
            example["draw"](metal, picture.name)
            self.assertEqual(picture.read(4), b"\x89PNG")
