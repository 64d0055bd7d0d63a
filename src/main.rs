//! The `turnwise` command.

fn main() -> std::process::ExitCode {
    turnwise::cli::run(std::env::args_os()).into()
}
