"""Units against qalc, and exact linear algebra against PARI/GP."""

import random
from functools import partial
from pathlib import Path

from common import Race, Races, write

SIZE = 100


def conversion(_rng: random.Random, _work: Path) -> Race:
    # qalc writes a space before the unit.
    return Race(["-e", '60mph "km/h" to magnitude str " km/h" concat'], ["qalc", "-t", "60 mph to km/h"])


def linear_algebra(code: str, gp: str, rng: random.Random, work: Path) -> Race:
    *rows, right = [[str(rng.randint(-99, 99)) for _ in range(SIZE)] for _ in range(SIZE + 1)]
    ours = ["[", *(f"[{' '.join(row)}]" for row in rows), "] -> A", f"[{' '.join(right)}] -> b", code]
    theirs = [f"A = [{';'.join(','.join(row) for row in rows)}];", f"b = [{','.join(right)}]~;", gp, "quit"]
    return Race([write(work / "matrix.rpn", ours)], ["gp", "-qf", "-s", "200M", write(work / "matrix.gp", theirs)])


RACES: Races = {
    "conversion": conversion,
    "determinant": partial(linear_algebra, "A det", "print(matdet(A))"),
    "linear-system": partial(
        linear_algebra, "A b linsolve each { exact print }", "x = matsolve(A, b); for(i = 1, #x, print(x[i]))"
    ),
}
