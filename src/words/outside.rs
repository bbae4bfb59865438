//! Words that reach outside the stack.

use std::convert::Infallible;
use std::path::Path;

use super::Action::{Failure, Function, Procedure, WithBlock};
use super::{BlockUse, Call, Intrinsic, Word, chart};
use crate::budget::Stop;
use crate::diagnostic::{Diagnostic, Result};
use crate::host::locate;
use crate::value::{Form, Value};

#[rustfmt::skip]
pub(super) static WORDS: &[Word] = &[
    Word::new("print", "x --", "Prints a value on a line of its own.",
        &[("1 3 for { print }", "1\n2\n3")], Procedure(|call| super::print(&call.args[0], call.context))).with_effects(),
    Word::new("eprint", "x --", "Prints a value on standard error.",
        &[("\"working\" eprint 1", "1")], Procedure(eprint)).with_effects(),
    Word::new("chart", "xs --", "Draws a bar for each number in a list, or for each `[label number]` pair.",
        &[("[[\"none\" 0]] chart", "none 0")], Procedure(chart::draw)).with_effects(),
    Word::new("svg", "path --", "Writes the latest chart or plot to a file, as SVG.",
        &[("[[\"none\" 0]] chart \"bars.svg\" svg", "none 0")], Procedure(chart::write_svg)).with_effects(),
    Word::new("assert", "p --", "Stops with an error unless a boolean is true.",
        &[("2 2 + 4 == assert \"sound\"", "sound")], Procedure(assert)),
    Word::new("fail", "message --", "Stops with an error. An arm that ends in it fits beside any other.",
        &[("4 dup 0 < if { \"negative\" fail } else { sqrt }", "2")], Failure(fail)),
    Word::new("exit", "status --", "Ends the program with a status from 0 to 255, without printing the stack.",
        &[("1 \"done\" print 0 exit", "done")], Failure(exit)).with_effects(),
    Word::new("read", "path -- s", "The text of a file, or of standard input for `\"-\"`.",
        &[("\"LICENSE\" read lines 0 nth", "MIT License")], Function(read)).with_effects(),
    Word::new("each-line", "path {line --} --", "Runs a block on each line of a file, or of standard input for `\"-\"`, as it arrives and in constant memory.",
        &[("\"LICENSE\" each-line { print break }", "MIT License")], WithBlock(BlockUse::Stream(super::stream::each_line))).with_effects(),
    Word::new("write", "s path --", "Writes a text to a file, which it replaces whole or not at all. `\"-\"` is standard output.",
        &[("\"a,b\\n\" \"-\" write", "a,b")], Procedure(write)).with_effects(),
    Word::new("env", "name -- s", "The value of an environment variable, or `null` if it is not set.",
        &[("\"NO_SUCH_NAME\" env", "null")], Function(env)).with_effects(),
    Word::new("args", "-- xs", "The script's arguments, as a list of texts.",
        &[("args len", "0")], Function(|call| Ok(call.context.host.args().iter().map(String::as_str).collect()))),
    Word::new("ans", "-- result", "The result of the latest command line.",
        &[("rpn 1 2 +\nans.infix", "3\n1 + 2")], Function(ans)).with_effects().known_as(Intrinsic::LatestResult),
];

fn assert(call: &mut Call) -> Result<()> {
    if call.bool(0)? {
        Ok(())
    } else {
        Err(Diagnostic::new("this assertion is false"))
    }
}

fn fail(call: &mut Call) -> Result<Infallible> {
    let mut message = String::new();
    call.args[0].write_str(&mut message, call.context)?;
    Err(Diagnostic::new(message))
}

fn read(call: &mut Call) -> Result<Value> {
    let host = call.context.host;
    match &**call.text(0)? {
        "-" => call.context.file_text("<stdin>", &host.input()?),
        path => (call.context).file_text(path, &host.read(&locate(Path::new(""), path))?),
    }
}

fn write(call: &mut Call) -> Result<()> {
    let (text, host) = (call.text(0)?, call.context.host);
    match &**call.text(1)? {
        "-" if text.is_empty() => Ok(()),
        "-" => super::print(
            &text.strip_suffix('\n').unwrap_or(text).into(),
            call.context,
        ),
        path => host.write(&locate(Path::new(""), path), text, true),
    }
}

fn eprint(call: &mut Call) -> Result<()> {
    let text = call.args[0].to_form(Form::Bare, call.context)?;
    call.context.host.note(&text);
    Ok(())
}

fn exit(call: &mut Call) -> Result<Infallible> {
    let status = u8::try_from(call.integer(0)?).map_err(|_| call.wrong(0, "0 to 255"))?;
    Err(Stop::Exit(status).into())
}

fn env(call: &mut Call) -> Result<Value> {
    let value = call.context.host.environment(call.text(0)?)?;
    Ok(value.map_or(Value::Null, Value::from))
}

fn ans(call: &mut Call) -> Result<Value> {
    call.context.ans.cloned().ok_or_else(|| {
        Diagnostic::new("there is no `ans` yet").help(
            "it is the result of the latest solver command; RPN leaves its values on the stack",
        )
    })
}
