"""Print tests/cases/complex.txt: each function around its branch cuts, by mpmath."""

from collections.abc import Callable
from typing import Any

import mpmath

mpmath.mp.dps = 120
TINY = "1e-30"
POINTS = [("2", "0"), ("-2", "0"), ("-0.5", "0"), ("0", "2"), ("0", "-2"), ("0", "0.5"), ("3", "-4"), ("-1.5", "0.25")]
POINTS += [(x, sign + TINY) for x in ("2", "-2") for sign in ("", "-")]
POINTS += [(sign + TINY, y) for y in ("2", "-2") for sign in ("", "-")]
NAMES = ["sqrt", "exp", "ln", "log10", "sin", "cos", "tan", "asin", "acos", "atan"]
NAMES += ["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"]
FUNCTIONS: dict[str, Callable[[Any], Any]] = {name: getattr(mpmath, name) for name in NAMES}
FUNCTIONS |= {"0.3+1i ^": lambda z: z ** mpmath.mpc("0.3", 1), "3/4 ^": lambda z: z ** mpmath.mpf("0.75")}


def digits(part: Any) -> str:
    if abs(part) < 1e-100:
        return "0.00000000000000e0"
    mantissa, _, exponent = mpmath.nstr(part, 15, strip_zeros=False, min_fixed=1, max_fixed=0).partition("e")
    return f"{mantissa}e{int(exponent or 0)}"


print("# Made by tests/numbers/complex.py from mpmath. Each value is [re im].")
for word, function in FUNCTIONS.items():
    literals = " ".join(f"{x}{'' if y[0] == '-' else '+'}{y}i" for x, y in POINTS)
    values = [mpmath.mpc(function(mpmath.mpc(x, y) if y != "0" else mpmath.mpf(x))) for x, y in POINTS]
    pairs = " ".join(f"[{digits(z.real)} {digits(z.imag)}]" for z in values)
    print(f"set format sci 14 ⏎ [{literals}] {word} map {{ -> z [z re z im] }} => [{pairs}]")
