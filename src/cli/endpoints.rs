//! The options for each input, with its ends from `--endpoints`.

use std::collections::HashMap;
use std::path::Path;

use super::Stop;
use super::args::ReadingArgs;
use super::console::shown;
use super::inputs::Input;
use crate::Options;
use crate::formats::JsonCell;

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
        let ends = args.endpoints.as_deref().map(read_table).transpose()?.unwrap_or_default();
        Ok(Self { shared: args.options(), ends })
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

fn read_table(path: &Path) -> Result<HashMap<String, Entry>, Stop> {
    let bytes = Input::named(path).read().map_err(|error| Stop::usage(format!("{}: {error}", shown(path))))?;
    let table: HashMap<String, Entry> =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| {
            let form = r#"{"maze00": {"start_coord": [0, 4], "end_coord": [9, 5]}}"#;
            Stop::usage(format!("{}: {error}; the form is {form}", shown(path)))
        })?;
    Ok(table.into_iter().map(|(name, entry)| (key(&name), entry)).collect())
}
