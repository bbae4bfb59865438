"""Small jobs: filters against mawk and jaq, and scripts against CPython."""

import json
import random
import string
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import FOLDER, Race, Races, write

LINES = 10**6


def vocabulary(rng: random.Random, size: int) -> list[str]:
    return ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 10))) for _ in range(size)]


def sales(rng: random.Random) -> list[tuple[str, int, str]]:
    """An item, a count and a price. awk prints a product of these in full, so the outputs agree."""
    items = vocabulary(rng, 1000)
    return [(rng.choice(items), rng.randint(1, 99), f"{rng.uniform(1, 100):.2f}") for _ in range(LINES)]


def columns(ours: list[str], awk: str, rng: random.Random, work: Path) -> Race:
    path = write(work / "sales.txt", [f"{item} {count} {price}" for item, count, price in sales(rng)])
    return Race(["-n", *ours, path], ["mawk", awk, path])


def csv_sum(rng: random.Random, work: Path) -> Race:
    rows = [f"{n},{item},{count},{price}" for n, (item, count, price) in enumerate(sales(rng))]
    path = write(work / "sales.csv", ["id,item,count,price", *rows])
    ours = ["--csv", "--begin", "0 -> s", "-e", "s $price + -> s", "--end", "s 2 fixed", path]
    return Race(ours, ["mawk", "-F,", 'NR > 1 { s += $4 } END { printf "%.2f\\n", s }', path])


def json_lines(ours: str, jaq: str, rng: random.Random, work: Path) -> Race:
    orders = [
        json.dumps({"id": n, "item": item, "count": count, "price": float(price), "by": {"paid": count > 9, "tags": ["a", "b"]}})
        for n, (item, count, price) in enumerate(sales(rng))
    ]
    path = write(work / "sales.jsonl", orders)
    return Race(["--jsonl", "-e", ours, path], ["jaq", "-rc", jaq, path])


def prose(rng: random.Random) -> list[str]:
    words = vocabulary(rng, 50000)
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    drawn = rng.choices(words, weights, k=5 * LINES)
    return [" ".join(drawn[start : start + 5]).capitalize() for start in range(0, len(drawn), 5)]


def grid(rng: random.Random) -> list[str]:
    """The top row is clear, so that the start is not walled in."""
    return ["." * 1000, *("".join(rng.choices(".#", [4, 1], k=1000)) for _ in range(999))]


def two_texts(rng: random.Random) -> list[str]:
    return ["".join(rng.choices("acgt", k=1000)) for _ in range(2)]


def job(name: str, lines: Callable[[random.Random], list[str]], rng: random.Random, work: Path) -> Race:
    path, program = write(work / "input.txt", lines(rng)), FOLDER / "jobs" / name
    return Race([f"{program}.rpn", path], [sys.executable, f"{program}.py", path])


GROUP = ["--begin", "[:] -> t", "-e", "t $1 0 update-or { $3 + } -> t", "--end", "t len t values maximum 2 fixed"]
GROUP_AWK = '{ t[$1] += $3 } END { for (k in t) { n++; if (t[k] > most) most = t[k] } printf "%d\\n%.2f\\n", n, most }'

RACES: Races = {
    "column": partial(columns, ["-e", "$1 $2 $3 *"], '{ print $1 "\\t" $2 * $3 }'),
    "group": partial(columns, GROUP, GROUP_AWK),
    "csv-sum": csv_sum,
    "jsonl-field": partial(json_lines, "$item", ".item"),
    "jsonl-select": partial(
        json_lines, "$by.paid if { [id: $id, n: $count 2 *] to-json print }", "select(.by.paid) | {id, n: (.count * 2)}"
    ),
    "word-counts": partial(job, "word-counts", prose),
    "search": partial(job, "search", grid),
    "dijkstra": partial(job, "dijkstra", lambda _: []),
    "memo": partial(job, "memo", two_texts),
}
