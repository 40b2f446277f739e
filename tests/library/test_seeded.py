"""Sides, pinned cells, batches and updates against a direct solve. RELAX_SEEDS sets how many."""

import dataclasses
import os
import unittest

import numpy as np
import relax

from tests.library.elimination import case_for, layout_for, solve_directly

SEEDS = range(int(os.environ.get("RELAX_SEEDS", "40")))


def stacked(items):
    """Arguments for a batch, from those of its problems."""
    first = items[0]
    if isinstance(first, np.ndarray):
        return np.stack(items)
    if isinstance(first, dict):
        return {name: stacked([item[name] for item in items]) for name in first}
    if isinstance(first, list | tuple):
        return type(first)(stacked(group) for group in zip(*items, strict=True))
    if dataclasses.is_dataclass(first):
        return type(first)(**stacked([vars(item) for item in items]))
    return first


class Seeded(unittest.TestCase):
    def expect_answer(self, answer, u, flows, pinned_flow):
        known = answer.u[answer.is_unknown]
        allowed = 1e-8 * np.ptp(known) + 1e-13 * abs(known).max()
        self.assertLessEqual(abs(u - answer.u).max(), allowed)
        errors = np.append(np.subtract(flows, answer.flows), pinned_flow - answer.pinned_flow)
        if answer.gross_flow > 0:
            self.assertLessEqual(abs(errors).max(), 1e-8 * answer.gross_flow)

    def expect_solved(self, solver, source, answer):
        u = solver.solve(source)
        self.expect_answer(answer, u, solver.report.flows, solver.report.pinned_flow)

    def test_one_problem(self):
        for seed in SEEDS:
            random = np.random.default_rng(seed)
            if case := case_for(random, layout_for(random)):
                with self.subTest(seed=seed):
                    self.expect_solved(relax.Solver(**case[0]), *case[1:])

    def test_each_of_a_batch_meets_the_tolerance_whatever_the_others_scale(self):
        for seed in SEEDS[: len(SEEDS) // 2]:
            random = np.random.default_rng([seed, 1])
            layout = layout_for(random)
            scales = 10 ** random.uniform(-40, 40, (4, 2))
            cases = [case_for(random, layout, k_scale=k, u_scale=u) for k, u in scales]
            if not all(cases) or layout["shape"][0] == 1:  # which would look like a channel
                continue
            problems, sources, answers = zip(*cases, strict=True)
            with self.subTest(seed=seed), relax.Solver(**stacked(problems), batch=True) as solver:
                fields, report = solver.solve(np.stack(sources)), solver.report
                for found in zip(answers, fields, report.flows, report.pinned_flow, strict=True):
                    self.expect_answer(*found)

    def test_updates_are_right_whether_or_not_they_keep_the_aggregates(self):
        kept = []
        for seed in SEEDS[: len(SEEDS) // 2]:
            random = np.random.default_rng([seed, 2])
            case = case_for(random, layout_for(random) | {"is_directional": False})
            if not case:
                continue
            problem, source, _ = case
            solver = relax.Solver(**problem)
            for spread in (2, 2, 2, 1000):
                problem["k"] = problem["k"] * spread ** random.random(source.shape)
                with self.subTest(seed=seed):
                    solver.update(problem["k"])
                    self.expect_solved(solver, source, solve_directly(problem, source))
                kept.append(solver.report.kept_aggregates)
        self.assertGreater(np.mean(kept[0::4]), 0.9)
        self.assertLess(np.mean(kept[3::4]), 0.2)

    def test_the_fluxes_balance_each_cell(self):
        for seed in SEEDS:
            random = np.random.default_rng([seed, 3])
            case = case_for(random, layout_for(random))
            if not case:
                continue
            problem, source, answer = case
            fluxes = relax.Solver(**problem).fluxes(answer.u)
            steps = enumerate(problem["spacing"])
            out = sum(np.diff(fluxes[axis], axis=axis) / step for axis, step in steps)
            left = (source - problem["diagonal"] * answer.u - out)[answer.is_unknown]
            rounding = (
                1e-14 * np.max(problem["k"]) * abs(answer.u).max() / min(problem["spacing"]) ** 2
            )
            self.assertLessEqual(abs(left).max(), rounding + 1e-14 * abs(out).max(), seed)
