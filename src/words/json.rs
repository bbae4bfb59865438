//! Reads JSON straight into values. The reader is our own because serde_json gives a number's
//! digits only through a feature that would slow down every other use of it.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, Result, Span, quote};
use crate::input::InputError;
use crate::value::{Context, List, MAX_DEPTH, Map, Number, Value};

/// The one value that `text` spells. `locate` gives a fault in it a file and a line.
///
/// If the value is an object, any keys that are not among `wanted` are checked but left out.
pub fn read_json(
    text: &str,
    wanted: Option<&[String]>,
    context: &Context,
    locate: impl FnOnce(InputError) -> InputError,
) -> Result<Value> {
    context.charge_bytes(text.len())?;
    let mut reader = JsonReader {
        text,
        at: 0,
        depth: 0,
        wanted,
        pending: Vec::new(),
        context,
    };
    reader.document().map_err(|error| match error.span {
        Some(span) if error.stop.is_none() => {
            let place = Diagnostic::from(locate(InputError::at(span.range(), "")));
            error.placed_like(&place)
        }
        _ => error,
    })
}

struct JsonReader<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    wanted: Option<&'a [String]>,
    /// The items of the arrays and objects that are open, so that each is allocated once.
    pending: Vec<Value>,
    context: &'a Context<'a>,
}

impl<'a> JsonReader<'a> {
    fn document(&mut self) -> Result<Value> {
        let value = self.value::<true>()?;
        match self.peek() {
            None => Ok(value),
            Some(_) => Err(self.expected("its end").or_help(
                "for a value on each line, use `lines map { json }` or `reckon -n --jsonl`",
            )),
        }
    }

    /// Steps over white space, and gives the next byte.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn accept(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[cold]
    fn expected(&self, wanted: &str) -> Diagnostic {
        let rest = &self.text[self.at..];
        let word = rest.find(|it: char| !it.is_alphanumeric() && !"+-.".contains(it));
        let found = &rest[..rest.ceil_char_boundary(word.unwrap_or(rest.len()).max(1))];
        if self.text.trim().is_empty() {
            return Diagnostic::new("there is no JSON here, only an empty text")
                .at(Span::new(0, 0));
        }
        if found.is_empty() {
            let end = self.text.trim_end().len();
            return Diagnostic::new(format!("this JSON ends where it needs {wanted}"))
                .at(Span::new(end, end));
        }
        let error = Diagnostic::new(format!("JSON needs {wanted} here, not {}", quote(found)))
            .at(Span::new(self.at, self.at + found.len()));
        let follows_comma = self.text[..self.at].trim_end().ends_with(',');
        match found {
            "]" | "}" if follows_comma => error.help("JSON has no comma after the last item"),
            "/" | "#" => error.help("JSON has no comments"),
            "'" | "“" | "”" => error.help("a JSON string is in straight double quotes"),
            "`" => error.help("remove the Markdown fence round the JSON"),
            "NaN" | "Infinity" | "-Infinity" | "None" => {
                error.help("JSON has only `null` for that")
            }
            _ => error,
        }
    }

    /// Reads a value. Unless `BUILD` is set, it is only checked, and the result means nothing.
    fn value<const BUILD: bool>(&mut self) -> Result<Value> {
        let start = self.pending.len();
        match self.peek() {
            Some(b'"') if BUILD => return Ok(Value::from(&*self.string()?)),
            Some(b'"') => drop(self.string()?),
            Some(b'-' | b'0'..=b'9') => return self.number::<BUILD>(),
            Some(b'[') => {
                self.items(b']', "`,` or `]`", Self::item::<BUILD>)?;
                if BUILD {
                    return Ok(List::gather(self.pending.drain(start..))?.into());
                }
            }
            Some(b'{') => {
                self.items(b'}', "`,` or `}`", Self::entry::<BUILD>)?;
                if BUILD {
                    let mut items = self.pending.drain(start..);
                    let entries = (0..items.len() / 2).map(|_| {
                        let key = items.next().unwrap_or_default();
                        (key, items.next().unwrap_or_default())
                    });
                    return Ok(Map::gather(entries, self.context)?.into());
                }
            }
            Some(b't') => return self.constant("true", true.into()),
            Some(b'f') => return self.constant("false", false.into()),
            _ => return self.constant("null", Value::Null),
        }
        Ok(Value::Null)
    }

