//! Every part of the picture that may be a maze, of whatever kind. The finder proposes them, and decides nothing.

use std::collections::VecDeque;

use super::first_look::Outlines;
use super::quantile::quantile;
use super::survey::{Bounds, Chart, PITCH_PX};
use super::{Hints, Trace, overlay, parting};
use crate::Error;
use crate::geometry::{Point, Quad};
use crate::picture::Picture;

/// A page of more mazes than this is refused from here on.
pub const MOST_REGIONS: usize = 100;
/// The views of the whole picture, each as the side of a square of its area. The second is for small and fine mazes, and is
/// left out where one maze fills this share of the picture. The third is for a page of mazes that are small even in that.
const WHOLE_VIEWS_PX: [f32; 3] = [220.0, 460.0, 760.0];
const SMALL_PX: f32 = 36.0;
const SUBJECT_OF_A_PHOTO: f32 = 0.08;
const SUBJECT_OF_A_PAGE: f32 = 0.6;
/// In a view of the whole, this logit of "inside" is worth a closer look.
const WORTH_A_LOOK: f32 = -1.5;
/// Seen closer, half of a maze is above this logit.
const FAINT: f32 = 1.0;
/// A closer look brings an outline to the area of a square of this side.
const CLOSER_PX: f32 = 120.0;
const CLOSER_MARGIN_PX: f32 = 28.0;
/// The outline of a fine maze is taken at this pitch, in a view of at most this side.
const SHARP_PITCH_PX: f32 = 3.5;
const SHARPEST_PX: f32 = 520.0;
const MOST_CLOSER_LOOKS: usize = 3;
/// An outline is settled once a closer look moves it by less than this share of its size.
pub const SETTLED: f32 = 0.12;
/// Three cells of four pixels each.
const SMALLEST_PX: f32 = 11.0;
/// Other ink gets a closer look, up to this many times, if it has this share of the area of the smallest region.
const MOST_INKED: usize = 12;
const PEER_SHARE: f32 = 0.08;
/// The finder measures narrower cells only roughly.
const LEAST_PITCH_PX: f32 = 7.0;

#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// Roughly along the middle of the outer wall.
    pub outline: Quad,
    /// About how many corridors wide and high it is.
    pub cells: Point,
    pub bounds: Bounds,
}

impl Region {
    /// Whether another outline may be this maze's too, and not a frame round much else.
    pub fn is_most_of(self, outline: Quad) -> bool {
        outline.contains(self.outline.centre()) && (0.25..1.6).contains(&(self.outline.area() / outline.area()))
    }

    /// Whether another outline lies in it, and is not much larger.
    fn holds(self, outline: Quad) -> bool {
        self.outline.contains(outline.centre()) && self.outline.area() > 0.8 * outline.area()
    }

    /// The same pitch within another outline.
    pub fn widened_to(self, outline: Quad) -> Self {
        let (own, other) = (self.outline.size(), outline.size());
        Self { outline, cells: Point::new(self.cells.x * other.0 / own.0, self.cells.y * other.1 / own.1), ..self }
    }
}

/// The largest first. The first look's outlines hold the mazes that are too fine or too small for a view of the whole picture.
pub fn find(picture: &Picture, inked: &Outlines, hints: &Hints, trace: &mut Trace) -> Result<Vec<Region>, Error> {
    if let Some(outline) = hints.corners {
        return Ok(vec![Region { outline, cells: count_cells(picture, outline)?.0, bounds: Bounds::Fixed }]);
    }
    let frame = Quad::rectangle(picture.size().0 as f32, picture.size().1 as f32);
    let subject_share = if picture.is_lossless() { SUBJECT_OF_A_PAGE } else { SUBJECT_OF_A_PHOTO };
    let mut regions: Vec<Region> = Vec::new();
    for (view, side_px) in WHOLE_VIEWS_PX.into_iter().enumerate() {
        let share = |region: &Region| region.outline.area() / frame.area();
        let is_small = |region: &Region| share(region).sqrt() * WHOLE_VIEWS_PX[1] < SMALL_PX;
        let has_one_subject = matches!(&regions[..], [only] if share(only) > subject_share);
        // Enlarging shows nothing new.
        let is_too_large =
            view > 0 && side_px > 2.5 * frame.area().sqrt() || frame.size().0.min(frame.size().1) < SMALLEST_PX;
        if has_one_subject || is_too_large || view == 2 && regions.iter().filter(|it| is_small(it)).count() < 3 {
            break;
        }
        // A larger view shows more that is no maze, so a faint patch is followed up only among other mazes.
        let least = if view == 0 || regions.len() > 1 { WORTH_A_LOOK } else { 0.0 };
        let Some(whole) = Chart::of(picture, frame, sized(frame, side_px), Point::new(12.0, 12.0))? else { break };
        trace.stage("regions", || overlay::chart(picture, &whole));
        let is_new = |rough: &Quad| !regions.iter().any(|known| known.holds(*rough));
        let queue = whole.patches(least).iter().map(|patch| patch.outline).filter(is_new).map(|it| (it, 1)).collect();
        look_closer(picture, queue, &mut regions, trace)?;
    }
    if let Some(outline) = inked
        .busiest
        .map(|it| it.outline)
        .filter(|&inked| !regions.iter().any(|known| known.is_most_of(inked) || known.holds(inked)))
    {
        let (cells, inside) = count_cells(picture, outline)?;
        regions.extend((inside > 0.0).then_some(Region { outline, cells, bounds: Bounds::Rough }));
    }
    let least_area = regions.iter().map(|known| PEER_SHARE * known.outline.area()).fold(f32::MAX, f32::min);
    let is_new = |other: &&Quad| {
        other.area() > least_area && !regions.iter().any(|known| known.outline.contains(other.centre()))
    };
    let queue = inked.others.iter().filter(is_new).take(MOST_INKED).map(|&other| (other, 1)).collect();
    look_closer(picture, queue, &mut regions, trace)?;
    let parted = regions.into_iter().map(|region| parting::parts(picture, region));
    let mut regions = parted.collect::<Result<Vec<_>, _>>()?.concat();
    regions.sort_by(|a, b| b.outline.area().total_cmp(&a.outline.area()));
    Ok(regions)
}

