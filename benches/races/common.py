"""What every group of races is made of."""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent


class Race(NamedTuple):
    ours: list[str]
    peer: list[str]
    feed: str | None = None  # a file to pipe to both
    essence: Callable[[bytes], object] = bytes  # what must agree in the two outputs


# Each name leads to a function that writes its race's input into a scratch folder.
Races = dict[str, Callable[[random.Random, Path], Race]]


def write(path: Path, lines: list[str]) -> str:
    path.write_text("\n".join(lines) + "\n")
    return str(path)


def python_peer(name: str, *args: str) -> list[str]:
    return [sys.executable, str(FOLDER / "peers" / name), *args]
