"""The solvers, each against the best tool for its job."""

import random
import subprocess
from pathlib import Path

from common import FOLDER, Race, Races, python_peer, write

SIDE = 10**9
DOMAIN = " ".join(f"{column}=0..{SIDE}" for column in "abcdefgh")


def tictactoe(_rng: random.Random, _work: Path) -> Race:
    return Race(["-e", "tictactoe --size 4x4 --k 3"], python_peer("tictactoe_openspiel.py", "4", "4", "3"))


def circle(rng: random.Random, work: Path) -> Race:
    ends = rng.sample(range(500), 500)
    wires = write(work / "wires.txt", [f"{a} {b}" for a, b in zip(ends[::2], ends[1::2])])
    return Race(["-e", f"circle @{wires}"], python_peer("circle_highs.py", wires))


def tiling(rng: random.Random, count: int) -> list[str]:
    """A shuffled, complete, disjoint tiling of eight columns by nested pinwheels, which no straight cut divides."""
    done, todo = [], [([(0, SIDE)] * 8, count)]
    while todo:
        box, share = todo.pop()
        if share == 1:
            done.append(" ".join(f"{name}>={low} {name}<={high}" for name, (low, high) in zip("abcdefgh", box)))
            continue
        i, j = rng.sample(range(8), 2)
        (x0, x3), (y0, y3) = box[i], box[j]
        x1, x2, y1, y2 = (low + int((high - low) * rng.uniform(f, f + 0.2)) for low, high in (box[i], box[j]) for f in (0.2, 0.6))
        pinwheel = [((x0, x2), (y0, y1)), ((x2 + 1, x3), (y0, y2)), ((x1 + 1, x3), (y2 + 1, y3)),
                    ((x0, x1), (y1 + 1, y3)), ((x1 + 1, x2), (y1 + 1, y2))]
        pieces = pinwheel if share >= 5 else [((x0, x1), box[j]), ((x1 + 1, x3), box[j])]
        for k, piece in enumerate(pieces):
            part = box[:]
            part[i], part[j] = piece
            todo.append((part, (share + k) // len(pieces)))
    rng.shuffle(done)
    return done


def partitions(rng: random.Random, work: Path) -> Race:
    rules, peer = write(work / "rules.txt", tiling(rng, 50_000)), str(work / "pairwise")
    subprocess.run(["gcc", "-O2", "-o", peer, FOLDER / "peers" / "partitions_pairwise.c"], check=True)
    return Race(["-e", f'partitions @{rules} --domain "{DOMAIN}"'], [peer, rules])


def riichi_hand(rng: random.Random) -> str:
    tiles = sorted(tile // 4 for tile in rng.sample(range(136), 14))
    suits = ("".join(str(tile % 9 + 1) for tile in tiles if tile // 9 == suit) for suit in range(4))
    return "".join(digits + letter for digits, letter in zip(suits, "mpsz") if digits)


def mhing(rng: random.Random, work: Path) -> Race:
    hands = write(work / "hands.txt", [riichi_hand(rng) for _ in range(200_000)])
    return Race(["-e", f"mhing @{hands} --rules riichi"], python_peer("mhing_mahjong.py", hands))


RACES: Races = {race.__name__: race for race in (tictactoe, circle, partitions, mhing)}