/// The queue has each rough outline with the number of its next look.
fn look_closer(
    picture: &Picture,
    mut queue: VecDeque<(Quad, usize)>,
    regions: &mut Vec<Region>,
    trace: &mut Trace,
) -> Result<(), Error> {
    for _ in 0..MOST_REGIONS * MOST_CLOSER_LOOKS {
        let Some((rough, looks)) = queue.pop_front() else { break };
        let Some(chart) = closer(picture, rough)? else { continue };
        trace.stage("closer", || overlay::chart(picture, &chart));
        for patch in chart.patches(0.0) {
            let outline = patch.outline;
            let is_known = regions.iter().any(|known| known.holds(outline));
            let is_it = rough.contains(outline.centre()) || outline.contains(rough.centre());
            let is_faint = quantile(chart.within(&patch.mask).map(|place| place.inside), 0.5) < FAINT;
            if is_known
                || is_faint
                || !is_it
                || !outline.is_convex()
                || outline.size().0.min(outline.size().1) < SMALLEST_PX
            {
                continue;
            }
            if looks < MOST_CLOSER_LOOKS && (patch.reaches_the_edge || rough.distance(outline) > SETTLED) {
                queue.push_back((outline, looks + 1));
            } else {
                let pitch = chart.pitch_within(&patch.mask);
                let is_measured = pitch.x.min(pitch.y) >= LEAST_PITCH_PX && rough.distance(outline) <= SETTLED;
                let (cells, inside) = match is_measured {
                    true => (chart.cells_of(&patch), 0.0),
                    false => count_cells(picture, outline)?,
                };
                if inside > WORTH_A_LOOK {
                    regions.push(sharpened(picture, Region { outline, cells, bounds: Bounds::Rough })?);
                }
            }
        }
    }
    Ok(())
}

/// The outline's width and height, at the scale that gives it the area of a square of this side. A strip is kept short.
fn sized(outline: Quad, side_px: f32) -> Point {
    let (width, height) = outline.size();
    Point::new(width, height) * (side_px / (width * height).sqrt().max(width.max(height) / 4.0))
}

fn closer(picture: &Picture, outline: Quad) -> Result<Option<Chart>, Error> {
    Chart::of(picture, outline, sized(outline, CLOSER_PX), Point::new(CLOSER_MARGIN_PX, CLOSER_MARGIN_PX))
}

/// A maze of many cells is a grey patch in a closer look, so its outline is taken again in a view that shows its walls.
fn sharpened(picture: &Picture, region: Region) -> Result<Region, Error> {
    let side_px = ((region.cells.x * region.cells.y).sqrt() * SHARP_PITCH_PX).min(SHARPEST_PX);
    if side_px < 1.3 * CLOSER_PX {
        return Ok(region);
    }
    let chart =
        Chart::of(picture, region.outline, sized(region.outline, side_px), Point::new(side_px, side_px) * 0.18)?;
    let patches = chart.map(|chart| chart.patches(0.0)).unwrap_or_default();
    let own = patches.into_iter().find(|patch| patch.outline.is_convex() && region.is_most_of(patch.outline));
    Ok(own.map_or(region, |patch| region.widened_to(patch.outline)))
}

/// The cells are measured in ever smaller parts of the middle, until they show. With them comes the logit of "inside" there.
fn count_cells(picture: &Picture, outline: Quad) -> Result<(Point, f32), Error> {
    let (mut size, mut cells, mut inside) = (sized(outline, CLOSER_PX), Point::new(1.0, 1.0), f32::MIN);
    for _ in 0..=MOST_CLOSER_LOOKS {
        let margin = |side: f32| ((side + 2.0 * CLOSER_MARGIN_PX).min(CLOSER_PX + 2.0 * CLOSER_MARGIN_PX) - side) / 2.0;
        let Some(chart) = Chart::of(picture, outline, size, Point::new(margin(size.x), margin(size.y)))? else { break };
        let mask = chart.mask_of(outline);
        let pitch = chart.pitch_within(&mask);
        cells = Point::new(size.x / pitch.x, size.y / pitch.y);
        inside = quantile(chart.within(&mask).map(|place| place.inside), 0.6);
        if pitch.x.min(pitch.y) >= LEAST_PITCH_PX || size.x > 4.0 * outline.size().0 {
            break;
        }
        size = size * (PITCH_PX / pitch.x.min(pitch.y)).min(4.0);
    }
    Ok((cells, inside))
}
