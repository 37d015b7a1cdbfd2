//! A file's bytes to its pages and their mazes, whether it is a picture, a document or text.

use std::sync::Arc;

use super::reading::Content;
use super::{Answer, Options, Reading, seeing};
use crate::picture::{Origin, Picture};
use crate::vision::Trace;
use crate::{Error, ErrorKind, Remedy, Setting, formats};

/// A picture and the mazes in it, or one maze of a maze file.
#[derive(Default)]
pub struct Page {
    /// In a PDF or TIFF, from 1.
    pub number: Option<u32>,
    pub picture: Option<Arc<Picture<'static>>>,
    /// The position of its first maze in the file.
    pub first_index: usize,
    /// Empty for a cover or a page of text, which is no failure where other pages hold mazes.
    pub readings: Vec<Result<Reading, Error>>,
}

impl Page {
    /// Its readings will not hold the picture.
    fn seen_in(picture: &Picture, options: &Options, trace: &mut Trace) -> Self {
        Self { number: picture.origin().page, readings: seeing::mazes(picture, options, trace), ..Self::default() }
    }

    fn of_picture(picture: Picture<'static>, options: &Options, trace: &mut Trace) -> Self {
        let page = Self::seen_in(&picture, options, trace);
        Self { picture: Some(Arc::new(picture)), ..page }
    }

    fn of_one(number: Option<u32>, reading: Result<Reading, Error>) -> Self {
        Self { number, readings: vec![reading], ..Self::default() }
    }

    /// Its mazes and their guesses, each with the picture and its position in the file.
    pub fn into_readings(self) -> impl Iterator<Item = Result<Reading, Error>> {
        (self.first_index..).zip(self.readings).map(move |(index, reading)| {
            let placed = |reading: Reading| Reading { index, picture: self.picture.clone(), ..reading };
            reading.map(placed).map_err(|error| {
                let guess = error.guess().cloned().map(placed);
                error.with_guess(guess)
            })
        })
    }

    /// Searches its mazes one at a time.
    pub fn solve(self, options: &Options) -> impl Iterator<Item = Answer> {
        let page = self.number;
        let answer = move |(index, reading): (_, Result<Reading, _>)| Answer {
            index,
            page,
            result: reading.and_then(|reading| reading.solve(options)),
        };
        (self.first_index..).zip(self.into_readings()).map(answer)
    }
}

/// Every page of a file, each opened only when it is asked for. If none holds a maze, one more follows to say so.
pub fn read(bytes: &[u8], options: &Options, mut trace: Option<&mut Trace>) -> impl Iterator<Item = Page> {
    let is_picture = Picture::is_picture(bytes);
    let parsed = match bytes {
        [] => vec![Err(Error::new("the file is empty; copy or download it again"))],
        _ if is_picture => Vec::new(),
        _ => formats::parse(bytes),
    };
    let written =
        parsed.into_iter().enumerate().map(|(index, parsed)| match (Content::written(parsed?), &options.like) {
            (content, Some(like)) => seeing::written_like(content, index, like),
            (content, None) => Ok(content),
        });
    let pictures = is_picture.then(|| Picture::numbered_pages(bytes)).into_iter().flatten();
    let seen = pictures.map(move |(number, picture)| match picture {
        Ok(picture) => Page::of_picture(picture, options, trace.as_deref_mut().unwrap_or(&mut Trace::default())),
        Err(error) => Page::of_one(number, Err(error)),
    });
    counted(written.map(|content| Page::of_one(None, content.map(Content::into_reading))).chain(seen))
}

/// The same for a picture in hand, which the caller may attach to the readings.
pub fn read_picture(picture: &Picture, options: &Options) -> impl Iterator<Item = Page> + use<> {
    counted(std::iter::once(Page::seen_in(picture, options, &mut Trace::default())))
}

fn counted(pages: impl Iterator<Item = Page>) -> impl Iterator<Item = Page> {
    let (mut mazes, mut last) = (0, Origin::default());
    pages.map(Some).chain([None]).filter_map(move |page| {
        let Some(page) = page else { return (mazes == 0).then(|| Page::of_one(None, Err(no_maze(last)))) };
        last = page.picture.as_ref().map_or(last, |picture| picture.origin());
        mazes += page.readings.len();
        Some(Page { first_index: mazes - page.readings.len(), ..page })
    })
}

/// All the pages, or with `index` only that maze on its page.
pub fn chosen(mut pages: impl Iterator<Item = Page>, index: Option<usize>) -> impl Iterator<Item = Page> {
    let only = index.map(|wanted| Page { first_index: wanted, ..pick(&mut pages, wanted) });
    only.into_iter().chain(index.is_none().then_some(pages).into_iter().flatten())
}

fn pick(pages: impl Iterator<Item = Page>, wanted: usize) -> Page {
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
            let cause = format!("there is no maze {wanted} here, as they run from 0 to {last}");
            Page::of_one(None, Err(Error::of_setting(Setting::Index, cause)))
        }
    }
}

/// For a file whose last page came from `origin`.
fn no_maze(origin: Origin) -> Error {
    let closer = Remedy::Retake("photograph the whole maze from closer");
    let (place, retake) = match origin.page {
        Some(pages @ 2..) => (format!("on any of the {pages} pages"), None),
        _ if origin.is_drawn => ("in the drawing".into(), None),
        _ => ("in the picture".into(), Some(closer)),
    };
    let error = Error::of(ErrorKind::NoMaze, format!("no maze found {place}"));
    seeing::for_origin(error.remedied(retake.into_iter().chain([seeing::PLACE_IT])), origin)
}
