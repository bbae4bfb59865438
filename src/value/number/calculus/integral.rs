//! Integration: panels are halved until a polynomial fits each well enough.
//!
//! The range is mapped to the interval from 0 to 1. Next to a point where the function is singular,
//! the variable is the logarithm of the distance, in which powers and logarithms are smooth.

use std::f64::consts::{LN_2, LOG2_10, LOG10_2};
use std::rc::Rc;

use super::rule::{Estimate, Rule};
use super::{Sampler, defined};
use crate::value::number::float::{Float, Wide};
use crate::value::number::real::{Ball, Real};
use crate::value::number::{MathContext, Number, NumberError, Result, Settings};

/// The bits by which the error that is aimed for is above the working precision.
const SLACK_BITS: usize = 36;

/// There is at first a panel for each stretch this long, within these bounds on their number.
const FIRST_PANEL_LENGTH: f64 = 8.0;
const FIRST_PANELS: (usize, usize) = (8, 512);

const MAX_PANELS: usize = 50_000;

/// The digits that may be added to make up for parts that cancel. What is left then counts as 0.
const MAX_EXTRA_DIGITS: u32 = 100;

/// How near a singular point is approached, as a power of 1/e; and from where the parts must shrink.
const MAX_APPROACH: i64 = 1 << 14;
const DECAY_FROM: i64 = 1 << 10;

const UNSETTLED: NumberError = NumberError::Unsolved(&[
    "the integral does not settle: it may diverge, or the block may oscillate too fast",
    "`plot` shows the block; integrate up to a singular point, rather than across it",
]);

/// The change of variable `origin + scale * exp(-s)`.
struct Approach {
    origin: Float,
    scale: Float,
}

enum PanelKind {
    /// An interval of the plain variable. The function may be singular at either end.
    Plain([Float; 2], [bool; 2]),
    /// An interval of an approach's variable.
    Near(Rc<Approach>, [Float; 2]),
    /// All of an approach from this value of its variable on.
    Tail(Rc<Approach>, i64),
}

struct Panel {
    part: PanelKind,
    estimate: Estimate,
}

struct Integrator<'a, 'f> {
    function: Sampler<'f>,
    start: &'a Number,
    length: &'a Number,
    math: MathContext<'a>,
    rule: Rc<Rule>,
    /// The first panels are this power of two narrower than the range.
    first_depth: i64,
    has_true_samples: bool,
}

impl Number {
    /// The integral of `function` from this number to `end`.
    pub fn integrate(&self, end: &Self, function: Sampler, math: MathContext) -> Result<Self> {
        let (start, end) = (&self.without_double(), end.without_double());
        if start.compare(&end, math)?.is_eq() {
            return Ok(Self::Small(0));
        }
        let length = &end.sub(start, math)?.approx(math)?;
        let wanted = (length.to_double(math)?.abs() / FIRST_PANEL_LENGTH) as usize;
        let first_depth = wanted
            .clamp(FIRST_PANELS.0, FIRST_PANELS.1)
            .next_power_of_two()
            .ilog2();
        let (digits, mut extra) = (math.settings.precision, 0);
        loop {
            let settings = &Settings {
                precision: digits + extra,
                ..*math.settings
            };
            let math = MathContext { settings, ..math };
            let mut integrator = Integrator {
                function,
                start,
                length,
                math,
                rule: Rule::get(math)?,
                first_depth: first_depth.into(),
                has_true_samples: true,
            };
            let mean = integrator.run()?;
            let shortfall = f64::from(digits) * LOG2_10 + 12.0 - mean.accuracy();
            if shortfall <= 0.0 || !integrator.has_true_samples || extra == MAX_EXTRA_DIGITS {
                return match mean.sign() {
                    None if integrator.has_true_samples && mean.radius.is_finite() => {
                        Self::Small(0).approx(math)
                    }
                    _ => Real::estimate(mean)?.mul(length, math),
                };
            }
            let more = mean
                .sign()
                .map_or(MAX_EXTRA_DIGITS, |_| (shortfall * LOG10_2) as u32 + 20);
            extra = (extra + more).min(MAX_EXTRA_DIGITS);
        }
    }
}

impl Integrator<'_, '_> {
    /// The mean of the function over the range.
    fn run(&mut self) -> Result<Ball> {
        let bits = self.math.working_bits();
        let edge = |index: i64| Float::from(index).scaled(-self.first_depth);
        let first = (0..1 << self.first_depth).map(|index| [edge(index), edge(index + 1)]);
        let first = Vec::from_iter(first)
            .into_iter()
            .map(|ends| self.plain(ends));
        let mut panels = first.collect::<Result<Vec<_>>>()?;
        loop {
            self.math.budget.charge_items(panels.len())?;
            let total = |of: fn(&Estimate) -> Wide| {
                panels
                    .iter()
                    .fold(Wide::ZERO, |sum, panel| sum + of(&panel.estimate))
            };
            let (error, noise) = (total(|part| part.error), total(|part| part.noise));
            let allowed =
                total(|part| part.mass) * Wide::new(1.0, SLACK_BITS as i64 - bits as i64) + noise;
            let share = allowed * (1.0 / panels.len() as f64);
            let is_poor = |panel: &mut Panel| {
                panel.estimate.error.exceeds(share) && panel.estimate.can_improve()
            };
            if !error.exceeds(allowed) || !panels.iter_mut().any(is_poor) {
                let values = panels.iter().map(|panel| &panel.estimate.value);
                let mid = values.fold(Float::ZERO, |sum, value| sum.add(value, bits + 32));
                return Ok(Ball {
                    mid,
                    radius: error + noise,
                }
                .shortened(bits));
            }
            for panel in Vec::from_iter(panels.extract_if(.., is_poor)) {
                self.split(panel, &mut panels)?;
                if panels.len() > MAX_PANELS {
                    return Err(UNSETTLED);
                }
            }
        }
    }

