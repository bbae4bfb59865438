//! The entries of the word and command tables.

use std::ptr;

use reckon::{commands, words};

use crate::common::{assert_none, quiet, reckon};

#[test]
fn every_example_in_the_tables_is_true() {
    let scratch = tempfile::tempdir().unwrap();
    let of_words = words::all().flat_map(|word| word.examples);
    let of_commands = commands::all().flat_map(|command| command.examples);
    assert_none(of_words.chain(of_commands).filter_map(|(code, output)| {
        let ran = match code.contains(".svg") {
            true => reckon(&["--quiet"]).within(&scratch).stdin(code).run(),
            false => quiet(code),
        };
        (ran.status != 0 || ran.stdout != format!("{output}\n"))
            .then(|| format!("{code}\nshould print\n{output}\nbut it ends with {ran}"))
    }));
}

#[test]
fn every_word_and_solver_has_an_example_that_uses_it() {
    let of_words = words::all().map(|word| (word.name, word.examples));
    let of_solvers = commands::SOLVERS.iter().map(|it| (it.name, it.examples));
    for (name, examples) in of_words.chain(of_solvers) {
        assert!(
            examples.iter().any(|(code, _)| code.contains(name)),
            "{name}"
        );
    }
}

#[test]
fn every_name_finds_its_own_entry_in_any_letter_case() {
    for word in words::all() {
        for name in word
            .names()
            .flat_map(|name| [name.into(), name.to_uppercase()])
        {
            assert!(
                words::find(&name).is_some_and(|it| ptr::eq(it, word)),
                "{name}"
            );
            assert!(commands::find(&name).is_none(), "{name}");
        }
    }
    for command in commands::all() {
        let found = commands::find(&command.name.to_uppercase());
        assert!(
            found.is_some_and(|it| ptr::eq(it, command)),
            "{}",
            command.name
        );
    }
}
