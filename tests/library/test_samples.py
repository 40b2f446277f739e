"""What someone with a scanned sample asks for."""

import unittest

import numpy as np
import relax

from tests.library.test_solver import rough


class Tensor(unittest.TestCase):
    def test_layers_give_the_two_means_at_any_contrast(self):
        for contrast in (1, 10, 1e12):
            layers = np.array([1, contrast, contrast, 1, contrast])
            k = np.broadcast_to(layers[None, :, None], (3, 5, 4))
            wanted = np.diag([layers.mean(), 1 / (1 / layers).mean(), layers.mean()])
            found = relax.effective_tensor(k, spacing=(1, 2, 3))
            np.testing.assert_allclose(found, wanted, rtol=1e-5, atol=1e-12)

    def test_an_array_of_spheres_is_the_same_wherever_it_is_cut(self):
        x = (np.arange(32) + 0.5) / 32 - 0.5
        ball = x[:, None, None] ** 2 + x[:, None] ** 2 + x**2 < (0.9 / 4 / np.pi) ** (2 / 3)
        for shift in (0, 8):
            found = relax.effective_tensor(np.where(np.roll(ball, shift, 0), 10.0, 1.0))
            np.testing.assert_allclose(found, 1.88425 * np.eye(3), atol=3e-5)

    # A staircase winds once round both axes. Its 16 faces are in series, and so under a fall of 8
    # it carries 1/2, through a side of 8.
    def test_a_slanted_path_carries_flow_across_the_fall(self):
        path = np.eye(8) + np.roll(np.eye(8), 1, 1)
        np.testing.assert_allclose(relax.effective_tensor(path), np.full((2, 2), 1 / 16), rtol=1e-5)
        found = relax.effective_tensor(path[::-1], spacing=(2, 1))
        np.testing.assert_allclose(found, np.array([[4, -2], [-2, 1]]) / 40, rtol=1e-5)

    def test_an_axis_that_no_path_winds_round_has_zeros(self):
        k = rough(12, 14)
        k[5] = 0
        found = relax.effective_tensor(k)
        np.testing.assert_array_equal(found > 0, [[False, False], [False, True]])
        with self.assertRaisesRegex(ValueError, "one cell long"):
            relax.effective_tensor(k[:1])

    def test_the_default_has_five_digits(self):
        for seed in range(20):
            random = np.random.default_rng(seed)
            k = 1e3 ** (seed % 4 * random.random((20, 24)).round()) * (
                random.random((20, 24)) > 0.2
            )
            exact = relax.effective_tensor(k, tolerance=1e-13)
            scale = np.sqrt(np.outer(exact.diagonal(), exact.diagonal()))
            self.assertTrue((abs(relax.effective_tensor(k) - exact) <= 1e-5 * scale).all(), seed)

    def test_a_tuple_has_a_conductivity_for_each_axis(self):
        k = np.ones((8, 8)), np.full((8, 8), 10)
        np.testing.assert_allclose(relax.effective_tensor(k), np.diag([1, 10]))
        found = [relax.effective_conductivity(k, axis) for axis in (0, 1)]
        np.testing.assert_allclose(found, [1, 10], rtol=1e-5)


class Fields(unittest.TestCase):
    def test_every_section_carries_the_flux_that_the_tortuosity_says(self):
        mask = np.random.default_rng(1).random((8, 9, 10)) < 0.7
        run = relax.tortuosity(mask, 1, spacing=(1, 0.5, 2), refine=2, fields=True)
        self.assertEqual(run.field.shape, (16, 18, 20))
        self.assertTrue(run.field.min() >= -1e-8 and run.field.max() <= 1 + 1e-8)
        wanted = mask.mean() / run.value / (9 * 0.5)
        np.testing.assert_allclose(run.fluxes[1].mean(axis=(0, 2)), wanted, rtol=1e-5)

    # Keller's theorem: a checkerboard conducts as the geometric mean of its squares.
    def test_refining_tends_to_the_exact_value(self):
        k = np.array([[1, 4], [4, 1]])
        errors = [2 - relax.effective_conductivity(k, refine=n) for n in (1, 4, 16, 64)]
        np.testing.assert_array_less(errors[1:], np.divide(errors[:-1], 3))
        self.assertGreater(errors[-1], 0)
        for refine, words in ((0, "at least 1"), (10**5, "the limit")):
            with self.assertRaisesRegex(ValueError, words):
                relax.tortuosity(k > 0, refine=refine)
