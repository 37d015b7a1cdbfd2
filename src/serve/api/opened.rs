//! One maze of a file as a person would mend it: read if it can be, and else guessed.

use std::sync::Arc;

use crate::picture::Picture;
use crate::pipeline::Reading;
use crate::serve::reply::Failure;
use crate::serve::work::Job;
use crate::{Error, Options};

pub struct Opened {
    pub index: usize,
    /// In a PDF or TIFF, from 1.
    pub page: Option<u32>,
    /// Beside a refusal, this is a guess.
    pub reading: Option<Reading>,
    pub refusal: Option<Error>,
    /// The page that a refusal is about, from 0.
    pub refused_page: Option<usize>,
    pub picture: Option<Arc<Picture<'static>>>,
    /// Whether the file holds a maze after this one.
    pub more: bool,
}

impl Opened {
    pub fn of(job: &Job, file: &[u8], options: &Options) -> Result<Self, Failure> {
        let index = options.index.unwrap_or(0);
        let missing = || Failure::bad_request(Error::new(format!("there is no maze {index} here; give a lower index")));
        let (mut pages, mut cover) = (job.pages(file, options), None);
        let page = loop {
            let page = pages.next().ok_or_else(missing)?;
            if index - page.first_index < page.readings.len() {
                break page;
            }
            cover = cover.or(page.picture).filter(|_| index == 0);
        };
        let more = index + 1 < page.first_index + page.readings.len() || pages.any(|page| !page.readings.is_empty());
        // Where no page has a maze, the first is shown.
        let (number, picture) = (page.number, page.picture.clone().or(cover.filter(|_| page.number.is_none())));
        let earlier = index - page.first_index;
        let found = page.into_readings().nth(earlier).ok_or_else(missing)?;
        let refusal = found.as_ref().err().cloned();
        let refused_page = refusal.as_ref().and(picture.as_ref()).map(|_| number.unwrap_or(1) as usize - 1);
        let reading = found.map_or_else(|refusal| refusal.guess().cloned(), Some);
        Ok(Self { index, page: number, reading, refusal, refused_page, picture, more })
    }
}
