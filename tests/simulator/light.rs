//! The light on the page: its slope and colour, shadows, glare, and the grain of what it falls on.

use image::RgbImage;
use mazecv::internals::Point;

use super::Condition::*;
use super::page::quarter_turned;
use super::{Camera, Dice};

/// However many conditions add up, a wall stays this many gray levels from its paper.
const MIN_CONTRAST: f32 = 28.0;

/// Each strength is the share of the contrast that is lost where the effect is strongest.
pub struct Light {
    tint: [f32; 3],
    /// The loss from one side of the picture to the other, along `towards_dark`.
    slope: f32,
    towards_dark: Point,
    vignette: f32,
    shadow: f32,
    /// The shadow is a wedge, as of a phone or an arm: its tip, and the inward normals of its edges over their softness.
    shadow_tip: Point,
    shadow_edges: [Point; 2],
    /// How far its first edge curves.
    shadow_curve: f32,
    glare: f32,
    glare_centre: Point,
    glare_radius: f32,
    moire: f32,
    moire_wave: Point,
    mottle: Mottle,
}

impl Light {
    /// Takes what it costs out of `contrast`, and stops short of wiping the walls out.
    pub fn draw(dice: &mut Dice, camera: &Camera, contrast: &mut f32) -> Self {
        let mut spend = |is_present: bool, low: f32, high: f32| {
            let strength = dice.between(low, high).min(1.0 - MIN_CONTRAST / *contrast).max(0.0) * f32::from(is_present);
            *contrast *= 1.0 - strength;
            strength
        };
        let has = |condition| camera.conditions.has(condition);
        let (glare, shadow) = (spend(has(Glare), 0.3, 0.75), spend(has(Shadow), 0.25, 0.7));
        let (vignette, moire) = (spend(has(Vignette), 0.25, 0.7), spend(has(Screen), 0.06, 0.25));
        let (dimness, slope) = (spend(true, 0.0, 0.15).max(spend(has(Dim), 0.3, 0.65)), spend(true, 0.0, 0.25));
        let roughness = dice.log_between(0.005, if has(Board) { 0.15 } else { 0.07 }).min(*contrast / 1000.0);
        let blotch_px = (camera.cell_px * dice.log_between(0.1, 3.0)).max(2.0);
        let maze = camera.subject.maze;
        let mut on_maze = || camera.project(maze.at(dice.between(0.15, 0.85), dice.between(0.15, 0.85)));
        let (shadow_tip, glare_centre) = (on_maze(), on_maze());
        let warmth = match (has(Screen), has(Dim)) {
            (true, _) => dice.between(-0.1, 0.0),
            (_, true) => dice.between(-0.1, 0.22),
            _ => dice.between(-0.04, 0.07),
        };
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
            shadow_curve: dice.within(1.5) * f32::from(dice.chance(0.5)) / (sharpness * camera.size.0 as f32),
            glare,
            glare_centre,
            glare_radius: camera.project(maze.min).distance(camera.project(maze.max)) * dice.between(0.08, 0.3),
            moire,
            moire_wave: dice.direction() * (1.0 / dice.log_between(3.0, 40.0)),
            mottle: Mottle::draw(dice, blotch_px, roughness),
        }
    }

    pub fn shine_on(&self, picture: &mut RgbImage) {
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
        let first = first + self.shadow_curve * self.shadow_edges[0].cross(point - self.shadow_tip).powi(2);
        let radius_squared = off_centre.dot(off_centre);
        let fringe = (point.dot(self.moire_wave) + 6.0 * radius_squared).abs();
        let fringe = fringe - (fringe as i32) as f32;
        (1.0 - self.slope * (0.5 + 0.5 * off_centre.dot(self.towards_dark)))
            * (1.0 - self.vignette * radius_squared)
            * (1.0 - self.shadow * first.min(second).clamp(0.0, 1.0))
            * (1.0 - self.moire * 4.0 * fringe * (1.0 - fringe))
            * self.mottle.gain(point)
    }

    fn glare(&self, point: Point) -> f32 {
        let offset = (point - self.glare_centre) * (1.0 / self.glare_radius);
        self.glare / (1.0 + offset.dot(offset).powi(2))
    }
}

/// Blotches or streaks: values from -1 to 1 that repeat after `Self::SIDE` steps, and are smooth in between.
struct Mottle {
    values: Vec<f32>,
    /// The steps taken for each pixel, along and across the grain.
    paces: [Point; 2],
    strength: f32,
}

impl Mottle {
    const SIDE: usize = 32;

    fn draw(dice: &mut Dice, blotch_px: f32, strength: f32) -> Self {
        let (across, stretch) = (dice.direction() * (1.0 / blotch_px), dice.pick(&[1.0, 1.0, 0.3, 0.05]));
        let values = (0..Self::SIDE * Self::SIDE).map(|_| dice.within(1.0)).collect();
        Self { values, paces: [across, quarter_turned(across) * stretch], strength }
    }

    fn gain(&self, point: Point) -> f32 {
        let [(x, across), (y, down)] = self.paces.map(|pace| {
            let steps = pace.dot(point) + 16384.0;
            (steps as usize, steps - steps as usize as f32)
        });
        let value = |x: usize, y: usize| self.values[y % Self::SIDE * Self::SIDE + x % Self::SIDE];
        let row = |y: usize| value(x, y) * (1.0 - across) + value(x + 1, y) * across;
        1.0 + self.strength * (row(y) * (1.0 - down) + row(y + 1) * down)
    }
}
