//! The `plumbline` command.

fn main() -> std::process::ExitCode {
    plumbline::main(std::env::args_os().skip(1).collect())
}
