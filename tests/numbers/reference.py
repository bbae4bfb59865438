"""Writes reference.txt: python3 tests/numbers/reference.py > tests/numbers/reference.txt

mpmath works out each value from exact arguments with 1,000 digits to spare. The decimal module
then rounds it to the precision, and it is laid out as reckon prints it.
"""

from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

import mpmath


def norminv(chance):
    return mpmath.sqrt(2) * mpmath.erfinv(2 * chance - 1)


NEAR_ONE = ["0." + "9" * 45, "1." + "0" * 44 + "1"]
ANGLES = [
    *["1e-300", "-1/3", "0.785398", "355", "-1e22", "1234567891e400"],
    "1.570796326794896619231321691639751442098584699687",  # pi/2, to 49 digits
    "179.99999999999999999999999999999999999",
    "-90.00000000000000000000000000000000001",
]
RATIOS = ["1e-300", "-1/3", "0.7071", NEAR_ONE[0], "-" + NEAR_ONE[0]]
POSITIVE = ["7e-301", "1/3", "1.4142", "7", "123456789e401", *NEAR_ONE]
POWERS = ["1e-300", "-1e-9", "0.3466", "-7/3", "709.8", "-1000000", "23000000"]
WORDS = {
    "sqrt": (mpmath.sqrt, POSITIVE),
    "ln": (mpmath.ln, POSITIVE),
    "log2": (lambda x: mpmath.log(x, 2), POSITIVE),
    "log10": (mpmath.log10, POSITIVE),
    "exp": (mpmath.exp, POWERS),
    "sinh": (mpmath.sinh, POWERS),
    "cosh": (mpmath.cosh, POWERS),
    "tanh": (mpmath.tanh, POWERS),
    "asinh": (mpmath.asinh, [*POWERS, "1e400"]),
    "acosh": (mpmath.acosh, ["1.4142", "123456789e401", NEAR_ONE[1]]),
    "atanh": (mpmath.atanh, RATIOS),
    "gamma": (mpmath.gamma, ["1e-300", "1/3", "-7/3", "170.5", "100000.25", "-" + NEAR_ONE[1]]),
    "erf": (mpmath.erf, ["1e-300", "-1/3", "2.5", "7.1", "9.9", "1e30"]),
    "normcdf": (mpmath.ncdf, ["1e-300", "-1/3", "6", "-14.6", "-15", "-3000"]),
    "norminv": (norminv, ["1e-300", "0.025", "2/3", "0.5" + "0" * 40 + "1", NEAR_ONE[0]]),
    "logb": (mpmath.log, ["10 3", "1/3 7", f"2 {NEAR_ONE[1]}"]),
    "root": (lambda x, n: x ** (1 / n), ["2 3", "1e-300 7", "10 1000000", "1/3 -5"]),
    "^": (
        mpmath.power,
        ["2 0.1", "1/3 -2001/2", "7 1234567.89", f"{NEAR_ONE[1]} {10**50 + 1}/7"],
    ),
}
FROM_ANGLE = {"sin": mpmath.sin, "cos": mpmath.cos, "tan": mpmath.tan}
TO_ANGLE = {
    "asin": (mpmath.asin, RATIOS),
    "acos": (mpmath.acos, RATIOS),
    "atan": (mpmath.atan, [*RATIOS, "-7", "1e300"]),
    "atan2": (mpmath.atan2, ["1e-300 -1", "-3 -4", "2 1e-40", "-1e-40 1e40"]),
}


def printed(value, precision):
    context = Context(precision, ROUND_HALF_UP, Emin=-(10**8), Emax=10**8)
    rounded = context.normalize(
        context.create_decimal(mpmath.nstr(value, precision + 500))
    )
    plain = -7 <= rounded.adjusted() < precision
    return format(rounded, "f" if plain else "e").replace("e+", "e")


def table(word, function, cases, precision):
    for case in cases:
        arguments = [
            mpmath.mpf(x.numerator) / x.denominator for x in map(Fraction, case.split())
        ]
        print(case, word, "=>", printed(function(*arguments), precision))


def angle_tables(unit, precision):
    for word, function in FROM_ANGLE.items():
        table(word, lambda x, f=function: f(x * unit), ANGLES, precision)
    for word, (function, cases) in TO_ANGLE.items():
        table(word, lambda *x, f=function: f(*x) / unit, cases, precision)


def main():
    print(f"# Written by reference.py, with mpmath {mpmath.__version__}.")
    for precision in (20, 3, 21, 60):
        mpmath.mp.dps = precision + 1000
        print(f"set precision {precision}\nset angle rad")
        for word, (function, cases) in WORDS.items():
            table(word, function, cases, precision)
        angle_tables(1, precision)
        if precision in (20, 21):
            print("set angle deg")
            angle_tables(mpmath.pi / 180, precision)
    mpmath.mp.dps = 11_000
    print("# The last 30 digits of 10,000.\nset precision 10000\nset angle rad")
    third = mpmath.mpf(1) / 3
    values = {"pi": mpmath.pi, "e": mpmath.e, "2 sqrt": mpmath.sqrt(2)}
    values |= {
        f"1/3 {word}": getattr(mpmath, word)(third) for word in ("ln", "sin", "atan")
    }
    for code, value in values.items():
        print(code, "str dup len 30 - skip =>", printed(+value, 10_000)[-30:])


if __name__ == "__main__":
    main()
