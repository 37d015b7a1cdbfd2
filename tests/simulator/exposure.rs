//! Taking the picture: light, lens, sensor and file.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{RgbImage, imageops};
use mazecv::internals::Point;
use tiny_skia::Pixmap;

use super::Condition::*;
use super::page::quarter_turned;
use super::{Camera, Dice, Page, desk};

/// However many conditions add up, a wall stays this many gray levels from its paper.
const MIN_CONTRAST: f32 = 28.0;
/// And this many times the noise.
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

/// Each strength is the share of the contrast that is lost where the effect is strongest.
struct Light {
    tint: [f32; 3],
    /// The loss from one side of the picture to the other, along `towards_dark`.
    slope: f32,
    towards_dark: Point,
    vignette: f32,
    shadow: f32,
    /// The shadow is a wedge, as of a phone or an arm: its tip, and the inward normals of its edges over their softness.
    shadow_tip: Point,
    shadow_edges: [Point; 2],
    glare: f32,
    glare_centre: Point,
    glare_radius: f32,
    moire: f32,
    moire_wave: Point,
}

impl Light {
    /// Takes what it costs out of `contrast`, and stops short of wiping the walls out.
    fn draw(dice: &mut Dice, camera: &Camera, contrast: &mut f32) -> Self {
        let mut spend = |is_present: bool, low: f32, high: f32| {
            let strength = dice.between(low, high).min(1.0 - MIN_CONTRAST / *contrast).max(0.0) * f32::from(is_present);
            *contrast *= 1.0 - strength;
            strength
        };
        let has = |condition| camera.conditions.has(condition);
        let (glare, shadow) = (spend(has(Glare), 0.3, 0.75), spend(has(Shadow), 0.25, 0.7));
        let (vignette, moire) = (spend(has(Vignette), 0.25, 0.7), spend(has(Screen), 0.06, 0.25));
        let (dimness, slope) = (spend(true, 0.0, 0.15), spend(true, 0.0, 0.25));
        let maze = camera.subject.maze;
        let mut on_maze = || camera.project(maze.at(dice.between(0.15, 0.85), dice.between(0.15, 0.85)));
        let (shadow_tip, glare_centre) = (on_maze(), on_maze());
        let warmth = if has(Screen) { dice.between(-0.1, 0.0) } else { dice.between(-0.04, 0.07) };
        let (edge, sharpness) = (dice.direction(), 1.0 / dice.log_between(1.0, 12.0));
        let (sin, cos) = dice.between(0.0, 2.4).sin_cos();
        Self {
            tint: [1.0 + warmth, 1.0, 1.0 - warmth].map(|gain| gain * (1.0 - dimness) / (1.0 + warmth.abs())),
            slope,
            towards_dark: dice.direction(),
            vignette,
            shadow,
            shadow_tip,
            shadow_edges: [edge, edge * cos + quarter_turned(edge) * sin].map(|normal| normal * sharpness),
            glare,
            glare_centre,
            glare_radius: camera.project(maze.min).distance(camera.project(maze.max)) * dice.between(0.08, 0.3),
            moire,
            moire_wave: dice.direction() * (1.0 / dice.log_between(3.0, 40.0)),
        }
    }

    fn shine_on(&self, picture: &mut RgbImage) {
        let middle = Point::new(picture.width() as f32, picture.height() as f32) * 0.5;
        let (stride, reach) = (3 * picture.width() as usize, 1.0 / middle.length());
        for (y, row) in picture.chunks_exact_mut(stride).enumerate() {
            let points = (0..stride as i32 / 3).map(|x| Point::new(x as f32, y as f32));
            let light: Vec<_> =
                points.map(|point| (self.gain(point, (point - middle) * reach), self.glare(point))).collect();
            for (pixel, (gain, glare)) in row.as_chunks_mut::<3>().0.iter_mut().zip(light) {
                for (value, tint) in pixel.iter_mut().zip(self.tint) {
                    *value = (f32::from(*value) * gain * tint * (1.0 - glare) + 255.0 * glare) as u8;
                }
            }
        }
    }

    /// `off_centre` has length 1 in the picture's corners.
    fn gain(&self, point: Point, off_centre: Point) -> f32 {
        let [first, second] = self.shadow_edges.map(|normal| normal.dot(point - self.shadow_tip));
        let radius_squared = off_centre.dot(off_centre);
        let fringe = (point.dot(self.moire_wave) + 6.0 * radius_squared).abs();
        let fringe = fringe - (fringe as i32) as f32;
        (1.0 - self.slope * (0.5 + 0.5 * off_centre.dot(self.towards_dark)))
            * (1.0 - self.vignette * radius_squared)
            * (1.0 - self.shadow * first.min(second).clamp(0.0, 1.0))
            * (1.0 - self.moire * 4.0 * fringe * (1.0 - fringe))
    }

    fn glare(&self, point: Point) -> f32 {
        let offset = (point - self.glare_centre) * (1.0 / self.glare_radius);
        self.glare / (1.0 + offset.dot(offset).powi(2))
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
