//! Spots of colour on a sheet.

use image::{GrayImage, RgbImage};

use crate::geometry::Point;
use crate::vision::pieces::{Piece, Pieces};

/// Tinted paper and JPEG fringes stay below this distance from grey, and felt-tip colours well above.
const LEAST_TINT: f32 = 36.0;

/// A connected patch of colour.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub piece: Piece,
    /// The mean distance from the paper's colour: x towards red, y towards green rather than blue.
    pub tint: Point,
}

/// Whether two tints are within 30° of each other on the colour wheel.
fn same_hue(a: Point, b: Point) -> bool {
    a.dot(b) > 0.87 * a.length() * b.length()
}

/// The colour that most of the picture has.
#[derive(Clone, Copy)]
pub struct Paper([f32; 3]);

impl Paper {
    /// The median of each channel over some of the paper's pixels.
    pub fn of(samples: impl Iterator<Item = [u8; 3]>) -> Self {
        let mut samples: Vec<[u8; 3]> = samples.collect();
        let middle = samples.len() / 2;
        Self([0, 1, 2].map(|channel| match samples.is_empty() {
            true => 255.0,
            false => f32::from(samples.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel]),
        }))
    }

    /// Whether a pixel is a paler or a deeper shade of a coloured floor, such as wood.
    fn is_shade_of_it(self, pixel: [u8; 3]) -> bool {
        let (own, other) = (chroma(self.0), chroma(pixel.map(f32::from)));
        own.length() > LEAST_TINT
            && (other.length() < LEAST_TINT || own.dot(other) > 0.97 * own.length() * other.length())
    }

    /// How a pixel's colour differs from the paper's under the same light.
    #[inline]
    pub fn tint(self, pixel: [u8; 3]) -> Point {
        let pixel = pixel.map(f32::from);
        let light = (pixel.iter().sum::<f32>() / (self.0.iter().sum::<f32>() + 1.0)).min(1.0);
        chroma(pixel) - chroma(self.0) * light
    }
}

/// The coloured patches of a picture, leaving out the hue of the walls. Spot `i` is piece `i`.
pub fn coloured_spots(colour: &RgbImage, paper: Paper, wall_tint: Point) -> (Vec<Spot>, Pieces) {
    let pixels = colour.as_raw().as_chunks::<3>().0;
    let walls_are_coloured = wall_tint.length() > LEAST_TINT / 2.0;
    let mut mask = GrayImage::new(colour.width(), colour.height());
    for (out, &pixel) in mask.iter_mut().zip(pixels) {
        let tint = paper.tint(pixel);
        if tint.dot(tint) > LEAST_TINT * LEAST_TINT
            && !(walls_are_coloured && same_hue(tint, wall_tint))
            && !paper.is_shade_of_it(pixel)
        {
            *out = 255;
        }
    }
    let pieces = Pieces::of(&mask);
    let mut spots: Vec<Spot> = pieces.all.iter().map(|&piece| Spot { piece, tint: Point::default() }).collect();
    for run in &pieces.runs {
        let spot = &mut spots[run.piece as usize];
        for &pixel in &pixels[(run.y * colour.width()) as usize..][run.from as usize..run.to as usize] {
            spot.tint = spot.tint + paper.tint(pixel) * (1.0 / spot.piece.area as f32);
        }
    }
    (spots, pieces)
}

fn chroma([r, g, b]: [f32; 3]) -> Point {
    Point::new(r - (g + b) / 2.0, 0.87 * (g - b))
}
