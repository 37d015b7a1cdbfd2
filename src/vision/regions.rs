//! Every part of the picture that may be a maze, of whatever kind. The finder proposes them, and decides nothing.

use std::collections::VecDeque;

use super::survey::{Chart, PITCH_PX, Patch};
use super::{Hints, Trace, overlay};
use crate::Error;
use crate::geometry::{Point, Quad};
use crate::picture::Picture;

/// A page of more mazes than this is refused from here on.
pub const MOST_REGIONS: usize = 100;
/// The sides of the squares that the whole picture, and then one outline, are brought to the area of.
const WHOLE_PX: f32 = 220.0;
const CLOSER_PX: f32 = 120.0;
const CLOSER_MARGIN_PX: f32 = 28.0;
/// In the whole picture, this logit of "inside" is worth a closer look.
const WORTH_A_LOOK: f32 = -1.5;
const MOST_CLOSER_LOOKS: usize = 3;
/// An outline is settled once a closer look moves it by less than this share of its size.
pub const SETTLED: f32 = 0.12;
/// Three cells of four pixels each.
const SMALLEST_PX: f32 = 11.0;
/// The finder cannot measure cells narrower than this.
const LEAST_PITCH_PX: f32 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// Roughly along the middle of the outer wall.
    pub outline: Quad,
    /// About how many corridors wide and high it is.
    pub cells: Point,
}

/// The largest first.
pub fn find(picture: &Picture, hints: &Hints, trace: &mut Trace) -> Result<Vec<Region>, Error> {
    if let Some(outline) = hints.corners {
        return Ok(vec![Region { outline, cells: count_cells(picture, outline, None)? }]);
    }
    let frame = Quad::rectangle(picture.size().0 as f32, picture.size().1 as f32);
    let Some(whole) = Chart::of(picture, frame, sized(frame, WHOLE_PX), Point::new(12.0, 12.0))? else {
        return Ok(Vec::new());
    };
    trace.stage("regions", || overlay::chart(picture, &whole));
    let in_picture =
        |chart: &Chart, patch: &Patch| patch.outline.map(|corner| chart.to_picture.apply(corner)).upright();
    let mut queue: VecDeque<(Quad, usize)> =
        whole.patches(WORTH_A_LOOK).iter().map(|patch| (in_picture(&whole, patch), 1)).collect();
    let mut regions: Vec<Region> = Vec::new();
    for _ in 0..MOST_REGIONS * MOST_CLOSER_LOOKS {
        let Some((rough, looks)) = queue.pop_front() else { break };
        let Some(chart) = closer(picture, rough)? else { continue };
        trace.stage("closer", || overlay::chart(picture, &chart));
        for patch in chart.patches(0.0) {
            let outline = in_picture(&chart, &patch);
            let is_known = regions
                .iter()
                .any(|known| known.outline.contains(outline.centre()) && known.outline.area() > 0.8 * outline.area());
            let is_it = rough.contains(outline.centre()) || outline.contains(rough.centre());
            if is_known || !is_it || !outline.is_convex() || outline.size().0.min(outline.size().1) < SMALLEST_PX {
                continue;
            }
            if looks < MOST_CLOSER_LOOKS && (patch.reaches_the_edge || rough.distance(outline) > SETTLED) {
                queue.push_back((outline, looks + 1));
            } else {
                let (pitch, (width, height)) = (chart.pitch_within(&patch.mask), patch.outline.size());
                let seen = (pitch.x.min(pitch.y) >= LEAST_PITCH_PX && rough.distance(outline) <= SETTLED)
                    .then(|| Point::new(width / pitch.x, height / pitch.y));
                regions.push(Region { outline, cells: count_cells(picture, outline, seen)? });
            }
        }
    }
    regions.sort_by(|a, b| b.outline.area().total_cmp(&a.outline.area()));
    Ok(regions)
}

/// The outline's width and height, at the scale that gives it the area of a square of this side. A strip is kept short.
fn sized(outline: Quad, side_px: f32) -> Point {
    let (width, height) = outline.size();
    Point::new(width, height) * (side_px / (width * height).sqrt().max(width.max(height) / 4.0))
}

fn closer(picture: &Picture, outline: Quad) -> Result<Option<Chart>, Error> {
    Chart::of(picture, outline, sized(outline, CLOSER_PX), Point::new(CLOSER_MARGIN_PX, CLOSER_MARGIN_PX))
}

/// Unless they were `seen` already, the cells are measured in ever smaller parts of the middle, until they show.
fn count_cells(picture: &Picture, outline: Quad, seen: Option<Point>) -> Result<Point, Error> {
    if let Some(cells) = seen {
        return Ok(cells);
    }
    let (mut size, mut cells) = (sized(outline, CLOSER_PX), Point::new(1.0, 1.0));
    for _ in 0..=MOST_CLOSER_LOOKS {
        let margin = |side: f32| ((side + 2.0 * CLOSER_MARGIN_PX).min(CLOSER_PX + 2.0 * CLOSER_MARGIN_PX) - side) / 2.0;
        let Some(chart) = Chart::of(picture, outline, size, Point::new(margin(size.x), margin(size.y)))? else { break };
        let is_within = |x: u32, y: u32| outline.contains(chart.pixel_at(Point::new(x as f32 + 0.5, y as f32 + 0.5)));
        let mask = image::GrayImage::from_fn(chart.places.cols as u32, chart.places.rows as u32, |x, y| {
            [u8::from(is_within(x, y))].into()
        });
        let pitch = chart.pitch_within(&mask);
        cells = Point::new(size.x / pitch.x, size.y / pitch.y);
        if pitch.x.min(pitch.y) >= LEAST_PITCH_PX {
            break;
        }
        size = size * (PITCH_PX / pitch.x.min(pitch.y)).min(4.0);
    }
    Ok(cells)
}
