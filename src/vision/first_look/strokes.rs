//! The upright strokes of a straightened picture. Level ones are found in its transpose.

use image::GrayImage;

use crate::vision::quantile::quantile;

/// Where a row of pixels crosses a stroke.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub x: f32,
    pub y: f32,
    width: f32,
}

pub struct Strokes {
    /// In reading order.
    pub crossings: Vec<Crossing>,
    /// The usual width of a stroke.
    pub width_px: f32,
    /// The picture's size, across the strokes and along them.
    pub size: (f32, f32),
}

impl Strokes {
    /// A stroke is darker than `faintest`. Every second row is looked at.
    pub fn find(ink: &GrayImage, faintest: u8) -> Self {
        let mut crossings = Vec::new();
        for (y, row) in ink.chunks_exact(ink.width() as usize).enumerate().step_by(2) {
            let mut x = 0;
            while let Some(paper) = row[x..].iter().position(|&ink| ink > faintest) {
                let stroke = row[x + paper..].iter().take_while(|&&ink| ink > faintest).map(|&ink| usize::from(ink));
                let (count, mass, moment, peak) = stroke.fold((0, 0, 0, 0), |(i, mass, moment, peak), ink| {
                    (i + 1, mass + ink, moment + ink * i, ink.max(peak))
                });
                let middle = (x + paper) as f32 + 0.5 + moment as f32 / mass as f32;
                crossings.push(Crossing { x: middle, y: y as f32 + 0.5, width: mass as f32 / peak as f32 });
                x += paper + count;
            }
        }
        // A row that runs along a level wall crosses nothing.
        let width_px =
            quantile(crossings.iter().step_by(1 + crossings.len() / 500).map(|crossing| crossing.width), 0.5);
        crossings.retain(|crossing| crossing.width < 1.5 * width_px + 1.0);
        Self { crossings, width_px, size: (ink.width() as f32, ink.height() as f32) }
    }
}
