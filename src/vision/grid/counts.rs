//! How many rows and columns an outline holds, by where its straight lines lie. It is a second opinion on the finder's.

use std::f32::consts::TAU;

use crate::Error;
use crate::geometry::{Homography, Point, Quad};
use crate::picture::Picture;
use crate::vision::grayscale::{Channel, grayscale};
use crate::vision::sighting::FEWEST_CELLS;
use crate::vision::threshold::BLACK_LEVEL;
use crate::vision::view::view;

/// The view has this many pixels a cell, unless that makes it larger than this.
const CELL_PX: f32 = 20.0;
const LARGEST_PX: f32 = 640.0;
/// A line stands out from what lies this many cells to either side.
const LINE_CELLS: f32 = 0.15;
/// The true count is between these shares of the rough one, and a side of the outline may be out by this many cells.
const SHARES: [f32; 2] = [0.5, 1.45];
const SHIFTS_CELLS: [f32; 3] = [-0.15, 0.0, 0.15];
/// Below this, the lines keep to no count.
const LEAST_AGREEMENT: f32 = 0.25;

/// The likeliest columns and rows that are about `rough`. None on an axis whose lines are not evenly spaced.
pub fn likeliest(picture: &Picture, outline: Quad, rough: Point) -> Result<[Option<u32>; 2], Error> {
    let cell_px = CELL_PX.min(LARGEST_PX / rough.x.max(rough.y));
    let size = rough * cell_px;
    let Some(to_picture) = Homography::between(Quad::rectangle(size.x, size.y), outline) else { return Ok([None; 2]) };
    let (width, height) = (size.x as usize, size.y as usize);
    let gray = grayscale(&view(picture, (width as u32, height as u32), |px| to_picture.apply(px))?, Channel::Dark);
    let light: Vec<f32> = gray.iter().map(|&shade| (f32::from(shade) + BLACK_LEVEL).ln()).collect();
    let reach = (LINE_CELLS * cell_px).ceil() as usize;
    let count = |length: usize, step: usize, other_length: usize, other_step: usize, rough: f32| {
        let strength = |at: usize| {
            let line = |first: usize| {
                let [before, here, after] = [0, reach, 2 * reach].map(|px| light[first + px * step]);
                (here - before.max(after)).max(before.min(after) - here).max(0.0)
            };
            (0..other_length).map(|other| line((at - reach) * step + other * other_step)).sum::<f32>()
        };
        // The border says nothing of the count.
        let inner = reach.max(cell_px as usize / 2);
        let profile =
            (inner..length.saturating_sub(inner)).map(|at| ((at as f32 + 0.5) / cell_px / rough, strength(at)));
        best_count(&profile.collect::<Vec<_>>(), rough)
    };
    Ok([count(width, 1, height, width, rough.x), count(height, width, width, 1, rough.y)])
}

/// `profile` has the strength of the lines at each share of the way across.
fn best_count(profile: &[(f32, f32)], rough: f32) -> Option<u32> {
    let mean = profile.iter().map(|it| it.1).sum::<f32>() / profile.len() as f32;
    let spread: f32 = profile.iter().map(|it| (it.1 - mean).abs()).sum();
    let agreement = |count: u32| {
        let between = |first: f32, last: f32| {
            let turns = |share: f32| first + share * (count as f32 + last - first);
            profile.iter().map(|&(share, strength)| (strength - mean) * (TAU * turns(share)).cos()).sum::<f32>()
                / spread
        };
        SHIFTS_CELLS.iter().flat_map(|&first| SHIFTS_CELLS.map(|last| between(first, last))).fold(0.0, f32::max)
    };
    let counts = ((rough * SHARES[0]).round() as u32).max(FEWEST_CELLS)..=(rough * SHARES[1]).round() as u32;
    // Lines that keep to a count keep to its double too.
    let agreement = |count: u32| agreement(count) * (rough / count as f32).powf(0.3);
    let (agreement, count) = counts.map(|count| (agreement(count), count)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (agreement > LEAST_AGREEMENT).then_some(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_at(shares: &[f32]) -> Vec<(f32, f32)> {
        let strength = |at: f32| f32::from(shares.iter().any(|share| (share - at).abs() < 0.008));
        (10..190u8).map(|px| f32::from(px) / 200.0).map(|at| (at, strength(at))).collect()
    }

    #[test]
    fn a_few_lines_give_the_count_though_the_rough_one_is_far_out() {
        assert_eq!(best_count(&lines_at(&[1.0, 4.0, 5.0, 7.0].map(|line| line / 9.0)), 7.0), Some(9));
    }

    #[test]
    fn the_count_is_not_doubled() {
        assert_eq!(best_count(&lines_at(&[0.25, 0.5, 0.75]), 7.4), Some(4));
    }

    #[test]
    fn bare_paper_gives_none() {
        assert_eq!(best_count(&lines_at(&[]), 7.0), None);
    }
}
