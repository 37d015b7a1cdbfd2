//! Where the route starts and ends: as given, at markers, at openings, or in the centre.

use super::field::Flood;
use super::outside::Outside;
use super::road::Road;
use super::sheet::Sheet;
use super::spots::Marker;
use crate::geometry::Point;
use crate::vision::pieces::Pieces;
use crate::vision::threshold::mask;

/// A point outside the maze stands for an opening within this many corridors.
const OPENING_REACH: f32 = 4.0;
/// An end this near an opening has taken it.
const AT_OPENING: f32 = 2.0;
/// The goal lies within this share of the maze's radius from its middle.
const MIDDLE_SHARE: f32 = 0.3;
/// What stands in a room takes up to this share of its width.
const FURNITURE_SHARE: f32 = 0.6;
/// A room is this much wider than a corridor.
const ROOM_WIDTH: f32 = 1.3;
/// A disc fills 1 of the circle round it, a hexagon 0.83, a square 0.64. Tilt lowers it, and moves the middle.
const ROUNDNESS: f32 = 0.78;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Given by the user, or marked in the picture.
    Named,
    Opening,
    Centre,
}

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub pixel: usize,
    pub source: Source,
}

/// Why there are no ends.
#[derive(Clone, Copy, Debug)]
pub enum Missing {
    /// This given point is neither on the road nor near it.
    OffRoad(Point),
    NotShown,
}

/// What is known of the ends before the road is.
pub struct Evidence {
    /// The start and the end, in the sheet's pixels.
    pub given: [Option<Point>; 2],
    pub markers: Vec<Marker>,
    /// Dots and letters in the walls' own colour, which count only where nothing else gives an end.
    pub dots: Vec<Point>,
}

pub fn choose(sheet: &Sheet, outside: &Outside, road: &Road, evidence: &Evidence) -> Result<[End; 2], Missing> {
    let named = |point| snap(sheet, outside, road, point).map(|pixel| End { pixel, source: Source::Named });
    let [start, goal] =
        evidence.given.map(|given| given.map(|point| named(point).ok_or(Missing::OffRoad(point))).transpose());
    let mut ends = [start?, goal?];
    let is_taken = |ends: &[Option<End>; 2], pixel: usize| {
        let near =
            |end: &End| sheet.point_at(end.pixel).distance(sheet.point_at(pixel)) < AT_OPENING * sheet.corridor_px();
        ends.iter().flatten().any(near)
    };

    let mut markers = evidence.markers.clone();
    markers.sort_by_key(|marker| marker.is_red);
    let given = ends;
    // A spot of colour outside the wall, away from any opening, is an ornament.
    let is_at_a_door = |at: Point| !outside.contains(at) || opening_near(sheet, road, at).is_some();
    for (marker, end) in
        markers.iter().filter(|marker| is_at_a_door(marker.at)).filter_map(|marker| Some((marker, named(marker.at)?)))
    {
        let order = if marker.is_red && (ends[0].is_some() || markers.len() == 1) { [1, 0] } else { [0, 1] };
        if let Some(slot) = order.into_iter().find(|&slot| ends[slot].is_none() && !is_taken(&given, end.pixel)) {
            ends[slot] = Some(end);
        }
    }

    let doors = road.doors();
    let mut openings: Vec<usize> =
        doors.iter().map(|opening| opening.pixel).filter(|&pixel| !is_taken(&ends, pixel)).collect();
    openings.sort_by_key(|&pixel| side_rank(sheet, pixel));
    let missing = ends.iter().filter(|end| end.is_none()).count();
    if openings.len() <= missing {
        for (end, pixel) in ends.iter_mut().filter(|end| end.is_none()).zip(openings) {
            *end = Some(End { pixel, source: Source::Opening });
        }
    }
    let dots: Vec<End> =
        evidence.dots.iter().filter_map(|&dot| named(dot)).filter(|dot| !is_taken(&ends, dot.pixel)).collect();
    if dots.len() == ends.iter().filter(|end| end.is_none()).count() {
        ends.iter_mut().filter(|end| end.is_none()).zip(dots).for_each(|(end, dot)| *end = Some(dot));
    }
    match ends {
        [Some(start), Some(goal)] => Ok([start, goal]),
        [Some(end), None] | [None, Some(end)] if doors.len() == 1 && is_taken(&ends, doors[0].pixel) => {
            let centre = End {
                pixel: centre(sheet, outside, road, end.pixel).ok_or(Missing::NotShown)?,
                source: Source::Centre,
            };
            Ok(ends.map(|known| known.map_or(centre, |_| end)))
        }
        _ => Err(Missing::NotShown),
    }
}

