//! The summary of a document: how many mazes it has, and what its maker should look at.

use crate::cli::console::counted;
use crate::cli::summary::Tally;
use crate::pipeline::Answer;
use crate::{Kind, Status};

#[derive(Default)]
pub struct Book {
    pages: usize,
    mazes: usize,
    tally: Tally,
    without_maze: Vec<String>,
    without_route: Vec<String>,
    several_routes: Vec<String>,
    unanswered: Vec<String>,
}

impl Book {
    pub fn add_page(&mut self, number: u32, answers: &[Answer]) {
        self.pages += 1;
        self.without_maze.extend(answers.is_empty().then(|| number.to_string()));
        for answer in answers {
            let has_cells = answer.result.as_ref().ok().filter(|solution| solution.maze().kind() != Kind::Freeform);
            let list = match answer.status() {
                Status::Solved if has_cells.and_then(|solution| solution.is_unique()) == Some(false) => {
                    Some(&mut self.several_routes)
                }
                Status::Solved => None,
                Status::Unsolvable => Some(&mut self.without_route),
                _ => Some(&mut self.unanswered),
            };
            list.into_iter().for_each(|list| list.push(format!("[{}] on page {number}", answer.index)));
            self.mazes += 1;
            self.tally.count(answer.status());
        }
    }

    /// None for one maze on one page, or for none at all, of which the maze's own line says everything.
    pub fn summary(&self, label: &str) -> Option<String> {
        if self.mazes == 0 || self.pages.max(self.mazes) == 1 {
            return None;
        }
        let (mazes, pages) = (counted(self.mazes, "maze"), counted(self.pages, "page"));
        let lists = [
            ("Pages with no maze", &self.without_maze),
            ("No route", &self.without_route),
            ("More than one route", &self.several_routes),
            ("No answer", &self.unanswered),
        ];
        let lines = lists.into_iter().filter(|(_, list)| !list.is_empty());
        let lines: String = lines.map(|(heading, list)| format!("  {heading}: {}\n", list.join(", "))).collect();
        Some(format!("{label}: {mazes} on {pages}: {}\n{lines}", self.tally.counts()))
    }
}
