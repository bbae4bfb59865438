//! How soon the REPL shows its prompt and answers a key, through a pseudo-terminal.

#[path = "../tests/repl/screen.rs"]
mod screen;

use std::path::Path;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use screen::{CTRL_C, CTRL_R, OUT_OF_BUDGET, Screen, history_file, write};

/// Each session's name, the line that makes it, and how many lines of history it has.
const SESSIONS: [(&str, &str, usize); 6] = [
    ("small", "1", 0),
    ("million items", "1 1000000 range unpack", 0),
    ("million-item list", "1 1000000 range", 0),
    ("million digits", "3 2095903 ^", 0),
    ("million digits, round", "10 999999 ^", 0),
    ("100,000 lines of history", "1", 100_000),
];

fn write_history(home: &Path, lines: usize) {
    let history: String = (0..lines)
        .map(|line| format!("{line} 1.2 * 3 + sqrt\n"))
        .collect();
    write(&history_file(home), history);
}

/// The time from the last key of `line` to its preview.
fn last_key(repl: &mut Screen, line: &str) -> Duration {
    let (before, key) = line.split_at(line.len() - 1);
    let is_drawn = |screen: &Screen, typed: &str| {
        screen.line() == format!("> {typed}").trim_end()
            && usize::from(screen.cursor().1) == typed.len() + 2
    };
    repl.paste(before)
        .wait(before, |screen| is_drawn(screen, before));
    let started = Instant::now();
    repl.press(key).wait(line, |screen| {
        is_drawn(screen, line) && !screen.preview().is_empty()
    });
    started.elapsed()
}

fn prompt(criterion: &mut Criterion) {
    for lines in [0, 100_000] {
        let home = tempfile::tempdir().unwrap();
        write_history(home.path(), lines);
        criterion.bench_function(
            &format!("repl/prompt/{lines} lines of history"),
            |bencher| {
                bencher.iter_batched(
                    || (),
                    |()| Screen::open(home.path()),
                    criterion::BatchSize::PerIteration,
                );
            },
        );
    }
}

fn keys(criterion: &mut Criterion) {
    for (name, setup, history) in SESSIONS {
        let home = tempfile::tempdir().unwrap();
        write_history(home.path(), history);
        let mut repl = Screen::open(home.path());
        repl.enter(setup);
        let mut bench = |action: &str, once: &dyn Fn(&mut Screen) -> Duration| {
            criterion.bench_function(&format!("repl/{action}/{name}"), |bencher| {
                bencher.iter_custom(|count| (0..count).map(|_| once(&mut repl)).sum());
            });
        };
        bench("key", &|repl| {
            let took = last_key(repl, "dup 1 2 +");
            repl.press(CTRL_C).edits("");
            took
        });
        bench("key out of budget", &|repl| {
            let took = last_key(repl, "while { 1 0 > } { } dup");
            assert_eq!(repl.preview(), OUT_OF_BUDGET);
            repl.press(CTRL_C).edits("");
            took
        });
        bench("undo", &|repl| {
            repl.enter("drop").paste("undo").edits("undo");
            let started = Instant::now();
            repl.finish("\r");
            started.elapsed()
        });
        if history > 0 {
            bench("search with no match", &|repl| {
                repl.press(CTRL_R)
                    .wait("a search", |screen| screen.line().contains("search"));
                let started = Instant::now();
                repl.press("#")
                    .wait("no match", |screen| screen.line().contains("failed"));
                let took = started.elapsed();
                repl.press("\x07").edits("");
                took
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    targets = prompt, keys
}
criterion_main!(benches);