    #[inline]
    fn constant(&mut self, spelling: &str, value: Value) -> Result<Value> {
        if !self.text[self.at..].starts_with(spelling) {
            return Err(self.expected("a value"));
        }
        self.at += spelling.len();
        Ok(value)
    }

    /// Calls `read` on each item up to `closer`.
    #[inline]
    fn items(
        &mut self,
        closer: u8,
        expected: &str,
        read: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.depth == MAX_DEPTH {
            let error = Diagnostic::limit("this JSON is past the nesting limit of 128");
            return Err(error.at(Span::new(self.at, self.at + 1)));
        }
        (self.depth, self.at) = (self.depth + 1, self.at + 1);
        let mut count = 0;
        while !self.accept(closer) {
            if count > 0 && !self.accept(b',') {
                return Err(self.expected(expected));
            }
            count += 1;
            self.context.charge_items(2)?;
            List::check_length(count)?;
            read(self)?;
        }
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn item<const BUILD: bool>(&mut self) -> Result<()> {
        let value = self.value::<BUILD>()?;
        if BUILD {
            self.pending.push(value);
        }
        Ok(())
    }

    #[inline]
    fn entry<const BUILD: bool>(&mut self) -> Result<()> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string()?;
        if !self.accept(b':') {
            return Err(self.expected("`:`"));
        }
        let wanted = self.wanted.filter(|_| self.depth == 1);
        if !BUILD || wanted.is_some_and(|names| !names.iter().any(|name| *name == *key)) {
            return self.item::<false>();
        }
        self.pending.push(Value::from(&*key));
        self.item::<true>()
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Cow<'a, str>> {
        let (start, bytes, mut is_plain) = (self.at, self.text.as_bytes(), true);
        let mut end = start + 1;
        loop {
            match bytes.get(end) {
                Some(b'"') => break,
                Some(b'\\') => (end, is_plain) = (end + 2, false),
                Some(b'\n') | None => {
                    let error = Diagnostic::new("this JSON string is not closed on its line");
                    return Err(error.at(Span::new(start, start + 1)));
                }
                Some(byte) => (end, is_plain) = (end + 1, is_plain && *byte >= b' '),
            }
        }
        self.at = end + 1;
        if is_plain {
            return Ok(self.text[start + 1..end].into());
        }
        let unescaped = serde_json::from_str::<String>(&self.text[start..=end]);
        unescaped.map(Cow::Owned).map_err(|error| {
            let message = error.to_string();
            let reason = message.split(" at line").next().unwrap_or_default();
            Diagnostic::new(format!("this JSON string has a fault: {reason}"))
                .at(Span::new(start, self.at))
        })
    }

    #[inline]
    fn number<const BUILD: bool>(&mut self) -> Result<Value> {
        let rest = &self.text[self.at..];
        let length = number_length(rest.as_bytes()).ok_or_else(|| self.expected("a value"))?;
        let span = Span::new(self.at, self.at + length);
        self.at += length;
        if !BUILD {
            return Ok(Value::Null);
        }
        let number = Number::parse(&rest[..length], self.context.math);
        Ok(number
            .map_err(|error| Diagnostic::from(error).at(span))?
            .into())
    }
}

/// The length of the number that `bytes` start with, if it is spelt as JSON allows.
#[inline]
fn number_length(bytes: &[u8]) -> Option<usize> {
    let after_digits = |start: usize| {
        let count = bytes[start..].iter().take_while(|it| it.is_ascii_digit());
        Some(start + count.count()).filter(|&end| end > start)
    };
    let first = usize::from(bytes[0] == b'-');
    let mut end = after_digits(first).filter(|&end| bytes[first] != b'0' || end == first + 1)?;
    if bytes.get(end) == Some(&b'.') {
        end = after_digits(end + 1)?;
    }
    match bytes[end..] {
        [b'e' | b'E', b'+' | b'-', ..] => after_digits(end + 2),
        [b'e' | b'E', ..] => after_digits(end + 1),
        _ => Some(end),
    }
}
