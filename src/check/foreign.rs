//! What people who know another calculator or language are likely to type, and what reckon has for it.

use crate::diagnostic::Diagnostic;
use crate::syntax::{infix, is_name, split_number};

/// Spellings, and the code that can stand in their place.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("=", "=="), ("<>", "!="), ("≠", "!="), ("≤", "<="), ("≥", ">="), ("=<", "<="), ("=>", ">="),
    ("&&", "and"), ("||", "or"), ("**", "^"), ("pow", "^"), ("//", "div"), ("√", "sqrt"),
    ("π", "pi"), ("→", "->"), ("−>", "->"), ("sto", "->"), ("–", "-"), (".", "print"),
    ("chs", "neg"), ("+/-", "neg"), ("length", "len"),
    ("fact", "!"), ("avg", "mean"), ("average", "mean"), ("x<>y", "swap"), ("1/x", "inv"),
    ("y^x", "^"), ("e^x", "exp"), ("10^x", "10 swap ^"), ("alog", "10 swap ^"), ("x^2", "dup *"),
    ("sq", "dup *"), ("dup2", "over over"), ("2dup", "over over"), ("drop2", "drop drop"),
    ("2drop", "drop drop"), ("comb", "choose"), ("xroot", "root"), ("ip", "trunc"),
    ("clst", "clear"), ("rnd", "roundto"), ("sorted", "sort"), ("sort_by", "sort-by"),
    ("group_by", "group-by"), ("startswith", "starts?"), ("endswith", "ends?"), ("strip", "trim"),
    ("tolower", "lower"), ("toupper", "upper"), ("tonumber", "number"), ("tostring", "str"),
    ("tojson", "to-json"), ("fromjson", "json"), ("gsub", "substitute"), ("select", "filter"),
    ("push", "append"), ("uniq", "unique"), ("rand", "random"), ("none", "null"), ("nil", "null"),
    ("convert", "to"), ("uval", "magnitude"),
    ("r→p", "polar"), ("r->p", "polar"), ("→pol", "polar"), ("p→r", "rect"), ("p->r", "rect"), ("→rec", "rect"),
    ("r→c", "1i * +"), ("r->c", "1i * +"), ("c→r", "dup re swap im"), ("c->r", "dup re swap im"),
    ("trn", "transpose"), ("idn", "identity"), ("sdev", "stdev"), ("corr", "correlation"), ("linfit", "fit"),
    ("lr", "fit"), ("→num", "approx"), ("isprime?", "prime?"), ("nextprime", "next-prime"), ("const", "constant"),
];

/// Spellings that need more than a replacement.
#[rustfmt::skip]
const ADVICE: &[(&[&str], &str)] = &[
    (&["log"], "choose a base: `ln`, `log10` or `log2`"),
    (&["enter"], "a space separates two numbers, and `dup` copies one"),
    (&["rcl"], "a variable's name alone pushes its value"),
    (&["lastx"], "`undo` takes back a line in the REPL"),
    (&["deg", "rad", "angle"], "`set angle deg` or `set angle rad`, on a line of its own, chooses the unit; `30deg` has its own"),
    (&["precision", "scale"], "`set precision 50`, on a line of its own, gives real functions 50 digits"),
    (&["fix", "sci", "eng", "std"], "`set format fix 2`, on a line of its own, displays two places; `sci`, `eng` and `auto` are the others"),
    (&["isol", "solver", "fzero"], "`0 1 solve { dup cos swap - }` finds a root between 0 and 1; nothing is symbolic"),
    (&["∫", "integ", "quad"], "`0 1 integrate { dup * }` integrates a block from 0 to 1"),
    (&["∂", "deriv", "diff"], "`1 derivative { sin }` gives a block's slope at 1"),
    (&["draw", "graph"], "`0 5 plot { sin }` draws a block from 0 to 5"),
    (&["ubase", "→unit"], "a unit touches its number, and `60mph \"m/s\" to` converts"),
    (&["ddays", "date+"], "dates subtract and take a time: `2024-03-01 2024-01-01 -`, `2024-03-01 30day +`"),
    (&["tvm", "pv", "fv"], "`rate periods principal pmt` gives a payment, and `rate flows npv` a present value"),
    (&["«", ":"], "a word is defined as `def name { ... }`"),
    (&["printf", "sprintf"], "a text with holes does the formatting: `$\"{name:<8} {price:6.2}\"`"),
    (&["nf"], "in a filter, `$-1` is the last field, and `$0 tokens len` counts them"),
    (&["nr"], "count the lines yourself: `--begin '0 -> n' -e 'n 1 + -> n'`"),
    (&["rolld"], "`rot rot` moves the top value down to level 3"),
];

/// dc's commands, and what does their job. A letter is often a variable that was never set, so
/// these are not offered as fixes.
#[rustfmt::skip]
const DC: &[(&str, &str)] = &[
    ("p", "dup print"), ("n", "print"), ("d", "dup"), ("r", "swap"), ("v", "sqrt"), ("c", "clear"),
    ("z", "depth"), ("f", "stack"), ("q", "quit"), ("k", "set precision"), ("o", "set base"),
];

/// Advice for `token` if another calculator or language has it; otherwise `error` as it is.
pub(super) fn translate(error: Diagnostic, token: &str) -> Diagnostic {
    let is_token = |theirs: &&str| theirs.eq_ignore_ascii_case(token);
    if let Some((_, ours)) = SPELLINGS.iter().find(|(theirs, _)| is_token(theirs)) {
        return match infix::to_rpn(token) {
            Some(rpn) => error.help(format_args!(
                "the calculator key is `{ours}`; the formula is `{rpn}`"
            )),
            None => error.fix(*ours),
        };
    }
    if let Some((_, advice)) = ADVICE
        .iter()
        .find(|(theirs, _)| theirs.iter().any(is_token))
    {
        return error.help(advice);
    }
    match token
        .strip_prefix('_')
        .filter(|rest| split_number(rest).is_some())
    {
        Some(magnitude) => error.fix(format!("-{magnitude}")),
        None => error,
    }
}

/// Advice for a dc command, alone or run together with what is before it, as in `3+p` or `5k`.
pub(super) fn translate_dc(token: &str) -> Option<String> {
    DC.iter().find_map(|(theirs, ours)| {
        let before = token.strip_suffix(theirs)?;
        let is_arithmetic = |it: char| it.is_ascii_digit() || ".+-*/%^".contains(it);
        let advice = format!("dc's `{theirs}` is `{ours}` here");
        match before {
            "" => Some(format!("a name is defined before its use; {advice}")),
            // Other letters after an operator are more likely infix, as in `2*r`.
            _ if matches!(*theirs, "p" | "k") && before.chars().all(is_arithmetic) => {
                Some(format!("spaces separate tokens, and {advice}"))
            }
            _ => None,
        }
    })
}

/// The RPN for a line such as `x = 1 + 2` or `let x := 5`.
pub(super) fn assignment(line: &str) -> Option<String> {
    let (target, value) = line.split_once('=')?;
    let target = target.trim_end_matches(':').trim();
    let target = target.strip_prefix("let ").unwrap_or(target);
    let value = value.trim();
    let is_plain = split_number(value).is_some() && !value.contains(' ');
    let value = infix::to_rpn(value).or(is_plain.then(|| value.into()))?;
    is_name(target).then(|| format!("{value} -> {target}"))
}
