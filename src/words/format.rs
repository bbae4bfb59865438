//! Format specifications, for the word `format` and the holes of a text.

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::{Diagnostic, Result, quote};
use crate::value::number::MAX_PRECISION;
use crate::value::{Context, Number, Text, Value, group_digits, write_with_exponent};

/// How to write a value: `[fill][<^>][+][0][width][,][.places][x|o|b|e|%]`.
#[derive(Clone, Copy, Debug, Default)]
pub struct FormatSpec {
    fill: Option<char>,
    align: Option<char>,
    plus: bool,
    zeros: bool,
    width: usize,
    grouped: bool,
    places: Option<usize>,
    notation: Option<char>,
}

impl FormatSpec {
    /// Reads a specification.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut spec, mut rest) = (Self::default(), text);
        if text.chars().nth(1).is_some_and(|it| "<^>".contains(it)) {
            spec.fill = rest.chars().next();
            rest = &rest[rest.ceil_char_boundary(1)..];
        }
        let rest = &mut rest;
        spec.align = one_of("<^>", rest);
        spec.plus = one_of("+", rest).is_some();
        spec.zeros = one_of("0", rest).is_some();
        spec.width = digits(rest).unwrap_or(0);
        spec.grouped = one_of(",", rest).is_some();
        let places = one_of(".", rest).map(|_| digits(rest));
        spec.places = places.flatten();
        spec.notation = one_of("xobe%", rest);

        let error = || Diagnostic::new(format!("{} is not a format", quote(text)));
        match *rest {
            "f" | "d" | "s" => Err(error().help(format_args!("leave out the `{rest}`"))),
            _ if !rest.is_empty() || places == Some(None) => Err(error().help(
                "a format is `[fill][<^>][+][0][width][,][.places][x|o|b|e|%]`, such as `>10,.2`",
            )),
            _ if spec.base().is_some() && (spec.grouped || spec.places.is_some()) => {
                Err(error().help("`,` and `.places` are for base 10"))
            }
            _ => Ok(spec),
        }
    }

    /// Fills `width` cells, aligned left or else right.
    pub(super) fn padding(width: usize, is_left: bool) -> Self {
        Self {
            width,
            align: Some(if is_left { '<' } else { '>' }),
            ..Self::default()
        }
    }

    fn base(&self) -> Option<u32> {
        [('x', 16), ('o', 8), ('b', 2)]
            .into_iter()
            .find_map(|(letter, base)| (self.notation == Some(letter)).then_some(base))
    }

    /// Adds `value` to `out`.
    pub fn write(&self, value: &Value, out: &mut String, context: &Context) -> Result<()> {
        let start = out.len();
        if !self.is_numeric() {
            value.write_str(out, context)?;
        } else if !value.write_numbers(out, &|out, x| self.write_number(x, out, context))? {
            let error = format!("this format needs a number, not {}", value.describe());
            return Err(Diagnostic::new(error)
                .help("other values take only a fill, an alignment and a width"));
        }
        if self.width > 0 {
            let is_amount = matches!(value, Value::Number(_) | Value::Object(_));
            self.pad(out, start, is_amount, context)?;
        }
        Text::check_size(out.len())
    }

    fn is_numeric(&self) -> bool {
        self.plus || self.zeros || self.grouped || self.places.is_some() || self.notation.is_some()
    }

    fn write_number(&self, number: &Number, out: &mut String, context: &Context) -> Result<()> {
        let (start, math) = (out.len(), context.math);
        let decimal = |number: &Number, out: &mut String| match self.places {
            Some(places) => number.write_fixed(out, &places.into(), math),
            None => number.write_json(out, math),
        };
        match (self.base(), self.notation) {
            (Some(base), _) => {
                number.write_in_base(out, base, math)?;
                let prefix = start + usize::from(out[start..].starts_with('-'));
                out.drain(prefix..prefix + 2);
            }
            (_, Some('e')) if self.places >= Some(MAX_PRECISION as usize) => {
                return Err(Diagnostic::limit("this is past the limit of 10,000 digits"));
            }
            (_, Some('e')) => write_with_exponent(out, number, self.places, 1, math)?,
            (_, Some(_)) => {
                decimal(&number.mul(&100i64.into(), math)?, out)?;
                out.push('%');
            }
            (_, None) => decimal(number, out)?,
        }
        if self.grouped {
            group_digits(out, start);
        }
        if self.plus && !out[start..].starts_with('-') {
            out.insert(start, '+');
        }
        Ok(())
    }

    /// Widens what `out` holds from `start` on. An amount goes to the right unless told otherwise.
    fn pad(
        &self,
        out: &mut String,
        start: usize,
        is_amount: bool,
        context: &Context,
    ) -> Result<()> {
        let missing = self.width.saturating_sub(out[start..].width());
        let fill = self.fill.unwrap_or(if self.zeros { '0' } else { ' ' });
        let bytes = missing.saturating_mul(fill.len_utf8());
        Text::check_size(out.len().saturating_add(bytes))?;
        context.charge_bytes(bytes)?;
        context.budget().reserve(2 * (out.len() + bytes))?;
        let before = match self.align {
            Some('^') => missing / 2,
            Some('>') => missing,
            None if is_amount => missing,
            _ => 0,
        };
        let sign = self.zeros && self.fill.is_none() && out[start..].starts_with(['+', '-']);
        let fill = fill.encode_utf8(&mut [0; 4]).to_owned();
        out.insert_str(start + usize::from(sign), &fill.repeat(before));
        out.push_str(&fill.repeat(missing - before));
        Ok(())
    }
}

/// Takes the next character off `rest`, if it is one of `choices`.
fn one_of(choices: &str, rest: &mut &str) -> Option<char> {
    let next = rest.chars().next().filter(|&it| choices.contains(it))?;
    *rest = &rest[1..];
    Some(next)
}

/// Takes a count off `rest`. One that does not fit is past every limit anyway.
fn digits(rest: &mut &str) -> Option<usize> {
    let digits;
    (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}
