"""Long numbers, real functions and factors against PARI/GP, and numerical work against mpmath."""

import random
from functools import partial
from pathlib import Path

from common import Race, Races, python_peer, write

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
    "long-gcd": ("7 1183300 ^ 1 + 3 2095903 ^ 2 + gcd", "print(gcd(7^1183300+1, 3^2095903+2))"),
}
AGAINST_MPMATH = {
    "solve": "0 1 {count} for {{ -> k 0 1 solve {{ dup k / cos swap - 0.1 - }} + }} 15 fixed",
    "integrate": "0 1 {count} for {{ -> k 0 1 integrate {{ dup * k / neg exp }} + }} 15 fixed",
}


def against_gp(code: str, gp: str, _rng: random.Random, work: Path) -> Race:
    return Race(["-e", code], ["gp", "-qf", "-s", "200M", write(work / "big.gp", [gp, "quit"])])


def long_literal(rng: random.Random, work: Path) -> Race:
    digits = "1" + "".join(rng.choices("0123456789", k=10**6))
    peer = against_gp("", f"print({digits}%1000003)", rng, work).peer
    return Race([write(work / "long.rpn", [f"{digits} 1000003 mod"])], peer)


def semiprimes(rng: random.Random, work: Path) -> Race:
    """Twenty products of two primes of 15 digits."""
    pairs = [[rng.randrange(10**14, 9 * 10**14) for _ in range(2)] for _ in range(20)]
    code = " ".join(f"{a} next-prime {b} next-prime * factor first print" for a, b in pairs)
    gp = "\n".join(f"print(factor(nextprime({a}+1) * nextprime({b}+1))[1,1])" for a, b in pairs)
    return against_gp(code, gp, rng, work)


def against_mpmath(name: str, count: int, _rng: random.Random, _work: Path) -> Race:
    return Race(["-e", AGAINST_MPMATH[name].format(count=count)], python_peer("numerical.py", name, str(count)))


RACES: Races = {
    **{name: partial(against_gp, *codes) for name, codes in AGAINST_GP.items()},
    "long-literal": long_literal,
    "factor": semiprimes,
    **{name: partial(against_mpmath, name, 1) for name in AGAINST_MPMATH},
    **{f"{name}-many": partial(against_mpmath, name, 500) for name in AGAINST_MPMATH},
}
