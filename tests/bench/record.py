"""make bench: checks and times every chapter, and writes this card's file in docs/results/."""

import argparse
import datetime
import importlib.util
import json
import os
import re
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.bench import plan, sections
from tests.bench.ladder import ladder_section
from tests.bench.programs import Report, run, timed_solve

FORMAT_VERSION = 1
MIB_FOR_A_CHECK = 8000


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def ask_card(field: str) -> str:
    return output_of(
        "nvidia-smi", f"--query-gpu={field}", "--format=csv,noheader,nounits", "-i", "0"
    )


def start_peers() -> list[subprocess.Popen[str]]:
    return [
        subprocess.Popen(
            [sys.executable, "-m", "tests.bench.peers", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for name in ("torch", "jax", "cupy")
        if importlib.util.find_spec(name)
    ]


def time_peers(peers: list[subprocess.Popen[str]]) -> list[Report]:
    """A library that cannot use the card has said why on stderr, and is left out."""
    ready = [peer for peer in peers if peer.stdout and peer.stdout.readline() == "ready\n"]
    return [json.loads(peer.communicate("go\n")[0]) for peer in ready]


def check_all(commands: list[str]) -> None:
    """The CPU references take most of the time, so these run side by side and are not timed."""
    workers = min(os.cpu_count() or 1, int(ask_card("memory.total")) // MIB_FOR_A_CHECK)
    print(f"bench: checking {len(commands)} runs against the CPU", file=sys.stderr)
    with ThreadPoolExecutor(max(workers, 1)) as pool:
        list(pool.map(run, commands))


def fits(command: str) -> bool:
    """Chapter 13 takes up to 4.5 doubles a point on the card, and 3 on the host."""
    words = command.split()
    field = 8 * int(words[words.index("--size") + 1]) ** 2
    host: int = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
    return bool(4.5 * field < int(ask_card("memory.free")) * 2**20 and 3 * field < host)


def heading(card: str, commit: str, copy: float) -> str:
    toolkit = re.search(r"release ([\d.]+)", output_of("nvcc", "--version"))
    return (
        f"<!-- Relax results, format {FORMAT_VERSION}. Written by make bench: do not edit. -->\n"
        f"# Results on the {card}\n\n"
        f"- Command: `make bench`, on {datetime.date.today()}\n"
        f"- Commit: `{commit}`\n"
        f"- Driver {ask_card('driver_version')}, CUDA {toolkit[1] if toolkit else 'unknown'}\n"
        f"- Copy bandwidth: {copy / 1e9:.0f} GB/s, counting the read and the write\n\n"
        "[Measuring](../manual/measuring.md) gives the method and explains the columns.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", help="what to record, for a tree without its history")
    parser.add_argument("--peer", required=True, help="the sine-transform program")
    parser.add_argument("chapters", nargs="+")
    arguments = parser.parse_args()
    chapters: list[str] = arguments.chapters

    probe = run(f"{chapters[0]}/run --iterations 1")
    if probe["backend"] != "cuda":
        print(
            "error: make bench records GPU figures, and this is a cpu build; "
            "./chapterNN/run --bench and make ladder work without a GPU",
            file=sys.stderr,
        )
        sys.exit(2)

    programs = [
        str(path)
        for chapter in chapters
        for path in sorted(Path(chapter).glob("run*"), reverse=True)
    ]
    bench_commands = programs + plan.EXTRA_BENCHES
    peers = start_peers()
    check_all([f"{command} --bench" for command in reversed(bench_commands)] + plan.SOLVES)

    print("bench: timing", file=sys.stderr)
    peer_times = time_peers(peers)
    benches = {command: run(f"{command} --bench --no-check") for command in bench_commands}
    solves = {command: timed_solve(command) for command in plan.SOLVES}
    scaling = [run(f"{command} --no-check") for command in plan.SCALING if fits(command)]
    transforms = [run(f"{arguments.peer} {side}") for side in plan.TRANSFORM_SIDES]
    copy = statistics.median(bench["copy_bytes_per_second"] for bench in benches.values())

    targets = sections.targets(benches, solves, copy)
    commit = arguments.commit or output_of("git", "describe", "--always", "--dirty") or "unknown"
    parts = [
        heading(probe["device"], commit, copy),
        targets,
        ladder_section(chapters),
        sections.libraries(peer_times, benches),
        sections.direct_solver(transforms, solves),
        sections.scaling(scaling),
        *(sections.chapter(name, benches, solves) for name in chapters),
    ]
    path = Path("docs/results") / (re.sub(r"[^a-z0-9]+", "-", probe["device"].lower()) + ".md")
    path.write_text("\n".join(parts), encoding="utf-8")
    print(f"{targets}\nwrote {path}")


if __name__ == "__main__":
    main()
