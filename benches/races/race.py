"""Time reckon beside a peer on the same work: whole process, best of several alternating runs.

The outputs must agree. `run`, beside this file, builds reckon and fetches the Python peers first.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

RACES = Path(__file__).resolve().parent
SIDE = 10**9
DOMAIN = " ".join(f"{column}=0..{SIDE}" for column in "abcdefgh")

DIGITS = "set precision 10000\n{} 9990 roundto 1e9990 *", "default(realprecision, 10000); print(round({} * 10^9990))"
CALLS = "0 1 1000000 for {{ {} + }} 1000 * round", "print(round(sum(k=1,10^6,{}(k)) * 1000))"
AGAINST_GP = {
    "factorial": ("20000 !", "print(20000!)"),
    "power": ("2 1000000 ^", "print(2^1000000)"),
    "harmonic": ("0 1 10000 for { inv + } exact", "print(sum(k=1,10000,1/k))"),
    "long-print": ("7 1183300 ^", "print(7^1183300)"),
    "pi-digits": (DIGITS[0].format("pi"), DIGITS[1].format("Pi")),
    "sqrt-digits": (DIGITS[0].format("2 sqrt"), DIGITS[1].format("sqrt(2)")),
    "exp-digits": (DIGITS[0].format("3/7 exp"), DIGITS[1].format("exp(3/7)")),
    "sqrt-calls": (CALLS[0].format("sqrt"), CALLS[1].format("sqrt")),
    "sin-calls": (CALLS[0].format("sin"), CALLS[1].format("sin")),
}


class Race(NamedTuple):
    ours: list[str]
    peer: list[str]
    feed: str | None = None  # a file to pipe to both


def write(path: Path, lines: list[str]) -> str:
    path.write_text("\n".join(lines) + "\n")
    return str(path)


def python_peer(name: str, *args: str) -> list[str]:
    return [sys.executable, str(RACES / "peers" / name), *args]


def startup(_rng: random.Random, _work: Path) -> Race:
    return Race(["-e", "1 2 +"], ["lua5.4", "-e", "print(1+2)"])


def flat(rng: random.Random, work: Path) -> Race:
    """Ten million tokens of straight-line arithmetic."""
    rows = [rng.choices(range(1, 100), k=5) for _ in range(10**6)]
    ours = write(work / "flat.rpn", ["0", *("{} {} * + {} {} + - {} +".format(*row) for row in rows)])
    peer = write(work / "flat.lua", ["local x=0", *("x=x+{}*{}-({}+{})+{}".format(*row) for row in rows), "print(x)"])
    return Race([ours], ["lua5.4", peer])


def program(path: Path, _rng: random.Random, _work: Path) -> Race:
    return Race([str(path)], ["lua5.4", str(path.with_suffix(".lua"))])


def against_gp(code: str, gp: str, _rng: random.Random, work: Path) -> Race:
    return Race(["-e", code], ["gp", "-qf", "-s", "200M", write(work / "big.gp", [gp, "quit"])])


def long_literal(rng: random.Random, work: Path) -> Race:
    digits = "1" + "".join(rng.choices("0123456789", k=10**6))
    peer = against_gp("", f"print({digits}%1000003)", rng, work).peer
    return Race([write(work / "long.rpn", [f"{digits} 1000003 mod"])], peer)


def total(places: int, peer: str, rng: random.Random, work: Path) -> Race:
    """A million numbers, summed from a pipe."""
    numbers = write(work / "numbers.txt", [f"{rng.uniform(1, 1000):.{places}f}" for _ in range(10**6)])
    awk = f"awk '{{ sum += $1 }} END {{ printf \"%.{places}f\\n\", sum }}'"
    theirs = awk if peer == "awk" else "paste -sd+ | bc"
    return Race(["-e", f'"-" read numbers sum {places} fixed'], ["sh", "-c", theirs], numbers)


def printing(_rng: random.Random, _work: Path) -> Race:
    return Race(["-e", "1 1000000 for { print }"], ["lua5.4", "-e", 'for i = 1, 1000000 do io.write(i, "\\n") end'])


def piped(rng: random.Random, work: Path) -> Race:
    """A million short lines, each with an answer."""
    rows = [rng.choices(range(1, 1000), k=2) for _ in range(10**6)]
    lines = write(work / "lines.rpn", [f"{a} {b} * print" for a, b in rows])
    return Race([], ["dc", write(work / "lines.dc", [f"{a} {b} * p c" for a, b in rows])], lines)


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
    subprocess.run(["gcc", "-O2", "-o", peer, RACES / "peers" / "partitions_pairwise.c"], check=True)
    return Race(["-e", f'partitions @{rules} --domain "{DOMAIN}"'], [peer, rules])


def riichi_hand(rng: random.Random) -> str:
    tiles = sorted(tile // 4 for tile in rng.sample(range(136), 14))
    suits = ("".join(str(tile % 9 + 1) for tile in tiles if tile // 9 == suit) for suit in range(4))
    return "".join(digits + letter for digits, letter in zip(suits, "mpsz") if digits)


def mhing(rng: random.Random, work: Path) -> Race:
    hands = write(work / "hands.txt", [riichi_hand(rng) for _ in range(200_000)])
    return Race(["-e", f"mhing @{hands} --rules riichi"], python_peer("mhing_mahjong.py", hands))


def all_races(programs: Path) -> dict[str, Callable[[random.Random, Path], Race]]:
    return {
        "startup": startup,
        "flat": flat,
        **{path.stem: partial(program, path) for path in sorted(programs.glob("*.rpn"))},
        "sum-awk": partial(total, 0, "awk"),
        "prices-awk": partial(total, 2, "awk"),
        "sum-bc": partial(total, 0, "bc"),
        "prices-bc": partial(total, 2, "bc"),
        "printing": printing,
        "piped": piped,
        **{name: partial(against_gp, *codes) for name, codes in AGAINST_GP.items()},
        "long-literal": long_literal,
        **{race.__name__: race for race in (tictactoe, circle, partitions, mhing)},
    }


def timed(command: list[str], feed: bytes) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(command, input=feed, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.stderr.buffer.write(done.stderr[-500:])
    return seconds, done.stdout


def run(reckon: str, race: Race) -> tuple[bool, str]:
    ours: list[float] = []
    peer: list[float] = []
    feed = Path(race.feed).read_bytes() if race.feed else b""
    while len(ours) < 200 and sum(ours) < 1 and (len(ours) < 5 or sum(peer) < 1):
        if sum(peer) < 1:
            seconds, wanted = timed(race.peer, feed)
            peer.append(seconds)
        seconds, got = timed([reckon, "--quiet", *race.ours], feed)
        ours.append(seconds)
        if not wanted or got != wanted:
            return False, f"outputs differ: {got[:40]!r} against the peer's {wanted[:40]!r}"
    ratio = min(peer) / min(ours)
    return True, f"{ratio:.2f}x ({min(ours) * 1e3:.1f} ms against {min(peer) * 1e3:.1f} ms)"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reckon")
    parser.add_argument("names", nargs="*", help="races to run; all by default")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--programs", type=Path, default=RACES / "programs", help="a folder of NAME.rpn and NAME.lua pairs")
    args = parser.parse_args()
    races, all_agree = all_races(args.programs), True
    if unknown := set(args.names) - set(races):
        parser.error(f"no race is called {', '.join(unknown)}; there are {', '.join(races)}")
    for name in args.names or races:
        with tempfile.TemporaryDirectory() as work:
            agree, figure = run(args.reckon, races[name](random.Random(args.seed), Path(work)))
        print(f"{name:12} {figure}", flush=True)
        all_agree &= agree
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
