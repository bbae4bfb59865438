//! The tokens of an expression: reading them, checking their depth, and running them.

use std::ops::Range;

use crate::commands::{Literal, Spelling};
use crate::diagnostic::{Diagnostic, Result, count, quote};
use crate::layout::Expression;
use crate::syntax::{infix, split_number};
use crate::value::number::NumberError;
use crate::value::{Context, Number, Value};
use crate::words::{self, Word};

pub const MAX_TOKENS: usize = 10_000_000;

struct RpnToken {
    /// Which literal it is in, and where.
    literal: usize,
    range: Range<usize>,
    meaning: NumberOrWord,
}

enum NumberOrWord {
    Number(Number),
    Word(&'static Word),
}

pub struct RpnTokens {
    literals: Vec<Literal>,
    tokens: Vec<RpnToken>,
}

/// A literal, with a variable's number spelt so that none of it is rounded away. A real has no
/// such spelling, and is kept as it is.
pub fn unrounded(literal: &Literal, context: &Context) -> Result<Literal> {
    let mut literal = literal.clone();
    if let Spelling::VariableRounded(_, number) = &literal.spelling
        && !matches!(**number, Number::Real(..))
    {
        literal.spelling = Spelling::VariableWord(number.source(context.math)?.into());
    }
    Ok(literal)
}

fn tokens(literals: &[Literal], context: &Context) -> Result<Vec<RpnToken>> {
    let mut tokens = Vec::new();
    for (index, literal) in literals.iter().enumerate() {
        if let Spelling::VariableRounded(text, number) = &literal.spelling {
            tokens.push(RpnToken {
                literal: index,
                range: 0..text.len(),
                meaning: NumberOrWord::Number((**number).clone()),
            });
            continue;
        }
        for atom in literal.text().split_whitespace() {
            context.charge_items(1)?;
            let parts = split_number(atom).unwrap_or(atom.split_at(0));
            for part in [parts.0, parts.1]
                .into_iter()
                .filter(|part| !part.is_empty())
            {
                let range = literal.range_of(part);
                let meaning =
                    meaning(part, context).map_err(|e| literal.locate(range.clone(), e))?;
                tokens.push(RpnToken {
                    literal: index,
                    range,
                    meaning,
                });
            }
            if tokens.len() > MAX_TOKENS {
                let error = Diagnostic::limit("this is past the limit of 10,000,000 tokens");
                return Err(error.at(literal.span));
            }
        }
    }
    Ok(tokens)
}

fn meaning(token: &str, context: &Context) -> Result<NumberOrWord> {
    match words::find(token) {
        Some(word) if word.group().on_numbers => return Ok(NumberOrWord::Word(word)),
        Some(_) => {
            return Err(Diagnostic::new(format!(
                "`{token}` is not a word on numbers"
            )));
        }
        None => {}
    }
    Number::parse(token, context.math)
        .map(NumberOrWord::Number)
        .map_err(|error| match error {
            NumberError::NotANumber => {
                let error = Diagnostic::new(format!("{} is not a number or a word", quote(token)));
                let known = words::all()
                    .filter(|word| word.group().on_numbers)
                    .flat_map(Word::names);
                infix::suggest_rpn(error.suggest("", token, known), token)
            }
            error => error.into(),
        })
}

impl RpnTokens {
    pub fn read(literals: Vec<Literal>, context: &Context) -> Result<Self> {
        let tokens = tokens(&literals, context)?;
        Ok(Self { literals, tokens })
    }

    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    fn spelling(&self, token: &RpnToken) -> &str {
        &self.literals[token.literal].text()[token.range.clone()]
    }

    /// Why the tokens do not make one expression, if they do not.
    pub fn fault(&self) -> Option<String> {
        let mut depth = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            depth = match token.meaning {
                NumberOrWord::Number(_) => depth + 1,
                NumberOrWord::Word(word) if word.inputs <= depth => {
                    depth - word.inputs + word.outputs
                }
                NumberOrWord::Word(word) => {
                    let (name, needs) = (self.spelling(token), count(word.inputs, "value"));
                    let place = index + 1;
                    return Some(format!(
                        "token {place}, `{name}`, needs {needs} but finds {depth}"
                    ));
                }
            };
        }
        (depth != 1).then(|| format!("it leaves {}, not 1", count(depth, "value")))
    }

    /// Runs the tokens up to any that lacks operands, calling `after` with the stack after each.
    pub fn run(
        &self,
        context: &Context,
        mut after: impl FnMut(&str, &[Value]) -> Result<()>,
    ) -> Result<Vec<Value>> {
        let mut stack = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            if index % 64 == 63 {
                let known = |stop| Diagnostic::from(stop).help(format!("{index} tokens were run"));
                context.budget().poll().map_err(known)?;
            }
            match &token.meaning {
                NumberOrWord::Number(number) => stack.push(number.clone().into()),
                NumberOrWord::Word(word) if word.inputs > stack.len() => break,
                NumberOrWord::Word(word) => word.run(&mut stack, context).map_err(|error| {
                    self.literals[token.literal].locate(token.range.clone(), error)
                })?,
            }
            after(self.spelling(token), &stack)?;
        }
        Ok(stack)
    }

    pub fn text(&self) -> String {
        self.tokens
            .iter()
            .map(|token| self.spelling(token))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The values that the tokens make, up to any that lacks operands.
    pub fn expression(&self) -> Expression<'_> {
        let mut expression = Expression::default();
        for token in &self.tokens {
            match token.meaning {
                NumberOrWord::Number(_) => expression.leaf(self.spelling(token)),
                NumberOrWord::Word(word) if word.inputs > expression.depth() => break,
                NumberOrWord::Word(word) => expression.word(word),
            }
        }
        expression
    }
}
