//! The Clenshaw-Curtis rule.
//!
//! Unlike Gauss's, it samples both ends of a panel, so no jump or kink can hide next to one. The
//! last two Chebyshev coefficients of the samples say how well a polynomial fits them.

use std::cell::RefCell;
use std::rc::Rc;

use crate::value::number::float::{Float, Wide};
use crate::value::number::real::Ball;
use crate::value::number::{MathContext, Result, cost};

/// The error of a panel is taken to be this many times those coefficients.
const MARGIN: f64 = 8.0;

/// Nodes and weights on the interval from 0 to 1.
pub struct Rule {
    bits: usize,
    pub nodes: Vec<Float>,
    weights: Vec<Float>,
}

/// What a rule makes of a panel.
pub struct Estimate {
    pub value: Float,
    /// The integral of the magnitude.
    pub mass: Wide,
    /// The error that a finer rule would reduce.
    pub error: Wide,
    /// The error that comes from the samples themselves.
    pub noise: Wide,
}

impl Estimate {
    /// A part that is known only to be within `error` of 0.
    pub fn unknown(error: Wide) -> Self {
        let (value, mass, noise) = (Float::ZERO, Wide::ZERO, Wide::ZERO);
        Self {
            value,
            mass,
            error,
            noise,
        }
    }

    /// Whether the error is more than the samples' own could explain.
    pub fn can_improve(&self) -> bool {
        self.error.exceeds(self.noise * (4.0 * MARGIN))
    }
}

impl Rule {
    /// The rule for the working precision. The latest one is kept.
    pub fn get(math: MathContext) -> Result<Rc<Self>> {
        thread_local!(static LATEST: RefCell<Option<Rc<Rule>>> = const { RefCell::new(None) });
        let latest = LATEST.with_borrow(Clone::clone);
        let rule = match latest.filter(|rule| rule.bits == math.working_bits()) {
            Some(rule) => rule,
            None => Rc::new(Self::new(math)?),
        };
        LATEST.set(Some(rule.clone()));
        Ok(rule)
    }

    fn new(math: MathContext) -> Result<Self> {
        let bits = math.working_bits();
        let (half, wide) = (bits / 8 + 1, bits + 40);
        let order = 2 * half;
        math.charge(cost::elementary(wide) + cost::float_products(order as u64, wide))?;
        let angle = Float::pi(wide).div(&(order as i64).into(), wide);
        let mut cosines = vec![Float::ONE, angle.reduced(wide).sine(1, wide)];
        for k in 2..=order {
            let twice = cosines[1].mul(&cosines[k - 1], wide).scaled(1);
            cosines.push(twice.sub(&cosines[k - 2], wide));
        }
        (cosines[half], cosines[order]) = (Float::ZERO, (-1).into());

        let mut weights = Vec::new();
        for j in 0..=half {
            math.charge(half as u64 * 10 * cost::pass(wide / 64))?;
            let sum = (1..=half).fold(Float::ONE, |sum, k| {
                let turn = 2 * k * j % (2 * order);
                let cosine = &cosines[turn.min(2 * order - turn)];
                let term = cosine.div(&(4 * (k * k) as i64 - 1).into(), wide);
                sum.sub(&term.scaled(i64::from(k < half)), wide)
            });
            weights.push(
                sum.div(&(order as i64).into(), bits)
                    .scaled(-i64::from(j == 0)),
            );
        }
        weights.extend(weights.clone().into_iter().rev().skip(1));
        let node = |cosine| Float::ONE.sub(cosine, bits).scaled(-1);
        let nodes = cosines.iter().map(node).collect();
        Ok(Self {
            bits,
            nodes,
            weights,
        })
    }

    /// The integral over a panel of this `width`, given the samples at its nodes.
    pub fn apply(&self, samples: &[Ball], width: &Float) -> Estimate {
        let (bits, order) = (self.bits, self.nodes.len() - 1);
        let (mut value, mut mass, mut noise) = (Float::ZERO, Wide::ZERO, Wide::ZERO);
        let mut alternating = [Float::ZERO, Float::ZERO];
        for (j, sample) in samples.iter().enumerate() {
            let part = sample.mid.mul(&self.weights[j], bits);
            value = value.add(&part, bits);
            mass = mass + part.to_wide().abs();
            noise = noise + sample.radius + sample.mid.last_place(bits - 8);
            let term = sample.mid.clone().negated_if(j % 2 == 1);
            let term = term.scaled(-i64::from(j % order == 0));
            alternating[1] = alternating[1].add(&term.mul(&self.nodes[j], bits), bits);
            alternating[0] = alternating[0].add(&term, bits);
        }
        let [last, moment] = alternating.map(|sum| sum.to_wide());
        let spacing = width.to_wide() * (2.0 / order as f64);
        Estimate {
            value: value.mul(width, bits),
            mass: mass * width.to_wide(),
            error: (last.abs() + (last - moment * 2.0).abs()) * spacing * MARGIN,
            noise: noise * spacing,
        }
    }
}
