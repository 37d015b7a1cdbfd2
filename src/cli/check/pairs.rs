//! Pairing pictures with expected files, by relative path and stem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::cli::console::shown;
use crate::cli::inputs::{Input, Listing, PICTURE_EXTENSIONS};

/// All the files with one stem: a picture and its expected file, if all is well.
#[derive(Default)]
pub struct Pair {
    pub stem: PathBuf,
    pub pictures: Vec<Input>,
    expected: Vec<Input>,
}

impl Pair {
    /// The file that messages name.
    pub fn path(&self) -> &Path {
        self.pictures.iter().chain(&self.expected).next().map_or(&self.stem, |file| &file.path)
    }

    pub fn members(&self) -> Result<(&Input, Option<&Input>), Error> {
        match (&self.pictures[..], &self.expected[..]) {
            ([one, other, ..], _) | (_, [one, other, ..]) => {
                Err(Error::new(format!("{} and {} have one stem; rename one", shown(&one.path), shown(&other.path))))
            }
            ([], _) => Err(Error::new("no picture has this stem; add one, or remove the expected file")),
            ([picture], expected) => Ok((picture, expected.first())),
        }
    }
}

/// The pairs in two folders, or the one pair of two files. `will_create` allows `expected` not to exist yet.
pub fn find(pictures: &Path, expected: &Path, will_create: bool) -> Result<Vec<Pair>, Error> {
    if let Some(missing) = [pictures, expected].iter().take(if will_create { 1 } else { 2 }).find(|path| !path.exists())
    {
        return Err(Error::new(format!("{}: no such file or folder; check the name", shown(missing))));
    }
    if !pictures.is_dir() {
        let expected = expected.exists().then(|| Input::named(expected)).into_iter().collect();
        return Ok(vec![Pair { pictures: vec![Input::named(pictures)], expected, ..Pair::default() }]);
    }
    let list = |folder: &Path, extensions| {
        let mut listing = Listing::default();
        listing.add_folder(folder, extensions, &[]);
        listing.inputs.into_iter().map(|input| (input.relative().with_extension(""), input))
    };
    let mut by_stem = BTreeMap::<PathBuf, Pair>::new();
    list(pictures, PICTURE_EXTENSIONS).for_each(|(stem, file)| by_stem.entry(stem).or_default().pictures.push(file));
    if by_stem.is_empty() {
        return Err(Error::new(format!("{}: no pictures in this folder, so nothing is checked", shown(pictures))));
    }
    list(expected, &["json", "csv"]).for_each(|(stem, file)| by_stem.entry(stem).or_default().expected.push(file));
    Ok(by_stem.into_iter().map(|(stem, pair)| Pair { stem, ..pair }).collect())
}
