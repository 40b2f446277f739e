"""Holds the values that a run found against the exact ones."""

import collections
import math

from .in_time import is_temperature

EXACT_TO = 1e-7  # of a value's scale
ROWS = 4  # of a history are checked


def is_flow(key):
    return key.startswith("heat_flow.") or key == "source"


def is_heat(key):
    return key.startswith("heat.") or key in ("heat_made", "stored")


def scale(case, key, exact):
    """What `accuracy` is a share of."""
    if is_temperature(key):
        return case.range
    flow, heat = (
        max((abs(value) for name, value in case.exact.items() if is_kind(name)), default=0)
        for is_kind in (is_flow, is_heat)
    )
    if is_flow(key):
        return max(abs(exact), flow / 10, heat / case.end / 10 if case.end else 0)
    return max(abs(exact), heat / 10 if is_heat(key) else 0)


def comparisons(case, report, rows):
    """Each value's key, label, exact and found values, and uncertainty. A row states none."""
    for key, exact in case.exact.items():
        stated = report.get("uncertainty", {}).get(key) or 0
        yield key, key, exact, report["values"].get(key), stated
    later = [row for row in rows if float(row["time"]) > 0]
    for n in sorted({len(later) * i * i // ROWS**2 for i in range(ROWS)} if later else ()):
        row = later[n]
        for key, exact in case.history(float(row["time"])).items():
            if key in row and not is_flow(key):
                yield key, f"{key}@{row['time']}", exact, float(row[key]), None


def judge(case, report, rows):
    """The counts, and a line for each miss. A value that is absent or null misses by all."""
    counts, misses = collections.Counter(), []
    for key, label, exact, found, stated in comparisons(case, report, rows):
        size = scale(case, key, exact)
        error = math.inf if found is None or math.isnan(found) else abs(found - exact)
        limits = {
            "over_uncertainty": math.inf if stated is None else stated + EXACT_TO * size,
            "over_accuracy": case.accuracy * size,
            "over_twice_accuracy": 2 * case.accuracy * size,
        }
        over = [name for name, limit in limits.items() if error > limit]
        counts.update(["history_values" if stated is None else "values", *over])
        if over:
            misses.append(
                f"{label}: exact {exact:.9g}, found {found}, uncertainty {stated}, "
                f"allowed {case.accuracy * size:.3g}: {' '.join(over)}"
            )
    return counts, misses
