//! The hidden list in an output folder of the files that mazecv named and wrote there.
//!
//! It goes by contents, so a file that the user has edited or replaced is the user's.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

const NAME: &str = ".mazecv-outputs";
/// A list with more than this many lines for each file is written afresh.
const MAX_LINES_A_FILE: usize = 8;

/// A length and a CRC-32.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(u64, u32);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self(bytes.len() as u64, crc.sum())
    }

    /// Whether the file at `path` has one of these. Most that differ are told by their length, unread.
    pub fn any_fits(prints: &[Self], path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|file| file.is_file() && prints.iter().any(|print| print.0 == file.len()))
            && fs::read(path).is_ok_and(|bytes| prints.contains(&Self::of(&bytes)))
    }
}

/// Says that every output of an input was written. It is kept with the first of them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Finished {
    /// The input's length and time.
    pub input: (u64, SystemTime),
    pub files: usize,
    /// The worst of its mazes.
    pub status: String,
}

/// One line of JSON. Of several for one file, the last holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    file: String,
    /// The newest last. A file is listed before it is written, so after a kill the one before may still be there.
    pub contents: Vec<Fingerprint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished: Option<Finished>,
}

impl Entry {
    fn to_line(&self) -> io::Result<String> {
        // The break comes first, so that a line torn by a full disk spoils no other.
        Ok(format!("\n{}", serde_json::to_string(self)?))
    }
}

/// The lists of the folders that a run has touched.
#[derive(Default)]
pub struct Ledgers(Mutex<HashMap<PathBuf, HashMap<String, Entry>>>);

impl Ledgers {
    pub fn entry(&self, path: &Path) -> Entry {
        self.with_entry(path, |entry| entry.clone())
    }

    /// Lists the contents that a file is about to get.
    pub fn announce(&self, path: &Path, new: Fingerprint) -> io::Result<()> {
        self.change(path, |entry| {
            if entry.contents.last() != Some(&new) {
                (entry.contents, entry.finished) = (entry.contents.pop().into_iter().chain([new]).collect(), None);
            }
        })
    }

    pub fn finish(&self, path: &Path, finished: Finished) -> io::Result<()> {
        self.change(path, |entry| entry.finished = Some(finished))
    }

    fn change(&self, path: &Path, change: impl FnOnce(&mut Entry)) -> io::Result<()> {
        let line = self.with_entry(path, |entry| {
            let before = entry.clone();
            change(entry);
            (*entry != before).then(|| entry.to_line())
        });
        let Some(line) = line.transpose()? else { return Ok(()) };
        File::options().append(true).create(true).open(path.with_file_name(NAME))?.write_all(line.as_bytes())
    }

    fn with_entry<T>(&self, path: &Path, work: impl FnOnce(&mut Entry) -> T) -> T {
        let mut lists = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entries = lists.entry(path.with_file_name(NAME)).or_insert_with_key(|list| load(list));
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        work(entries.entry(file.clone()).or_insert(Entry { file, ..Entry::default() }))
    }
}

/// What cannot be read is left out, which at worst keeps a file from being replaced.
fn load(list: &Path) -> HashMap<String, Entry> {
    let text = fs::read(list).unwrap_or_default();
    let lines = text.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Entry>(line).ok());
    let mut count = 0;
    let entries: HashMap<_, _> = lines.inspect(|_| count += 1).map(|entry| (entry.file.clone(), entry)).collect();
    if count > MAX_LINES_A_FILE * entries.len() {
        let shorter: io::Result<String> = entries.values().map(Entry::to_line).collect();
        // The longer list serves as well.
        let _ = shorter.and_then(|text| fs::write(list, text));
    }
    entries
}
