//! Writing numbers.

use dashu_base::Signed;

use super::{Math, Number, Result};

impl Number {
    /// Appends the number as it is printed.
    pub fn write(&self, out: &mut String, math: Math) -> Result<()> {
        let ratio = self.ratio();
        if ratio.numer.is_negative() {
            out.push('-');
        }
        if let Self::Decimal(digits, places) = *self {
            let places = usize::from(places);
            out.push_str(&format!("{:01$}", digits.unsigned_abs(), places + 1));
            out.insert(out.len() - places, '.');
            return Ok(());
        }
        out.push_str(&math.digits(&ratio.numer, 10)?);
        if !ratio.is_integer() {
            out.push('/');
            out.push_str(&math.digits(&ratio.denom, 10)?);
        }
        Ok(())
    }

    /// Appends the number as JSON.
    pub fn write_json(&self, out: &mut String, math: Math) -> Result<()> {
        self.write(out, math)
    }
}
