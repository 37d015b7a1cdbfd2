//! The default command: solve every input, and say how it went.

mod file;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::args::SolveArgs;
use super::batch::{Batch, Event};
use super::console::{Console, shown};
use super::destination::{Destination, Names};
use super::endpoints::OptionsByInput;
use super::inputs::{Input, Listing, PICTURE_EXTENSIONS, is_dash};
use super::output::Outputs;
use super::summary::Tally;
use super::{Exit, Stop};
use crate::{Error, Format, Look};
use file::{FileJob, Note};

/// What every file of a run shares.
struct Run<'a> {
    args: &'a SolveArgs,
    inputs: &'a [Input],
    /// Whether the input is a folder or several files.
    many: bool,
    destination: Option<(Destination<'a>, Format)>,
    look: Look,
    options: OptionsByInput,
    names: Names,
    outputs: Outputs<'a>,
    batch: Batch,
}

pub fn run(args: &SolveArgs, console: &mut Console) -> Result<Exit, Stop> {
    let many = args.inputs.len() > 1 || args.inputs.iter().any(|path| is_folder(path));
    let destination = Destination::of(&args.output, many)?;
    if args.array && many {
        return Err(Stop::usage("--array takes one file; for several, use --json, or -o DIR --format csv"));
    }
    if (args.json || args.array) && matches!(destination, Some((Destination::Stdout, _))) {
        return Err(Stop::usage("--json, --array and -o - all use standard output; give one of them"));
    }
    let options = OptionsByInput::load(&args.reading)?;
    let Listing { inputs, skipped } = list(args)?;
    let run = Run {
        args,
        inputs: &inputs,
        many,
        destination,
        look: args.output.look(),
        options,
        names: Names::for_inputs(&inputs),
        outputs: Outputs::sparing(inputs.iter().map(|input| &*input.path).chain(args.reading.endpoints.as_deref()))
            .in_bulk(many),
        batch: Batch::new(inputs.len(), args.batch.jobs),
    };
    Ok(run.solve_all(skipped, console))
}

fn is_folder(path: &Path) -> bool {
    !is_dash(path) && path.is_dir()
}

fn list(args: &SolveArgs) -> Result<Listing, Error> {
    let avoid: Vec<&Path> = [&args.output.output, &args.debug].into_iter().flatten().map(PathBuf::as_path).collect();
    let mut listing = Listing::default();
    for path in &args.inputs {
        if is_folder(path) {
            listing.add_folder(path, PICTURE_EXTENSIONS, &avoid);
        } else {
            listing.inputs.push(Input::named(path));
        }
    }
    if listing.inputs.is_empty() {
        let folder = shown(&args.inputs[0]);
        return Err(Error::new(format!("{folder}: no pictures in this folder; maze files must be named one by one")));
    }
    Ok(listing)
}

impl Run<'_> {
    fn solve_all(&self, skipped: usize, console: &mut Console) -> Exit {
        let (mut exit, mut tally, mut files) = (Exit::Success, Tally::default(), 0);
        let summarise = self.many && !self.args.batch.quiet;
        if summarise {
            console.begin_progress(self.inputs.len());
        }
        let work = |position, emit: &mut dyn FnMut(Note)| FileJob::new(self, position).solve(emit);
        self.batch.run(self.inputs.len(), work, |position, event| {
            let note = match event {
                Event::Item(note) => note,
                Event::Panicked(error) => FileJob::new(self, position).failure(error),
                Event::Finished => {
                    files += 1;
                    console.advance();
                    // With nobody reading and no file to write, the rest would be for nothing.
                    let pointless = console.is_closed() && self.destination.is_none() && self.args.debug.is_none();
                    return if pointless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
                }
            };
            console.print(&note.printed);
            note.complaint.iter().for_each(|complaint| console.complain(&format!("{}: {complaint}", note.label)));
            if let Some(status) = note.status {
                exit = exit.max(status.into());
                tally.add(&note.label, status, note.old_output.as_deref());
            }
            ControlFlow::Continue(())
        });
        console.end_progress();
        match (summarise && files == self.inputs.len()).then(|| tally.closing_summary(files, skipped)) {
            Some(summary) if self.prints_data() => console.remark(&summary),
            Some(summary) => console.print(summary.as_bytes()),
            None => {}
        }
        exit
    }

    /// Whether standard output is for a program to read, so that no summary may go there.
    fn prints_data(&self) -> bool {
        self.args.json || self.args.array || matches!(self.destination, Some((Destination::Stdout, _)))
    }
}
