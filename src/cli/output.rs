//! Writing files: whole or not at all, and never over an input, another output, or a file of the user's that
//! the user did not name.

use std::collections::HashSet;
use std::fs::{self, File, Metadata, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::console::shown;
use super::inputs::is_dash;
use super::ledger::{Fingerprint, Ledgers};
use crate::Error;

/// Who chose an output's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The user, who so asked for whatever is there to be replaced.
    Typed,
    MadeUp,
}

/// Files are told apart by what they are on disk, which no spelling or link changes.
pub struct Outputs<'a> {
    inputs: Vec<&'a Path>,
    /// Looked up only once an output's path turns out to be taken.
    input_identities: OnceLock<HashSet<u64>>,
    written: Mutex<HashSet<u64>>,
    hasher: RandomState,
    removes_first: bool,
    is_forced: bool,
    pub ledgers: Ledgers,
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
            is_forced: false,
            ledgers: Ledgers::default(),
        }
    }

    /// For results that can be made again. Renaming over a file makes ext4 start writing it to disk, which can
    /// cost as much as solving it, so the old one is removed first. A kill in between leaves neither.
    pub fn in_bulk(self, bulk: bool) -> Self {
        Self { removes_first: bulk, ..self }
    }

    /// Lets a made-up name replace a file that mazecv did not write.
    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    pub fn write(&self, path: &Path, bytes: &[u8], naming: Naming) -> Result<(), Error> {
        self.try_write(path, bytes, naming).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::Other => error.to_string(),
                io::ErrorKind::AlreadyExists => {
                    "a file stands where its folder should be; choose another output".into()
                }
                kind => format!("{kind}; choose another output"),
            };
            Error::new(format!("cannot write {}: {cause}", shown(path)))
        })
    }

    /// Whether a file is there that this run neither reads nor wrote.
    pub fn is_old(&self, path: &Path) -> bool {
        self.identity(path).is_some_and(|identity| !self.is_input(identity) && !self.written().contains(&identity))
    }

    fn try_write(&self, path: &Path, bytes: &[u8], naming: Naming) -> io::Result<()> {
        match fs::symlink_metadata(path) {
            Ok(old) if old.is_file() => self.replace(path, bytes, naming, Some(old)),
            Ok(_) if path.is_file() => self.try_write(&fs::canonicalize(path)?, bytes, naming),
            // A device or a pipe is written to, never replaced.
            Ok(_) if path.exists() => fs::write(path, bytes),
            old => self.replace(path, bytes, naming, old.ok()),
        }
    }

    /// `old` is the file or the dangling link that is there.
    fn replace(&self, path: &Path, bytes: &[u8], naming: Naming, old: Option<Metadata>) -> io::Result<()> {
        let print = (naming == Naming::MadeUp).then(|| Fingerprint::of(bytes));
        // Nothing is lost under a file that has the new contents already.
        let is_own = |print| Fingerprint::any_fits(&[&self.ledgers.entry(path).contents[..], &[print]].concat(), path);
        let is_foreign = old.is_some() && !self.is_forced && print.is_some_and(|print| !is_own(print));
        let permissions = old.filter(Metadata::is_file).map(|old| old.permissions());
        let is_read_only = permissions.as_ref().is_some_and(Permissions::readonly);

        let folder = path.parent().unwrap_or(Path::new(""));
        let draft = draft_in(folder).or_else(|_| fs::create_dir_all(folder).and_then(|()| draft_in(folder)))?;
        let (mut file, draft) = draft.into_parts();
        // Some file systems have no permissions to keep.
        let _ = permissions.map(|permissions| file.set_permissions(permissions));
        file.write_all(bytes)?;
        let new = self.hasher.hash_one(Handle::from_file(file)?);
        let mut written = self.written();
        let old = self.identity(path);
        let obstacle = match old {
            Some(old) if self.is_input(old) => Some("it is an input; choose another output"),
            Some(old) if written.contains(&old) => Some("this run has written it already; choose another output"),
            _ if is_read_only => Some("it is read-only; choose another output, or allow writing to it"),
            _ => is_foreign
                .then_some("the file there is not one that mazecv wrote; choose another output, or add --force"),
        };
        obstacle.map_or(Ok(()), |obstacle| Err(io::Error::other(obstacle)))?;
        print.map(|print| self.ledgers.announce(path, print)).transpose()?;
        if old.is_some() && self.removes_first && naming == Naming::MadeUp {
            fs::remove_file(path)?;
        }
        written.insert(new);
        Ok(draft.persist(path)?)
    }

    fn written(&self) -> MutexGuard<'_, HashSet<u64>> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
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
