"""Data through a pipe, against awk and its kin."""

import random
from functools import partial
from pathlib import Path

from common import Race, Races, write


def total(places: int, peer: str, rng: random.Random, work: Path) -> Race:
    """A million numbers, summed from a pipe."""
    numbers = write(work / "numbers.txt", [f"{rng.uniform(1, 1000):.{places}f}" for _ in range(10**6)])
    awk = f"awk '{{ sum += $1 }} END {{ printf \"%.{places}f\\n\", sum }}'"
    theirs = awk if peer == "awk" else "paste -sd+ | bc"
    return Race(["-e", f'"-" read numbers sum {places} fixed'], ["sh", "-c", theirs], numbers)


def piped(rng: random.Random, work: Path) -> Race:
    """A million short lines, each with an answer."""
    rows = [rng.choices(range(1, 1000), k=2) for _ in range(10**6)]
    lines = write(work / "lines.rpn", [f"{a} {b} * print" for a, b in rows])
    return Race([], ["dc", write(work / "lines.dc", [f"{a} {b} * p c" for a, b in rows])], lines)


RACES: Races = {
    "sum-awk": partial(total, 0, "awk"),
    "prices-awk": partial(total, 2, "awk"),
    "sum-bc": partial(total, 0, "bc"),
    "prices-bc": partial(total, 2, "bc"),
    "piped": piped,
}
