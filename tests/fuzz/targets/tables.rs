#![no_main]

use reckon::input::{DecimalMark, Preferences, RecordStream, is_workbook, read_workbook};
use reckon::solvers::partitions::{Form, Options, Policy, Table, is_model, read_model};

/// A table is read, and one that is small enough is checked and described.
fn check(table: &Table) {
    let mut polls = 0..200;
    let poll = &mut |_: &_| {
        polls.next().map_or(std::ops::ControlFlow::Break(()), |_| {
            std::ops::ControlFlow::Continue(())
        })
    };
    let (Ok(check), Ok(gaps)) = (table.check(poll), table.gaps_briefly(poll)) else {
        return;
    };
    assert!(
        check
            .masked
            .iter()
            .all(|&rule| !table.maskers(rule).is_empty())
    );
    assert!(table.axes().iter().all(|axis| !axis.domain().is_empty()));
    for gap in &gaps.found {
        assert!(table.row(&gap.region).is_some());
        assert!(table.witness(&gap.region).is_empty() == table.axes().is_empty());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if is_workbook(bytes) {
        return drop(read_workbook(bytes, DecimalMark::Point));
    }
    if let Ok(mut records) = RecordStream::new("file", bytes, Preferences::default()) {
        while records.advance() == Ok(true) {
            let width = records.names().len();
            (0..width).for_each(|column| drop(records.field(column)));
        }
    }
    let Ok(text) = str::from_utf8(bytes) else {
        return;
    };
    let options = Options {
        form: Form::Table { inputs: None },
        policy: [Policy::Unique, Policy::First][bytes.len() % 2],
        ..Options::default()
    };
    let patient = &mut reckon::solvers::patient;
    if is_model(text) {
        let decisions = read_model(text, &options, patient).unwrap_or_default();
        decisions
            .iter()
            .flat_map(|decision| &decision.table)
            .for_each(check);
    } else if let Ok(table) = Table::read(text, &options, patient) {
        check(&table);
    }
});
