"""make bench: checks and times every chapter, and writes this card's file in docs/results/."""

import argparse
import datetime
import importlib.util
import json
import math
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NoReturn

from tests.bench import in_time, library, plan, results, sections
from tests.bench.contests import contest_sections, run_contests, volumes
from tests.bench.ladder import ladder_section
from tests.bench.profiles import profile_sections
from tests.bench.programs import Report, announce, run, timed_solve
from tests.bench.ranks import model_sections
from tests.bench.tables import table

MIB_FOR_A_CHECK = 6000
CORES_FOR_A_CHECK = 2


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def ask_card(field: str) -> str:
    return output_of(
        "nvidia-smi", f"--query-gpu={field}", "--format=csv,noheader,nounits", "-i", "0"
    )


def start_peers(names: list[str], dimensions: int) -> list[subprocess.Popen[str]]:
    return [
        subprocess.Popen(
            [sys.executable, "-m", "tests.bench.peers", name, str(dimensions)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for name in names
        if importlib.util.find_spec(name)
    ]


def time_peers(peers: list[subprocess.Popen[str]]) -> list[Report]:
    """A library that cannot use the card has said why on stderr, and is left out."""
    ready = [peer for peer in peers if peer.stdout and peer.stdout.readline() == "ready\n"]
    return [json.loads(peer.communicate("go\n")[0]) for peer in ready]


def check_all(commands: list[str]) -> None:
    """These run side by side, and their times are thrown away."""
    workers = min(
        (os.cpu_count() or 1) // CORES_FOR_A_CHECK, int(ask_card("memory.total")) // MIB_FOR_A_CHECK
    )
    announce(f"checking {len(commands)} runs against the CPU")
    with ThreadPoolExecutor(max(workers, 1)) as pool:
        list(pool.map(partial(run, settings={"OMP_NUM_THREADS": str(CORES_FOR_A_CHECK)}), commands))


def fits(command: str) -> bool:
    """Chapter 13 takes up to 4.5 doubles a point on the card, and 3 on the host."""
    words = command.split()
    field = 8 * int(words[words.index("--size") + 1]) ** 2
    host: int = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    return bool(4.5 * field < int(ask_card("memory.free")) * 2**20 and 3 * field < host)


def describe_run(only: list[str], commit: str, copy: float) -> str:
    toolkit = re.search(r"release ([\d.]+)", output_of("nvcc", "--version"))
    command = f"make bench ONLY='{' '.join(only)}'" if only else "make bench"
    commit = commit or output_of("git", "describe", "--always", "--dirty") or "unknown"
    return (
        f"- Command: `{command}`, on {datetime.date.today()}\n"
        f"  - Commit: `{commit}`\n"
        f"  - Driver {ask_card('driver_version')}, CUDA {toolkit[1] if toolkit else 'unknown'}\n"
        f"  - Copy bandwidth: {copy / 1e9:.0f} GB/s, counting the read and the write\n"
    )


def refuse(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


def commands_for(chapters: list[str]) -> tuple[list[str], list[str]]:
    """What to run with --bench, and what to solve."""
    programs = [
        str(path) + plan.BENCH_FLAGS.get(chapter, "")
        for chapter in chapters
        for path in sorted(Path(chapter).glob("run*"), reverse=True)
    ]
    extras = [command for command in plan.EXTRA_BENCHES if command.startswith(tuple(chapters))]
    solves = [command for command in plan.SOLVES if command.startswith(tuple(chapters))]
    for target in plan.TARGETS:
        if (
            target.against
            and target.command in programs
            and target.against[0] not in programs + extras
        ):
            extras.append(target.against[0])
    return programs + extras, solves


def copy_bandwidth(benches: list[Report]) -> float:
    """A small field stays in the cache, where a copy is faster than the memory."""
    large = [bench for bench in benches if math.prod(bench["size"]) >= 4096**2]
    large = large or [run("chapter03/run --bench --no-check")]
    return float(statistics.median(bench["copy_bytes_per_second"] for bench in large))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", help="what to record, for a tree without its history")
    parser.add_argument("--rivals", required=True, type=Path, help="the folder of their programs")
    parser.add_argument("--cpu-package", type=Path, help="the folder of the package for the host")
    parser.add_argument("--only", default="", help="chapter numbers, and perhaps the word ladder")
    parser.add_argument("chapters", nargs="+")
    arguments = parser.parse_args()
    only: list[str] = arguments.only.split()
    chapters = [name for name in arguments.chapters if not only or name[-2:] in only]
    if not chapters or len(chapters) < len(set(only) - {"ladder"}):
        refuse("ONLY takes chapter numbers, and perhaps the word ladder: ONLY='09 10 ladder'")

    probe = run(f"{arguments.chapters[0]}/run --iterations 1")
    if probe["backend"] != "cuda":
        refuse(
            "make bench records GPU figures, and this is a cpu build; "
            "./chapterNN/run --bench and make ladder work without a GPU"
        )

    # This goes first because it depends on how MPI is set up, and a late failure loses the run.
    rank_parts = [model_sections()] if "chapter17" in chapters else []

    bench_commands, solve_commands = commands_for(chapters)
    has_sweeps = {"chapter03", "chapter10"} <= set(chapters)
    peers = start_peers(["torch", "jax", "cupy"] if has_sweeps else [], 2)
    volume_peers = start_peers(["torch"] if "chapter21" in chapters else [], 3)
    check_all([f"{command} --bench" for command in reversed(bench_commands)])

    announce("the libraries")
    peer_times, volume_times = time_peers(peers), time_peers(volume_peers)
    contests = run_contests(chapters, arguments.rivals)
    announce("the rates")
    benches = {command: run(f"{command} --bench --no-check") for command in bench_commands}
    announce("the solves")
    solves = {command: timed_solve(command) for command in solve_commands}
    parts = [ladder_section(arguments.chapters)] if not only or "ladder" in only else []
    if has_sweeps:
        parts.append(sections.libraries(peer_times, benches))
    if "chapter13" in chapters:
        announce("the direct solver, and scaling")
        transforms = [
            run(f"{arguments.rivals}/sine_transform {side}") for side in plan.TRANSFORM_SIDES
        ]
        scaling = [run(f"{command} --no-check") for command in plan.SCALING if fits(command)]
        parts += [sections.direct_solver(transforms, solves), sections.scaling(scaling)]
    parts += contest_sections(chapters, contests, arguments.rivals) + profile_sections(chapters)
    if "chapter21" in chapters:
        parts.append(volumes(volume_times, benches))
    parts += [sections.chapter(name, benches, solves) for name in chapters] + rank_parts

    copy = copy_bandwidth(list(benches.values()))
    speed = sections.speed_of(copy)
    targets = sections.targets(chapters, benches | contests, solves, speed)
    own_measurements: dict[str, Callable[[float], in_time.Measured]] = {
        "chapter22": partial(library.measure, arguments.rivals, arguments.cpu_package),
        "chapter24": partial(in_time.particles, arguments.rivals),
        "chapter25": in_time.flows,
        "chapter26": library.permeability,
    }
    if not only:
        targets.append(sections.memory_target(benches))
    path = Path("docs/results") / (re.sub(r"[^a-z0-9]+", "-", probe["device"].lower()) + ".md")
    runs = [describe_run(only, arguments.commit, copy)]
    earlier = results.read(path) if path.exists() else None

    def write(kept: results.Results | None) -> None:
        new = results.Results(probe["device"], runs, targets, parts)
        path.write_text((results.merged(kept, new) if kept else new).text(), encoding="utf-8")

    # These need other people's programs, so what has been measured is written before each.
    for name in filter(own_measurements.__contains__, chapters):
        write(earlier)
        own_parts, own_targets = own_measurements[name](speed)
        parts += own_parts
        targets = sorted(targets + own_targets, key=lambda row: row[0])
    write(earlier if only else None)
    print(table(results.TARGET_HEADING, targets, 4))
    announce(f"wrote {path}")


if __name__ == "__main__":
    main()
