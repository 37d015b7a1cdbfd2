//! One picture against its expected file: every maze, and their number.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Checker;
use super::bless;
use super::difference::{self, Differences};
use super::expected::{Entry, Layout, nothing_to_compare};
use super::outcome::{Checked, Outcome, Verdict};
use super::pairs::Pair;
use crate::Error;
use crate::cli::console::{counted, shown};
use crate::cli::destination::suffixed;
use crate::cli::output::Naming;
use crate::cli::wording::said;
use crate::picture::Picture;
use crate::pipeline::{self, Answer};

/// The expected file, which `--bless` may have yet to write.
struct ExpectedFile {
    path: PathBuf,
    /// None if it is not there.
    text: Option<String>,
    layout: Layout,
}

pub fn check(checker: &Checker, pair: &Pair) -> Result<Checked, Error> {
    let (args, (picture, _)) = (checker.args, pair.members()?);
    let file = ExpectedFile::of(checker, pair)?;
    let (bytes, options) = (picture.read()?, checker.options.of(picture));
    let _memory = checker.batch.reserve(|| Picture::memory_needed(&bytes));
    let mut answers = pipeline::answers(pipeline::read(&bytes, &options, None), &options).peekable();
    let first = answers.next();
    let mut entries = file.entries(answers.peek().is_some() || options.index.is_some(), args.bless)?;
    // With --index, a file for one maze is for that maze.
    if let (Some(wanted), 1) = (options.index, entries.len()) {
        entries = entries.into_values().map(|entry| (wanted, entry)).collect();
    }
    let (expected_count, as_report) = (entries.len(), file.text.as_deref().is_some_and(bless::is_report));
    let (mut outcomes, mut parts, mut can_bless) = (Vec::new(), BTreeMap::new(), args.bless);
    for answer in first.into_iter().chain(answers) {
        let entry = entries.remove(&answer.index);
        let differences = compare(&answer, entry.as_ref(), &file);
        can_bless &= differences.is_ok();
        let differences = differences.unwrap_or_else(|refusal| Differences::saying(said(&refusal)));
        if let (true, Ok(solution)) = (can_bless, &answer.result) {
            let part = match entry {
                Some(entry) if differences.lines.is_empty() => entry.text,
                entry => bless::spell(file.layout, solution, entry.as_ref(), as_report)?,
            };
            parts.insert(answer.index, part);
        }
        outcomes.push(Outcome::of_maze(answer.index, answer.page, differences));
    }
    if options.index.is_some() {
        parts.extend(entries.into_iter().map(|(index, entry)| (index, entry.text)));
    } else {
        let lost =
            format!("it is not in the picture: expected {}, found {}", counted(expected_count, "maze"), outcomes.len());
        outcomes.extend(entries.keys().map(|&index| Outcome::of_maze(index, None, Differences::saying(&lost))));
    }
    let mut checked = Checked { outcomes, blessing: None };
    if can_bless && checked.has_failed() {
        file.bless(checker, &parts.into_values().collect::<Vec<_>>(), &mut checked)?;
    }
    Ok(checked)
}

/// An error is a failure that no blessing may hide: the maze is refused, or its ends are no longer found.
fn compare(answer: &Answer, entry: Option<&Entry>, file: &ExpectedFile) -> Result<Differences, Error> {
    let solution = answer.result.as_ref().map_err(Error::clone)?;
    Ok(match entry.map(|entry| &entry.expected) {
        None => Differences::saying("the expected file lacks this maze; --bless adds it"),
        Some(Err(broken)) => Differences::saying(file.named(broken)),
        Some(Ok(expected)) => {
            if expected.has_ends() {
                solution.searched()?;
            }
            difference::between(expected, solution)
        }
    })
}

impl ExpectedFile {
    fn of(checker: &Checker, pair: &Pair) -> Result<Self, Error> {
        let (args, (_, file)) = (checker.args, pair.members()?);
        let path = match file {
            Some(file) => file.path.clone(),
            None if !args.bless => return Err(Error::new("it has no expected file; --bless writes one")),
            None if args.pictures.is_dir() => suffixed(&args.expected.join(&pair.stem), ".json"),
            None => args.expected.clone(),
        };
        let mut this = Self { path, text: None, layout: Layout::Json };
        let bytes = file.map(|file| file.read()).transpose().map_err(|error| this.named(&error))?;
        this.text = bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        this.layout = Layout::of(&this.path, this.text.as_deref().unwrap_or(""));
        Ok(this)
    }

    /// By the position of their mazes. A blessing replaces a broken file, unless keys of the user's may be in it.
    fn entries(&self, has_several: bool, will_bless: bool) -> Result<BTreeMap<usize, Entry>, Error> {
        let text = self.text.as_deref().unwrap_or("");
        let entries = match self.layout.parse(text, has_several) {
            Ok(entries) if entries.is_empty() && !will_bless => Err(nothing_to_compare()),
            Err(_) if will_bless && !text.contains('{') => Ok(Vec::new()),
            Err(broken) => Err(Error::new(format!("{broken}; mend it, or remove it and --bless"))),
            entries => entries,
        };
        let mut by_index = BTreeMap::new();
        for entry in entries.map_err(|error| self.named(&error))? {
            if let Some(twin) = by_index.insert(entry.index, entry) {
                return Err(self.named(&Error::new(format!("it has maze {} twice; remove one", twin.index))));
            }
        }
        Ok(by_index)
    }

    fn bless(&self, checker: &Checker, parts: &[String], checked: &mut Checked) -> Result<(), Error> {
        checker.outputs.write(&self.path, bless::join(self.layout, parts).as_bytes(), Naming::Typed)?;
        for outcome in checked.outcomes.iter_mut().filter(|outcome| outcome.result == Verdict::Failed) {
            outcome.result = Verdict::Blessed;
            if self.text.is_none() {
                outcome.differences = Differences::default();
            }
        }
        checked.blessing =
            Some(format!("{} {}", if self.text.is_some() { "replaced" } else { "wrote" }, shown(&self.path)));
        Ok(())
    }

    fn named(&self, error: &Error) -> Error {
        Error::new(format!("{}: {error}", shown(&self.path)))
    }
}
