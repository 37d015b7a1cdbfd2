//! Writing files: whole or not at all, and never over an input or another output of the same run.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::console::shown;
use super::inputs::is_dash;
use crate::Error;

/// Files are told apart by what they are on disk, which no spelling or link changes.
pub struct Outputs<'a> {
    inputs: Vec<&'a Path>,
    /// Looked up only once an output's path turns out to be taken.
    input_identities: OnceLock<HashSet<u64>>,
    written: Mutex<HashSet<u64>>,
    hasher: RandomState,
}

impl<'a> Outputs<'a> {
    pub fn sparing(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let inputs = inputs.into_iter().collect();
        Self { inputs, input_identities: OnceLock::new(), written: Mutex::default(), hasher: RandomState::new() }
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.try_write(path, bytes).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::Other => error.to_string(),
                kind => kind.to_string(),
            };
            Error::new(format!("cannot write {}: {cause}; choose another output", shown(path)))
        })
    }

    /// Whether a file is there that this run neither reads nor wrote.
    pub fn is_old(&self, path: &Path) -> bool {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        self.identity(path).is_some_and(|identity| !self.is_input(identity) && !written.contains(&identity))
    }

    fn try_write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match fs::symlink_metadata(path) {
            Ok(found) if found.is_symlink() && path.is_file() => self.replace(&fs::canonicalize(path)?, bytes),
            // A device or a pipe is written to, never replaced.
            Ok(found) if !found.is_file() && path.exists() => fs::write(path, bytes),
            _ => self.replace(path, bytes),
        }
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let draft = draft_in(folder).or_else(|_| fs::create_dir_all(folder).and_then(|()| draft_in(folder)))?;
        let (mut file, draft) = draft.into_parts();
        file.write_all(bytes)?;
        let new = self.hasher.hash_one(Handle::from_file(file)?);
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        match self.identity(path) {
            Some(old) if self.is_input(old) => return Err(io::Error::other("it is an input")),
            Some(old) if written.contains(&old) => return Err(io::Error::other("this run has written it already")),
            _ => written.insert(new),
        };
        Ok(draft.persist(path)?)
    }

    fn is_input(&self, identity: u64) -> bool {
        let of_input = |&path: &&Path| match is_dash(path) {
            true => Handle::stdin().ok().map(|stdin| self.hasher.hash_one(stdin)),
            false => self.identity(path),
        };
        self.input_identities.get_or_init(|| self.inputs.iter().filter_map(of_input).collect()).contains(&identity)
    }

    /// None for anything but a regular file: opening a pipe would block.
    fn identity(&self, path: &Path) -> Option<u64> {
        path.is_file().then(|| Handle::from_path(path).ok())?.map(|handle| self.hasher.hash_one(handle))
    }
}

/// A hidden file with the permissions of an ordinary one, removed unless it is persisted.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".mazecv-").suffix(".tmp").make_in(folder, |path| File::create_new(path))
}
