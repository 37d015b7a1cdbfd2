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
    pub picture: Option<Rc<Picture<'a>>>,
    /// Whether the file holds a maze after this one.
    pub more: bool,
}

impl<'a> Opened<'a> {
    pub fn of(file: &'a [u8], options: &Options) -> Result<Self, Failure> {
        let index = options.index.unwrap_or(0);
        let mut readings = pipeline::read(file, options, None);
        let missing = || Failure::bad_request(Error::new(format!("there is no maze {index} here; give a lower index")));
        let (reading, refusal, picture) = match readings.nth(index).ok_or_else(missing)? {
            Ok(Reading::Seen(sighting, picture)) => {
                (Some(Reading::Seen(sighting, picture.clone())), None, Some(picture))
            }
            Ok(written) => (Some(written), None, None),
            Err(refusal) => {
                let picture = refused_page(file, options, &refusal).map(Rc::new);
                let guess = if let Refusal::Unreadable { guess, .. } = &refusal { guess.clone() } else { None };
                let guess = guess.zip(picture.clone()).map(|(guess, picture)| Reading::Seen(guess, picture));
                (guess, Some(refusal), picture)
            }
        };
        Ok(Self { index, reading, refusal, picture, more: readings.next().is_some() })
    }
}

/// A refusal does not keep its picture, so a document's pages are counted through to the one that it came from.
fn refused_page<'a>(file: &'a [u8], options: &Options, refusal: &Refusal) -> Option<Picture<'a>> {
    let mut pages = Picture::pages(file).peekable();
    if matches!(refusal, Refusal::NoMaze) {
        return pages.next()?.ok();
    }
    let mut mazes = 0;
    loop {
        let page = pages.next()?;
        if pages.peek().is_none() {
            return page.ok();
        }
        mazes += page.as_ref().map_or(1, |page| {
            let readings = read_mazes(page, &options.hints(), &mut Trace::default());
            readings.iter().filter(|reading| !matches!(reading, Err(Refusal::NoMaze))).count()
        });
        if mazes > options.index.unwrap_or(0) {
            return page.ok();
        }
    }
}
