//! `reflow` and `columns` on one page and on many, to show that time grows in step with the text.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use reckon::solvers::reflow::{self, Heads};
use reckon::solvers::sheet::Sheet;
use reckon::solvers::{columns, patient};

/// Documents from `pdftotext`, the same with a gutter that closes, and from `pr`.
const DOCUMENTS: [(&str, &str); 3] = [
    ("paper", include_str!("../tests/reflow/pages/ms2-paper.txt")),
    ("tight", include_str!("../tests/reflow/pages/rl3-tight.txt")),
    ("pr", include_str!("../tests/reflow/pages/pr3-formfeed.txt")),
];

fn pages(criterion: &mut Criterion) {
    for (name, document) in DOCUMENTS {
        let pages_each = document.matches('\x0c').count();
        let mut group = criterion.benchmark_group(format!("pages/{name}"));
        for pages in [pages_each, 100, 1_000] {
            let text = document.repeat(pages / pages_each);
            let sheet = || Sheet::parse(black_box(&text)).unwrap();
            group.throughput(Throughput::Elements(pages as u64));
            group.bench_function(format!("reflow {pages}"), |bencher| {
                bencher.iter(|| reflow::read(&sheet(), Heads::Drop, &mut patient))
            });
            group.bench_function(format!("columns {pages}"), |bencher| {
                bencher.iter(|| columns::read(&sheet(), columns::GUTTER, &mut patient))
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(10);
    targets = pages
}
criterion_main!(benches);
