//! Finding a proper divisor: Pollard's rho for small ones, then Lenstra's elliptic curves, until
//! the quadratic sieve would be quicker.

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;

use super::ring::Ring;
use super::{Factoring, Outcome, quadratic, sieve};
use crate::budget::Poller;

/// The steps of rho that are tried before the curves, unless the number fits a word.
const RHO_STEPS: usize = 2_000;

/// The first bound on the primes of a curve's first stage, and the largest.
const FIRST_BOUND: usize = 250;
const MAX_BOUND: usize = 1_000_000;

/// The second stage goes this many times as far as the first.
const SECOND_STAGE: usize = 50;

/// A proper divisor of `n`, which is odd, composite and no perfect power.
pub fn divisor(ring: &impl Ring, n: &UBig, poller: &mut Poller<Factoring>) -> Outcome<UBig> {
    let is_proper = |divisor: &UBig| !divisor.is_one() && divisor != n;
    // Curves would tend to find all the factors of a very short number at once.
    let is_short = u64::try_from(n).is_ok_and(|n| n < 1 << 52);
    for constant in 1.. {
        let found = rho(
            ring,
            constant,
            if is_short { usize::MAX } else { RHO_STEPS },
            poller,
        )?;
        if is_proper(&found) {
            return Ok(found);
        } else if found.is_one() {
            break;
        }
    }
    let (mut bound, mut sigma) = (FIRST_BOUND, 6);
    loop {
        if quadratic::BITS.contains(&n.bit_len()) && bound >> ((n.bit_len() - 50) / 12) > 0 {
            return quadratic::divisor(n, poller);
        }
        let plan = StagePlan::new(bound, poller)?;
        // About half the curves that find a factor of the size that this bound suits.
        for _ in 0..bound.isqrt() / 4 {
            poller.progress.curves += 1;
            sigma += 1;
            let found = Curve::try_one(ring, sigma, &plan, poller)?;
            if is_proper(&found) {
                return Ok(found);
            }
        }
        bound = (bound * 3 / 2).min(MAX_BOUND);
    }
}

/// Brent's form of rho. It gives 1 if it runs out of steps, and may give `n`.
fn rho<R: Ring>(
    ring: &R,
    constant: u64,
    most: usize,
    poller: &mut Poller<Factoring>,
) -> Outcome<UBig> {
    let constant = ring.element(constant);
    let (mut hare, mut product, mut length) = (ring.element(2), ring.element(1), 1);
    while length < most {
        let tortoise = hare.clone();
        for step in 1..=length {
            poller.tick(2 * ring.nanos())?;
            hare = ring.add(&ring.mul(&hare, &hare), &constant);
            product = ring.mul(&product, &ring.sub(&tortoise, &hare));
            if step % (length / 8).clamp(4, 256) == 0 {
                let found = ring.gcd(&product);
                if !found.is_one() {
                    return Ok(found);
                }
            }
        }
        length *= 2;
    }
    Ok(UBig::ONE)
}

/// The multiples of a point that both stages take.
struct StagePlan {
    /// Products of the prime powers up to the bound.
    multipliers: Vec<u64>,
    /// The second stage's primes are each `stride * giant ± baby`.
    stride: usize,
    babies: Vec<usize>,
    /// For each giant step from 1 on, the positions in `babies` that make a prime.
    pairs: Vec<Vec<u16>>,
}

impl StagePlan {
    fn new(bound: usize, poller: &mut Poller<Factoring>) -> Outcome<Self> {
        let (far, stride) = (bound * SECOND_STAGE, if bound < 5_000 { 210 } else { 2310 });
        poller.tick(4 * far)?;
        let babies = Vec::from_iter((1..stride / 2).filter(|&baby: &usize| baby.gcd(stride) == 1));
        let (mut multipliers, mut pairs) = (vec![1u64], vec![Vec::new(); far / stride + 1]);
        let mut positions = vec![0; stride / 2];
        (0..)
            .zip(&babies)
            .for_each(|(position, &baby)| positions[baby] = position);
        for prime in sieve(far) {
            poller.tick(20)?;
            if prime <= bound {
                let power = prime.pow(bound.ilog(prime)) as u64;
                match multipliers[0].checked_mul(power) {
                    Some(product) => multipliers[0] = product,
                    None => multipliers.insert(0, power),
                }
            } else {
                let giant = (prime + stride / 2) / stride;
                pairs[giant - 1].push(positions[prime.abs_diff(giant * stride)]);
            }
        }
        for used in &mut pairs {
            used.sort_unstable();
            used.dedup();
        }
        Ok(Self {
            multipliers,
            stride,
            babies,
            pairs,
        })
    }
}

