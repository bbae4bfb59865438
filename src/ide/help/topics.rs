//! The help that belongs to no word or command.

use crate::words::Example;

/// A page about one part of reckon.
#[derive(Debug)]
pub struct Topic {
    /// Its name.
    pub name: &'static str,
    /// Its text, in paragraphs separated by a blank line.
    pub doc: &'static str,
    /// Examples, which the tests run.
    pub examples: &'static [Example],
}

#[rustfmt::skip]
pub(super) static TOPICS: &[Topic] = &[
    Topic { name: "words", doc: "`help NAME` shows what one takes and leaves, with examples.", examples: &[] },
    Topic { name: "commands",
        doc: "A line that starts with a command takes literal arguments: bare words, texts, lists, \
              `@path` for a file's text and `$name` for a variable's value.\n\n\
              A solver prints its answer and leaves the stack alone. `ans` pushes its result, and \
              `(COMMAND ...)` runs one inside RPN. `.name` reads a field of a result.",
        examples: &[("(tictactoe OX. ... ...) .answer lower", "first")] },
    Topic { name: "values",
        doc: "Integers have any size, and decimals and fractions are exact: `42`, `1_000`, `0xff`, \
              `0.1`, `2e-5`, `1/3`. A function whose value is irrational gives a real, which the stack \
              marks with `≈`. All its digits are true, and `set precision` says how many to show.\n\n\
              The other values are `true` and `false`, texts in double quotes, lists in `[ ]`, whose \
              content runs on a stack of its own, and the results of solvers.",
        examples: &[("0.1 0.2 + 0.3 ==", "true"), ("1/3 1/6 +", "0.5"), ("2 sqrt", "1.4142135623730950488"),
            ("[1 2 + \"a\"]", "[3 \"a\"]")] },
    Topic { name: "texts",
        doc: "In `\"...\"`, a backslash starts an escape. Between backquotes there are none, which suits patterns.\n\n\
              In `$\"...\"`, code in `{ }` is replaced by the one value that it leaves, and `{{` is a brace. After a \
              colon comes a format: `[fill][<^>][+][0][width][,][.places][x|o|b|e|%]`.",
        examples: &[("$\"{2 3 *} figs for {1234.5:,.2}\"", "6 figs for 1,234.50"), ("\"a1b22\" `\\d+` matches", "[\"1\" \"22\"]")] },
    Topic { name: "filters",
        doc: "In a shell, `reckon -n -e CODE [FILE...]` runs the code on each line, and prints what it leaves. `$1` is \
              the first field, and `$0` the line. With `--csv` or `--jsonl`, `$name` is a field of the record.\n\n\
              `--begin CODE` and `--end CODE` run before and after. In a script, `each-line` streams a file.",
        examples: &[] },
    Topic { name: "names",
        doc: "`-> name` pops a value into a variable, and `name` pushes it again. `def` makes a word. \
              Inside one, parameters and variables are local.\n\n\
              A word always takes and leaves the same number of values. Defining it again updates \
              the words that call it. A name may hide a built-in word from then on.",
        examples: &[("6 -> side  side side *", "36"), ("def hypot(a b) { a a * b b * + sqrt }\n3 4 hypot", "5")] },
    Topic { name: "control",
        doc: "`if`, `times`, `for`, `while`, `each`, `map` and `filter` take their values from the \
              stack, and are followed by a block in `{ }`. Each has a page of its own.\n\n\
              Both arms of an `if` must change the depth of the stack equally, and a loop's block \
              must leave it as it found it. An open bracket carries a statement on to the next line.",
        examples: &[("1 10 times { 2 * }", "1024"), ("1 9 range filter { 2 mod 0 == } map { dup * }", "[4 16 36 64]")] },
    Topic { name: "keys",
        doc: "Tab completes a word, a name, an option, a field or a path. Up and Down go through \
              earlier lines, and Ctrl-R searches them. The usual Emacs keys edit the line.\n\n\
              Ctrl-C stops a run, which then changes nothing, or clears the line; Ctrl-Y brings a \
              cleared line back. Ctrl-D leaves.",
        examples: &[] },
];

#[rustfmt::skip]
pub(super) fn keyword_examples(keyword: &str) -> &'static [Example] {
    match keyword {
        "->" => &[("6 -> side  side side *", "36")],
        "def" => &[("def square { dup * }\n7 square", "49"), ("def ratio(a b) { a b / }\n1 4 ratio", "0.25")],
        "if" | "else" => &[("3 4 < if { \"less\" } else { \"more\" }", "less")],
        "times" => &[("1 10 times { 2 * }", "1024")],
        "for" => &[("0 1 100 for { + }", "5050")],
        "while" => &[("1 while { dup 100 < } { 3 * }", "243")],
        "each" => &[("0 [1 2 3] each { + }", "6")],
        "map" => &[("[1 2 3] map { dup * }", "[1 4 9]")],
        "filter" => &[("[3 -1 4] filter { 0 > }", "[3 4]")],
        "break" => &[("1 while { true } { 2 * dup 99 > if { break } }", "128")],
        "return" => &[("def safe(x) { x 0 == if { 0 return } x inv }\n0 safe", "0")],
        _ => &[],
    }
}
