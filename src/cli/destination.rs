//! Where each input's output goes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::path::{Component, Path, PathBuf};

use super::Stop;
use super::args::OutputArgs;
use super::console::shown;
use super::inputs::{Input, is_dash};
use crate::Format;

pub enum Destination<'a> {
    Stdout,
    File(&'a Path),
    Folder(&'a Path),
}

impl<'a> Destination<'a> {
    /// What `-o` and `--format` ask for, if anything. `many` says that the input is a folder or several files.
    pub fn of(args: &'a OutputArgs, many: bool) -> Result<Option<(Self, Format)>, Stop> {
        let Some(path) = args.output.as_deref() else { return Ok(None) };
        let format = args.format.unwrap_or_default();
        Ok(Some(if is_dash(path) {
            if many {
                return Err(Stop::usage("-o - takes one input file; give -o a folder"));
            } else if matches!(format, Format::Png | Format::Jpeg | Format::Gif) && std::io::stdout().is_terminal() {
                return Err(Stop::usage("a picture would garble the terminal; redirect it, or add --format txt"));
            }
            (Self::Stdout, format)
        } else if many || path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
            if path.is_file() {
                return Err(Stop::usage(format!("{} is a file, and several outputs need a folder", shown(path))));
            }
            (Self::Folder(path), format)
        } else {
            (Self::File(path), format_of_file(path, args.format)?)
        }))
    }
}

fn format_of_file(path: &Path, asked: Option<Format>) -> Result<Format, Stop> {
    let by_extension = path.extension().and_then(|extension| Format::from_name(extension.to_str()?));
    match (asked, by_extension) {
        (Some(asked), Some(other)) if asked.extension() != other.extension() => {
            Err(Stop::usage(format!("--format {} contradicts the name {}; drop one", asked.name(), shown(path))))
        }
        (Some(format), _) | (None, Some(format)) => Ok(format),
        (None, None) => Err(Stop::usage(format!(
            "cannot tell a format from {}; end it in .png, .jpg, .svg, .gif, .json, .csv or .txt, or in / for a folder",
            shown(path)
        ))),
    }
}

/// The path with more text after its last component.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}

/// Names the outputs of a folder before any is written, so that no name depends on the order of the work.
pub struct Names {
    /// How many inputs could want each name. Hashes keep a large batch small.
    wanted: HashMap<u64, u32>,
    hasher: RandomState,
}

impl Names {
    pub fn for_inputs(inputs: &[Input]) -> Self {
        let mut names = Self { wanted: HashMap::new(), hasher: RandomState::new() };
        for input in inputs {
            let mut keys = Vec::from(candidates(input).map(|name| names.key(&name)));
            keys.dedup();
            keys.into_iter().for_each(|key| *names.wanted.entry(key).or_default() += 1);
        }
        names
    }

    /// The output's path within its folder, without an extension: the shortest that no other input could want.
    pub fn stem(&self, input: &Input, position: usize) -> PathBuf {
        let free = candidates(input).into_iter().find(|name| self.wanted[&self.key(name)] == 1);
        free.unwrap_or_else(|| suffixed(input.relative(), &format!("~{position}")))
    }

    /// The same for a later maze of that input.
    pub fn numbered(&self, stem: &Path, index: usize) -> PathBuf {
        let mut name = suffixed(stem, &format!("-{index}"));
        while self.wanted.contains_key(&self.key(&name)) {
            name = suffixed(&name, "_");
        }
        name
    }

    /// Some file systems do not tell letter cases apart.
    fn key(&self, name: &Path) -> u64 {
        self.hasher.hash_one(name.as_os_str().to_ascii_lowercase())
    }
}

/// Without its extension, with it, and with its folders too.
fn candidates(input: &Input) -> [PathBuf; 3] {
    let whole = input.path.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    [input.relative().with_extension(""), input.relative().into(), whole]
}
