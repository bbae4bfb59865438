//! Physical constants: those that define the SI, and CODATA's values of 2022 for the others.

use super::unit::factors;
use super::{Quantity, Unit};
use crate::diagnostic::{Diagnostic, Result, quote};
use crate::value::number::MathContext;
use crate::value::{Number, Value};

/// Each constant's names, its value as a product of numbers and constants, its unit, and what it is.
#[rustfmt::skip]
pub static CONSTANTS: &[[&str; 4]] = &[
    ["c", "299792458", "m/s", "speed of light"],
    ["h", "6.62607015e-34", "J*s", "Planck constant"],
    ["hbar ħ", "h/2/pi", "J*s", "reduced Planck constant"],
    ["e", "1.602176634e-19", "C", "elementary charge"],
    ["k kB", "1.380649e-23", "J/K", "Boltzmann constant"],
    ["NA N_A", "6.02214076e23", "/mol", "Avogadro constant"],
    ["R", "NA*k", "J/mol/K", "molar gas constant"],
    ["F", "NA*e", "C/mol", "Faraday constant"],
    ["sigma σ", "2/15*pi^5*k^4/h^3/c^2", "W/m^2/K^4", "Stefan-Boltzmann constant"],
    ["KJ", "2*e/h", "Hz/V", "Josephson constant"],
    ["RK", "h/e^2", "ohm", "von Klitzing constant"],
    ["Phi0", "h/2/e", "Wb", "magnetic flux quantum"],
    ["g g0 gn", "9.80665", "m/s^2", "standard gravity"],
    ["atm", "101325", "Pa", "standard atmosphere"],
    ["G", "6.67430e-11", "m^3/kg/s^2", "constant of gravitation"],
    ["alpha α", "7.2973525643e-3", "m/m", "fine-structure constant"],
    ["eps0 epsilon0 ε0", "8.8541878188e-12", "F/m", "electric constant"],
    ["mu0 μ0", "1.25663706127e-6", "N/A^2", "magnetic constant"],
    ["Z0", "376.730313412", "ohm", "impedance of the vacuum"],
    ["me m_e", "9.1093837139e-31", "kg", "mass of the electron"],
    ["mp m_p", "1.67262192595e-27", "kg", "mass of the proton"],
    ["mn m_n", "1.67492750056e-27", "kg", "mass of the neutron"],
    ["u", "1.66053906892e-27", "kg", "atomic mass constant"],
    ["Rinf", "10973731.568157", "/m", "Rydberg constant"],
    ["a0", "5.29177210544e-11", "m", "Bohr radius"],
    ["re", "2.8179403205e-15", "m", "classical electron radius"],
    ["Eh", "4.3597447222060e-18", "J", "Hartree energy"],
    ["muB", "9.2740100657e-24", "J/T", "Bohr magneton"],
    ["muN", "5.0507837393e-27", "J/T", "nuclear magneton"],
];

/// The constant of this name.
pub fn constant(name: &str, math: MathContext) -> Result<Value> {
    let [_, formula, unit, _] = find(name).ok_or_else(|| {
        Diagnostic::new(format!("there is no constant {}", quote(name)))
            .help("`help constants` lists them; letter case matters")
    })?;
    let amount = evaluate(formula, math)?.into();
    Quantity::value(amount, Unit::parse(unit, math)?, math)
}

fn find(name: &str) -> Option<&'static [&'static str; 4]> {
    (CONSTANTS.iter()).find(|[names, ..]| names.split(' ').any(|known| known == name))
}

fn evaluate(formula: &str, math: MathContext) -> Result<Number> {
    let mut product = Number::Small(1);
    for (name, power) in factors(formula).unwrap_or_default() {
        let factor = match find(name) {
            Some([_, formula, ..]) => evaluate(formula, math)?,
            None if name == "pi" => Number::pi(math)?,
            None => Number::parse(name, math)?,
        };
        product = product.mul(&factor.pow(&i64::from(power).into(), math)?, math)?;
    }
    Ok(product)
}
