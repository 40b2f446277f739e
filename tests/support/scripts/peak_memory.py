"""Runs one rank's command. Rank 0 then prints the most memory that it held, as JSON."""

import json
import os
import resource
import subprocess
import sys

subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
if os.environ["OMPI_COMM_WORLD_RANK"] == "0":
    print(json.dumps({"kB": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}))
