//! The upright strokes of a straightened picture. Level ones are found in its transpose.

use image::GrayImage;

use crate::vision::quantile::quantile;

/// Ink fainter than this is paper grain.
const FAINTEST: u8 = 10;

/// Where a row of pixels crosses a stroke.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub contrast: f32,
    /// Crossings of one unbroken stroke share this number.
    pub stroke: u32,
    /// From 0 to 1: how far it counts as part of the maze.
    pub weight: f32,
    pub inside: bool,
}

pub struct Strokes {
    /// In reading order.
    pub crossings: Vec<Crossing>,
    pub count: usize,
    /// The picture's size, across the strokes and along them.
    pub size: (f32, f32),
}

impl Strokes {
    /// `across` and `along` bound the outline. Every `row_step`th row is looked at.
    pub fn find(ink: &GrayImage, across: (f32, f32), along: (f32, f32), row_step: usize) -> Self {
        let (mut crossings, mut lengths) = (Vec::new(), Vec::new());
        let mut above = 0;
        let inked =
            ink.iter().step_by(7 + 2 * (ink.len() / 20_000)).filter(|&&ink| ink > FAINTEST).map(|&ink| f32::from(ink));
        let faintest = FAINTEST.max((0.14 * quantile(inked, 0.85)) as u8);
        for (y, row) in ink.chunks_exact(ink.width() as usize).enumerate().step_by(row_step) {
            let first = crossings.len();
            push_crossings(row, y as f32 + 0.5, faintest, &mut crossings);
            let (earlier, current) = crossings.split_at_mut(first);
            link(&earlier[above..], current, row_step as u32, &mut lengths);
            above = first;
        }
        // A row that runs along a level wall, or through a speck, leaves a stroke wider than it is long.
        crossings.retain(|crossing| {
            lengths[crossing.stroke as usize] as f32 >= (0.7 * crossing.width).max(1.0 + row_step as f32)
        });
        let within = |at: f32, (from, to): (f32, f32)| (from - 2.0..=to + 2.0).contains(&at);
        for crossing in &mut crossings {
            crossing.inside = within(crossing.x, across) && within(crossing.y, along);
        }
        let inside = || crossings.iter().filter(|crossing| crossing.inside).step_by(1 + crossings.len() / 500);
        let strong = quantile(inside().map(|crossing| crossing.contrast), 0.85).max(1.0);
        // Walls are longer than the strokes of digits and letters.
        let length = |crossing: &Crossing| lengths[crossing.stroke as usize] as f32;
        let long = quantile(inside().filter(|crossing| crossing.contrast > 0.5 * strong).map(length), 0.5).max(1.0);
        // Titles and markers are broader than walls, and would drag a line towards their middle.
        let broad = 1.0
            + 1.6
                * quantile(
                    inside().filter(|crossing| crossing.contrast > 0.5 * strong).map(|crossing| crossing.width),
                    0.8,
                );
        for crossing in &mut crossings {
            let (dark, long) = ((crossing.contrast / strong).min(1.3), (1.6 * length(crossing) / long).clamp(0.4, 1.0));
            crossing.weight = (dark * long).powi(2) * if crossing.inside { 1.0 } else { 0.15 };
            crossing.weight *= if crossing.width > broad { 0.08 } else { 1.0 };
        }
        crossings.retain(|crossing| crossing.contrast > 0.2 * strong);
        Self { crossings, count: lengths.len(), size: (ink.width() as f32, ink.height() as f32) }
    }

    /// Keeps the strokes that are well above the usual length.
    pub fn drop_short(&mut self) {
        let mut lengths = vec![0.0; self.count];
        self.crossings.iter().for_each(|crossing| lengths[crossing.stroke as usize] += 1.0);
        let usual = quantile(lengths.iter().copied().filter(|&length| length > 0.0), 0.6);
        self.crossings.retain(|crossing| lengths[crossing.stroke as usize] > 2.0 * usual);
    }

    /// The width that this share of the well-inked strokes stay under.
    pub fn width(&self, share: f32) -> f32 {
        quantile(
            self.crossings
                .iter()
                .filter(|c| c.inside && c.weight > 0.4)
                .step_by(1 + self.crossings.len() / 500)
                .map(|c| c.width),
            share,
        )
    }
}

/// A crossing is a peak, and the pixels round it that hold more than half of its ink.
fn push_crossings(row: &[u8], y: f32, faintest: u8, crossings: &mut Vec<Crossing>) {
    let (mut x, mut valley) = (0, 0);
    'row: while x < row.len() {
        // Most of a row is paper, which is passed over eight pixels at a time.
        if let Some(eight) =
            row[x..].first_chunk::<8>().filter(|eight| eight.iter().fold(0, |most, &ink| ink.max(most)) <= faintest)
        {
            (x, valley) = (x + 8, eight.iter().fold(valley, |least, &ink| ink.min(least)));
            continue;
        }
        while x < row.len() && row[x] <= valley.saturating_add(faintest.max(valley / 2)) {
            (x, valley) = (x + 1, row[x].min(valley));
            if x % 16 == 0 {
                continue 'row;
            }
        }
        if x == row.len() {
            break;
        }
        let (rise, mut peak) = (x.saturating_sub(1), row[x]);
        let half = |peak: u8| valley + (peak - valley) / 2;
        while x < row.len() && row[x] > half(peak) {
            peak = peak.max(row[x]);
            x += 1;
        }
        let (mut mass, mut moment, mut width) = (0, 0, 0);
        let floor = valley + (peak - valley) / 3;
        for (i, &ink) in row[rise..(x + 1).min(row.len())].iter().enumerate() {
            let above = usize::from(ink.saturating_sub(floor));
            (mass, moment, width) =
                (mass + above, moment + above * i, width + usize::from(ink) * usize::from(above > 0));
        }
        crossings.push(Crossing {
            x: rise as f32 + 0.5 + moment as f32 / mass as f32,
            y,
            width: width as f32 / f32::from(peak),
            contrast: f32::from(peak - valley),
            stroke: 0,
            weight: 0.0,
            inside: false,
        });
        valley = u8::MAX;
    }
}

/// Continues the strokes of the row above, and begins new ones.
fn link(mut above: &[Crossing], row: &mut [Crossing], row_step: u32, lengths: &mut Vec<u32>) {
    for crossing in row {
        let slack = 0.6 + 0.2 * row_step as f32 + 0.1 * crossing.width;
        while above.first().is_some_and(|upper| upper.x < crossing.x - slack) {
            above = &above[1..];
        }
        let continued = above.first().filter(|upper| {
            upper.x <= crossing.x + slack && (upper.width - crossing.width).abs() <= 1.0 + 0.3 * crossing.width
        });
        crossing.stroke = continued.map_or(lengths.len() as u32, |upper| upper.stroke);
        match lengths.get_mut(crossing.stroke as usize) {
            Some(length) => *length += row_step,
            None => lengths.push(row_step),
        }
    }
}
