"""Time reckon beside a peer on the same work: whole process, best of several alternating runs.

The outputs must agree. `run`, beside this file, builds reckon and fetches the Python peers first.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import calculator
import digits
import documents
import filters
import language
import scripting
import solvers
from common import FOLDER, Race, Races


def all_races(programs: Path) -> Races:
    return {
        **language.races(programs),
        **filters.RACES,
        **scripting.RACES,
        **digits.RACES,
        **calculator.RACES,
        **solvers.RACES,
        **documents.RACES,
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
        if not wanted or race.essence(got) != race.essence(wanted):
            return False, f"outputs differ: {got[:40]!r} against the peer's {wanted[:40]!r}"
    ratio = min(peer) / min(ours)
    return True, f"{ratio:.2f}x ({min(ours) * 1e3:.1f} ms against {min(peer) * 1e3:.1f} ms)"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reckon")
    parser.add_argument("names", nargs="*", help="races to run; all by default")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--programs", type=Path, default=FOLDER / "programs", help="a folder of NAME.rpn and NAME.lua pairs")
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
