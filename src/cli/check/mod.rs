//! `mazecv check`: pictures against the arrays expected of them.

mod difference;
mod expected;
mod pairs;

use std::ops::ControlFlow;

use super::args::CheckArgs;
use super::batch::{Batch, Event};
use super::console::{Console, one_line, shown};
use super::destination::suffixed;
use super::endpoints::OptionsByInput;
use super::inputs::Input;
use super::output::Outputs;
use super::{Exit, Stop};
use crate::picture::Picture;
use crate::{Error, Options, Solution, solve};
use expected::{Expected, Layout};
use pairs::Pair;

enum Verdict {
    Passed,
    /// What was changed.
    Blessed(String),
}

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
    let outputs = Outputs::sparing(pictures.chain(args.reading.endpoints.as_deref()));
    let checker = Checker { args, options, outputs, batch: Batch::new(pairs.len(), args.batch.jobs) };
    if !args.batch.quiet {
        console.begin_progress(pairs.len());
    }
    let mut failed = 0;
    let work = |position, emit: &mut dyn FnMut(_)| emit(checker.judge(&pairs[position]));
    checker.batch.run(pairs.len(), work, |position, event| {
        let mut say = |verdict, what: &str| {
            console.print(format!("{verdict} {}: {}\n", shown(pairs[position].path()), one_line(what)).as_bytes());
        };
        match event {
            Event::Item(Ok(Verdict::Passed)) => {}
            Event::Item(Ok(Verdict::Blessed(change))) => say("BLESSED", &change),
            Event::Item(Err(fault)) | Event::Panicked(fault) => {
                failed += 1;
                say("FAILED", &fault.to_string());
            }
            Event::Finished => console.advance(),
        }
        ControlFlow::Continue(())
    });
    console.end_progress();
    console.print(format!("{} passed, {failed} failed\n", pairs.len() - failed).as_bytes());
    Ok(if failed == 0 { Exit::Success } else { Exit::Negative })
}

impl Checker<'_> {
    fn judge(&self, pair: &Pair) -> Result<Verdict, Error> {
        let (picture, file) = pair.members()?;
        if file.is_none() && !self.args.bless {
            return Err(Error::new("it has no expected file; --bless writes one"));
        }
        let bytes = picture.read()?;
        let _memory = self.batch.reserve(|| Picture::memory_needed(&bytes));
        let options = self.options.of(picture);
        let Some(file) = file else {
            let solution = solve(&bytes, &options)?;
            let path = if self.args.pictures.is_dir() {
                suffixed(&self.args.expected.join(&pair.stem), ".json")
            } else {
                self.args.expected.clone()
            };
            self.outputs.write(&path, &Layout::of(&path, b"").spell(&[solution])?)?;
            return Ok(Verdict::Blessed(format!("wrote {}", shown(&path))));
        };
        self.compare(&bytes, &options, file)
    }

    fn compare(&self, picture: &[u8], options: &Options, file: &Input) -> Result<Verdict, Error> {
        let in_file = |error: Error| Error::new(format!("{}: {error}", shown(&file.path)));
        let text = file.read().map_err(in_file)?;
        let layout = Layout::of(&file.path, &text);
        let (solutions, difference) = match layout.parse(&text).map_err(in_file) {
            Ok(mazes) => self.solve_and_compare(picture, options, &mazes)?,
            Err(broken) if self.args.bless => (vec![solve(picture, options)?], Some(broken.to_string())),
            Err(broken) => return Err(broken),
        };
        match difference {
            None => Ok(Verdict::Passed),
            Some(difference) if self.args.bless => {
                self.outputs.write(&file.path, &layout.spell(&solutions)?)?;
                Ok(Verdict::Blessed(format!("replaced {} ({difference})", shown(&file.path))))
            }
            Some(difference) => Err(Error::new(difference)),
        }
    }

    /// The mazes that the file speaks of, and the first difference in them. A refusal is an error.
    fn solve_and_compare<'p>(
        &self,
        picture: &'p [u8],
        options: &Options,
        mazes: &[Expected],
    ) -> Result<(Vec<Solution<'p>>, Option<String>), Error> {
        let (mut solutions, mut first) = (Vec::new(), None);
        for expected in mazes {
            let solution = solve(picture, &Options { index: options.index.or(expected.index), ..options.clone() })?;
            if expected.has_ends() {
                solution.searched()?;
            }
            let which = if mazes.len() > 1 { format!("maze {}: ", solution.index) } else { String::new() };
            first = first.or_else(|| difference::between(expected, &solution).map(|difference| which + &difference));
            solutions.push(solution);
        }
        Ok((solutions, first))
    }
}
