"""Programs against LuaJIT, and start-up and straight-line code against Lua."""

import random
from functools import partial
from pathlib import Path

from common import Race, Races, write


def startup(_rng: random.Random, _work: Path) -> Race:
    return Race(["-e", "1 2 +"], ["lua5.4", "-e", "print(1+2)"])


def flat(rng: random.Random, work: Path) -> Race:
    """Ten million tokens of straight-line arithmetic."""
    rows = [rng.choices(range(1, 100), k=5) for _ in range(10**6)]
    ours = write(work / "flat.rpn", ["0", *("{} {} * + {} {} + - {} +".format(*row) for row in rows)])
    peer = write(work / "flat.lua", ["local x=0", *("x=x+{}*{}-({}+{})+{}".format(*row) for row in rows), "print(x)"])
    return Race([ours], ["lua5.4", peer])


def program(path: Path, _rng: random.Random, _work: Path) -> Race:
    return Race([str(path)], ["luajit", str(path.with_suffix(".lua"))])


def printing(_rng: random.Random, _work: Path) -> Race:
    return Race(["-e", "1 1000000 for { print }"], ["lua5.4", "-e", 'for i = 1, 1000000 do io.write(i, "\\n") end'])


def races(programs: Path) -> Races:
    pairs = {path.stem: partial(program, path) for path in sorted(programs.glob("*.rpn"))}
    return {"startup": startup, "flat": flat, "printing": printing, **pairs}
