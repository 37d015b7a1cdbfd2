//! Finding the input files, and reading them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;
use crate::picture::MAX_FILE_BYTES;

pub const PICTURE_EXTENSIONS: &[&str] = &[
    "jpg", "jpeg", "jpe", "jfif", "png", "gif", "bmp", "webp", "tif", "tiff", "pbm", "pgm", "ppm", "pnm", "pam",
    "heic", "heif", "svg", "svgz", "pdf",
];

/// The name that stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub struct Input {
    pub path: PathBuf,
    /// How many folders down it was found: 1 if it was named itself.
    depth: usize,
    /// Why it could not be listed.
    obstacle: Option<Box<Error>>,
}

impl Input {
    pub fn named(path: &Path) -> Self {
        Self { path: path.into(), depth: 1, obstacle: None }
    }

    /// The path below the folder that it was found in.
    pub fn relative(&self) -> &Path {
        if is_dash(&self.path) {
            return Path::new("stdin");
        }
        let mut components = self.path.components();
        components.clone().skip(self.depth).for_each(|_| _ = components.next());
        components.as_path()
    }

    pub fn read(&self) -> Result<Vec<u8>, Error> {
        if let Some(obstacle) = &self.obstacle {
            return Err(Error::clone(obstacle));
        }
        if is_dash(&self.path) {
            return read_all(io::stdin(), 0);
        }
        let file = File::open(&self.path).map_err(cannot_read)?;
        read_all(&file, file.metadata().map_err(cannot_read)?.len())
    }
}

fn read_all(source: impl Read, expected_bytes: u64) -> Result<Vec<u8>, Error> {
    if expected_bytes <= MAX_FILE_BYTES {
        let mut bytes = Vec::with_capacity(expected_bytes as usize);
        source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(cannot_read)?;
        if bytes.len() as u64 <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(Error::new(format!("the file is larger than the limit of {} MiB; save it smaller", MAX_FILE_BYTES >> 20)))
}

fn cannot_read(error: io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder; check the name".into(),
        io::ErrorKind::IsADirectory => "this is a folder; name one file".into(),
        kind => format!("cannot be read ({kind}); check its permissions and its disk"),
    })
}

/// The files under some paths, in a fixed order.
#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    /// Files of other kinds, and links that lead in a circle.
    pub skipped: usize,
}

impl Listing {
    /// Adds the files with these extensions, leaving out what is hidden and the folders in `avoid`.
    pub fn add_folder(&mut self, folder: &Path, extensions: &[&str], avoid: &[&Path]) {
        let is_avoided = |path: &Path| avoid.iter().any(|other| same_file::is_same_file(path, other).unwrap_or(false));
        let is_wanted = |path: &Path| {
            path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !(entry.is_hidden() || entry.file_type().is_dir() && is_avoided(entry.path()))
        });
        for entry in walk {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    self.inputs.push(Input { depth: entry.depth(), ..Input::named(entry.path()) });
                }
                Ok(_) => self.skipped += 1,
                Err(error) => {
                    let (path, depth) = (error.path().unwrap_or(folder).to_owned(), error.depth().max(1));
                    let hides_inputs = error.loop_ancestor().is_none() && (path.is_dir() || is_wanted(&path));
                    match error.into_io_error().filter(|_| hides_inputs) {
                        Some(error) => {
                            self.inputs.push(Input { path, depth, obstacle: Some(cannot_read(error).into()) })
                        }
                        None => self.skipped += 1,
                    }
                }
            }
        }
    }
}
