//! The picture's gray versions, each made once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use image::GrayImage;

use super::grayscale::{Channel, grayscale};
use crate::Error;
use crate::picture::Picture;
use crate::raster::halve;

pub struct Planes<'a> {
    pub picture: &'a Picture<'a>,
    /// Colour is decoded no smaller than this level, which also serves for drawing the result.
    pub colour_level: u32,
    made: RefCell<HashMap<(u32, u8), Rc<GrayImage>>>,
}

impl<'a> Planes<'a> {
    pub fn of(picture: &'a Picture<'a>) -> Self {
        Self { picture, colour_level: picture.level_for(500), made: RefCell::default() }
    }

    /// Up to this level, gray is made from colour. A frame has no larger view to be decoded on the way.
    pub fn top_colour_level(&self) -> u32 {
        if self.picture.frame().is_some() { self.picture.level_for(1) } else { self.colour_level }
    }

    /// One channel of the picture, halved `level` times.
    pub fn gray(&self, level: u32, channel: Channel) -> Result<Rc<GrayImage>, Error> {
        let key = (level, channel as u8);
        if let Some(gray) = self.made.borrow().get(&key) {
            return Ok(gray.clone());
        }
        let gray = Rc::new(match level > self.top_colour_level() {
            true => halve(&*self.gray(level - 1, channel)?),
            false => grayscale(self.picture.view(level)?, channel),
        });
        self.made.borrow_mut().insert(key, gray.clone());
        Ok(gray)
    }
}

/// How many pixels of the full picture lie along one pixel of a level.
pub fn scale_of(level: u32) -> f32 {
    (1 << level) as f32
}
