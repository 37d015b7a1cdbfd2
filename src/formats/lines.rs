//! Cutting a text into numbered lines, and those into one block for each maze.

use std::fmt::Display;

use super::table::symbol_of_field;
use crate::Error;

/// Room for 2,000 × 2,000 cells at one line a cell.
const MAX_LINES: usize = 4_000_001;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1, as editors count.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at this place in the line, counted from 0.
    pub fn error(&self, place: usize, problem: impl Display) -> Error {
        Error::new(format!("line {}, column {}: {problem}", self.number, place + 1))
    }

    /// The line's whole numbers, if it is just `N` of them with spaces between.
    pub fn numbers<const N: usize>(&self) -> Option<[u32; N]> {
        let (mut words, mut numbers) = (self.text.split_whitespace(), [0; N]);
        for number in &mut numbers {
            *number = words.next()?.parse().ok()?;
        }
        words.next().is_none().then_some(numbers)
    }

    /// Spreadsheets save an empty row as its separators.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
    }

    /// Whether the line is words, or a Markdown fence. A row with a bad entry must not pass for one, and be lost.
    fn is_title(&self) -> bool {
        let entries = |separators: &[char]| {
            let is_entry = |field: &&str| !field.is_empty() && symbol_of_field(field).is_some();
            self.text.split(separators).map(str::trim).filter(is_entry).count()
        };
        // A title may well give a size: "Maze 1: 10 x 10".
        self.text.starts_with("```") || self.has_word() && entries(&[',', ';', '\t']) == 0 && entries(&[' ']) < 5
    }

    fn has_word(&self) -> bool {
        self.text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3).any(|word| {
            let mut letters: Vec<_> = word.chars().take(20).flat_map(char::to_lowercase).collect();
            letters.sort_unstable();
            letters.dedup();
            letters.len() >= 3 && letters.iter().any(|&letter| !"segfabx".contains(letter))
        })
    }
}

pub fn split(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    if text.split(ending).nth(MAX_LINES).is_some() {
        return Err(Error::new(format!("the file has over {} lines, the limit; split it", MAX_LINES - 1)));
    }
    Ok(text.split(ending).zip(1..).map(|(text, number)| Line { number, text: text.trim_end_matches('\r') }).collect())
}

/// The runs of lines between blank ones, less the titles above them and the notes below.
pub fn blocks<'a>(lines: &'a [Line<'a>]) -> Vec<&'a [Line<'a>]> {
    let paragraphs = lines.split(|line| line.text.is_empty()).map(without_titles);
    let blocks = paragraphs.flat_map(|paragraph| {
        let drawn = || paragraph.iter().filter(|line| !line.is_blank());
        let width = drawn().map(|line| line.text.chars().count()).max();
        // Spaces as wide as the maze are a row of open tiles.
        let is_open_row = move |line: &Line| Some(line.text.len()) == width && line.text.bytes().all(|c| c == b' ');
        paragraph.split(move |line| line.is_blank() && !is_open_row(line))
    });
    blocks.map(without_titles).filter(|block| !block.iter().all(Line::is_blank)).collect()
}

fn without_titles<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let rest = &lines[lines.iter().take_while(|line| line.is_title()).count()..];
    &rest[..rest.len() - rest.iter().rev().take_while(|line| line.is_title()).count()]
}
