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
    Topic { name: "display",
        doc: "`set format fix 2`, `sci 3`, `eng 2` or `auto` says how numbers are displayed, and `set group on` \
              puts commas between thousands. Neither changes a value, `str` or JSON.\n\n\
              Numbers can be pasted as `1,234.56`, `1.234,56` or `15%`. A lone comma, as in `3,000`, could \
              be read in two ways, and is an error.",
        examples: &[("1,234.56 15% *", "185.184"), ("set format eng 1\n47000", "47.0e3")] },
    Topic { name: "complex",
        doc: "A complex number is written with no spaces: `4i`, `3+4i`, or `(3+4i)ohm` with a unit. \
              Arithmetic and the real functions take them, and give them where there is no real answer, \
              on the principal branch. They have no order.\n\n\
              `re`, `im`, `abs` and `arg` give the parts, `conj` the conjugate, and `polar` and `rect` \
              go between the two forms.",
        examples: &[("3+4i 1-2i /", "-1+2i"), ("-4 sqrt", "2i"), ("pi 1i * exp", "-1")] },
    Topic { name: "units",
        doc: "A quantity is a number that touches a unit: `60mph`, `9.81m/s^2`, `4.7kohm`. Letter case \
              matters. `to` converts, and `magnitude` drops the unit. A sum is in its first operand's unit.\n\n\
              `degC` and `degF` are temperatures; their differences are in `deltaC` and `deltaF`. \
              `help gal` says which gallon is meant, and so for every unit.",
        examples: &[("5ft 11in + \"m\" to", "1.8034m"), ("12V 4kohm /", "3mA"), ("1GB 100Mbit/s /", "80s")] },
    Topic { name: "constants",
        doc: "`constant` gives a physical constant with its unit: exactly if the SI defines it, and \
              otherwise as CODATA 2022 measures it.",
        examples: &[("1au \"c\" constant / \"s\" to round", "499s")] },
    Topic { name: "money",
        doc: "Money is a quantity whose unit is a currency's sign: `$12.50`, `€12,50`, `£3,000`, `$25/h`. \
              It is exact, and `2 roundto` rounds it to the cent. Currencies mix only through a rate \
              that you give.\n\n\
              `pmt` gives a loan's payment; `npv` and `irr` weigh up cash flows.",
        examples: &[("$80 15% *", "$12.00"), ("$100 €0.92/$ *", "€92.00"), ("$25/h 90min *", "$37.50")] },
    Topic { name: "dates",
        doc: "A date is a day, `2024-03-01`, or a moment, `2024-03-01T12:30Z`. Two subtract to a time, \
              and a time can be added to one. `add-months` follows the calendar, and `\"Europe/Paris\" to` \
              changes the zone.\n\n\
              `today`, `now`, `date` and `from-unix` make one. `weekday`, `unix`, `.year`, `.month`, \
              `.day`, `.hour` and the like read one.",
        examples: &[("2024-03-01 2024-01-01 -", "60day"), ("2024-02-28 2day +", "2024-03-01")] },
    Topic { name: "matrices",
        doc: "A vector is a list, and a matrix is a list of rows. Arithmetic and the real functions go \
              item by item. `dot`, `cross`, `norm`, `matmul`, `transpose`, `det`, `inverse`, `rank`, \
              `identity` and `linsolve` do linear algebra, exactly on exact entries. Those may be \
              complex, and have units.",
        examples: &[("[1 2 3] 2 *", "[2 4 6]"), ("[[2 1] [1 3]] [3 5] linsolve", "[0.8 1.4]")] },
    Topic { name: "statistics",
        doc: "`sum`, `product`, `mean`, `median`, `percentile`, `variance` and `stdev` take a list of \
              numbers or quantities. `fit` and `correlation` take two. `normcdf` and `norminv` are the \
              normal distribution and its inverse. `chart` draws bars, and `plot` points.",
        examples: &[("[1m 80cm 1.2m] stdev", "0.2m"), ("[1 2 3] [3 5 7] fit", "[2 1]")] },
    Topic { name: "solvers",
        doc: "For an equation, `lo hi solve { ... }` finds a root of a block, and `linsolve` solves a \
              linear system. `integrate`, `derivative` and `plot` take a block too.\n\n\
              The solver commands each answer one kind of problem; `help commands` says how they are called.",
        examples: &[] },
    Topic { name: "keys",
        doc: "Tab completes a word, a name, a unit, an option, a field or a path. Up and Down go through \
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
