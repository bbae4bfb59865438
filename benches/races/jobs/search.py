import sys
from collections import deque
from pathlib import Path


def distances(grid: list[str]) -> dict[tuple[int, int], int]:
    size = len(grid)
    seen = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        here = queue.popleft()
        y, x = here
        for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            row, column = y + dy, x + dx
            if 0 <= row < size and 0 <= column < size:
                after = (row, column)
                if grid[row][column] != "#" and after not in seen:
                    seen[after] = seen[here] + 1
                    queue.append(after)
    return seen


found = distances(Path(sys.argv[1]).read_text().splitlines()).values()
print(len(found), max(found), sep="\n")
