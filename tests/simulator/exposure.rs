//! Taking the picture: light, lens, sensor and file.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{RgbImage, imageops};
use tiny_skia::Pixmap;

use super::Condition::*;
use super::light::Light;
use super::{Camera, Dice, Page, desk};

/// However noisy the sensor, a wall stays this many times the noise from its paper.
const MIN_SIGNAL_TO_NOISE: f32 = 5.0;

/// A picture as a file.
pub struct Shot {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

impl Shot {
    pub fn png(picture: impl Into<image::DynamicImage>) -> Self {
        let mut bytes = Vec::new();
        picture.into().write_with_encoder(PngEncoder::new(&mut bytes)).unwrap();
        Self { bytes, extension: "png" }
    }

    pub fn jpeg(picture: &RgbImage, quality: u8) -> Self {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(picture).unwrap();
        Self { bytes, extension: "jpg" }
    }

    pub fn pixels(&self) -> RgbImage {
        image::load_from_memory(&self.bytes).unwrap().into_rgb8()
    }
}

impl Camera {
    pub fn photograph(&self, dice: &mut Dice, page: &Page) -> Shot {
        let has = |condition| self.conditions.has(condition);
        let quality = if has(Compressed) { dice.between(35.0, 70.0) } else { dice.between(75.0, 95.0) } as u8;
        let mut picture = self.paint(dice, page);
        if has(Drawing) {
            return if has(Compressed) { Shot::jpeg(&picture, quality) } else { Shot::png(picture) };
        }
        let wall_px = page.wall_width * self.cell_px;
        let most_blur_px = (0.15 * self.cell_px).min(1.1 * wall_px).clamp(0.8, 8.0);
        let blur_px = if has(Blur) { dice.between(0.8, most_blur_px) } else { dice.between(0.4, 0.7) };
        // The middle of a blurred wall keeps about this much of its ink.
        let mut contrast = page.wall_contrast * (0.4 * wall_px / blur_px.hypot(0.4)).tanh();
        Light::draw(dice, self, &mut contrast).shine_on(&mut picture);
        let mut picture = imageops::blur(&picture, blur_px);
        if dice.chance(0.15) {
            picture = imageops::unsharpen(&picture, dice.between(0.8, 2.0), 0);
        }
        let noise = if has(Noise) { dice.between(4.0, 16.0) } else { dice.between(0.5, 2.5) };
        add_noise(dice, &mut picture, noise.min(contrast / MIN_SIGNAL_TO_NOISE));
        Shot::jpeg(&picture, quality)
    }

    fn paint(&self, dice: &mut Dice, page: &Page) -> RgbImage {
        let mut canvas = Pixmap::new(self.size.0, self.size.1).unwrap();
        desk::lay(dice, self, page).paint(&mut canvas, f32::MAX, true, |(point, _)| point);
        let step = if self.conditions.has(Bent) { self.subject.maze.longer_side() / 80.0 } else { f32::MAX };
        page.paint(&mut canvas, step, !self.is_crisp(), |point| self.project_raised(point));
        let pixels: Vec<_> = canvas.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        RgbImage::from_raw(self.size.0, self.size.1, pixels.into_flattened()).unwrap()
    }
}

/// Rows are cut from one long strip of noise, which is far quicker than a draw for each pixel.
fn add_noise(dice: &mut Dice, picture: &mut RgbImage, deviation: f32) {
    const STARTS: usize = 8192;
    let stride = 3 * picture.width() as usize;
    let mut strip = Vec::new();
    while strip.len() < stride + 3 * STARTS {
        let gray = dice.within(1.0) + dice.within(1.0) + dice.within(1.0);
        strip.extend([0; 3].map(|_| ((gray + dice.within(0.6)) * deviation).round() as i8));
    }
    for row in picture.chunks_exact_mut(stride) {
        let noise = &strip[3 * dice.below(STARTS)..];
        row.iter_mut().zip(noise).for_each(|(value, &noise)| *value = value.saturating_add_signed(noise));
    }
}
