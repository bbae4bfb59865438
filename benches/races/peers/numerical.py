"""Sums the roots or the integrals of a family of functions, with mpmath at 20 digits."""

import sys

import mpmath

mpmath.mp.dps = 20
TENTH = mpmath.mpf("0.1")


def solve(k: int) -> mpmath.mpf:
    return mpmath.findroot(lambda x: mpmath.cos(x / k) - x - TENTH, (0, 1), solver="anderson")


def integrate(k: int) -> mpmath.mpf:
    return mpmath.quad(lambda x: mpmath.exp(-x * x / k), [0, 1])


method = {"solve": solve, "integrate": integrate}[sys.argv[1]]
total = mpmath.fsum(method(k) for k in range(1, int(sys.argv[2]) + 1))
whole, places = divmod(int(mpmath.nint(total * 10**15)), 10**15)
print(f"{whole}.{places:015}")
