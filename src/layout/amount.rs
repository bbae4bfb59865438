//! Quantities, complex numbers and formatted numbers, cut to fit a line.

use unicode_width::UnicodeWidthStr;

use super::brief::brief_number;
use crate::diagnostic::Result;
use crate::report::{Line, Role, elide};
use crate::value::number::{MathContext, Notation, Settings};
use crate::value::{Complex, Context, Form, Number, Quantity, Value, write_with_exponent};

/// An exact number whose exponent is outside this range is hard to read without it.
const PLAIN_EXPONENTS: std::ops::Range<i64> = -6..15;

/// An amount of more bytes than this is never written out just to see whether it fits.
const HUGE_BYTES: usize = 1000;

/// An amount, after the mark of an approximate one if it is that.
pub(super) fn marked(is_approximate: bool, text: &str) -> Line {
    Line::of(Role::Dim, if is_approximate { "≈" } else { "" }).with(Role::Number, text)
}

impl Value {
    pub(super) fn has_approximate_part(&self) -> bool {
        let parts = Quantity::amount_of(self).and_then(Complex::of);
        parts.is_some_and(|z| z.re.is_approximate() || z.im.is_approximate())
    }

    /// The value as it is displayed if that fits, and otherwise with fewer digits.
    pub(super) fn brief_amount(&self, cells: usize, context: &Context) -> Result<Line> {
        let is_approximate = self.has_approximate_part();
        match (self.bytes() < HUGE_BYTES).then(|| self.to_form(Form::Quoted, context)) {
            Some(Ok(text)) if text.width() + usize::from(is_approximate) <= cells => {
                return Ok(marked(is_approximate, &text));
            }
            _ if let Self::Number(number) = self => return brief_number(number, cells, context),
            _ => {}
        }
        let mut settings = *context.math.settings;
        settings.precision = settings.precision.min(cells as u32);
        loop {
            let (mut text, math) = (String::new(), context.with_settings(&settings).math);
            match self.write_numbers(&mut text, &|out, x| Ok(x.write_rounded(out, math)?)) {
                Err(error) if error.stop.is_some() => return Err(error),
                Err(_) => return Ok(marked(true, "").with(Role::Bad, '?')),
                Ok(_) if text.width() < cells || settings.precision == 1 => {
                    return Ok(marked(true, &elide(&text, cells - 1)));
                }
                Ok(_) => settings.precision -= 1,
            }
        }
    }

    /// What to put beside a very small or very large exact amount that is `shown` in full.
    pub(super) fn with_exponent(
        &self,
        shown: &str,
        room: usize,
        math: MathContext,
    ) -> Result<Option<String>> {
        let settings = &Settings {
            precision: math
                .settings
                .precision
                .min(room.saturating_sub(7).max(1) as u32),
            ..*math.settings
        };
        let math = MathContext { settings, ..math };
        let number = match Quantity::amount_of(self) {
            Some(Self::Number(number))
                if !number.is_approximate() && !shown.contains(['…', '≈', '(']) =>
            {
                number
            }
            _ => return Ok(None),
        };
        let is_wanted = settings.notation == Notation::Auto
            && settings.base == 10
            && number.prints_exactly(math)?
            && (number.significant_digits(math)?)
                .is_some_and(|it| !PLAIN_EXPONENTS.contains(&it.1));
        if !is_wanted {
            return Ok(None);
        }
        let (mut digits, mut text) = (String::new(), String::new());
        write_with_exponent(&mut digits, number, None, 1, math)?;
        self.write_numbers(&mut text, &|out, _| {
            out.push_str(&digits);
            Ok(())
        })?;
        let is_whole = Number::parse(&digits, math)?.compare(number, math)?.is_eq();
        let sign = if is_whole { '=' } else { '≈' };
        Ok((text.width() <= room && text != shown).then(|| format!("  {sign} {text}")))
    }
}
