//! One input: its mazes solved, written, and put into words.

use std::path::{Path, PathBuf};

use super::Run;
use crate::cli::console::shown;
use crate::cli::destination::{Destination, suffixed};
use crate::cli::inputs::Input;
use crate::cli::{debug, summary};
use crate::picture::Picture;
use crate::pipeline::{self, Answer, Report, Solution};
use crate::vision::Trace;
use crate::{Error, Format, Status};

/// What there is to say of one maze.
#[derive(Default)]
pub struct Note {
    pub label: String,
    /// None for a mere remark.
    pub status: Option<Status>,
    /// For standard output.
    pub printed: Vec<u8>,
    /// For standard error.
    pub complaint: Option<String>,
    pub old_output: Option<PathBuf>,
}

pub struct FileJob<'a> {
    run: &'a Run<'a>,
    input: &'a Input,
    /// Its name within an output folder.
    stem: PathBuf,
    /// The mazes so far, in a format that holds several to a file.
    gathered: Vec<u8>,
}

impl<'a> FileJob<'a> {
    pub fn new(run: &'a Run, position: usize) -> Self {
        let input = &run.inputs[position];
        Self { run, input, stem: run.names.stem(input, position), gathered: Vec::new() }
    }

    pub fn solve(mut self, emit: &mut dyn FnMut(Note)) {
        let bytes = match self.input.read() {
            Ok(bytes) => bytes,
            Err(error) => return emit(self.failure(error)),
        };
        let run = self.run;
        let _memory = run.batch.reserve(|| Picture::memory_needed(&bytes));
        let mut trace = if run.args.debug.is_some() { Trace::recording() } else { Trace::default() };
        let options = run.options.of(self.input);
        for (turn, answer) in pipeline::answers(&bytes, &options, Some(&mut trace)).enumerate() {
            if turn > 0 && self.takes_one_maze() {
                let complaint = Some("holds several mazes, and this is the first; --index N picks another".into());
                emit(Note { label: shown(&self.input.path), complaint, ..Note::default() });
                break;
            }
            emit(self.deliver(&answer, turn));
        }
        let gathered = self.target(0).filter(|_| !self.gathered.is_empty());
        let written = gathered.map(|path| run.outputs.write(&path, &self.gathered));
        let traced = run.args.debug.as_ref().map(|folder| debug::write(trace, &folder.join(&self.stem), &run.outputs));
        written.into_iter().chain(traced).filter_map(Result::err).for_each(|error| emit(self.failure(error)));
    }

    pub fn failure(&self, error: Error) -> Note {
        self.refusal(&Answer::failed(error), 0)
    }

    /// `turn` counts the mazes delivered before this one.
    fn deliver(&mut self, answer: &Answer, turn: usize) -> Note {
        let Ok(solution) = &answer.result else { return self.refusal(answer, turn) };
        let mut note = self.note(answer);
        if let Err(error) = self.write(solution, turn, &mut note.printed) {
            return self.refusal(&Answer { index: answer.index, result: Err(error.into()) }, turn);
        }
        let (run, target) = (self.run, self.target(turn));
        if run.args.array {
            return Note { status: Some(Status::Solved), complaint: None, ..note };
        }
        let left_to_closing_summary = run.many && target.is_some();
        if !run.prints_data() && !run.args.batch.quiet && !left_to_closing_summary {
            note.printed.extend(summary::describe(&note.label, solution, target.as_deref()).bytes());
            note.complaint = None;
        }
        if !run.prints_data() && !run.many && target.is_none() {
            note.printed.extend(summary::drawing(solution, solution.marks()));
        }
        note
    }

    fn refusal(&self, answer: &Answer, turn: usize) -> Note {
        let mut note = self.note(answer);
        note.old_output = self.target(turn).filter(|path| self.run.outputs.is_old(path));
        if let (Some(complaint), Some(old), false) = (&mut note.complaint, &note.old_output, self.run.many) {
            *complaint += &format!(" ({} is from an earlier run)", shown(old));
        }
        note
    }

    fn note(&self, answer: &Answer) -> Note {
        let number = if answer.index > 0 { format!(" [{}]", answer.index) } else { String::new() };
        let report = || Report::of(answer, Some(&self.input.path.to_string_lossy())).to_line().into_bytes();
        Note {
            label: shown(&self.input.path) + &number,
            status: Some(answer.status()),
            printed: if self.run.args.json { report() } else { Vec::new() },
            complaint: answer.problem().map(|problem| problem.to_string()),
            old_output: None,
        }
    }

    /// Writes what `--array` and `-o` ask for.
    fn write(&mut self, solution: &Solution, turn: usize, printed: &mut Vec<u8>) -> Result<(), Error> {
        if self.run.args.array {
            printed.extend(solution.array_json()?);
        }
        let Some((_, format)) = self.run.destination else { return Ok(()) };
        let bytes = match format {
            Format::Json => Report::of_solution(solution, Some(&self.input.path.to_string_lossy())).to_line().into(),
            _ => solution.export(format, &self.run.look)?,
        };
        let gap: &[u8] = if format == Format::Text && turn > 0 { b"\n" } else { b"" };
        match self.target(turn) {
            None => printed.extend([gap, &bytes].concat()),
            Some(_) if holds_several(format) => self.gathered.extend([gap, &bytes].concat()),
            Some(path) => self.run.outputs.write(&path, &bytes)?,
        }
        Ok(())
    }

    fn takes_one_maze(&self) -> bool {
        self.run.args.array
            || matches!(self.run.destination, Some((Destination::Stdout, format)) if !holds_several(format))
    }

    /// The file that a maze goes to, if any.
    fn target(&self, turn: usize) -> Option<PathBuf> {
        let (destination, format) = self.run.destination.as_ref()?;
        let turn = if holds_several(*format) { 0 } else { turn };
        let in_folder = |folder: &Path, stem: &Path| suffixed(&folder.join(stem), &format!(".{}", format.extension()));
        Some(match (destination, turn) {
            (Destination::Stdout, _) => return None,
            (Destination::File(path), 0) => path.into(),
            (Destination::File(path), _) => {
                let numbered = suffixed(&path.with_extension(""), &format!("-{turn}"));
                numbered.with_added_extension(path.extension().unwrap_or_default())
            }
            (Destination::Folder(folder), 0) => in_folder(folder, &self.stem),
            (Destination::Folder(folder), _) => in_folder(folder, &self.run.names.numbered(&self.stem, turn)),
        })
    }
}

fn holds_several(format: Format) -> bool {
    matches!(format, Format::Json | Format::Text)
}
