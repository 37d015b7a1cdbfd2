//! The name of a marker's colour, as it would be in white light.

use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::vision::quantile::quantile;
use crate::vision::view::view;

/// The view is this many pixels a cell, and three cells wide.
const CELL_PX: u32 = 10;
/// A colour whose channels differ by less than this share of the brightest is grey.
const LEAST_SATURATION: f32 = 0.18;
/// A floor's own colour is put down to the light only up to this factor.
const STRONGEST_CAST: f32 = 1.15;

/// The name of a marker's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
    Black,
    White,
}

impl Colour {
    pub(crate) fn is_a_hue(self) -> bool {
        !matches!(self, Self::Black | Self::White)
    }

    /// `to_picture` takes points given in cells from the marker's middle.
    pub(super) fn at(picture: &Picture, to_picture: impl Fn(Point) -> Point) -> Result<Self, Error> {
        let in_cells = |px: Point| px * (1.0 / CELL_PX as f32) - Point::new(1.5, 1.5);
        let pixels = view(picture, (3 * CELL_PX, 3 * CELL_PX), |px| to_picture(in_cells(px)))?;
        let floor = [0, 1, 2].map(|channel| quantile(pixels.pixels().map(|pixel| f32::from(pixel[channel])), 0.5));
        // A small marker, or a ring, leaves some floor in the middle too.
        let is_middle = |x: u32, y: u32| in_cells(Point::new(x as f32 + 0.5, y as f32 + 0.5)).length() < 0.22;
        let middle =
            pixels.enumerate_pixels().filter(|&(x, y, _)| is_middle(x, y)).map(|(.., pixel)| pixel.0.map(f32::from));
        let (sum, weights) = middle.fold(([0.0; 3], f32::MIN_POSITIVE), |(sum, weights), pixel| {
            let weight: f32 = (0..3).map(|channel| (pixel[channel] - floor[channel]).powi(2)).sum();
            ([0, 1, 2].map(|channel| sum[channel] + weight * pixel[channel]), weights + weight)
        });
        Ok(Self::of(sum.map(|sum| sum / weights), floor))
    }

    fn of(colour: [f32; 3], floor: [f32; 3]) -> Self {
        let light = floor.iter().sum::<f32>() / 3.0;
        let cast = floor.map(|channel| ((channel + 40.0) / (light + 40.0)).clamp(1.0 / STRONGEST_CAST, STRONGEST_CAST));
        let [red, green, blue] = [0, 1, 2].map(|channel| colour[channel] / cast[channel]);
        let (brightest, dullest) = (red.max(green).max(blue), red.min(green).min(blue));
        if brightest - dullest < LEAST_SATURATION * brightest.max(48.0) {
            return if brightest < light { Self::Black } else { Self::White };
        }
        match (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees() {
            -30.0..26.0 => Self::Red,
            26.0..72.0 => Self::Yellow,
            72.0..176.0 => Self::Green,
            -105.0..-30.0 => Self::Purple,
            _ => Self::Blue,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_green_is_green_and_black_in_warm_light_is_black() {
        assert_eq!(Colour::of([30.0, 70.0, 50.0], [220.0; 3]), Colour::Green);
        assert_eq!(Colour::of([62.0, 52.0, 40.0], [220.0, 190.0, 150.0]), Colour::Black);
        assert_eq!(Colour::of([150.0, 30.0, 40.0], [60.0, 160.0, 70.0]), Colour::Red);
    }
}
