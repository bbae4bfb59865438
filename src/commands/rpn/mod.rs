//! The `rpn` command. It needs no solver: it folds its tokens over the word table.

mod random;
mod tree;

use std::ops::Range;

use super::{Action, Arguments, Command, Field, Flag, Literal, Search, Solution, Spelling};
use crate::diagnostic::{Diagnostic, Result, count, quote};
use crate::layout::{Expression, Trace};
use crate::report::{Report, elide};
use crate::svg::Svg;
use crate::syntax::{infix, split_number};
use crate::value::number::{NumberError, Settings};
use crate::value::{Context, Number, Value};
use crate::words::{self, Word};

const MAX_TOKENS: usize = 10_000_000;

/// How many of the values that a malformed expression leaves are drawn.
const MAX_TREES: usize = 100;

pub(super) static COMMAND: Command = Command {
    name: "rpn",
    usage: "TOKENS",
    summary: "Evaluates an RPN expression on a stack of its own.",
    doc: "The tokens are numbers and the built-in words on numbers. The answer is the one value \
          left, or MALFORMED if a word lacks operands or the stack does not end with exactly one \
          value.",
    flags: &[
        Flag::RANDOM,
        Flag {
            name: "size",
            value: "TOKENS",
            doc: "How many tokens `--random` makes; 9 at first.",
        },
    ],
    fields: &[
        Field {
            name: "infix",
            doc: "The expression in infix form.",
        },
        Field {
            name: "reason",
            doc: "Why the expression is malformed.",
        },
    ],
    examples: &[
        ("rpn 2 3 + 6 ~ 7 * -", "47"),
        ("rpn \"1 + 2\"", "MALFORMED"),
        ("(rpn 1 2 + 3 *) .infix", "(1 + 2) * 3"),
    ],
    action: Action::Solve(read),
};

struct Token {
    /// Which literal it is in, and where.
    literal: usize,
    range: Range<usize>,
    meaning: Meaning,
}

