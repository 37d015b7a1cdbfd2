//! How each maze came out of a check, for people and as JSON.

use std::path::Path;

use serde::Serialize;

use super::difference::Differences;
use crate::cli::console::{one_line, shown};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Blessed,
    Failed,
}

#[derive(Serialize)]
pub struct Outcome {
    /// None where the fault is the whole file's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    pub result: Verdict,
    #[serde(flatten)]
    pub differences: Differences,
}

impl Outcome {
    pub fn of_maze(index: usize, page: Option<u32>, differences: Differences) -> Self {
        let result = if differences.lines.is_empty() { Verdict::Passed } else { Verdict::Failed };
        Self { index: Some(index), page, result, differences }
    }

    pub fn of_file(fault: impl ToString) -> Self {
        Self { index: None, page: None, result: Verdict::Failed, differences: Differences::saying(fault) }
    }

    pub fn to_json(&self, input: &Path) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            input: &'a str,
            #[serde(flatten)]
            outcome: &'a Outcome,
        }
        let line = Line { input: &input.to_string_lossy(), outcome: self };
        serde_json::to_string(&line).expect("every key is a string") + "\n"
    }
}

/// What became of one picture.
pub struct Checked {
    pub outcomes: Vec<Outcome>,
    /// What `--bless` did.
    pub blessing: Option<String>,
}

impl Checked {
    pub fn failed(fault: impl ToString) -> Self {
        Self { outcomes: vec![Outcome::of_file(fault)], blessing: None }
    }

    pub fn has_failed(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.result == Verdict::Failed)
    }

    /// A line for the picture, and one more for each further difference. Nothing if it passed.
    pub fn to_text(&self, input: &Path) -> String {
        let differences = self.outcomes.iter().flat_map(|outcome| {
            let which = outcome.index.filter(|_| self.outcomes.len() > 1).map(|index| match outcome.page {
                Some(page) => format!("maze {index}, on page {page}: "),
                None => format!("maze {index}: "),
            });
            outcome.differences.lines.iter().map(move |line| which.clone().unwrap_or_default() + line)
        });
        let lines: Vec<_> = self.blessing.iter().cloned().chain(differences).map(|line| one_line(&line)).collect();
        let verdict = if self.has_failed() { "FAILED" } else { "BLESSED" };
        if lines.is_empty() { String::new() } else { format!("{verdict} {}: {}\n", shown(input), lines.join("\n  ")) }
    }
}
