//! Numbers, against dashu's integers and fractions.

mod exact;
mod large;

use reckon::host::Meter;
use reckon::value::number::{Math, Number, NumberError, Settings};

/// Calls `work` under these settings, with a meter that never stops it.
fn with_math<T>(settings: Settings, work: impl FnOnce(Math) -> T) -> T {
    work(Math {
        settings: &settings,
        meter: &Meter::default(),
    })
}

fn printed(number: &Number, math: Math) -> Result<String, NumberError> {
    let mut text = String::new();
    number.write(&mut text, math).map(|()| text)
}
