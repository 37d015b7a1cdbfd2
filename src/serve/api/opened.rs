//! One maze of a file as a person would mend it: read if it can be, and else guessed.

use std::rc::Rc;

use crate::picture::Picture;
use crate::pipeline::{self, Reading};
use crate::serve::reply::Failure;
use crate::vision::{Refusal, Trace, read_mazes};
use crate::{Error, Options};

pub struct Opened<'a> {
    pub index: usize,
    /// Beside a refusal, this is a guess.
    pub reading: Option<Reading<'a>>,
    pub refusal: Option<Refusal>,
    /// The page that a refusal is about, from 0.
    pub refused_page: Option<usize>,
    pub picture: Option<Rc<Picture<'a>>>,
    /// Whether the file holds a maze after this one.
    pub more: bool,
}

impl<'a> Opened<'a> {
    pub fn of(file: &'a [u8], options: &Options) -> Result<Self, Failure> {
        let index = options.index.unwrap_or(0);
        let mut readings = pipeline::read(file, options, None);
        let missing = || Failure::bad_request(Error::new(format!("there is no maze {index} here; give a lower index")));
        let found = readings.nth(index).ok_or_else(missing)?;
        let more = readings.next().is_some();
        let (refused_page, picture) = match &found {
            Ok(Reading::Seen(_, picture)) => (None, Some(picture.clone())),
            Ok(Reading::Written(_)) => (None, None),
            Err(refusal) => page_of(refusal, file, options).map(|(page, picture)| (page, Rc::new(picture))).unzip(),
        };
        let refusal = found.as_ref().err().cloned();
        let reading = match (found, &picture) {
            (Err(Refusal::Unreadable { guess: Some(guess), .. }), Some(page)) => {
                Some(Reading::Seen(guess, page.clone()))
            }
            (found, _) => found.ok(),
        };
        Ok(Self { index, reading, refusal, refused_page, picture, more })
    }
}

/// A refusal does not keep its picture, so a document's pages are counted through to the one that it came from.
fn page_of<'a>(refusal: &Refusal, file: &'a [u8], options: &Options) -> Option<(usize, Picture<'a>)> {
    let count_mazes = |page: &Picture| {
        let readings = read_mazes(page, &options.hints(), &mut Trace::default());
        readings.iter().filter(|reading| !matches!(reading, Err(Refusal::NoMaze))).count()
    };
    let (mut pages, mut mazes) = (Picture::pages(file).enumerate().peekable(), 0);
    loop {
        let (number, page) = pages.next()?;
        if pages.peek().is_some() && !matches!(refusal, Refusal::NoMaze) {
            mazes += page.as_ref().map_or(1, count_mazes);
            if mazes <= options.index.unwrap_or(0) {
                continue;
            }
        }
        return Some((number, page.ok()?));
    }
}