/// The road nearest to a point. From outside, the way in is an opening, even where a corridor is nearer.
fn snap(sheet: &Sheet, outside: &Outside, road: &Road, point: Point) -> Option<usize> {
    let opening = || opening_near(sheet, road, point);
    let nearest = || road.nearest(sheet, point, sheet.corridor_px());
    if outside.contains(point) { opening().or_else(nearest) } else { nearest().or_else(opening) }
}

fn opening_near(sheet: &Sheet, road: &Road, point: Point) -> Option<usize> {
    let distances = road.openings.iter().map(|opening| (sheet.point_at(opening.pixel).distance(point), opening.pixel));
    let (distance, pixel) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (distance <= OPENING_REACH * sheet.corridor_px()).then_some(pixel)
}

/// Top, left, right, bottom; and along a side, reading order.
fn side_rank(sheet: &Sheet, pixel: usize) -> (u8, usize) {
    let point = sheet.point_at(pixel);
    let (x, y) = (point.x / sheet.ink.width() as f32 - 0.5, point.y / sheet.ink.height() as f32 - 0.5);
    match y.abs() >= x.abs() {
        true => (if y < 0.0 { 0 } else { 3 }, point.x as usize),
        false => (if x < 0.0 { 1 } else { 2 }, pixel),
    }
}

/// The room in the middle, or the middle itself of a round maze, whether or not it can be reached from `door`.
fn centre(sheet: &Sheet, outside: &Outside, road: &Road, door: usize) -> Option<usize> {
    let inside = Pieces::of(&mask(&outside.mask, |outside| outside == 0));
    let area: f32 = inside.all.iter().map(|piece| piece.area as f32).sum();
    let middle = inside.runs.iter().fold(Point::default(), |sum, run| {
        sum + Point::new((run.from + run.to) as f32 / 2.0, run.y as f32 + 0.5) * ((run.to - run.from) as f32 / area)
    });
    let radius = outside.rim.iter().map(|&pixel| sheet.point_at(pixel).distance(middle)).fold(0.0, f32::max);
    let merit = |pixel: usize| outside.clearance.px(pixel) - 0.3 * sheet.point_at(pixel).distance(middle);
    let near = sheet.disc(middle, MIDDLE_SHARE * radius).filter(|&pixel| outside.mask.as_raw()[pixel] == 0);
    let (_, best) = near.map(|pixel| (merit(pixel), pixel)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let room_px = outside.clearance.px(best);
    let is_room = 2.0 * room_px >= ROOM_WIDTH * sheet.corridor_px();
    let is_round = area >= ROUNDNESS * std::f32::consts::PI * radius * radius;
    (is_room || is_round).then(|| floor_of_room(sheet, road, door, best, room_px))?
}

/// A word or a cartoon may stand in the middle of the room. The route then ends in front of it.
fn floor_of_room(sheet: &Sheet, road: &Road, door: usize, middle: usize, room_px: f32) -> Option<usize> {
    let off_centre = |pixel: usize| sheet.point_at(pixel).distance(sheet.point_at(middle));
    if road.contains(middle) && road.clearance.px(middle) >= FURNITURE_SHARE * room_px {
        return Some(middle);
    }
    let flood = Flood::over(&road.mask, door, None);
    let floor = sheet.disc(sheet.point_at(middle), room_px).filter(|&pixel| road.contains(pixel));
    let inmost = floor.min_by_key(|&pixel| (!flood.has_reached(pixel), off_centre(pixel) as u32))?;
    let in_front = flood.way_back_from(inmost).filter(|&pixel| off_centre(pixel) <= FURNITURE_SHARE * room_px);
    Some(in_front.last().unwrap_or(inmost))
}
