//! The default command: solve every input, and say how it went.

mod book;
mod file;
mod resume;
mod sink;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::args::SolveArgs;
use super::batch::{Batch, Event};
use super::console::{Console, shown};
use super::destination::{Destination, Names};
use super::endpoints::OptionsByInput;
use super::inputs::{Input, Listing, PICTURE_EXTENSIONS, is_dash};
use super::output::{Naming, Outputs};
use super::summary::Tally;
use super::{Exit, Stop, interrupt};
use crate::{Error, Format, Look, Status};
use file::FileJob;
use sink::Gathered;

/// What every file of a run shares.
struct Run<'a> {
    args: &'a SolveArgs,
    inputs: &'a [Input],
    /// Whether the input is a folder or several files.
    many: bool,
    destinations: Vec<(Destination<'a>, Format)>,
    look: Look,
    options: OptionsByInput,
    names: Names,
    outputs: Outputs<'a>,
    batch: Batch,
}

/// What a file's work hands back, to be told in the order of the inputs.
enum News {
    Note(Note),
    /// A document's summary.
    Book(String),
    /// The input's part of a file that all inputs share.
    Gathered {
        output: usize,
        gathered: Gathered,
    },
    /// The input was done in an earlier run.
    PassedOver {
        label: String,
        status: Status,
    },
    Done,
}

/// What there is to say of one maze.
#[derive(Default)]
struct Note {
    label: String,
    /// None for a mere remark.
    status: Option<Status>,
    /// For standard output.
    printed: Vec<u8>,
    /// For standard error.
    complaint: Option<String>,
    old_output: Option<PathBuf>,
}

pub fn run(args: &SolveArgs, console: &mut Console) -> Result<Exit, Stop> {
    let many = args.inputs.len() > 1 || args.inputs.iter().any(|path| is_folder(path));
    let destinations = Destination::all(&args.output, many)?;
    if args.array && many {
        return Err(Stop::usage("--array takes one file; for several, use --json, or -o DIR --format csv"));
    }
    if (args.json || args.array) && has_stdout(&destinations) {
        return Err(Stop::usage("--json, --array and -o - all use standard output; give one of them"));
    }
    if args.resume && !has_only_folders(&destinations) {
        return Err(Stop::usage("--resume goes by the files in an output folder; give each -o a folder"));
    }
    let options = OptionsByInput::load(&args.reading)?;
    let Listing { inputs, skipped } = list(args)?;
    let run = Run {
        args,
        inputs: &inputs,
        many,
        destinations,
        look: args.output.look(),
        options,
        names: Names::for_inputs(&inputs),
        outputs: Outputs::sparing(inputs.iter().map(|input| &*input.path).chain(args.reading.files()))
            .in_bulk(many)
            .forced(args.output.force),
        batch: Batch::new(inputs.len(), args.batch.jobs),
    };
    Ok(run.solve_all(skipped, console))
}

fn has_stdout(destinations: &[(Destination, Format)]) -> bool {
    destinations.iter().any(|(destination, _)| matches!(destination, Destination::Stdout))
}

fn has_only_folders(destinations: &[(Destination, Format)]) -> bool {
    !destinations.is_empty()
        && destinations.iter().all(|(destination, _)| matches!(destination, Destination::Folder(_)))
}

fn is_folder(path: &Path) -> bool {
    !is_dash(path) && path.is_dir()
}

fn list(args: &SolveArgs) -> Result<Listing, Error> {
    let avoid: Vec<&Path> = args.output.output.iter().chain(&args.debug).map(PathBuf::as_path).collect();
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
        let mut tally = Tally::default();
        let mut shared: Vec<Gathered> = self.destinations.iter().map(|_| Gathered::default()).collect();
        if self.many {
            interrupt::catch();
        }
        if self.many && !self.args.batch.quiet {
            console.begin_progress(self.inputs.len());
        }
        let work = |position, emit: &mut dyn FnMut(News)| {
            if !interrupt::is_caught() {
                FileJob::new(self, position, emit).solve();
            }
        };
        self.batch.run(self.inputs.len(), work, |position, event| {
            let mut tell = |news| self.tell(news, &mut tally, &mut shared, console);
            match event {
                Event::Item(news) => tell(news),
                Event::Panicked(error) => FileJob::new(self, position, &mut tell).give_up(error),
                Event::Finished => console.advance(),
            }
            // With nobody reading and no file to write, the rest would be for nothing.
            let pointless = console.is_closed() && self.destinations.is_empty() && self.args.debug.is_none();
            if pointless || interrupt::is_caught() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        console.end_progress();
        let (is_whole, mut exit) = (tally.files == self.inputs.len(), tally.exit());
        for error in self.write_shared(shared, is_whole) {
            console.complain(&error.to_string());
            exit = Exit::NoAnswer;
        }
        if self.many && (is_whole || interrupt::is_caught()) {
            self.summarise(&tally.closing_summary(self.inputs.len(), skipped), console);
        }
        exit
    }

    fn tell(&self, news: News, tally: &mut Tally, shared: &mut [Gathered], console: &mut Console) {
        match news {
            News::Note(note) => {
                console.print(&note.printed);
                note.complaint.iter().for_each(|complaint| console.complain(&format!("{}: {complaint}", note.label)));
                note.status.into_iter().for_each(|status| tally.add(&note.label, status, note.old_output.as_deref()));
            }
            News::Book(summary) => self.summarise(&summary, console),
            News::Gathered { output, gathered } => shared[output].append(gathered),
            News::PassedOver { label, status } => tally.pass_over(&label, status),
            News::Done => tally.files += 1,
        }
    }

    /// Writes the files that all inputs share, unless they would hold only some of them.
    fn write_shared(&self, shared: Vec<Gathered>, is_whole: bool) -> Vec<Error> {
        let write = |(gathered, (destination, format)): (Gathered, &(Destination, Format))| {
            let Destination::File(path) = destination else { return None };
            match gathered.into_file(*format)? {
                file if is_whole => self.outputs.write(path, &file, Naming::Typed).err(),
                _ => Some(Error::new(format!("{} is not written, since it would lack the other inputs", shown(path)))),
            }
        };
        shared.into_iter().zip(&self.destinations).filter_map(write).collect()
    }

    fn summarise(&self, summary: &str, console: &mut Console) {
        match (self.args.batch.quiet, self.prints_data()) {
            (true, _) => {}
            (_, true) => console.remark(summary),
            _ => console.print(summary.as_bytes()),
        }
    }

    /// Whether standard output is for a program to read, so that no summary may go there.
    fn prints_data(&self) -> bool {
        self.args.json || self.args.array || has_stdout(&self.destinations)
    }
}
