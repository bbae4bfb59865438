//! Runs a filter: code for each line of the input, with code before and after.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Next, Session, each_statement};
use crate::check::{Depth, Op, Script};
use crate::diagnostic::Result;
use crate::host::Host;
use crate::syntax::{LexedStatement, Splitter, Token};
use crate::words::{FilterInput, Layout, note_streamed_line};

/// What `reckon -n` is asked to do.
#[derive(Debug)]
pub(crate) struct Filter {
    pub begin: String,
    pub code: String,
    pub end: String,
    pub layout: Layout,
    /// Standard input is `-`.
    pub paths: Vec<String>,
}

impl Session {
    pub(crate) fn run_filter(&mut self, filter: Filter, host: &dyn Host) -> Result<()> {
        let input = Rc::new(RefCell::new(FilterInput::new(filter.layout, filter.paths)));
        self.checker.filter = Some(input.clone());
        let [begin, script, end] = ["<begin>", "<code>", "<end>"].map(Script::named);
        if each_statement(&filter.begin, |lexed| self.execute(lexed, &begin, host))? == Next::Quit {
            return self.print_stack(host);
        }

        // The lines of the code make one statement, as those of a block do.
        let tokens = all_tokens(&filter.code);
        let lexed = LexedStatement {
            text: &filter.code,
            offset: 0,
            first_line: 1,
            tokens: &tokens,
            comments: &[],
        };
        let source = script.source(&lexed);
        let ops = self.check_loop(&lexed, &script, host);
        let ops = ops.map_err(|error| error.within(&source))?;
        self.check_ahead(&filter.end, &end, host)?;

        let context = self.state.context(host);
        let outcome = (self.machine).run(&ops, lexed.text, &self.checker.scope, &context);
        let outcome = note_streamed_line(outcome);
        input
            .borrow_mut()
            .finish(outcome.map_err(|error| error.within(&source)))?;
        each_statement(&filter.end, |lexed| self.execute(lexed, &end, host))?;
        self.print_stack(host)
    }

    fn check_loop(
        &mut self,
        lexed: &LexedStatement,
        script: &Script,
        host: &dyn Host,
    ) -> Result<Vec<Op>> {
        self.begin();
        let inputs = (self.checker).filter_inputs(lexed, script, self.state.context(host).math);
        self.roll_back();
        let ops = (self.checker).check_filter(lexed, script, self.state.context(host).math, inputs);
        self.checker.errors.drain(..).next().map_or(Ok(ops), Err)
    }

    /// Finds a fault in `code` without running it, so that it does not wait for a long input.
    fn check_ahead(&mut self, code: &str, script: &Script, host: &dyn Host) -> Result<()> {
        self.begin();
        let outcome = each_statement(code, |lexed| {
            self.checker.depth = Depth::Unknown;
            (self.checker).check(lexed, script, self.state.context(host).math);
            match (self.checker.errors.first(), &self.checker.checked.command) {
                (Some(error), _) => Err(error.clone().within(&script.source(lexed))),
                // What follows may use the names of the loaded script.
                (_, Some(call)) if call.command.name == "load" => Ok(Next::Quit),
                _ => Ok(Next::Continue),
            }
        });
        self.roll_back();
        outcome.map(drop)
    }
}

fn all_tokens(code: &str) -> Vec<Token> {
    let (mut splitter, mut tokens) = (Splitter::default(), Vec::new());
    while let Some(lexed) = splitter.next(code) {
        tokens.extend(lexed.tokens.iter().map(|&token| Token {
            span: token.span.moved(lexed.offset),
            ..token
        }));
    }
    tokens
}
