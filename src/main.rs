//! The `mazecv` command.

/// glibc hands large buffers back to the system, and each picture then pays to fault them in again, page by page.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mazecv::cli::main(std::env::args_os()).into()
}
