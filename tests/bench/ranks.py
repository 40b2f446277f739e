"""Chapter 17's measured costs, and the scaling that it models from them."""

import json
import os
import shlex
import subprocess
import sys

from tests.bench.programs import Report
from tests.bench.tables import figure, table

COSTS = {
    "row": "sweeping a row",
    "launch": "a launch, and waiting for it",
    "copies": "two rows to the host, and two back",
    "message": "swapping rows with the neighbours, on one node",
    "sum": "one stage of a reduction, on one node",
}


def model_sections() -> str:
    launcher = shlex.split(os.environ.get("MPIRUN", "mpirun"))
    command = [*launcher, "-n", "2", "./chapter17/run", "--model", "--json"]
    try:
        model: Report = json.loads(subprocess.check_output(command))
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"error: {shlex.join(command)} failed; set MPIRUN to what starts ranks here")
    costs = [[text, figure(1e6 * model["measured_seconds"][key])] for key, text in COSTS.items()]
    rows = model["modelled_efficiency"]
    columns = [key for key in rows[0] if key != "gpus"]
    shares = [[str(row["gpus"]), *(f"{row[key]:.0%}" for key in columns)] for row in rows]
    return (
        "## Chapter 17 costs\n\n"
        + table([f"measured, for rows of {model['side']} doubles", "µs"], costs, 1)
        + "\n## Chapter 17 model\n\n"
        + table(["GPUs", *columns], shares, 0)
        + f"\nModelled, not measured. Strong: {model['side']} rows in all. "
        + f"Weak: {model['weak_rows']} rows for each GPU.\n"
    )