    fn split(&mut self, panel: Panel, panels: &mut Vec<Panel>) -> Result<()> {
        match panel.part {
            PanelKind::Plain([from, to], [at_from, at_to]) if at_from != at_to => {
                let (origin, other) = if at_from { (from, to) } else { (to, from) };
                let scale = other.sub(&origin, self.math.working_bits());
                panels.push(self.tail(Rc::new(Approach { origin, scale }), 0)?);
            }
            PanelKind::Plain(ends, _) => {
                for half in self.halves(ends)? {
                    panels.push(self.plain(half)?);
                }
            }
            PanelKind::Near(approach, ends) => {
                for half in self.halves(ends)? {
                    panels.push(self.near(approach.clone(), half)?);
                }
            }
            PanelKind::Tail(approach, from) => {
                let to = (2 * from).max(4);
                let next = self.tail(approach.clone(), to)?;
                let is_decaying = (panel.estimate.error * 1.9).exceeds(next.estimate.error);
                if to > MAX_APPROACH || to > DECAY_FROM && !is_decaying {
                    return Err(UNSETTLED);
                }
                panels.extend([self.near(approach, [from.into(), to.into()])?, next]);
            }
        }
        Ok(())
    }

    fn halves(&self, [from, to]: [Float; 2]) -> Result<[[Float; 2]; 2]> {
        let most = 4 * self.math.working_bits();
        if to.sub(&from, most).top() < to.top() - most as i64 {
            return Err(UNSETTLED);
        }
        let middle = from.add(&to, 2 * most).scaled(-1);
        Ok([[from, middle.clone()], [middle, to]])
    }

    /// The width of an interval, and the rule's nodes in it.
    fn nodes(&self, [from, to]: &[Float; 2]) -> (Float, Vec<Float>) {
        let working = self.math.working_bits();
        let width = to.sub(from, working);
        let bits = working + (to.top() - width.top() - 16).max(0) as usize;
        let place = |node: &Float| from.add(&width.mul(node, working), bits);
        let nodes = self.rule.nodes.iter().map(place).collect();
        (width, nodes)
    }

    fn plain(&mut self, ends: [Float; 2]) -> Result<Panel> {
        let (width, nodes) = self.nodes(&ends);
        let (mut samples, last) = (Vec::with_capacity(nodes.len()), nodes.len() - 1);
        let mut is_singular = [false; 2];
        for (index, node) in nodes.iter().enumerate() {
            match defined(self.sample(node))? {
                Some(sample) => samples.push(sample),
                None if index % last == 0 => is_singular[index / last] = true,
                // The middle is an end of both halves.
                None if 2 * index == last => {}
                None => return Err(NumberError::Undefined),
            }
        }
        let estimate = match samples.len() == nodes.len() {
            true => self.rule.apply(&samples, &width),
            false => Estimate::unknown(Wide::INFINITE),
        };
        // An end of the range that halving has not mended is likely singular too, as for `sqrt`.
        if width.top() < -self.first_depth {
            is_singular[0] |= ends[0].is_zero();
            is_singular[1] |= ends[1].top() > 0;
        }
        let part = PanelKind::Plain(ends, is_singular);
        Ok(Panel { part, estimate })
    }

    fn near(&mut self, approach: Rc<Approach>, ends: [Float; 2]) -> Result<Panel> {
        let (width, nodes) = self.nodes(&ends);
        let samples = nodes.iter().map(|node| self.sample_near(&approach, node));
        let samples = samples.collect::<Result<Vec<_>>>()?;
        let (part, estimate) = (
            PanelKind::Near(approach, ends),
            self.rule.apply(&samples, &width),
        );
        Ok(Panel { part, estimate })
    }

    fn tail(&mut self, approach: Rc<Approach>, from: i64) -> Result<Panel> {
        // Any sooner, the rest could matter even if the function is bounded.
        let error = if (from as f64) < (self.math.working_bits() - SLACK_BITS) as f64 * LN_2 {
            Wide::INFINITE
        } else {
            let sample = self.sample_near(&approach, &from.into())?;
            (sample.mid.to_wide().abs() + sample.radius) * (4.0 * from as f64)
        };
        let (part, estimate) = (PanelKind::Tail(approach, from), Estimate::unknown(error));
        Ok(Panel { part, estimate })
    }

    fn sample(&mut self, position: &Float) -> Result<Ball> {
        let offset = self.length.mul(&position.into(), self.math)?;
        let value = (self.function)(self.start.add(&offset, self.math)?)?;
        self.has_true_samples &= value.is_true_value();
        value.sample_ball(self.math)
    }

    /// The function times the derivative of the change of variable.
    fn sample_near(&mut self, approach: &Approach, s: &Float) -> Result<Ball> {
        let bits = self.math.working_bits();
        let offset = approach
            .scale
            .mul(&s.clone().negated_if(true).exp(bits), bits);
        let position = approach
            .origin
            .add(&offset, bits + offset.top().unsigned_abs() as usize + 2);
        let (sample, weight) = (self.sample(&position)?, offset.abs());
        Ok(Ball {
            mid: sample.mid.mul(&weight, bits),
            radius: sample.radius * weight.to_wide(),
        })
    }
}
