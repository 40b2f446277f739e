"""The Python package's calls."""

import contextlib
import io
import math
import os
import signal
import time
import unittest

import numpy as np
import relax


def rough(*shape):
    return 10 ** (4 * np.random.default_rng(1).random(shape))


class Answers(unittest.TestCase):
    def test_layers_give_the_harmonic_and_the_plain_mean(self):
        layers = rough(7)
        k = np.broadcast_to(layers[None, :, None], (4, 7, 5))
        for axis, wanted in enumerate([layers.mean(), 1 / (1 / layers).mean(), layers.mean()]):
            found = relax.effective_conductivity(k, axis, spacing=(1, 2, 3))
            self.assertAlmostEqual(found / wanted, 1, delta=1e-5)

    def test_sealed_pores_count_in_the_share(self):
        mask = np.zeros((10, 10), bool)
        mask[:, 0] = True
        mask[3:8, 5] = True
        self.assertAlmostEqual(relax.tortuosity(mask, 0), 1.5, delta=2e-5)
        self.assertEqual(relax.tortuosity(mask, 1), math.inf)
        self.assertEqual(relax.effective_conductivity(mask, 1), 0)

    def test_sides_follow_the_axes_of_the_array(self):
        solver = relax.Solver(np.full((4, 5), 2), sides=[(1, 0), "insulated"], spacing=(0.25, 1))
        np.testing.assert_allclose(solver.solve()[:, 2], [0.875, 0.625, 0.375, 0.125], atol=1e-8)
        np.testing.assert_allclose(solver.report.flows, [(10, -10), (0, 0)], atol=1e-6)
        np.testing.assert_allclose(solver.solve(sides=[3, "insulated"]), 3)

    def test_conductances_are_one_longer_along_their_axis(self):
        k = rough(1, 6)
        resistances = np.convolve(0.5 / k[0], [1, 1])
        sides = ["insulated", (1, 0)]
        by_faces = relax.Solver(conductances=[np.zeros((2, 6)), 1 / resistances[None]], sides=sides)
        np.testing.assert_allclose(
            by_faces.solve(), relax.Solver(k, sides=sides).solve(), atol=2e-8
        )

    def test_an_implicit_step_keeps_the_heat(self):
        before = rough(9, 8, 7)
        with relax.Solver(rough(9, 8, 7), sides="periodic", diagonal=50) as solver:
            after = solver.solve(50 * before, guess=before)
        self.assertAlmostEqual(after.sum() / before.sum(), 1, delta=1e-8)
        self.assertLess(after.std(), before.std() / 2)

    def test_any_order_view_or_type_gives_the_same_result(self):
        k = np.random.default_rng(2).integers(1, 200, (6, 7, 8))
        padded = np.zeros((12, 7, 11))
        padded[::2, :, 3:] = k
        unaligned = np.frombuffer(b"x" + k.astype(float).tobytes(), offset=1).reshape(k.shape)
        forms = [
            np.asfortranarray(k),
            padded[::2, :, 3:],
            k[::-1].copy()[::-1],
            k.tolist(),
            unaligned,
        ]
        forms += [k.astype(kind) for kind in ("u1", "f2", "f4", ">f8", ">i2")]
        wanted = relax.effective_conductivity(k.astype(float), 1)
        self.assertEqual({relax.effective_conductivity(form, 1) for form in forms}, {wanted})


class Refusals(unittest.TestCase):
    def test_each_names_its_cause(self):
        k, spoilt = rough(4, 5), rough(4, 5)
        spoilt[2, 3] = np.nan
        for error, words, call in [
            (ValueError, r"\[2\]\[3\] is NaN", lambda: relax.Solver(spoilt)),
            (ValueError, "negative", lambda: relax.effective_conductivity(-k)),
            (ValueError, "2 or 3 dimensions", lambda: relax.Solver(k[0])),
            (ValueError, "no axis 2", lambda: relax.effective_conductivity(k, 2)),
            (TypeError, "real numbers", lambda: relax.Solver(k + 1j)),
            (TypeError, "real numbers", lambda: relax.Solver("k.npy")),
            (ValueError, "nothing conducts", lambda: relax.tortuosity(k < 0)),
            (ValueError, "image == label", lambda: relax.tortuosity(k.astype(int))),
            (ValueError, "masked", lambda: relax.Solver(np.ma.masked_invalid(spoilt))),
            (ValueError, "not 'wet'", lambda: relax.Solver(k, sides="wet")),
        ]:
            with self.subTest(words), self.assertRaisesRegex(error, words):
                call()

    def test_the_solver_is_still_usable(self):
        solver, source = relax.Solver(rough(20, 30), sides="insulated"), rough(20, 30)
        wanted = solver.solve(source - source.mean())
        with self.assertRaisesRegex(ValueError, "shape"):
            solver.solve(source.T)
        with self.assertRaises(relax.UnbalancedError):
            solver.solve(source)
        with self.assertRaises(relax.NotConvergedError) as caught:
            solver.solve(source - source.mean(), max_iterations=2)
        self.assertEqual(caught.exception.u.shape, (20, 30))
        np.testing.assert_array_equal(solver.solve(source - source.mean()), wanted)

    def test_ctrl_c_ends_a_solve_that_is_showing_its_progress(self):
        class Impatient(io.StringIO):
            def write(self, text):
                if "iteration 2," in text:
                    os.kill(os.getpid(), signal.SIGINT)
                    time.sleep(0.5)
                return super().write(text)

        # A shell starts a background job with this signal ignored.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, inherited)
        solver = relax.Solver(rough(40, 40))
        with contextlib.redirect_stderr(Impatient()), self.assertRaises(KeyboardInterrupt):
            solver.solve(1, progress=True)
        self.assertEqual(solver.report.iterations, 2)
        solver.solve(1)
        self.assertGreater(solver.report.iterations, 8)
