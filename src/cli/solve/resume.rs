//! `--resume`: noting that an input is done, and knowing it later.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::sink::Sink;
use crate::Status;
use crate::cli::inputs::is_dash;
use crate::cli::ledger::{Fingerprint, Finished, Ledgers};

/// An input's length and time, taken before it is read.
pub struct Stamp((u64, SystemTime));

impl Stamp {
    /// None for what is no plain file, and so never the same twice.
    pub fn of(input: &Path) -> Option<Self> {
        let file = fs::metadata(input).ok().filter(|file| file.is_file() && !is_dash(input))?;
        Some(Self((file.len(), file.modified().ok()?)))
    }

    /// How the input came out, if an earlier run wrote all of its files, and they are still whole and newer.
    pub fn earlier_status(&self, sink: &Sink, ledgers: &Ledgers) -> Option<Status> {
        let finished = ledgers.entry(&sink.target(0)?).finished.filter(|finished| finished.input == self.0)?;
        let is_fresh = |path: &Path| {
            fs::metadata(path).and_then(|file| file.modified()).is_ok_and(|time| time >= self.0.1)
                && Fingerprint::any_fits(&ledgers.entry(path).contents, path)
        };
        let is_done = (0..finished.files).all(|turn| sink.target(turn).is_some_and(|path| is_fresh(&path)));
        let with_outputs = [Status::Solved, Status::Unsolvable, Status::NoEndpoints];
        with_outputs.into_iter().find(|status| is_done && status.name() == finished.status)
    }

    pub fn note_done(&self, sink: &Sink, status: Status, ledgers: &Ledgers) {
        let finished = Finished { input: self.0, files: sink.files(), status: status.name().into() };
        // Without the note, the input is only solved again.
        let _ = sink.target(0).map(|first| ledgers.finish(&first, finished));
    }
}
