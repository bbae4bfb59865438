//! Literals that hold a comma or brackets, and so are several tokens: `1,234.5`, `(3+4i)ohm`, and
//! `2024-03-01T12:30[Europe/Paris]`.

use super::input::{Parser, Tokens};
use super::{Bracket, Item, Token, TokenKind, split_number};
use crate::diagnostic::{Diagnostic, Span};
use crate::value::{CURRENCIES, Date, split_numeral};

impl<'a> Parser<'a> {
    /// The whole of such a literal if `first` starts one, and the tokens after it.
    #[inline]
    pub(super) fn joined(&self, first: Token, rest: Tokens<'a>) -> Option<(Span, Tokens<'a>)> {
        if rest.0.first()?.span.start() != first.span.end() {
            return None;
        }
        let count = self.count_joined(first, rest.0);
        let last = rest.0[..count].last()?;
        Some((first.span.to(last.span), Tokens(&rest.0[count..])))
    }

    fn count_joined(&self, first: Token, rest: &[Token]) -> usize {
        use TokenKind::{Atom, Close, Comma, Integer, Open};
        let text = |token: &Token| token.span.of(self.text);
        let touches = |a: &Token, b: &Token| a.span.end() == b.span.start();
        let starts_with = |kinds: [TokenKind; 3]| {
            rest.iter().map(|token| token.kind).take(3).eq(kinds)
                && touches(&rest[0], &rest[1])
                && touches(&rest[1], &rest[2])
        };
        if first.kind == Open(Bracket::Round) {
            let is_quantity = starts_with([Atom, Close(Bracket::Round), Atom])
                && split_number(text(&rest[0])).is_some()
                && text(&rest[0]).ends_with('i');
            return if is_quantity { 3 } else { 0 };
        }
        if !matches!(first.kind, Atom | Integer) || split_number(text(&first)).is_none() {
            return 0;
        }
        if starts_with([Open(Bracket::Square), Atom, Close(Bracket::Square)]) {
            return if Date::starts(text(&first)) { 3 } else { 0 };
        }
        if self.open.borrow().last() == Some(&Bracket::Square) {
            return 0;
        }
        let (mut last, mut count) = (&first, 0);
        while let [comma, next, ..] = &rest[count..]
            && comma.kind == Comma
            && touches(last, comma)
            && touches(comma, next)
            && text(last).ends_with(is_digit)
            && text(next).starts_with(is_digit)
        {
            (last, count) = (next, count + 2);
        }
        count
    }

    /// Reports the first two items of a list that may be one number with a decimal comma.
    ///
    /// `[1,5 2,5]` and `[1.234,5]` are refused. `[1,5]` is a pair, as is any `1,5` in a list that
    /// elsewhere has a comma with no space after it between two items.
    pub(super) fn check_decimal_commas(&self, items: &[Item]) {
        let gap = |a: &Item, b: &Item| &self.text[a.span.end()..b.span.start().max(a.span.end())];
        let (mut suspect, mut commas_separate) = (None, false);
        for piece in items.chunk_by(|a, b| matches!(gap(a, b), "" | ",")) {
            match piece {
                _ if piece.windows(2).all(|it| gap(&it[0], &it[1]).is_empty()) => {}
                [whole, fraction] => {
                    match decimal_comma(whole.span.of(self.text), fraction.span.of(self.text)) {
                        Some(DecimalCommaRisk::Anywhere) => {
                            return self.report_decimal(whole.span, fraction.span);
                        }
                        Some(DecimalCommaRisk::AmongOthers) => {
                            suspect = suspect.or(Some([whole, fraction]))
                        }
                        None => commas_separate = true,
                    }
                }
                _ => commas_separate = true,
            }
        }
        if let Some([whole, fraction]) = suspect.filter(|_| items.len() > 2 && !commas_separate) {
            self.report_decimal(whole.span, fraction.span);
        }
    }

    fn report_decimal(&self, whole: Span, fraction: Span) {
        let (before, after) = (whole.of(self.text), fraction.of(self.text));
        // Any comma before three digits has been reported already.
        if after.bytes().take_while(u8::is_ascii_digit).count() != 3 {
            let error = Diagnostic::new("this comma may mark decimals or separate items");
            let one = before.replace('.', "");
            let help =
                format!("write `{one}.{after}` for one number, and `{before}, {after}` for two");
            self.report(Span::new(whole.end(), fraction.start()), error.help(help));
        }
    }
}

/// Where a comma between two items is likely to be a decimal mark.
enum DecimalCommaRisk {
    /// The number has grouped thousands, a unit or a currency.
    Anywhere,
    /// It is two integers, which on their own are a pair.
    AmongOthers,
}

fn decimal_comma(whole: &str, fraction: &str) -> Option<DecimalCommaRisk> {
    let is_digits = |text: &str| !text.is_empty() && text.chars().all(is_digit);
    let signed = whole.trim_start_matches(['-', '−']);
    let bare = signed.trim_start_matches(CURRENCIES);
    let (fraction, unit) = split_numeral(fraction);
    let (first, thousands) = bare
        .split_once('.')
        .map_or((bare, None), |it| (it.0, Some(it.1)));
    let is_grouped = thousands.is_none_or(|groups| {
        first.len() <= 3
            && !first.starts_with('0')
            && groups.split('.').all(|it| it.len() == 3 && is_digits(it))
    });
    let is_number = is_digits(first) && is_grouped && is_digits(fraction);
    is_number.then_some(
        match bare == signed && thousands.is_none() && unit.is_empty() {
            true => DecimalCommaRisk::AmongOthers,
            false => DecimalCommaRisk::Anywhere,
        },
    )
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
