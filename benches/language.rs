//! The engine on the programs that are raced against Lua, and the session on long scripts.

use std::fs;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use reckon::Session;

fn time_scripts(criterion: &mut Criterion, group: &str, scripts: Vec<(String, String)>) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1));
    for (name, code) in scripts {
        group.bench_function(name, |bencher| {
            bencher.iter(|| Session::default().eval(&code).unwrap())
        });
    }
}

fn programs(criterion: &mut Criterion) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/races/programs");
    let mut scripts: Vec<_> = (fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path()))
    .filter(|path| path.extension().is_some_and(|extension| extension == "rpn"))
    .map(|path| {
        (
            path.file_stem().unwrap().display().to_string(),
            fs::read_to_string(path).unwrap(),
        )
    })
    .collect();
    scripts.sort();
    time_scripts(criterion, "program", scripts);
}

fn long_scripts(criterion: &mut Criterion) {
    let script = |name: &str, line: fn(usize) -> String| {
        (
            name.to_string(),
            (0..100_000).fold("0\n".to_string(), |text, n| text + &line(n) + "\n"),
        )
    };
    let scripts = vec![
        script("arithmetic", |n| format!("{n} 7 * + 3 4 + -")),
        script("definitions", |n| format!("def w{n} {{ {n} + }} w{n}")),
        script("variables", |n| format!("{n} -> v{n} v{n} +")),
    ];
    time_scripts(criterion, "100,000 lines", scripts);
}

fn words(criterion: &mut Criterion) {
    let numbers = "1 1000000 range map { 7919 * 1000003 mod }";
    let jobs = [
        "sort",
        "tally",
        "median",
        "reverse",
        "map { str } sort",
        "\" \" join tokens",
        "\" \" join numbers",
    ];
    let scripts = jobs.map(|job| (job.to_string(), format!("{numbers} {job}")));
    time_scripts(criterion, "a million items", scripts.into());
}

fn solver_calls(criterion: &mut Criterion) {
    let calls = [
        "rpn 2 3 + 6 ~ 7 * -",
        "tictactoe OX. .O. ..X",
        "circle 0-3 2-5 4-1",
        "columns \"a   c\" \"b   d\"",
        "partitions \"a>3\" \"a<=3\"",
        "mhing 123s55m78p77z124z mh",
    ];
    let scripts = calls.map(|call| {
        (
            call.split(' ').next().unwrap().to_string(),
            format!("100000 times {{ ({call}) .answer drop }}"),
        )
    });
    time_scripts(criterion, "100,000 calls", scripts.into());
}

criterion_group!(benches, programs, long_scripts, words, solver_calls);
criterion_main!(benches);
