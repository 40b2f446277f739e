"""Permeability against elimination and known answers. RELAX_SEEDS sets how many images."""

import contextlib
import io
import itertools
import os
import signal
import unittest

import numpy as np
import relax

from tests.library import stokes
from tests.library.test_seeded import SEEDS

SIDES = ("wall", "slip", "periodic")
GRAINS = np.random.default_rng(1).random((9, 10, 11)) < 0.75


def drawn(*rows):
    """A # is solid."""
    return np.array([[mark != "#" for mark in row] for row in rows])


def seeded(random):
    """An image with some solid, and a voxel that is a cube half of the time."""
    dimensions = random.integers(2, 4)
    shape = random.integers(1, 10 if dimensions == 2 else 5, dimensions)
    mask = random.random(shape) < random.uniform(0.55, 0.95)
    mask.flat[random.integers(mask.size)] = False
    return mask, tuple(random.uniform(0.5, 2, dimensions)) if random.random() < 0.5 else None


def slit(cells):
    return cells**2 / 12 + 1 / 6


class Elimination(unittest.TestCase):
    def expect_value(self, mask, axis, sides, spacing=None):
        wanted = stokes.solve(mask, axis, sides, spacing)
        flowing = stokes.flowing_pores(mask, axis, sides)
        found = relax.permeability(mask, axis, spacing or 1, sides, details=True)
        value = wanted.means[axis] if flowing.any() else 0
        self.assertAlmostEqual(wanted.means[axis], value, delta=1e-9)
        self.assertAlmostEqual(found.value, value, delta=1e-5 * value)
        self.assertAlmostEqual(found.porosity, mask.mean())
        self.assertAlmostEqual(found.flowing_share, flowing.sum() / max(mask.sum(), 1))
        return wanted, flowing

    def expect_flow(self, mask, axis, sides, spacing=None):
        wanted, flowing = self.expect_value(mask, axis, sides, spacing)
        found = relax.permeability(mask, axis, spacing or 1, sides, fields=True)
        allowed = 1e-4 * abs(wanted.velocity).max() + 1e-9
        steps, divergence = spacing or (1,) * mask.ndim, 0
        for a, faces in enumerate(found.velocity):
            np.testing.assert_allclose(np.delete(faces, -1, a), wanted.velocity[a], atol=allowed)
            divergence += np.diff(faces, axis=a) / steps[a]
        np.testing.assert_allclose(divergence, 0, atol=4 * allowed)

        length = mask.shape[axis] * steps[axis]
        fall = length - (np.indices(mask.shape)[axis] + 0.5) * steps[axis]
        error = np.where(flowing, found.pressure - fall - wanted.pressure, 0)
        if sides == "periodic":  # where each piece's pressure is known only up to a constant
            error = [
                (error - np.roll(error, 1, a)) * flowing * np.roll(flowing, 1, a)
                for a in range(mask.ndim)
            ]
        np.testing.assert_allclose(error, 0, atol=1e-4 * length)
        self.assertFalse(found.pressure[~flowing].any())
        return found

    def expect_flow_with_any_sides(self, mask, axis=0):
        for sides in SIDES:
            with self.subTest(shape=mask.shape, sides=sides):
                self.assertGreater(self.expect_flow(mask, axis, sides).value, 0)

    def test_seeded_images(self):
        for seed, (kind, sides) in itertools.product(SEEDS, enumerate(SIDES)):
            random = np.random.default_rng([seed, kind])
            mask, spacing = seeded(random)
            with self.subTest(seed=seed, sides=sides):
                self.expect_flow(mask, int(random.integers(mask.ndim)), sides, spacing)

    def test_seeded_tensors(self):
        for seed in SEEDS[: len(SEEDS) // 2]:
            mask, spacing = seeded(np.random.default_rng([seed, 3]))
            wanted = [stokes.solve(mask, b, "periodic", spacing).means for b in range(mask.ndim)]
            found = relax.permeability(mask, None, spacing or 1, "periodic")
            allowed = 1e-5 * np.max(wanted) + 1e-9
            with self.subTest(seed=seed):
                np.testing.assert_allclose(found, np.transpose(wanted), rtol=0, atol=allowed)
                np.testing.assert_array_equal(found, found.T)

    def test_dead_ends_and_sealed_pores(self):
        mask = drawn(
            "#..###.#",
            "#....#.#",
            "#..#.###",
            "#..#.#.#",
            "...#####",
            "#..##..#",
        )
        self.expect_flow_with_any_sides(mask)
        self.expect_flow_with_any_sides(np.stack([mask, mask & False]), 1)

    def test_a_throat_of_one_voxel(self):
        for shape in ((7, 9), (3, 5, 4)):
            mask = np.ones(shape, bool)
            mask[1] = False
            mask[(1,) * mask.ndim] = True
            self.expect_flow_with_any_sides(mask)

    def test_pores_that_meet_at_a_corner_are_not_joined(self):
        for sides in SIDES:
            self.assertEqual(self.expect_flow(np.eye(4, dtype=bool), 0, sides).value, 0)

    def test_long_thin_samples(self):
        for shape in ((60, 2), (25, 2, 2), (40, 1, 2)):
            mask = np.random.default_rng(2).random(shape) < 0.7
            mask.reshape(len(mask), -1)[:, 0] = True
            self.expect_flow_with_any_sides(mask)

    def test_a_piece_that_touches_both_ends_need_not_wind(self):
        mask = drawn(".###", "...#", "##.#")
        self.assertGreater(self.expect_flow(mask, 0, "wall").value, 0)
        self.assertEqual(self.expect_flow(mask, 0, "periodic").value, 0)

    def test_a_piece_that_winds_need_not_join_the_ends_within_the_box(self):
        mask = drawn("#.##", "..#.", "###.", "#...")
        self.assertEqual(self.expect_flow(mask, 0, "wall").value, 0)
        self.assertGreater(self.expect_flow(mask, 0, "periodic").value, 0)

    # All of its flow follows one path, which goes twice round one axis and once round the other.
    def test_a_helix_has_a_tensor_of_rank_one(self):
        mask = np.zeros((8, 8), bool)
        for step in range(8):
            mask[(2 * step + np.arange(3)) % 8, step] = True
        along = [self.expect_flow(mask, axis, "periodic").value for axis in (0, 1)]
        found = relax.permeability(mask, None, sides="periodic")
        np.testing.assert_allclose(np.diag(found), along, rtol=1e-5)
        np.testing.assert_allclose(found / found[1, 1], [[4, 2], [2, 1]], rtol=1e-4)


class KnownAnswers(unittest.TestCase):
    def expect_near(self, found, wanted, share=1e-5):
        self.assertAlmostEqual(found, wanted, delta=share * wanted)

    def test_slits_from_one_cell_to_very_wide(self):
        for cells in (1, 2, 7, 64, 600):
            between_walls = np.ones((3, cells), bool)
            self.expect_near(relax.permeability(between_walls), slit(cells))
            for sides in SIDES:
                found = relax.permeability(np.pad(between_walls, [(0, 0), (1, 1)]), sides=sides)
                self.expect_near(found, slit(cells) * cells / (cells + 2))

    def test_a_slipping_side_is_the_middle_of_a_slit(self):
        mask = np.pad(np.ones((4, 3, 10), bool), [(0, 0), (0, 0), (1, 0)])
        self.expect_near(relax.permeability(mask, sides="slip"), slit(20) * 10 / 11)

    def test_a_slit_has_a_parabola_and_its_own_width(self):
        found = relax.permeability(np.ones((5, 40), bool), spacing=0.5, fields=True)
        y = (np.arange(40) + 0.5) * 0.5
        parabola = y * (20 - y) / 2 + 0.5**2 / 8
        np.testing.assert_allclose(found.velocity[0], np.tile(parabola, (6, 1)), rtol=1e-4)
        np.testing.assert_allclose(found.velocity[1], 0, atol=1e-4)
        self.expect_near(found.channel_width, 40, 1e-3)

    def test_a_very_long_slit(self):
        self.expect_near(relax.permeability(np.ones((5000, 4), bool)), slit(4))

    def test_a_square_duct_converges_at_second_order(self):
        odd = np.arange(1, 200, 2)
        limit = 1 / 12 - 16 / np.pi**5 * np.sum(np.tanh(odd * np.pi / 2) / odd**5)
        errors = []
        for cells, wanted in ((8, 2.381433824), (16, 9.131560478), (32, 36.12311806)):
            found = relax.permeability(np.ones((3, cells, cells), bool), tolerance=1e-9)
            self.expect_near(found, wanted, 2e-9)
            errors.append(found / cells**2 - limit)
        np.testing.assert_allclose(-np.diff(np.log2(errors)), 2, atol=0.05)

    # The drags are Zick and Homsy's. A staircase is within a cell of the sphere, so the error is
    # erratic, under a bound of first order.
    def test_cubic_arrays_of_spheres(self):
        for solid, drag in ((0.125, 4.292), (0.343, 15.4), (0.5236, 42.1)):
            radius = (3 * solid / (4 * np.pi)) ** (1 / 3)
            for cells, share in ((12, 0.08), (32, 0.02), (48, 0.01)):
                x = (np.arange(cells) + 0.5) / cells - 0.5
                mask = x[:, None, None] ** 2 + x[:, None] ** 2 + x**2 > radius**2
                found = relax.permeability(mask, 0, 1 / cells, "periodic", tolerance=1e-4)
                self.expect_near(found, 1 / (6 * np.pi * radius * drag), share)

    # Hasimoto's drag on a square array of thin cylinders is 4 pi / (-log(c) / 2 - 0.738 + c). A
    # square acts as a circle whose radius is about 0.59 of its side.
    def test_a_pin_in_a_wide_channel(self):
        mask = np.ones((160, 160), bool)
        mask[:8, :8] = False
        solid = np.pi * (0.59 * 8 / 160) ** 2
        found = relax.permeability(mask, 0, 1 / 160, "periodic")
        self.expect_near(found, (-np.log(solid) / 2 - 0.738 + solid) / (4 * np.pi), 0.05)


class Calls(unittest.TestCase):
    def test_the_tolerance_is_met_where_the_flow_is_hard_to_find(self):
        pin, throat, maze = np.ones((100, 100), bool), np.ones((80, 80), bool), np.zeros((41, 40))
        pin[50, 50] = throat[40, :30] = throat[40, 31:] = False
        maze[::2] = maze[1::4, 0] = maze[3::4, -1] = 1
        for mask, sides in itertools.product((pin, throat, maze, GRAINS), SIDES):
            with self.subTest(shape=mask.shape, sides=sides):
                found = relax.permeability(mask, sides=sides, details=True)
                wanted = relax.permeability(mask, sides=sides, tolerance=1e-10)
                self.assertAlmostEqual(found.value / wanted, 1, delta=1e-5)
                self.assertLessEqual(found.iterations, 60)

    def test_a_periodic_sample_is_the_same_wherever_it_is_cut(self):
        wanted = relax.permeability(GRAINS, None, sides="periodic")
        found = relax.permeability(np.roll(GRAINS, (2, 5, 7), (0, 1, 2)), None, sides="periodic")
        np.testing.assert_allclose(found, wanted, rtol=0, atol=2e-5 * wanted.max())

    def test_units_axes_and_refining(self):
        wanted = relax.permeability(GRAINS, 2)
        for size in (1e-9, 1e6):
            found = relax.permeability(GRAINS, 2, size)
            self.assertAlmostEqual(found / size**2 / wanted, 1, delta=2e-5)
        self.assertEqual(relax.permeability(255 * GRAINS.astype(np.uint8), -1), wanted)
        self.assertAlmostEqual(relax.permeability(GRAINS.T, 0) / wanted, 1, delta=2e-5)
        finer = np.kron(GRAINS[0], np.ones((3, 3)))
        self.assertEqual(
            relax.permeability(GRAINS[0], refine=3), relax.permeability(finer, 0, 1 / 3)
        )

    def test_a_sample_with_no_pores(self):
        found = relax.permeability(np.zeros((3, 4, 5), bool), fields=True)
        self.assertEqual(found[:5], (0, 0, 0, 0, 0))
        self.assertFalse(any(array.any() for array in (found.pressure, *found.velocity)))

    def test_bad_input_is_named(self):
        for words, mask, options in (
            ("nothing holds the fluid back", np.ones((3, 4)), {"sides": "slip"}),
            ("nothing holds the fluid back", np.ones((3, 4)), {"sides": "periodic", "axis": None}),
            ("only 0 and one value", np.arange(12).reshape(3, 4), {}),
            ("only 0 and one value", np.full((3, 4), np.nan), {}),
            ("must be one of wall, slip, periodic", GRAINS, {"sides": "open"}),
            ("whole tensor", GRAINS, {"axis": None}),
            ("whole tensor", GRAINS, {"axis": None, "sides": "periodic", "fields": True}),
            ("no axis 3", GRAINS, {"axis": 3}),
            ("resample the image", GRAINS, {"spacing": (1, 1, 1000)}),
            ("spacing", GRAINS, {"spacing": -1}),
            ("tolerance", GRAINS, {"tolerance": 0}),
            ("the limit is", GRAINS, {"refine": 1000}),
            ("2 or 3", np.ones(5), {}),
        ):
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                relax.permeability(mask, **options)

    def test_a_solve_that_has_not_converged_is_not_returned(self):
        for axis in (0, None):
            with self.assertRaisesRegex(relax.NotConvergedError, "not converged"):
                relax.permeability(GRAINS[0], axis, sides="periodic", tolerance=1e-300)

    def test_ctrl_c_stops_it_at_once(self):
        class Impatient(io.StringIO):
            def write(self, text):
                if "iteration 2," in text:
                    os.kill(os.getpid(), signal.SIGINT)
                return super().write(text)

        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, inherited)
        for options in ({}, {"fields": True}, {"axis": None, "sides": "periodic"}):
            with (
                contextlib.redirect_stderr(Impatient()) as shown,
                self.assertRaises(KeyboardInterrupt),
            ):
                relax.permeability(GRAINS, progress=True, **options)
            self.assertIn("iteration 1,", shown.getvalue())
            self.assertNotIn("iteration 4,", shown.getvalue())
