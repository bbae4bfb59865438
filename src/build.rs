//! The build script.

#[path = "solvers/mhing/build/mod.rs"]
mod mhing_tables;

use std::{env, io};

fn main() -> io::Result<()> {
    // Cargo reruns a script whose own source changed; this stops it watching everything else.
    println!("cargo::rerun-if-changed={}", file!());

    // A one-line run is mostly page faults. Loading the unwinder as a shared library takes a tenth
    // of it, so it is linked in, as a `crt-static` build does by itself.
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state"
        );
    }
    mhing_tables::write()
}
