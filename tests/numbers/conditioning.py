"""Writes ill-conditioned calculations with mpmath's values for them.

python3 tests/numbers/conditioning.py short [SEED [COUNT]] > tests/numbers/conditioning.txt
python3 tests/numbers/conditioning.py long [SEED [COUNT]] > tests/numbers/long.txt

A value is kept only if two runs, at very different precisions, agree on it.
"""

import random
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import mpmath  # type: ignore[import-untyped]
from reference import printed

Real = Any

UNARY: dict[str, Callable[[Real], Real]] = {
    **{
        name: getattr(mpmath, name)
        for name in (
            *("sqrt", "exp", "ln", "log10", "erf", "gamma"),
            *("sin", "cos", "tan", "asin", "acos", "atan"),
            *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
        )
    },
    "normcdf": mpmath.ncdf,
    "approx": lambda x: x,
    "neg": lambda x: -x,
    "abs": abs,
    "inv": lambda x: 1 / x,
}
BINARY: dict[str, Callable[[Real, Real], Real]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    "hypot": mpmath.hypot,
    "atan2": mpmath.atan2,
    "logb": mpmath.log,
}

# Steps of a loop, with whether errors stay small under them. `{}` is a parameter near 1.
STEPS = [
    ("{} + sqrt", True),
    ("cos {} *", True),
    ("{} 7 / +", True),
    ("{} 1e-5 * 1 + *", True),
    ("dup sin 1000 / {} * + 0.001 +", True),
    ("dup 1 swap - * {} 10 / 3.1 + *", True),
    ("dup 1 swap - * {} 10 / 3.8 + *", False),
    ("dup 1 swap - * {} 1e-4 * 3.5699 + *", False),
    ("{} - 1.003 * 1.003 {} * + 1.003 / dup {} - 0.003 * +", False),
    ("dup sin {} 200 / * + 1.004 * sin asin", False),
]


class Unfit(Exception):
    """The calculation leaves the reals or a convenient range, or cancels all its digits."""


def run(tokens: list[str], stack: list[Real]) -> list[Real]:
    for token in tokens:
        if token in UNARY:
            if token in ("exp", "sinh", "cosh", "tanh") and abs(stack[-1]) > 2000:
                raise Unfit
            if token in ("erf", "gamma", "normcdf") and abs(stack[-1]) > 40:
                raise Unfit
            stack.append(UNARY[token](stack.pop()))
        elif token in BINARY:
            if token == "^" and (abs(stack[-1]) > 1000 or stack[-2] <= 0):
                raise Unfit
            result = BINARY[token](*stack[-2:])
            if token in "+-" and abs(result) < abs(stack[-1]) * mpmath.eps * 1e30:
                raise Unfit
            stack[-2:] = [result]
        elif token == "dup":
            stack.append(stack[-1])
        elif token == "swap":
            stack[-2:] = stack[-1], stack[-2]
        elif token == "pi":
            stack.append(+mpmath.pi)
        else:
            exact = Fraction(token)
            stack.append(mpmath.mpf(exact.numerator) / exact.denominator)
        if not isinstance(stack[-1], mpmath.mpf) or not mpmath.isfinite(stack[-1]):
            raise Unfit
    return stack


def value(code: str, digits: int) -> Real:
    with mpmath.workdps(digits):
        return run(code.split(), [])[0]


def literal(rng: random.Random) -> str:
    small, power = rng.randint(1, 999), rng.choice([3, 12, 25, 45, 90])
    return rng.choice(
        [f"{small}", f"{small}/{rng.randint(2, 999)}", f"-0.{small}", f"{small}e-{power}", f"{small}e{power}", "pi"]
    )


def expression(rng: random.Random, depth: int) -> str:
    if depth == 0:
        return literal(rng)
    inner, function = expression(rng, depth - 1), rng.choice(list(UNARY))
    tiny = f"1e-{rng.choice([8, 20, 35, 70, 200])}"
    match rng.randrange(7):
        case 0:
            return f"{inner} dup {tiny} + {function} swap {function} -"
        case 1:
            return f"{inner} dup {function} swap {tiny} 1 + * {function} / 1 -"
        case 2:
            return f"{inner} {mpmath.nstr(value(inner, 700), rng.choice([15, 30, 40, 80]))} -"
        case 3 | 4:
            return f"{inner} {function}"
        case _:
            return f"{inner} {expression(rng, rng.randrange(depth))} {rng.choice(list(BINARY))}"


def short_cases(rng: random.Random) -> Iterator[str]:
    while True:
        try:
            code = expression(rng, rng.randint(1, 4))
            rough, fine = value(code, 700), value(code, 1000)
        except (Unfit, ZeroDivisionError, TypeError, ValueError):
            continue
        if not fine or abs(mpmath.mag(fine)) > 1500 or abs(rough / fine - 1) > 1e-200:
            continue
        near = mpmath.nstr(fine, rng.choice([20, 37, 60]))
        if abs(value(near, 1000) / fine - 1) < mpmath.mpf("1e-400"):
            continue
        match rng.randrange(4):
            case 0:
                yield f"{code} {near} < => {str(fine < value(near, 1000)).lower()}"
            case 1 if abs(fine) < 1e100:
                yield f"{code} 1e40 * floor => {int(mpmath.floor(fine * 10**40))}"
            case _:
                yield f"{code} approx => {printed(fine, 20)}"


def long_cases(rng: random.Random) -> Iterator[str]:
    while True:
        step, is_stable = rng.choice(STEPS)
        step = step.replace("{}", f"{rng.uniform(0.6, 1.1):.3f}")
        start, rounds = f"0.{rng.randint(11, 89)} sqrt", rng.randint(3000, 20000)
        ends = []
        for digits in (120, 160) if is_stable else (4000, 4500) if "3.8" in step else (300, 400):
            with mpmath.workdps(digits):
                stack, tokens = run(start.split(), []), step.split()
                for _ in range(rounds):
                    run(tokens, stack)
                ends.append(stack[0])
        if abs(ends[0] / ends[1] - 1) < 1e-70:
            yield f"{start} {rounds} times {{ {step} }} => {printed(ends[1], 60)}{' stable' * is_stable}"


def main() -> None:
    kind, *numbers = sys.argv[1:]
    cases, usual = {"short": (short_cases, 400), "long": (long_cases, 20)}[kind]
    seed, count = [*map(int, numbers), *[1, usual][len(numbers) :]]
    mpmath.mp.dps = 1000
    print(f"# Written by conditioning.py, with mpmath {mpmath.__version__}.")
    for _, case in zip(range(count), cases(random.Random(seed))):
        print(case)


if __name__ == "__main__":
    main()
