//! The `rpn` command, against an oracle that reads the tokens backwards and by recursion.

mod common;

use common::{quiet, reckon, script};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::Value as Json;

/// The value of the expression that ends `tokens`, which it removes.
fn last_expression(tokens: &mut Vec<&str>) -> Option<i128> {
    Some(match tokens.pop()? {
        "~" => -last_expression(tokens)?,
        "+" => last_expression(tokens)? + last_expression(tokens)?,
        "*" => last_expression(tokens)? * last_expression(tokens)?,
        "-" => -last_expression(tokens)? + last_expression(tokens)?,
        digit => digit.parse().unwrap(),
    })
}

fn oracle(expression: &str) -> Option<i128> {
    let mut tokens = expression.split_whitespace().collect();
    last_expression(&mut tokens).filter(|_| tokens.is_empty())
}

/// The value of infix, found by splitting it at its loosest, rightmost operator.
fn infix_value(infix: &str) -> i128 {
    let outermost = |operators: &[u8]| {
        let mut depth = 0;
        infix.bytes().enumerate().rev().find(|&(at, byte)| {
            depth += i32::from(byte == b')') - i32::from(byte == b'(');
            depth == 0 && operators.contains(&byte) && infix[at + 1..].starts_with(' ')
        })
    };
    if let Some((at, operator)) = outermost(b"+-").or_else(|| outermost(b"*")) {
        let (left, right) = (infix_value(&infix[..at - 1]), infix_value(&infix[at + 2..]));
        return match operator {
            b'+' => left + right,
            b'-' => left - right,
            _ => left * right,
        };
    }
    match infix.split_at(1) {
        ("-", operand) => -infix_value(operand),
        ("(", rest) => infix_value(rest.strip_suffix(')').unwrap()),
        _ => infix.parse().unwrap(),
    }
}

/// Runs the commands, checks every field of each result against the oracle, and gives the inputs.
fn checked(commands: &[String]) -> Vec<String> {
    let ran = reckon(&["--json"]).stdin(commands.join("\n")).run();
    assert_eq!(ran.output().lines().count(), commands.len());
    let check = |line: &str| {
        let result: Json = serde_json::from_str(line).unwrap();
        let [input, infix, reason] =
            ["input", "infix", "reason"].map(|it| result[it].as_str().unwrap());
        match oracle(input) {
            Some(value) => {
                // As text, since a JSON reader may round a long integer.
                assert!(line.contains(&format!("\"answer\":{value},")), "{line}");
                assert_eq!((infix_value(infix), reason), (value, ""), "{line}");
            }
            None => assert!(
                result["answer"] == "MALFORMED" && infix.is_empty() && !reason.is_empty(),
                "{line}"
            ),
        }
        input.to_string()
    };
    ran.output().lines().map(check).collect()
}

#[test]
fn any_run_of_the_contests_tokens_agrees_with_the_oracle() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let tokens: Vec<_> = "0 1 2 3 4 5 6 7 8 9 + - * + - * ~ ~".split(' ').collect();
    let inputs: Vec<_> = (0..4_000)
        .map(|_| Vec::from_iter((0..below(9)).map(|_| tokens[below(tokens.len())])).join(" "))
        .collect();
    let well_formed = inputs.iter().filter_map(|input| oracle(input)).count();
    assert!((200..3_800).contains(&well_formed), "{well_formed}");
    let commands = Vec::from_iter(inputs.iter().map(|input| format!("rpn \"{input}\"")));
    assert_eq!(checked(&commands), inputs);
}

#[test]
fn random_input_is_well_formed_and_of_the_size_asked_for() {
    let size = |seed: usize| 1 + seed % 60;
    let command = |seed| format!("rpn --random {seed} --size {}", size(seed));
    for (seed, input) in checked(&Vec::from_iter((0..1_200).map(command)))
        .iter()
        .enumerate()
    {
        assert!(oracle(input).is_some(), "{input}");
        assert_eq!(input.split(' ').count(), size(seed), "{input}");
    }
}

#[test]
fn a_seed_always_gives_the_same_input_and_the_report_shows_it() {
    script("rpn --random 1 --size 3").prints("-6\n  input     1 7 -\n  infix     1 - 7");
    quiet("(rpn --random 2024) .input").prints("0 ~ 6 - 0 5 ~ * *");
}

#[test]
fn infix_has_the_parentheses_that_keep_its_meaning() {
    for (tokens, infix) in [
        ("1 2 - 3 -", "1 - 2 - 3"),
        ("1 2 3 - -", "1 - (2 - 3)"),
        ("2 3 ^ 2 ^", "(2 ^ 3) ^ 2"),
        ("-2 2 ^", "(-2) ^ 2"),
        ("2 2 ^ ~", "-2 ^ 2"),
        ("8 1/3 ^", "8 ^ (1/3)"),
        ("6 2/3 /", "6 / (2/3)"),
        ("1 2 + !", "(1 + 2)!"),
        ("3 4 * 18 gcd sqrt", "sqrt(gcd(3 * 4, 18))"),
        ("1 2 + dup *", "(1 + 2) * (1 + 2)"),
        ("1 2 & 3 +", "(1 & 2) + 3"),
        ("1 2 + 3 4 & |", "(1 + 2) | (3 & 4)"),
    ] {
        quiet(&format!("(rpn {tokens}) .infix")).prints(infix);
    }
}

#[test]
fn the_reason_names_the_fault_which_is_found_before_anything_runs() {
    quiet("(rpn 1 0 / + 2) .reason").prints("token 4, `+`, needs 2 values but finds 1");
    quiet("(rpn 1 2) .reason").prints("it leaves 2 values, not 1");
}

#[test]
fn the_users_words_do_not_reach_it() {
    quiet("def max { drop }\nrpn 1 2 max").prints("2");
    quiet("def twice { 2 * }\nrpn 1 twice").fails_at("2:7", "not a number or a word");
}

#[test]
fn explain_shows_the_stack_after_each_token_and_the_tree() {
    let ran = script("explain rpn 1 2 ~ -");
    let shown = "  ~      1 -2\n  -      3\n\n  -\n  ├─ 1\n  └─ neg\n     └─ 2\n";
    assert!(ran.output().contains(shown), "{ran}");
}

#[test]
fn a_very_deep_expression_is_no_harder() {
    let code = format!(
        "(rpn 0{}) dup .answer swap .infix len",
        " 1 +".repeat(50_000)
    );
    quiet(&code).prints("50000\n200001");
}
