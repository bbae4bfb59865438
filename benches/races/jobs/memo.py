import sys
from functools import cache
from pathlib import Path

sys.setrecursionlimit(10000)
a, b = Path(sys.argv[1]).read_text().splitlines()


@cache
def distance(i: int, j: int) -> int:
    if i == 0 or j == 0:
        return i + j
    if a[i - 1] == b[j - 1]:
        return distance(i - 1, j - 1)
    return min(distance(i - 1, j), distance(i, j - 1), distance(i - 1, j - 1)) + 1


print(distance(len(a), len(b)))
