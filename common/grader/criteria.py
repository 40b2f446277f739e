"""What a right answer's trace and time must also show."""

from common.grader.assignments import Case, Item
from common.grader.faults import Symptom, TrialError

Notes = dict[str, float]  # what kit/watch_*.c wrote down

SMALLEST_TO_SHOW_WORK = 500  # cells
SHARE_OF_ARITHMETIC = 0.4  # of the card's best rate in double, that a good answer can reach
NOTABLE_CONFLICT = 3  # times the fewest wavefronts
WORDS_IN_A_WAVEFRONT = 16  # 32 banks of four bytes


def cells_of(case: Case) -> int:
    return case.get("nx", 1) * case.get("ny", 1) * case.get("nz", 1)


def share_used(notes: Notes) -> float:
    return notes.get("used", 0) / notes["moved"] if notes.get("moved") else 0


def words_moved(case: Case, notes: Notes) -> float:
    return notes.get("moved", 0) / 8 / cells_of(case) / case.get("steps", 1)


def longest_thread(case: Case, notes: Notes) -> float:
    return notes.get("longest", 0) / case.get("steps", 1)


def blocks_at_a_time(notes: Notes) -> float:
    return notes.get("moved", 0) / notes["longest_block"] if notes.get("longest_block") else 0


def shared_words(case: Case, notes: Notes) -> float:
    """Bank conflicts add nothing to this, since they have a limit of their own."""
    return (
        WORDS_IN_A_WAVEFRONT
        * notes.get("wavefronts_needed", 0)
        / cells_of(case)
        / case.get("steps", 1)
    )


def wavefront_ratio(notes: Notes) -> float:
    return (
        notes.get("wavefronts_taken", 0) / notes["wavefronts_needed"]
        if notes.get("wavefronts_needed")
        else 1
    )


def check_parallel(item: Item, case: Case, notes: Notes) -> None:
    if item.longest_thread and longest_thread(case, notes) > item.longest_thread:
        raise TrialError(
            Symptom.SERIAL,
            "the work is not parallel: its busiest threads touch memory "
            f"{longest_thread(case, notes):.0f} times{' a step' if 'steps' in case else ''}, "
            f"and may do so {item.longest_thread} times",
        )


def check_traffic(item: Item, case: Case, notes: Notes) -> None:
    """A grid that is too large to trace leaves no notes, and is only judged right or wrong."""
    cells = cells_of(case)
    is_hosts_work = not notes.get("stores") or notes.get("to_host", 0) > cells
    if notes and cells >= SMALLEST_TO_SHOW_WORK and is_hosts_work:
        raise TrialError(
            Symptom.HOST_WORK,
            "the result is right, but the host did the work; it must be done by kernels",
        )
    wanted = {side: case.get(side, 1) for side in ("block_x", "block_y")}
    if item.uses_block and any(notes.get(side) != count for side, count in wanted.items()):
        raise TrialError(Symptom.BLOCK, "its first launch does not use the block that it was given")
    used, words, launches = share_used(notes), words_moved(case, notes), notes.get("launches", 0)
    if used < item.least_used:
        raise TrialError(
            Symptom.TRAFFIC,
            f"its warps use {used:.0%} of the sectors that they touch, "
            f"and must use {item.least_used:.0%}",
        )
    if item.most_words and not 0 < words <= item.most_words:
        raise TrialError(
            Symptom.TRAFFIC,
            f"it asks for {words:.2f} words a cell a step, and may ask for {item.most_words}",
        )
    if item.most_launches and not 0 < launches <= item.most_launches:
        raise TrialError(
            Symptom.TRAFFIC, f"it makes {launches:.0f} launches, and may make {item.most_launches}"
        )


def check_atomics(item: Item, notes: Notes) -> None:
    """Those on shared memory are not counted, so privatised bins pay only for their flushes."""
    requests = notes.get("atomics", 0)
    if item.most_atomics and requests > item.most_atomics:
        raise TrialError(
            Symptom.TRAFFIC,
            f"its warps make {requests:.0f} atomic requests to device memory, "
            f"and may make {item.most_atomics}",
        )


def check_blocks(item: Item, notes: Notes) -> None:
    if blocks_at_a_time(notes) < item.least_blocks:
        raise TrialError(
            Symptom.FEW_BLOCKS,
            f"its work is shared among {blocks_at_a_time(notes):.2f} blocks at a time, "
            f"and must be shared among {item.least_blocks}",
        )


def check_shared_memory(item: Item, case: Case, notes: Notes) -> None:
    words, ratio = shared_words(case, notes), wavefront_ratio(notes)
    if item.most_shared_words and words > item.most_shared_words:
        raise TrialError(
            Symptom.SHARED_TRAFFIC,
            f"it asks shared memory for {words:.2f} words a cell a step, "
            f"and may ask for {item.most_shared_words}",
        )
    if item.most_bank_turns and ratio > item.most_bank_turns:
        raise TrialError(
            Symptom.BANKS,
            f"bank conflicts make its shared memory take {ratio:.2f} times the wavefronts that it "
            f"needs, and it may take {item.most_bank_turns} times",
        )


def judge_speed(item: Item, case: Case, notes: Notes) -> tuple[float, str]:
    """The share of the line's points, and why. Rates are in cells and steps a second."""
    if not notes.get("seconds") or not notes.get("copy_rate"):
        return 0, "it left no time"
    rate = cells_of(case) * case.get("steps", 1) / notes["seconds"]
    rate_of_copy = notes["copy_rate"] / (8 * item.words)
    goal, reason = item.goal * rate_of_copy, ""
    if item.operations and notes.get("double_rate"):
        reachable = SHARE_OF_ARITHMETIC * notes["double_rate"] / item.operations
        if reachable < goal:
            goal, reason = reachable, " on this card, whose arithmetic in double is the limit"
    return min(rate / goal, 1), (
        f"{rate / rate_of_copy:.0%} of copy bandwidth; "
        f"{goal / rate_of_copy:.0%} earns full marks{reason}"
    )
