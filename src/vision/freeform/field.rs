//! Distances over a picture: as the crow flies, and as one walks.

use image::GrayImage;

use crate::geometry::Point;
use crate::vision::pieces::Pieces;

/// A straight and a diagonal step. 7/5 is close to the root of two.
const STRAIGHT: u16 = 5;
const DIAGONAL: u16 = 7;
const FAR: u16 = u16::MAX - DIAGONAL;
/// A sample of the rows gives the same widths as all of them.
const RIDGE_ROW_STEP: usize = 3;

/// Each pixel's distance from the nearest of some pieces.
pub struct Distances {
    width: usize,
    steps: Vec<u16>,
}

impl Distances {
    /// From the pieces that `keep` picks by their index.
    pub fn from(pieces: &Pieces, (width, height): (u32, u32), keep: impl Fn(usize) -> bool) -> Self {
        let kept: Vec<bool> = (0..pieces.all.len()).map(keep).collect();
        let width = width as usize;
        let rising: Vec<u16> = (1..=width).map(|px| (px * usize::from(STRAIGHT)).min(FAR.into()) as u16).collect();
        let falling: Vec<u16> = rising.iter().rev().copied().collect();
        // Steps can be taken in any order, so those along the row come first, a whole gap at a time.
        let mut steps = vec![FAR; width * height as usize];
        for runs in pieces.runs.chunk_by(|a, b| a.y == b.y) {
            let row = &mut steps[runs[0].y as usize * width..][..width];
            let mut done = None;
            for run in runs.iter().filter(|run| kept[run.piece as usize]) {
                let (from, to) = (run.from as usize, run.to as usize);
                let turn = done.map_or(0, |done| (done + from) / 2);
                let done_or_turn = done.unwrap_or(turn);
                row[done_or_turn..turn].copy_from_slice(&rising[..turn - done_or_turn]);
                row[turn..from].copy_from_slice(&falling[width - (from - turn)..]);
                row[from..to].fill(0);
                done = Some(to);
            }
            if let Some(done) = done {
                row[done..].copy_from_slice(&rising[..width - done]);
            }
        }
        sweep(steps.chunks_exact_mut(width));
        sweep(steps.chunks_exact_mut(width).rev());
        Self { width, steps }
    }

    pub fn px(&self, index: usize) -> f32 {
        f32::from(self.steps[index]) / f32::from(STRAIGHT)
    }

    /// The distance between pixels' centres too; 0 outside the picture.
    pub fn at(&self, point: Point) -> f32 {
        let (x, y) = (point.x - 0.5, point.y - 0.5);
        let first = y as usize * self.width + x as usize;
        if x < 0.0 || y < 0.0 || x as usize + 1 >= self.width || first + self.width >= self.steps.len() {
            return 0.0;
        }
        let (across, down) = (x - x as usize as f32, y - y as usize as f32);
        let along = |first: usize| self.px(first) * (1.0 - across) + self.px(first + 1) * across;
        along(first) * (1.0 - down) + along(first + self.width) * down
    }

    /// 255 where the distance is over `px`.
    pub fn beyond(&self, px: f32) -> GrayImage {
        let limit = (px * f32::from(STRAIGHT)) as u16;
        let mask = self.steps.iter().map(|&steps| if steps > limit { 255 } else { 0 }).collect();
        GrayImage::from_raw(self.width as u32, (self.steps.len() / self.width) as u32, mask).expect("one value a pixel")
    }

    /// The distances along the middle of every passage within `region`.
    pub fn ridge_px(&self, region: &GrayImage) -> Vec<f32> {
        // Two pixels away, since a passage of even width has a flat top.
        let is_crest = |[far, near, here, next, last]: [u16; 5]| {
            here > near && here >= next && here - far.max(last).min(here) >= 3
        };
        let (width, mut ridge) = (self.width, Vec::new());
        for y in (2..(self.steps.len() / width).saturating_sub(2)).step_by(RIDGE_ROW_STEP) {
            let rows = [0, 1, 2, 3, 4].map(|i| &self.steps[(y + i - 2) * width..][..width]);
            let within = &region.as_raw()[y * width..][..width];
            for (x, &along) in (2..).zip(rows[2].array_windows()) {
                if within[x] != 0 && (is_crest(along) || is_crest(rows.map(|row| row[x]))) {
                    ridge.push(self.px(y * width + x));
                }
            }
        }
        ridge
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn sweep<'a, Rows: Iterator<Item = &'a mut [u16]>>(rows: Rows) {
    #[inline(always)]
    fn pull(row: &mut [u16], from: &[u16], step: u16) {
        row.iter_mut().zip(from).for_each(|(here, &there)| *here = (*here).min(there + step));
    }
    let mut before: &[u16] = &[];
    for row in rows {
        pull(row, before, STRAIGHT);
        pull(&mut row[1..], before, DIAGONAL);
        pull(row, before.get(1..).unwrap_or_default(), DIAGONAL);
        before = row;
    }
}

/// A flood over a mask whose outermost pixels are clear. Pixels are told by their index.
pub struct Flood {
    width: usize,
    /// For a pixel that was reached, which of its neighbours it was reached from, plus one.
    came: Vec<u8>,
    seed: usize,
    /// The pixel reached last.
    pub last: usize,
}

impl Flood {
    /// Floods the set pixels from `seed`, until `goal` is reached or none is left.
    pub fn over(mask: &GrayImage, seed: usize, goal: Option<usize>) -> Self {
        let (width, mut came) = (mask.width() as usize, mask.as_raw().clone());
        let (mut queue, mut next) = (vec![seed as u32], 0);
        came[seed] = 1;
        let mut last = seed;
        while let Some(&here) = queue.get(next) {
            last = here as usize;
            if Some(last) == goal {
                break;
            }
            for (from, beside) in [(1, last + 1), (2, last - 1), (3, last + width), (4, last - width)] {
                if came[beside] == 255 {
                    came[beside] = from;
                    queue.push(beside as u32);
                }
            }
            next += 1;
        }
        Self { width, came, seed, last }
    }

    pub fn has_reached(&self, pixel: usize) -> bool {
        (1..=4).contains(&self.came[pixel])
    }

    /// The pixels from the last back to the seed.
    pub fn way_back(&self) -> impl Iterator<Item = usize> {
        self.way_back_from(self.last)
    }

    /// Nothing, from a pixel that was not reached.
    pub fn way_back_from(&self, pixel: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(pixel).filter(|&pixel| self.has_reached(pixel)), |&here| {
            (here != self.seed)
                .then(|| [here - 1, here + 1, here - self.width, here + self.width][usize::from(self.came[here] - 1)])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_are_within_a_few_percent_of_true() {
        let mut random = fastrand::Rng::with_seed(3);
        let mask = GrayImage::from_fn(70, 50, |_, _| [255 * u8::from(random.f32() < 0.004)].into());
        let exact = imageproc::distance_transform::euclidean_squared_distance_transform(&mask);
        let distances = Distances::from(&Pieces::of(&mask), mask.dimensions(), |_| true);
        for (index, squared) in exact.iter().enumerate() {
            let truth = squared.sqrt() as f32;
            assert!((distances.px(index) - truth).abs() <= 0.08 * truth, "pixel {index}");
        }
    }
}
