//! The build script.

#[path = "solvers/mhing/build/mod.rs"]
mod mhing_tables;

use std::{env, io};

fn main() -> io::Result<()> {
    // Cargo reruns a script whose own source changed; this stops it watching everything else.
    println!("cargo::rerun-if-changed={}", file!());

    // A one-line run is mostly page faults. Loading the unwinder as a shared library takes a tenth
    // of it, and relocating a position-independent binary as much again. The stack, the heap and
    // the C library are still placed at random.
    let is =
        |key: &str, value| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|is| is == value);
    if is("OS", "linux") && is("ENV", "gnu") {
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state"
        );
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    mhing_tables::write()
}
