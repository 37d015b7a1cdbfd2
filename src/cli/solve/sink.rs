//! One input's share of one `-o`: the files that its mazes go to, and what is gathered for them.

use std::path::{Path, PathBuf};

use super::Run;
use crate::cli::destination::{Destination, suffixed};
use crate::cli::output::Naming;
use crate::cli::wording::for_command;
use crate::picture::Picture;
use crate::pipeline::{self, Answer, Report};
use crate::render::{self, Sheet};
use crate::{Error, Format, Look, View};

/// What one file of a format holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Maze,
    Page,
    All,
}

impl Unit {
    fn of(format: Format, look: &Look) -> Self {
        match format {
            _ if format.holds_several() => Self::All,
            Format::Png | Format::Jpeg | Format::Svg if look.view == View::Original => Self::Page,
            _ => Self::Maze,
        }
    }
}

/// The parts of a file that holds several mazes.
#[derive(Default)]
pub struct Gathered {
    texts: Vec<Vec<u8>>,
    sheets: Vec<Sheet>,
    /// Refusals and empty pages are kept in their places, but make no file by themselves.
    has_maze: bool,
}

impl Gathered {
    pub fn append(&mut self, later: Self) {
        self.texts.extend(later.texts);
        self.sheets.extend(later.sheets);
        self.has_maze |= later.has_maze;
    }

    pub fn into_file(self, format: Format) -> Option<Vec<u8>> {
        self.has_maze.then(|| match format {
            Format::Pdf => render::pdf(&self.sheets),
            _ => self.texts.join(gap(format)),
        })
    }
}

/// What lies between two mazes.
fn gap(format: Format) -> &'static [u8] {
    if format == Format::Text { b"\n" } else { b"" }
}

pub struct Sink<'a> {
    run: &'a Run<'a>,
    destination: &'a Destination<'a>,
    format: Format,
    unit: Unit,
    /// The input's name within an output folder.
    stem: PathBuf,
    /// The mazes or pages that have had their turn.
    turns: usize,
    gathered: Gathered,
    /// Whether a page is missing from the answer key, which would then pass for the whole book's.
    lacks_page: bool,
}

impl<'a> Sink<'a> {
    pub fn new(run: &'a Run, (destination, format): &'a (Destination, Format), stem: &Path) -> Self {
        let (unit, gathered) = (Unit::of(*format, &run.look), Gathered::default());
        Self { run, destination, format: *format, unit, stem: stem.into(), turns: 0, gathered, lacks_page: false }
    }

    /// How many more mazes it can take: standard output holds only one picture.
    pub fn room(&self) -> usize {
        match (self.destination, self.unit) {
            (Destination::Stdout, Unit::Maze | Unit::Page) if self.turns > 0 => 0,
            (Destination::Stdout, Unit::Maze) => 1,
            _ => usize::MAX,
        }
    }

    /// Writes what is made of a whole page. It comes before `take_maze` for each of these answers.
    pub fn take_page(
        &mut self,
        picture: Option<&Picture>,
        answers: &[Answer],
        printed: &mut Vec<u8>,
    ) -> Result<(), Error> {
        if self.format == Format::Pdf {
            let sheet = pipeline::sheet(picture, answers, &self.run.look);
            self.lacks_page |= !matches!(sheet, Ok(Some(_))) && answers.iter().any(|answer| answer.page.is_some());
            self.gathered.sheets.extend(sheet?);
        } else if self.unit == Unit::Page && !answers.is_empty() {
            self.turns += 1;
            let scenes = pipeline::scenes(answers);
            if !scenes.is_empty() {
                self.put(&pipeline::draw(&scenes, self.format, &self.run.look)?, printed)?;
            }
        }
        Ok(())
    }

    pub fn take_maze(&mut self, answer: &Answer, input: &Path, printed: &mut Vec<u8>) -> Result<(), Error> {
        self.turns += usize::from(self.unit != Unit::Page);
        let bytes = match (self.format, &answer.result) {
            (Format::Json, _) => Report::of(answer, Some(&input.to_string_lossy()), for_command).to_line().into(),
            (Format::Pdf, _) => Vec::new(),
            (_, Ok(solution)) if self.unit != Unit::Page => solution.export(self.format, &self.run.look)?,
            _ => return Ok(()),
        };
        match (self.unit, self.destination) {
            (Unit::All, Destination::Stdout) if self.format != Format::Pdf => {
                printed.extend([if self.turns > 1 { gap(self.format) } else { b"" }, &bytes].concat());
            }
            (Unit::All, _) => {
                self.gathered.texts.push(bytes);
                self.gathered.has_maze |= answer.result.is_ok();
            }
            _ => self.put(&bytes, printed)?,
        }
        Ok(())
    }

    /// Writes what was gathered, or hands it back where all inputs share the file.
    pub fn finish(&mut self, printed: &mut Vec<u8>) -> Result<Option<Gathered>, Error> {
        let gathered = std::mem::take(&mut self.gathered);
        if self.lacks_page && gathered.has_maze {
            return Err(Error::new("it gets no answer key, since a page would be missing from it; mend that page"));
        }
        if self.is_shared() {
            return Ok(Some(gathered));
        }
        gathered.into_file(self.format).map(|file| self.put(&file, printed)).transpose().map(|_| None)
    }

    fn put(&self, bytes: &[u8], printed: &mut Vec<u8>) -> Result<(), Error> {
        match self.latest() {
            Some(path) => self.run.outputs.write(&path, bytes, self.naming()),
            None => {
                printed.extend(bytes);
                Ok(())
            }
        }
    }

    /// Of the latest file.
    fn naming(&self) -> Naming {
        if matches!(self.destination, Destination::File(_)) && self.files() == 1 {
            Naming::Typed
        } else {
            Naming::MadeUp
        }
    }

    /// Whether a file of this input's is yet to be written.
    pub fn is_pending(&self) -> bool {
        self.gathered.has_maze && !self.is_shared()
    }

    /// Whether all inputs go to the one file.
    fn is_shared(&self) -> bool {
        self.run.many && matches!(self.destination, Destination::File(_))
    }

    /// How many files the input has had so far, counting the first from the start.
    pub fn files(&self) -> usize {
        if self.unit == Unit::All { 1 } else { self.turns.max(1) }
    }

    /// The file that the last maze went to, or would have.
    pub fn latest(&self) -> Option<PathBuf> {
        self.target(self.files() - 1)
    }

    /// The file in the last maze's place, if it was there before the run and is not about to be replaced.
    pub fn stale_file(&self) -> Option<PathBuf> {
        self.latest().filter(|path| !self.is_pending() && !self.is_shared() && self.run.outputs.is_old(path))
    }

    /// The input's files, from 0. None for standard output.
    pub fn target(&self, turn: usize) -> Option<PathBuf> {
        let extension = format!(".{}", self.format.extension());
        let in_folder = |folder: &Path, stem: &Path| suffixed(&folder.join(stem), &extension);
        Some(match (self.destination, turn) {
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
