//! The scripts in `examples/`.

use crate::common::{assert_none, files, reckon};

#[test]
fn every_example_runs() {
    assert_none(files("examples", &["rpn", "cmd"]).filter_map(|path| {
        let ran = reckon(&[&path]).run();
        (ran.status != 0 || ran.stdout.is_empty()).then(|| format!("{path} ends with {ran}"))
    }));
}
