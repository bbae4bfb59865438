#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| reckon_fuzz::solve("partitions", input));
