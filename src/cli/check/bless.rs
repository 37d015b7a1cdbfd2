//! Spelling what was found as an expected file, with whatever the user added to the old one.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::expected::{Entry, Layout, is_title};
use crate::cli::wording::for_command;
use crate::{Error, Format, Kind, Look, Solution};

/// The keys that a report may leave out. In an old one they are out of date, where any other key is the user's.
#[rustfmt::skip]
const PASSING_KEYS: &[&str] = &[
    "page", "message", "rows", "cols", "array", "walls", "tiles", "costs", "guess", "corners", "confidence", "doubtful",
    "hidden", "marks", "outside", "loops", "unreachable", "unique", "start", "end", "goals", "endpoints", "algorithm",
    "visited", "steps", "cost", "path", "moves", "route_px", "image_size", "posts", "doors", "turns", "waypoints",
    "commands", "start_px", "end_px",
];

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// One maze's part of the file. `old` is the part that it replaces; a new part is a report where `as_report`.
pub fn spell(layout: Layout, solution: &Solution, old: Option<&Entry>, as_report: bool) -> Result<String, Error> {
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let export = |format| solution.export_worded(format, &Look::default(), for_command).map(text);
    let old = old.map(|old| &*old.text);
    match layout {
        Layout::Csv { line_end } => {
            let (titles, rows) = (old.unwrap_or("").lines().take_while(|line| is_title(line)), export(Format::Csv)?);
            Ok(titles.chain(rows.lines()).flat_map(|line| [line, line_end]).collect())
        }
        Layout::Json if solution.maze().kind() == Kind::Freeform || old.map_or(as_report, is_report) => {
            Ok(with_added_keys(&export(Format::Json)?, old.unwrap_or("")))
        }
        Layout::Json => solution.array_json().map(text),
    }
}

pub fn is_report(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub fn join(layout: Layout, parts: &[String]) -> String {
    parts.join(if layout == Layout::Json { "" } else { layout.line_end() })
}

fn with_added_keys(report: &str, old: &str) -> String {
    let [own, old] = [report, old].map(|json| serde_json::from_str::<Object>(json).unwrap_or_default());
    let added = old.iter().filter(|(key, _)| !own.contains_key(*key) && !PASSING_KEYS.contains(&key.as_str()));
    let added: String = added.map(|(key, value)| format!(",{}:{value}", serde_json::json!(key))).collect();
    format!("{}{added}}}\n", report.trim_end().strip_suffix('}').unwrap_or(report))
}
