//! One maze of a file as a person would mend it: read if it can be, and else guessed.

use std::rc::Rc;

use crate::picture::Picture;
use crate::pipeline::Reading;
use crate::serve::reply::Failure;
use crate::serve::work::Job;
use crate::vision::Refusal;
use crate::{Error, Options};

pub struct Opened<'a> {
    pub index: usize,
    /// In a PDF or TIFF, from 1.
    pub page: Option<u32>,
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
    pub fn of(job: &Job, file: &'a [u8], options: &Options) -> Result<Self, Failure> {
        let index = options.index.unwrap_or(0);
        let missing = || Failure::bad_request(Error::new(format!("there is no maze {index} here; give a lower index")));
        let (mut pages, mut cover) = (job.pages(file, options), None);
        let mut page = loop {
            let page = pages.next().ok_or_else(missing)?;
            if index - page.first_index < page.readings.len() {
                break page;
            }
            cover = cover.or(page.picture).filter(|_| index == 0);
        };
        let more = index + 1 < page.first_index + page.readings.len() || pages.any(|page| !page.readings.is_empty());
        let found = page.readings.swap_remove(index - page.first_index);
        // Where no page has a maze, the first is shown.
        let picture = page.picture.or(cover.filter(|_| page.number.is_none()));
        let refusal = found.as_ref().err().cloned();
        let refused_page = refusal.as_ref().and(picture.as_ref()).map(|_| page.number.unwrap_or(1) as usize - 1);
        let reading = match (found, &picture) {
            (Err(Refusal::Unreadable { guess: Some(guess), .. }), Some(picture)) => {
                Some(Reading::seen(*guess, picture.clone()))
            }
            (found, _) => found.ok(),
        };
        Ok(Self { index, page: page.number, reading, refusal, refused_page, picture, more })
    }
}
