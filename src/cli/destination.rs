//! Where each input's output goes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::path::{Component, Path, PathBuf};

use super::Stop;
use super::args::OutputArgs;
use super::console::shown;
use super::inputs::{Input, PICTURE_EXTENSIONS, is_dash};
use crate::Format;

pub enum Destination<'a> {
    Stdout,
    File(&'a Path),
    Folder(&'a Path),
}

impl<'a> Destination<'a> {
    /// What each `-o` and `--format` ask for. `many` says that the input is a folder or several files.
    pub fn all(args: &'a OutputArgs, many: bool) -> Result<Vec<(Self, Format)>, Stop> {
        if args.output.iter().filter(|path| is_dash(path)).count() > 1 {
            return Err(Stop::usage("standard output takes one -o; give the others files"));
        }
        let all = args.output.iter().map(|path| Self::of(path, args.format, many)).collect::<Result<Vec<_>, _>>()?;
        match args.format.filter(|&asked| all.iter().all(|&(_, format)| format != asked)) {
            Some(unused) => {
                let (format, name) = (unused.name(), shown(&args.output[0]));
                Err(Stop::usage(format!("--format {format} contradicts the name {name}; drop one")))
            }
            None => Ok(all),
        }
    }

    fn of(path: &'a Path, asked: Option<Format>, many: bool) -> Result<(Self, Format), Stop> {
        let format = asked.unwrap_or_default();
        if is_dash(path) {
            let is_binary = matches!(format, Format::Png | Format::Jpeg | Format::Gif | Format::Pdf | Format::Maz);
            return if many {
                Err(Stop::usage("-o - takes one input file; give -o a folder"))
            } else if is_binary && std::io::stdout().is_terminal() {
                Err(Stop::usage("this format would garble the terminal; redirect it, or add --format txt"))
            } else {
                Ok((Self::Stdout, format))
            };
        }
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir();
        if is_folder || many && !path.is_file() && !is_named_as_file(path) {
            return Ok((Self::Folder(path), format));
        }
        match format_of_file(path, asked)? {
            format if many && !format.holds_several() => Err(Stop::usage(format!(
                "{} can hold only one maze; for several inputs give -o a folder, or a .json, .txt or .pdf file",
                shown(path)
            ))),
            format => Ok((Self::File(path), format)),
        }
    }
}

/// A folder may have a dot in its name, as `run-1.5` has, but not the extension of a picture or a report.
fn is_named_as_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Format::from_name(&extension).is_some()
        || [PICTURE_EXTENSIONS, &["jsonl", "ndjson"]].concat().contains(&&*extension)
}

/// The extension decides, except between formats that share it.
fn format_of_file(path: &Path, asked: Option<Format>) -> Result<Format, Stop> {
    let by_extension = path.extension().and_then(|extension| Format::from_name(extension.to_str()?));
    let fitting = asked.filter(|asked| by_extension.is_none_or(|other| other.extension() == asked.extension()));
    fitting.or(by_extension).ok_or_else(|| {
        Stop::usage(format!(
            "cannot tell a format from {}; end it in .png, .jpg, .svg, .gif, .pdf, .json, .csv, .txt, .maz or .num, or in / for a folder",
            shown(path)
        ))
    })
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
