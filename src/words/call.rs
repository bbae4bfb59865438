//! A word's view of its inputs.

use crate::diagnostic::{Diagnostic, Result};
use crate::value::number::MathContext;
use crate::value::{Context, Function, List, Map, Number, Operator, Quantity, Record, Text, Value};

/// One call of a word. Its inputs are numbered from the deepest, as its effect lists them.
pub struct Call<'a> {
    /// The word's name, or the keyword's.
    pub name: &'a str,
    /// What it takes and leaves, as the table of words writes it.
    pub effect: &'a str,
    /// The inputs, which the word may move out.
    pub args: &'a mut [Value],
    /// The host and the settings.
    pub context: &'a Context<'a>,
}

impl<'a> Call<'a> {
    /// A call of the word or keyword `name`.
    #[inline]
    pub fn new(
        name: &'a str,
        effect: &'a str,
        args: &'a mut [Value],
        context: &'a Context,
    ) -> Self {
        Self {
            name,
            effect,
            args,
            context,
        }
    }

    /// The result of arithmetic on the inputs.
    #[inline]
    pub(super) fn arithmetic(
        &self,
        function: Function,
        operator: Option<Operator>,
    ) -> Result<Value> {
        let mismatch = |operands: &[Value]| {
            let culprit = operands
                .iter()
                .position(|operand| Quantity::amount_of(operand).is_none())
                .or_else(|| {
                    operands
                        .iter()
                        .rposition(|it| !matches!(it, Value::Number(_)))
                });
            let args = &mut operands.to_vec();
            Call::new(self.name, self.effect, args, self.context)
                .wrong(culprit.unwrap_or(0), "a number")
        };
        function.apply(operator, self.args, &mismatch, self.context)
    }

    /// The settings and the budget.
    #[inline]
    pub fn math(&self) -> MathContext<'a> {
        self.context.math
    }

    /// The error for an input that is not what the word needs.
    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Diagnostic {
        let Self { name, effect, .. } = self;
        let role = match effect.split(' ').filter(|part| *part != "...").nth(index) {
            Some(role) if self.args.len() > 1 => format!(" for `{role}`"),
            _ => String::new(),
        };
        let found = &self.args[index];
        let error = Diagnostic::new(format!(
            "`{name}` needs {wanted}{role}, not {}",
            found.describe()
        ));
        let meant = match (*name, &*self.args) {
            ("+", [Value::Text(_), Value::Text(_)]) => {
                Some("`concat` joins texts, and `number` reads one")
            }
            ("and" | "or", [Value::Number(_), Value::Number(_)]) => {
                Some("`&` and `|` work on the bits of integers")
            }
            ("xor", [Value::Bool(_), Value::Bool(_)]) => {
                Some("`!=` is the exclusive or of booleans")
            }
            ("pop", [Value::Number(_)]) => Some("`drop` takes a value off the stack"),
            ("!", [Value::Bool(_)]) => Some("`not` gives the opposite of a boolean"),
            (_, [Value::Number(_)]) if wanted == "a list" => {
                Some("`[1 2 3]` is a list, and `pack` makes one of the whole stack")
            }
            _ => None,
        };
        if let Some(meant) = meant {
            return error.help(meant);
        }
        match (found, wanted) {
            (Value::Text(_), "a number") => error.help("`number` turns a text into a number"),
            (Value::Number(_), "a text") => error.help("`str` turns a number into a text"),
            (Value::Number(number), "an integer") if number.is_approximate() => {
                error.help("it is approximate; `round` or `floor` gives an exact integer")
            }
            (_, "a number" | "an integer") if found.downcast::<Quantity>().is_some() => {
                error.help("`magnitude` drops the unit")
            }
            _ if found.downcast::<Record>().is_some() => {
                error.help("`.answer` gives a result's answer")
            }
            _ => error.help(format_args!("its effect is `{effect}`")),
        }
    }

    /// An input that must be a number.
    #[inline]
    pub fn number(&self, index: usize) -> Result<&Number> {
        match &self.args[index] {
            Value::Number(number) => Ok(number),
            _ => Err(self.wrong(index, "a number")),
        }
    }

    /// An input that must be an integer, for use as a count or a position. One too large for an
    /// `i64` becomes the nearest that fits, which is past every limit anyway.
    #[inline]
    pub fn integer(&self, index: usize) -> Result<i64> {
        match &self.args[index] {
            Value::Number(Number::Small(integer)) => Ok(*integer),
            Value::Number(number) if number.is_integer() => Ok(number.to_f64() as i64),
            _ => Err(self.wrong(index, "an integer")),
        }
    }

    /// An input that must be an integer that is not negative.
    pub fn count(&self, index: usize) -> Result<usize> {
        match self.integer(index)? {
            ..0 => Err(self.wrong(index, "0 or more")),
            count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        }
    }

    /// An input that must be a boolean.
    #[inline]
    pub fn bool(&self, index: usize) -> Result<bool> {
        match self.args[index] {
            Value::Bool(truth) => Ok(truth),
            _ => Err(self.wrong(index, "a boolean")),
        }
    }

    /// An input that must be a text.
    #[inline]
    pub fn text(&self, index: usize) -> Result<&Text> {
        match &self.args[index] {
            Value::Text(text) => Ok(text),
            _ => Err(self.wrong(index, "a text")),
        }
    }

    /// An input that must be a text, which the word will go through.
    pub fn scan_text(&self, index: usize) -> Result<&Text> {
        let text = self.text(index)?;
        self.context.charge_items(text.len())?;
        Ok(text)
    }

    /// The text that `rewrite` makes of the first input.
    pub fn rewrite_text(&self, rewrite: fn(&str) -> String) -> Result<Value> {
        let (text, budget) = (self.text(0)?.clone(), self.math().budget);
        budget.reserve(2 * text.len())?;
        let rewritten = budget.run_over_bytes(text.len(), move || rewrite(&text))?;
        self.context.text(&rewritten)
    }

    /// An input that must be a list.
    #[inline]
    pub fn list(&self, index: usize) -> Result<&List> {
        match &self.args[index] {
            Value::List(list) => Ok(list),
            _ => Err(self.wrong(index, "a list")),
        }
    }

    /// An input that must be a map.
    #[inline]
    pub fn map(&self, index: usize) -> Result<&Map> {
        match &self.args[index] {
            Value::Map(map) => Ok(map),
            _ => Err(self.wrong(index, "a map")),
        }
    }

    /// The items that a loop sees in an input: a list's own, or a map's `[key value]` pairs.
    pub fn items(&self, index: usize) -> Result<List> {
        match &self.args[index] {
            Value::Map(map) => map.pairs(self.context),
            Value::Text(_) => Err(self
                .wrong(index, "a list")
                .help("`chars` and `lines` make lists of a text")),
            _ => self.list(index).cloned(),
        }
    }

    /// An input that must be a list with something in it.
    pub fn filled_list(&self, index: usize) -> Result<&List> {
        match self.list(index)? {
            list if list.is_empty() => Err(self.wrong(index, "at least one item")),
            list => Ok(list),
        }
    }

    /// Moves out an input that must be a list, so that it can be changed in place.
    #[inline]
    pub fn take_list(&mut self, index: usize) -> Result<List> {
        self.list(index)?;
        let Value::List(list) = self.args[index].take() else {
            unreachable!("it was just checked")
        };
        Ok(list)
    }
}
