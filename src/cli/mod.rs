//! The command line.

mod args;
mod batch;
mod check;
mod compare;
mod console;
mod debug;
mod destination;
mod endpoints;
mod generate;
mod inputs;
mod interrupt;
mod ledger;
mod output;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod summary;
mod wording;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::pipeline::guarded;
use crate::{Error, Status};
use args::{Cli, Command};
use console::Console;

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success,
    /// No route, or a difference.
    Negative,
    Usage,
    NoAnswer,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Unsolvable => Self::Negative,
            _ => Self::NoAnswer,
        }
    }
}

/// Why a command stopped short.
struct Stop(Exit, Error);

impl Stop {
    fn usage(message: impl Into<String>) -> Self {
        Self(Exit::Usage, Error::new(message))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self(Exit::NoAnswer, error)
    }
}

/// Runs the command, whose own name comes first, and gives its exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(arguments);
    let mut console = Console::default();
    // `guarded` turns each panic into one line about its file.
    std::panic::set_hook(Box::new(|_| {}));
    let result = guarded(|| run(cli, &mut console)).unwrap_or_else(|panic| Err(panic.into()));
    let exit = result.unwrap_or_else(|Stop(exit, error)| {
        console.complain(&wording::said(&error));
        exit
    });
    interrupt::pass_on();
    exit.max(console.exit()) as u8
}

fn run(cli: Cli, console: &mut Console) -> Result<Exit, Stop> {
    match cli.command {
        None => solve::run(&cli.solve, console),
        Some(Command::Check(args)) => check::run(&args, console),
        Some(Command::Compare(args)) => compare::run(&args, console),
        Some(Command::Generate(args)) => generate::run(&args, console),
        #[cfg(feature = "serve")]
        Some(Command::Serve(args)) => serve::run(&args, console),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mazecv", &mut script);
            console.print(&script);
            Ok(Exit::Success)
        }
        Some(Command::Man) => {
            let mut page = Vec::new();
            clap_mangen::Man::new(Cli::command()).render(&mut page).expect("writing to memory cannot fail");
            console.print(&page);
            Ok(Exit::Success)
        }
    }
}
