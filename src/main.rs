//! The `mazecv` command.

fn main() -> std::process::ExitCode {
    mazecv::cli::main()
}
