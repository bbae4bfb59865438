//! The history and the start-up file.

use crate::fresh;
use crate::screen::{CTRL_R, Screen, UP, command, history_file, write};

#[test]
fn history_survives_a_kill_and_a_second_repl() {
    let (home, mut first) = fresh();
    let mut second = Screen::open(home.path());
    first.enter("111");
    second.enter("[2\n22]");
    first
        .paste("333 print while { true } { }")
        .press("\r")
        .shows("\n333");
    drop((first, second));

    let mut repl = Screen::open(home.path());
    repl.press(UP).edits("333 print while { true } { }");
    repl.press(UP)
        .shows("> [2\n22]")
        .finish("\r")
        .ends_with("1: [2 22]");
    repl.press(CTRL_R)
        .press("11")
        .shows("`11': 111")
        .finish("\r")
        .ends_with("1: 111");
}

#[test]
fn a_damaged_history_is_reported_and_the_rest_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let damaged = b"1 2 +\r\n\xff\0\x1b[2J\n4 5 *";
    write(&history_file(home.path()), damaged);
    let mut repl = Screen::open(home.path());
    repl.shows("warning: the history in")
        .press(UP)
        .edits("4 5 *")
        .press(UP)
        .shows("␀␛[2J");
    repl.press(UP).edits("1 2 +").finish("\r");
    let kept = std::fs::read(history_file(home.path())).unwrap();
    assert_eq!(kept, [&damaged[..], b"\n1 2 +\n"].concat());
}

#[test]
fn only_the_end_of_a_huge_history_is_read() {
    let home = tempfile::tempdir().unwrap();
    write(&history_file(home.path()), "é".repeat(3 << 20) + "\n42\n");
    let mut repl = Screen::open(home.path());
    repl.press(UP).press(UP).press(" 1").edits("42 1");
    assert!(!repl.text().contains("warning"));
}

#[test]
fn history_that_cannot_be_written_is_reported_once_and_written_later() {
    let (home, mut repl) = fresh();
    let obstacle = home.path().join(".local");
    write(&obstacle, "");
    repl.enter("1").enter("2").ends_with("2: 1\n1: 2");
    assert_eq!(repl.text().matches("cannot write the history").count(), 1);
    std::fs::remove_file(obstacle).unwrap();
    repl.enter("3");
    assert_eq!(
        std::fs::read_to_string(history_file(home.path())).unwrap(),
        "1\n2\n3\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let (home, mut repl) = fresh();
    let history = history_file(home.path());
    std::fs::create_dir_all(history.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink("/dev/full", history).unwrap();
    repl.enter("6 7 *")
        .shows("cannot write the history")
        .ends_with("1: 42")
        .press(UP)
        .edits("6 7 *");
}

#[test]
fn a_home_that_is_no_folder_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("file"), "");
    let mut homeless = command(folder.path());
    homeless.env("HOME", folder.path().join("file/home"));
    Screen::start(homeless, 24, 80)
        .shows("warning: cannot read the history")
        .enter("1")
        .ends_with("> 1\n1: 1");
}

#[test]
fn the_start_up_file_is_for_the_repl_alone() {
    let home = tempfile::tempdir().unwrap();
    write(
        &home.path().join(".config/reckon/init.rpn"),
        "set angle deg\ndef half { 2 / }\nmistake",
    );
    let mut repl = Screen::open(home.path());
    repl.shows("unknown word `mistake`")
        .enter("undo")
        .shows("nothing to undo");
    repl.enter("60 half sin").ends_with("1: 0.5");

    let mut skipping = command(home.path());
    skipping.arg("--no-init");
    Screen::start(skipping, 24, 80)
        .enter("1 half")
        .shows("unknown word `half`");

    let mut script = std::process::Command::new(env!("CARGO_BIN_EXE_reckon"));
    let ran = script
        .env_clear()
        .env("HOME", home.path())
        .args(["-e", "1 half"])
        .output();
    assert_eq!(ran.unwrap().status.code(), Some(1));
}

#[test]
fn what_the_start_up_file_leaves_is_shown() {
    let home = tempfile::tempdir().unwrap();
    write(&home.path().join(".config/reckon/init.rpn"), "6 7 *");
    Screen::open(home.path()).ends_with("1: 42");
}

#[cfg(unix)]
#[test]
fn the_history_is_private() {
    use std::os::unix::fs::MetadataExt;

    let home = tempfile::tempdir().unwrap();
    Screen::open(home.path()).enter("1").ends_with("1: 1");
    let file = history_file(home.path());
    let modes = [&file, file.parent().unwrap()].map(|it| it.metadata().unwrap().mode() & 0o777);
    assert_eq!(modes, [0o600, 0o700]);
}

#[test]
fn the_history_of_version_0_1_opens() {
    let home = tempfile::tempdir().unwrap();
    write(
        &history_file(home.path()),
        include_bytes!("../stored/0.1.0/history"),
    );
    let mut repl = Screen::open(home.path());
    repl.press(UP).shows(r#""größe\t" len"#);
    repl.press(UP).shows("> def sq {\ndup *\n}");
    repl.press(UP.repeat(3)).shows("> 2 3 +");
    assert!(!repl.text().contains("damaged"));
}