enum Meaning {
    Number(Number),
    Word(&'static Word),
}

struct Program {
    literals: Vec<Literal>,
    tokens: Vec<Token>,
}

fn read(arguments: &Arguments, context: &Context) -> Result<Search> {
    let random = arguments.random(9, MAX_TOKENS)?;
    let literals = match random {
        Some((seed, size)) => {
            context.charge_bytes(size)?;
            let spelling = Spelling::VariableText(random::expression(seed, size).into());
            vec![Literal {
                span: arguments.span,
                spelling,
            }]
        }
        None if arguments.positional.is_empty() => {
            return Err(arguments
                .error("`rpn` needs an expression")
                .help("try `rpn 2 3 +`"));
        }
        None => {
            let literals = arguments.literals().into_iter();
            literals
                .map(|literal| in_full(literal, context))
                .collect::<Result<_>>()?
        }
    };
    let tokens = tokens(&literals, context)?;
    let program = Program { literals, tokens };
    Ok(Box::new(move |context| {
        let verdict = match program.fault() {
            Some(reason) => Err(reason),
            None => Ok(program.run(context, |_, _| Ok(()))?.remove(0)),
        };
        let (is_random, settings) = (random.is_some(), *context.math.settings);
        Ok(Box::new(Evaluated {
            program,
            verdict,
            is_random,
            settings,
        }))
    }))
}

/// A literal, with a variable's number spelt so that none of it is rounded away. A real has no
/// such spelling, and is kept as it is.
fn in_full(literal: &Literal, context: &Context) -> Result<Literal> {
    let mut literal = literal.clone();
    if let Spelling::VariableRounded(_, number) = &literal.spelling
        && !matches!(**number, Number::Real(..))
    {
        literal.spelling = Spelling::VariableWord(number.source(context.math)?.into());
    }
    Ok(literal)
}

fn tokens(literals: &[Literal], context: &Context) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    for (index, literal) in literals.iter().enumerate() {
        if let Spelling::VariableRounded(text, number) = &literal.spelling {
            tokens.push(Token {
                literal: index,
                range: 0..text.len(),
                meaning: Meaning::Number((**number).clone()),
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
                tokens.push(Token {
                    literal: index,
                    range,
                    meaning,
                });
            }
            if tokens.len() > MAX_TOKENS {
                return Err(literal.error("this is past the limit of 10,000,000 tokens"));
            }
        }
    }
    Ok(tokens)
}

fn meaning(token: &str, context: &Context) -> Result<Meaning> {
    match words::find(token) {
        Some(word) if word.group().on_numbers => return Ok(Meaning::Word(word)),
        Some(_) => {
            return Err(Diagnostic::new(format!(
                "`{token}` is not a word on numbers"
            )));
        }
        None => {}
    }
    Number::parse(token, context.math)
        .map(Meaning::Number)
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

impl Program {
    fn spelling(&self, token: &Token) -> &str {
        &self.literals[token.literal].text()[token.range.clone()]
    }

    /// Why the tokens do not make one expression, if they do not.
    fn fault(&self) -> Option<String> {
        let mut depth = 0;
        for (index, token) in self.tokens.iter().enumerate() {
            depth = match token.meaning {
                Meaning::Number(_) => depth + 1,
                Meaning::Word(word) if word.inputs <= depth => depth - word.inputs + word.outputs,
                Meaning::Word(word) => {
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

    /// Runs the tokens up to any that lacks operands, showing `after` the stack after each.
    fn run(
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
                Meaning::Number(number) => stack.push(number.clone().into()),
                Meaning::Word(word) if word.inputs > stack.len() => break,
                Meaning::Word(word) => word.run(&mut stack, context).map_err(|error| {
                    self.literals[token.literal].locate(token.range.clone(), error)
                })?,
            }
            after(self.spelling(token), &stack)?;
        }
        Ok(stack)
    }

    fn text(&self) -> String {
        self.tokens
            .iter()
            .map(|token| self.spelling(token))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The values that the tokens make, up to any that lacks operands.
    fn expression(&self) -> Expression<'_> {
        let mut expression = Expression::default();
        for token in &self.tokens {
            match token.meaning {
                Meaning::Number(_) => expression.leaf(self.spelling(token)),
                Meaning::Word(word) if word.inputs > expression.depth() => break,
                Meaning::Word(word) => expression.word(word),
            }
        }
        expression
    }
}

struct Evaluated {
    program: Program,
    /// The value, or why there is none.
    verdict: Result<Value, String>,
    is_random: bool,
    /// The settings that the value was found under.
    settings: Settings,
}

impl Solution for Evaluated {
    fn field(&mut self, name: &str, context: &Context) -> Result<Value> {
        Ok(match (name, &self.verdict) {
            ("answer", Ok(value)) => value.clone(),
            ("answer", Err(_)) => "MALFORMED".into(),
            ("input", _) => self.program.text().into(),
            ("infix", Ok(_)) => self.program.expression().infix(context)?.into(),
            ("reason", Err(reason)) => reason.as_str().into(),
            _ => "".into(),
        })
    }

    fn evidence(&mut self, report: &mut Report, _: &Context) -> Result<()> {
        let room = 4 * report.width();
        if self.is_random {
            report.field("input", elide(&self.program.text(), room));
        }
        match &self.verdict {
            Ok(_) => report.field("infix", self.program.expression().abridged(room)),
            Err(reason) => report.field("reason", reason),
        }
        report.suggest("explain rpn $ans.input", "shows the stack after each token");
        Ok(())
    }

    fn explain(&mut self, report: &mut Report, context: &Context) -> Result<()> {
        let context = Context::new(context.host, &self.settings).with_budget(context.budget());
        let mut trace = Trace::new(report.width());
        self.program
            .run(&context, |token, stack| trace.step(token, stack, &context))?;
        trace.finish(report);
        if self.verdict.is_ok() {
            report.gap();
            tree::outline(&self.program.expression(), report);
        }
        report.gap();
        report.field("tokens", self.program.tokens.len());
        report.suggest("rpn $ans.input --svg tree.svg", "draws the tree");
        Ok(())
    }

    fn picture(&mut self, context: &Context) -> Result<Svg> {
        let mut expression = self.program.expression();
        expression.keep(expression.depth().min(MAX_TREES));
        let mut svg = tree::picture(&expression);
        match &self.verdict {
            Ok(value) => {
                svg.title(value.brief(40, context)?);
                svg.caption(expression.abridged(240));
            }
            Err(reason) => {
                svg.title("MALFORMED");
                svg.caption(reason);
            }
        }
        Ok(svg)
    }
}
