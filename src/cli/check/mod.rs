//! `mazecv check`: pictures against the arrays expected of them.

mod arrays;
mod bless;
mod difference;
mod expected;
mod outcome;
mod pairs;
mod picture;

use std::ops::ControlFlow;

use super::args::CheckArgs;
use super::batch::{Batch, Event};
use super::console::Console;
use super::endpoints::OptionsByInput;
use super::output::Outputs;
use super::wording::said;
use super::{Exit, Stop};
use outcome::Checked;

/// What every picture of a run shares.
struct Checker<'a> {
    args: &'a CheckArgs,
    options: OptionsByInput,
    outputs: Outputs<'a>,
    batch: Batch,
}

pub fn run(args: &CheckArgs, console: &mut Console) -> Result<Exit, Stop> {
    let options = OptionsByInput::load(&args.reading)?;
    let pairs = pairs::find(&args.pictures, &args.expected, args.bless).map_err(|error| Stop(Exit::Negative, error))?;
    let pictures = pairs.iter().flat_map(|pair| &pair.pictures).map(|picture| &*picture.path);
    let outputs = Outputs::sparing(pictures.chain(args.reading.files()));
    let checker = Checker { args, options, outputs, batch: Batch::new(pairs.len(), args.batch.jobs) };
    if !args.batch.quiet {
        console.begin_progress(pairs.len());
    }
    let mut failed = 0;
    let work = |position, emit: &mut dyn FnMut(_)| emit(picture::check(&checker, &pairs[position]));
    checker.batch.run(pairs.len(), work, |position, event| {
        let checked = match event {
            Event::Item(Ok(checked)) => checked,
            Event::Item(Err(fault)) | Event::Panicked(fault) => Checked::failed(said(&fault)),
            Event::Finished => {
                console.advance();
                return ControlFlow::Continue(());
            }
        };
        let input = pairs[position].path();
        let json = || checked.outcomes.iter().map(|outcome| outcome.to_json(input)).collect();
        console.print(if args.json { json() } else { checked.to_text(input) }.as_bytes());
        failed += usize::from(checked.has_failed());
        ControlFlow::Continue(())
    });
    console.end_progress();
    let count = format!("{} passed, {failed} failed\n", pairs.len() - failed);
    if args.json {
        console.remark(&count)
    } else {
        console.print(count.as_bytes())
    }
    Ok(if failed == 0 { Exit::Success } else { Exit::Negative })
}
