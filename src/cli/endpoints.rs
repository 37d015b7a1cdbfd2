//! The options for each input, with what `--endpoints` and `--like` hold.

use std::collections::HashMap;
use std::path::Path;

use super::args::ReadingArgs;
use super::console::shown;
use super::inputs::Input;
use super::{Exit, Stop};
use crate::formats::JsonCell;
use crate::{Error, Like, Options};

#[derive(serde::Deserialize)]
struct Entry {
    #[serde(alias = "start")]
    start_coord: JsonCell,
    #[serde(alias = "end")]
    end_coord: JsonCell,
}

pub struct OptionsByInput {
    shared: Options,
    ends: HashMap<String, Entry>,
}

impl OptionsByInput {
    pub fn load(args: &ReadingArgs) -> Result<Self, Stop> {
        let ends = args.endpoints.as_deref().map(|path| parsed(path, table)).transpose()?.unwrap_or_default();
        let like = args.like.as_deref().map(|path| parsed(path, Like::from_report)).transpose()?;
        let shared = Options { like, ..args.options() };
        shared.check().map_err(|error| Stop(Exit::Usage, error))?;
        Ok(Self { shared, ends })
    }

    /// An end on the command line comes before the file's.
    pub fn of(&self, input: &Input) -> Options {
        let mut options = self.shared.clone();
        if let Some(entry) = self.entry(input) {
            if options.start_px.is_none() {
                options.start.get_or_insert(entry.start_coord.into());
            }
            if options.end_px.is_none() && options.ends.is_empty() {
                options.ends.push(entry.end_coord.into());
            }
        }
        options
    }

    /// The key that spells out the most of the input's path, with or without its extension.
    fn entry(&self, input: &Input) -> Option<&Entry> {
        let mut tails = std::iter::successors(Some(input.path.components()), |tail| {
            let mut shorter = tail.clone();
            shorter.next().map(|_| shorter)
        });
        let find = |path: &Path| self.ends.get(&key(&path.to_string_lossy()));
        tails.find_map(|tail| find(tail.as_path()).or_else(|| find(&tail.as_path().with_extension(""))))
    }
}

fn key(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").into()
}

fn parsed<T>(path: &Path, parse: fn(&[u8]) -> Result<T, Error>) -> Result<T, Stop> {
    let contents = Input::named(path).read().and_then(|bytes| parse(&bytes));
    contents.map_err(|error| Stop::usage(format!("{}: {error}", shown(path))))
}

fn table(bytes: &[u8]) -> Result<HashMap<String, Entry>, Error> {
    let table: HashMap<String, Entry> = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| {
        let form = r#"{"maze00": {"start_coord": [0, 4], "end_coord": [9, 5]}}"#;
        Error::new(format!("{error}; the form is {form}"))
    })?;
    Ok(table.into_iter().map(|(name, entry)| (key(&name), entry)).collect())
}
