//! The `rpn` command. It needs no solver: it folds its tokens over the word table.

mod random;
mod tokens;
mod tree;

use tokens::{MAX_TOKENS, RpnTokens, unrounded};

use super::{Action, Arguments, Command, Field, Flag, Literal, Search, Solution, Spelling};
use crate::diagnostic::Result;
use crate::layout::Trace;
use crate::report::{Report, elide};
use crate::svg::Svg;
use crate::value::number::Settings;
use crate::value::{Context, Value};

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
                .map(|literal| unrounded(literal, context))
                .collect::<Result<_>>()?
        }
    };
    let program = RpnTokens::read(literals, context)?;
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

struct Evaluated {
    program: RpnTokens,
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
        report.field("tokens", self.program.count());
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