/// A Montgomery curve, whose constant `(A + 2) / 4` is held as a fraction.
struct Curve<'a, R: Ring> {
    ring: &'a R,
    numer: R::Element,
    denom: R::Element,
}

/// The coordinates x and z.
type CurvePoint<R> = [<R as Ring>::Element; 2];

impl<'a, R: Ring> Curve<'a, R> {
    /// Runs both stages on Suyama's curve for `sigma`, and gives the divisor that they find.
    fn try_one(
        ring: &'a R,
        sigma: u64,
        plan: &StagePlan,
        poller: &mut Poller<Factoring>,
    ) -> Outcome<UBig> {
        let cube = |a: &R::Element| ring.mul(&ring.mul(a, a), a);
        let (u, v) = (ring.element(sigma * sigma - 5), ring.element(4 * sigma));
        let slope = ring.element(3 * (sigma * sigma - 5) + 4 * sigma);
        let curve = Self {
            ring,
            numer: ring.mul(&cube(&ring.sub(&v, &u)), &slope),
            denom: ring.mul(&cube(&u), &ring.element(64 * sigma)),
        };
        let mut point = [cube(&u), cube(&v)];
        for &multiplier in &plan.multipliers {
            poller.tick(64 * 12 * ring.nanos())?;
            point = curve.multiple(&point, multiplier);
        }
        match ring.gcd(&point[1]) {
            found if found.is_one() => curve.second_stage(&point, plan, poller),
            found => Ok(found),
        }
    }

    /// Two multiples have the same x modulo a factor just when their sum or difference is 0 there.
    fn second_stage(
        &self,
        point: &CurvePoint<R>,
        plan: &StagePlan,
        poller: &mut Poller<Factoring>,
    ) -> Outcome<UBig> {
        let (ring, twice) = (self.ring, self.double(point));
        let mut odd = vec![point.clone(), self.add(&twice, point, point)];
        for index in 2..=plan.stride / 4 {
            poller.tick(6 * ring.nanos())?;
            odd.push(self.add(&odd[index - 1], &twice, &odd[index - 2]));
        }
        let babies = plan.babies.iter().map(|baby| &odd[baby / 2]);
        let babies = Vec::from_iter(babies.map(|[x, z]| (x, z, ring.mul(x, z))));
        let stride = self.double(&odd[plan.stride / 4]);
        let (mut giant, mut next) = (stride.clone(), self.double(&stride));
        let mut product = ring.element(1);
        for used in &plan.pairs {
            poller.tick((2 * used.len() + 7) * ring.nanos())?;
            let own = ring.mul(&giant[0], &giant[1]);
            for &position in used {
                let (x, z, theirs) = &babies[usize::from(position)];
                let cross = ring.mul(&ring.sub(&giant[0], x), &ring.add(&giant[1], z));
                product = ring.mul(&product, &ring.add(&ring.sub(&cross, &own), theirs));
            }
            let after = self.add(&next, &stride, &giant);
            giant = std::mem::replace(&mut next, after);
        }
        Ok(ring.gcd(&product))
    }

    #[inline]
    fn double(&self, [x, z]: &CurvePoint<R>) -> CurvePoint<R> {
        let ring = self.ring;
        let [plus, minus] = [ring.add(x, z), ring.sub(x, z)].map(|a| ring.mul(&a, &a));
        let (cross, scaled) = (ring.sub(&plus, &minus), ring.mul(&minus, &self.denom));
        let factor = ring.add(&scaled, &ring.mul(&cross, &self.numer));
        [ring.mul(&plus, &scaled), ring.mul(&cross, &factor)]
    }

    /// The sum of two points, given their difference.
    #[inline]
    fn add(
        &self,
        [x, z]: &CurvePoint<R>,
        [u, w]: &CurvePoint<R>,
        difference: &CurvePoint<R>,
    ) -> CurvePoint<R> {
        let ring = self.ring;
        let a = ring.mul(&ring.sub(x, z), &ring.add(u, w));
        let b = ring.mul(&ring.add(x, z), &ring.sub(u, w));
        let [plus, minus] = [ring.add(&a, &b), ring.sub(&a, &b)].map(|a| ring.mul(&a, &a));
        [
            ring.mul(&difference[1], &plus),
            ring.mul(&difference[0], &minus),
        ]
    }

    /// Montgomery's ladder.
    fn multiple(&self, point: &CurvePoint<R>, count: u64) -> CurvePoint<R> {
        let mut rungs = [point.clone(), self.double(point)];
        for bit in (0..count.ilog2()).rev() {
            let doubled = (count >> bit & 1) as usize;
            let sum = self.add(&rungs[0], &rungs[1], point);
            rungs[doubled] = self.double(&rungs[doubled]);
            rungs[1 - doubled] = sum;
        }
        let [multiple, _] = rungs;
        multiple
    }
}
