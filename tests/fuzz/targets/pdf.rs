#![no_main]

use reckon::solvers::patient;
use reckon::solvers::pdf::{self, Document};
use reckon::solvers::reflow::{self, Heads};

// There is no worker process here, so a panic in the parser shows too.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(table) = pdf::extract(bytes.to_vec(), 1..=usize::MAX) {
        let document = Document::parse(&table).expect("the table can be read back");
        let found = reflow::read_pdf(&document, 1..=usize::MAX, Heads::Keep, &mut patient);
        let found = found.expect("nothing stops it");
        reflow::markdown(&found.blocks, &found.reading.paragraphs);
    }
});
