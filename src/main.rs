//! The `reckon` binary.

fn main() -> std::process::ExitCode {
    reckon::cli::main()
}
