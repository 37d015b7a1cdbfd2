//! Writing files: whole or not at all, and never over an input or another output of the same run.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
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
    removes_first: bool,
}

impl<'a> Outputs<'a> {
    pub fn sparing(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let inputs = inputs.into_iter().collect();
        Self {
            inputs,
            input_identities: OnceLock::new(),
            written: Mutex::default(),
            hasher: RandomState::new(),
            removes_first: false,
        }
    }

    /// For results that can be made again. Renaming over a file makes ext4 start writing it to disk, which can
    /// cost as much as solving it, so the old one is removed first. A kill in between leaves neither.
    pub fn in_bulk(self, bulk: bool) -> Self {
        Self { removes_first: bulk, ..self }
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.try_write(path, bytes).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::Other => error.to_string(),
                io::ErrorKind::AlreadyExists => "a file stands where its folder should be".into(),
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
            Ok(old) if old.is_file() => self.replace(path, bytes, Some(old.permissions())),
            Ok(_) if path.is_file() => self.try_write(&fs::canonicalize(path)?, bytes),
            // A device or a pipe is written to, never replaced.
            Ok(_) if path.exists() => fs::write(path, bytes),
            _ => self.replace(path, bytes, None),
        }
    }

    fn replace(&self, path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let draft = draft_in(folder).or_else(|_| fs::create_dir_all(folder).and_then(|()| draft_in(folder)))?;
        let (mut file, draft) = draft.into_parts();
        // Some file systems have no permissions to keep.
        let _ = permissions.map(|permissions| file.set_permissions(permissions));
        file.write_all(bytes)?;
        let new = self.hasher.hash_one(Handle::from_file(file)?);
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        match self.identity(path) {
            Some(old) if self.is_input(old) => return Err(io::Error::other("it is an input")),
            Some(old) if written.contains(&old) => return Err(io::Error::other("this run has written it already")),
            Some(_) if self.removes_first => fs::remove_file(path)?,
            _ => {}
        }
        written.insert(new);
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
