//! Distances over a picture: as the crow flies, and as one walks.

use image::GrayImage;

use crate::geometry::Point;

/// A straight and a diagonal step. 7/5 is close to the root of two.
const STRAIGHT: u16 = 5;
const DIAGONAL: u16 = 7;
const FAR: u16 = u16::MAX - DIAGONAL;

/// Each pixel's distance from the nearest set pixel of a mask.
pub struct Distances {
    width: usize,
    steps: Vec<u16>,
}

impl Distances {
    pub fn from(mask: &GrayImage) -> Self {
        let width = mask.width() as usize;
        let mut steps: Vec<u16> = mask.iter().map(|&set| if set == 0 { FAR } else { 0 }).collect();
        sweep(steps.chunks_exact_mut(width), |row| spread(row.iter_mut()));
        sweep(steps.chunks_exact_mut(width).rev(), |row| spread(row.iter_mut().rev()));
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
        let (width, steps, region) = (self.width, &self.steps, region.as_raw());
        // Two pixels away, since a passage of even width has a flat top.
        let is_crest = |i: usize, step: usize| {
            let here = steps[i];
            here > steps[i - step]
                && here >= steps[i + step]
                && here >= steps[i + 2 * step] + 3
                && here >= steps[i - 2 * step] + 3
        };
        (2 * width..steps.len().saturating_sub(2 * width))
            .filter(|&i| region[i] != 0 && (is_crest(i, 1) || is_crest(i, width)))
            .map(|i| self.px(i))
            .collect()
    }
}

fn sweep<'a>(rows: impl Iterator<Item = &'a mut [u16]>, along: impl Fn(&mut [u16])) {
    let mut before: &[u16] = &[];
    for row in rows {
        pull(row, before, STRAIGHT);
        pull(&mut row[1..], before, DIAGONAL);
        pull(row, before.get(1..).unwrap_or_default(), DIAGONAL);
        along(row);
        before = row;
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn pull(row: &mut [u16], from: &[u16], step: u16) {
    row.iter_mut().zip(from).for_each(|(here, &there)| *here = (*here).min(there + step));
}

fn spread<'a>(row: impl Iterator<Item = &'a mut u16>) {
    row.fold(u32::from(FAR), |before, here| {
        let nearest = u32::from(*here).min(before + u32::from(STRAIGHT));
        *here = nearest as u16;
        nearest
    });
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

    /// The pixels from the last back to the seed.
    pub fn way_back(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.last), |&here| {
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
        let distances = Distances::from(&mask);
        for (index, squared) in exact.iter().enumerate() {
            let truth = squared.sqrt() as f32;
            assert!((distances.px(index) - truth).abs() <= 0.08 * truth, "pixel {index}");
        }
    }
}
