//! What people read: a line for each maze, its drawing, and the count at the end of a batch.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Exit;
use super::console::{counted, shown};
use super::wording::said;
use crate::formats::Marks;
use crate::pipeline::{Solution, moves};
use crate::render::box_characters;
use crate::{Format, Kind, Look, Maze, Status};

/// The moves of a longer route would flood the terminal. Its report has them.
const MAX_MOVES_SHOWN: usize = 20_000;

/// "10x10 grid".
pub fn shape(maze: &Maze) -> String {
    match maze.kind() {
        Kind::Grid => format!("{}x{} grid", maze.rows(), maze.cols()),
        Kind::Block => format!("{}x{} block maze", maze.rows(), maze.cols()),
        Kind::Freeform => "free-form maze".into(),
    }
}

/// A line about the maze, and a second with its moves if it is text, its commands if those are
/// wanted, or why it has no route.
pub fn describe(label: &str, solution: &Solution, outputs: &[PathBuf], wants_commands: bool) -> String {
    let mut line = format!("{label}: {}", shape(solution.maze()));
    if let Ok(searched) = solution.searched() {
        let [start, end] = [searched.start, searched.end()].map(|cell| solution.place_name(cell));
        line += &format!(", from {start} to {end} ({})", searched.basis.name());
        if let Some(route) = &searched.outcome.route {
            line += &format!(", solved by {}", searched.algorithm);
            if solution.maze().kind() != Kind::Freeform {
                line += &format!(" in {}", counted(route.path.len() - 1, "step"));
            }
            line.extend(solution.maze().costs().map(|_| format!(" at a cost of {}", route.cost)));
        }
    }
    line += &arrow_to(outputs);
    match solution.route() {
        Err(problem) => format!("{line}\n{}\n", said(&problem)),
        Ok(_) if wants_commands && solution.turns() < MAX_MOVES_SHOWN => {
            let commands =
                solution.commands().into_iter().map(|it| format!("turn {}, forward {}\n", it.turn, it.forward));
            format!("{line}\n{}", commands.collect::<String>())
        }
        Ok(route) if solution.picture().is_none() && (2..=MAX_MOVES_SHOWN).contains(&route.path.len()) => {
            format!("{line}\n{}\n", moves(route).collect::<Vec<_>>().join(", "))
        }
        Ok(_) => line + "\n",
    }
}

/// " -> a.png, a.json", or nothing.
pub fn arrow_to(outputs: &[PathBuf]) -> String {
    let names: Vec<_> = outputs.iter().map(|output| shown(output)).collect();
    if names.is_empty() { String::new() } else { format!(" -> {}", names.join(", ")) }
}

/// The maze for the terminal. Tiles that came as text keep their own symbols.
pub fn drawing(solution: &Solution, marks: Marks) -> Vec<u8> {
    let Some(boxes) = box_characters(&solution.scene(marks)) else {
        return b"(The terminal cannot show this maze; add -o maze.png to see it.)\n".into();
    };
    let is_text_tiles = solution.picture().is_none() && solution.maze().kind() == Kind::Block;
    let own = is_text_tiles.then(|| solution.export_marked(Format::Text, &Look::default(), marks).ok());
    own.flatten().unwrap_or(boxes.into_bytes())
}

/// The mazes of a batch, by status.
#[derive(Default)]
pub struct Tally {
    /// The inputs that are done, in this run or an earlier one.
    pub files: usize,
    passed_over: usize,
    counts: BTreeMap<Status, usize>,
    not_solved: String,
}

impl Tally {
    /// `old_output` is a file from an earlier run, which could be taken for this maze's result.
    pub fn add(&mut self, label: &str, status: Status, old_output: Option<&Path>) {
        self.count(status);
        if status != Status::Solved {
            let old = old_output.map(|path| format!(" (an old {} is still there)", shown(path))).unwrap_or_default();
            self.not_solved += &format!("  {:12} {label}{old}\n", status.name());
        }
    }

    pub fn count(&mut self, status: Status) {
        *self.counts.entry(status).or_default() += 1;
    }

    /// An input that an earlier run did not solve is still not solved.
    pub fn pass_over(&mut self, label: &str, status: Status) {
        self.files += 1;
        self.passed_over += 1;
        if status != Status::Solved {
            self.add(label, status, None);
        }
    }

    pub fn exit(&self) -> Exit {
        self.counts.keys().map(|&status| status.into()).max().unwrap_or(Exit::Success)
    }

    /// "3 solved, 1 error".
    pub fn counts(&self) -> String {
        let counts = self.counts.iter().map(|(status, count)| format!("{count} {}", status.name()));
        let earlier = (self.passed_over > 0).then(|| format!("{} done earlier", self.passed_over));
        let counts: Vec<_> = counts.chain(earlier).collect();
        if counts.is_empty() { "none solved".into() } else { counts.join(", ") }
    }

    pub fn closing_summary(&self, inputs: usize, skipped: usize) -> String {
        let heading = if self.not_solved.is_empty() { "" } else { "Not solved:\n" };
        let stopped = if self.files < inputs { format!("Stopped after {} of ", self.files) } else { String::new() };
        let (files, skipped) = (counted(inputs, "file"), counted(skipped, "other file"));
        format!("{heading}{}{stopped}{files}: {}; {skipped} skipped\n", self.not_solved, self.counts())
    }
}
