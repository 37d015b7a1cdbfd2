//! A file's bytes to its pages and their mazes, whether it is a picture, a document or text.

use std::rc::Rc;

use super::{Answer, Options, Reading, Solution};
use crate::picture::{Origin, Picture};
use crate::vision::{Refusal, Trace, read_mazes};
use crate::{Error, Status, formats};

/// A picture and the mazes in it, or one maze of a maze file.
#[derive(Default)]
pub struct Page<'a> {
    /// In a PDF or TIFF, from 1.
    pub number: Option<u32>,
    pub picture: Option<Rc<Picture<'a>>>,
    /// The position of its first maze in the file.
    pub first_index: usize,
    /// Empty for a cover or a page of text, which is no failure where other pages hold mazes.
    pub readings: Vec<Result<Reading<'a>, Refusal>>,
}

impl<'a> Page<'a> {
    fn of_picture(picture: Picture<'a>, options: &Options, trace: &mut Trace) -> Self {
        let (origin, picture) = (picture.origin(), Rc::new(picture));
        let sightings = read_mazes(&picture, &options.hints(), trace).into_iter();
        let readings = sightings.filter_map(|sighting| match sighting {
            Ok(sighting) => Some(Ok(Reading::seen(sighting, picture.clone()))),
            Err(Refusal::NoMaze) => None,
            Err(mut refusal) => {
                if let (Refusal::Unreadable { message, .. }, true) = (&mut refusal, origin.is_drawn) {
                    *message = for_drawing(message, origin);
                }
                Some(Err(refusal))
            }
        });
        Self { number: origin.page, readings: readings.collect(), picture: Some(picture), first_index: 0 }
    }

    fn of_one(number: Option<u32>, reading: Result<Reading<'a>, Refusal>) -> Self {
        Self { number, readings: vec![reading], ..Self::default() }
    }

    /// Searches its mazes one at a time.
    pub fn solve(self, options: &Options) -> impl Iterator<Item = Answer<'a>> {
        (self.first_index..).zip(self.readings).map(move |(index, reading)| Answer {
            index,
            page: self.number,
            result: reading.and_then(|reading| Ok(Solution::find(reading, index, options)?)),
        })
    }
}

/// Every page of a file, each opened only when it is asked for. If none holds a maze, one more follows to say so.
pub fn read<'a>(bytes: &'a [u8], options: &Options, mut trace: Option<&mut Trace>) -> impl Iterator<Item = Page<'a>> {
    let is_picture = Picture::is_picture(bytes);
    let parsed = match bytes {
        [] => vec![Err(Error::new("the file is empty; copy or download it again"))],
        _ if is_picture => Vec::new(),
        _ => formats::parse(bytes),
    };
    let written = parsed.into_iter().map(|parsed| Ok(Reading::Written(Box::new(parsed?))));
    let pictures = is_picture.then(|| Picture::numbered_pages(bytes)).into_iter().flatten();
    let seen = pictures.map(move |(number, picture)| match picture {
        Ok(picture) => Page::of_picture(picture, options, trace.as_deref_mut().unwrap_or(&mut Trace::default())),
        Err(error) => Page::of_one(number, Err(error.into())),
    });
    counted(written.map(|reading| Page::of_one(None, reading)).chain(seen))
}

/// The same for a picture in hand.
pub fn read_picture<'a>(picture: Picture<'a>, options: &Options) -> impl Iterator<Item = Page<'a>> {
    counted(std::iter::once(Page::of_picture(picture, options, &mut Trace::default())))
}

fn counted<'a>(pages: impl Iterator<Item = Page<'a>>) -> impl Iterator<Item = Page<'a>> {
    let (mut mazes, mut last) = (0, Origin::default());
    pages.map(Some).chain([None]).filter_map(move |page| {
        let Some(page) = page else { return (mazes == 0).then(|| Page::of_one(None, Err(no_maze(last)))) };
        last = page.picture.as_ref().map_or(last, |picture| picture.origin());
        mazes += page.readings.len();
        Some(Page { first_index: mazes - page.readings.len(), ..page })
    })
}

/// All the pages, or with `index` only that maze on its page.
pub fn chosen<'a>(mut pages: impl Iterator<Item = Page<'a>>, index: Option<usize>) -> impl Iterator<Item = Page<'a>> {
    let only = index.map(|wanted| Page { first_index: wanted, ..pick(&mut pages, wanted) });
    only.into_iter().chain(index.is_none().then_some(pages).into_iter().flatten())
}

fn pick<'a>(pages: impl Iterator<Item = Page<'a>>, wanted: usize) -> Page<'a> {
    let mut last = Page::default();
    for mut page in pages.filter(|page| !page.readings.is_empty()) {
        if wanted - page.first_index < page.readings.len() {
            return Page { readings: vec![page.readings.swap_remove(wanted - page.first_index)], ..page };
        }
        last = page;
    }
    match (last.first_index + last.readings.len()).saturating_sub(1) {
        // Where nothing could be read, that is the cause to give.
        0 if last.readings.iter().any(Result::is_err) => last,
        last => {
            let message = format!("there is no maze {wanted} here; --index runs from 0 to {last}");
            Page::of_one(None, Err(Error::new(message).into()))
        }
    }
}

/// For a file whose last page came from `origin`.
fn no_maze(origin: Origin) -> Refusal {
    let place = match origin.page {
        Some(pages @ 2..) => format!("on any of the {pages} pages"),
        _ if origin.is_drawn => "in the drawing".into(),
        _ => return Refusal::NoMaze,
    };
    let message = format!("no maze found {place}; if there is one, give --corners and --grid");
    Error::with_status(Status::NoMaze, with_undrawn(message, origin)).into()
}

/// The readers advise as for a photo, which a drawing's owner cannot take again.
fn for_drawing(message: &str, origin: Origin) -> String {
    let is_for_photo = |remedy: &str| remedy.contains("retake") || remedy.contains("photo");
    let message = match message.rsplit_once("; ") {
        Some((cause, remedy)) if is_for_photo(remedy) => {
            format!("{cause}; give --corners and --grid, or mend the walls on the page of `mazecv serve`")
        }
        _ => message.into(),
    };
    with_undrawn(message, origin)
}

fn with_undrawn(message: String, origin: Origin) -> String {
    origin.undrawn.iter().fold(message, |message, sentence| format!("{message}.{sentence}"))
}
