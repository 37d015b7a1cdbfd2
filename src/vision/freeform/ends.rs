//! Where the route starts and ends: as given, at markers, at openings, or in the centre.

use super::outside::Outside;
use super::road::Road;
use super::sheet::Sheet;
use super::spots::Marker;
use crate::geometry::Point;

/// A point outside the maze stands for an opening within this many corridors.
const OPENING_REACH: f32 = 4.0;
/// An end this near an opening has taken it.
const AT_OPENING: f32 = 2.0;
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
    for (marker, end) in markers.iter().filter_map(|marker| Some((marker, named(marker.at)?))) {
        let order =
            if marker.is_red && ends[0].is_some() || markers.len() == 1 && marker.is_red { [1, 0] } else { [0, 1] };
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
            let centre = End { pixel: centre(sheet, outside, road).ok_or(Missing::NotShown)?, source: Source::Centre };
            Ok(ends.map(|known| known.map_or(centre, |_| end)))
        }
        _ => Err(Missing::NotShown),
    }
}

/// The road nearest to a point. From outside, the way in is an opening, even where a corridor is nearer.
fn snap(sheet: &Sheet, outside: &Outside, road: &Road, point: Point) -> Option<usize> {
    let opening = || {
        let distances =
            road.openings.iter().map(|opening| (sheet.point_at(opening.pixel).distance(point), opening.pixel));
        let (distance, pixel) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance <= OPENING_REACH * sheet.corridor_px()).then_some(pixel)
    };
    let nearest = || road.nearest(sheet, point, sheet.corridor_px());
    if outside.contains(point) { opening().or_else(nearest) } else { nearest().or_else(opening) }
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

/// The room in the middle, or the middle itself of a round maze. It is chosen from all the road, reachable or not.
fn centre(sheet: &Sheet, outside: &Outside, road: &Road) -> Option<usize> {
    let inside = || outside.mask.iter().enumerate().filter(|(_, outside)| **outside == 0).map(|(index, _)| index);
    let (sum, area) = inside().step_by(3).fold(([0.0; 2], 0.0), |([x, y], count): ([f64; 2], f64), index| {
        let point = sheet.point_at(index);
        ([x + f64::from(point.x), y + f64::from(point.y)], count + 1.0)
    });
    let middle = Point::new((sum[0] / area) as f32, (sum[1] / area) as f32);
    let radius = outside.rim.iter().map(|&pixel| sheet.point_at(pixel).distance(middle)).fold(0.0, f32::max);
    let merit = |pixel: usize| road.clearance.px(pixel) - 0.3 * sheet.point_at(pixel).distance(middle);
    let on_road = inside().filter(|&pixel| road.contains(pixel));
    let (_, best) = on_road.map(|pixel| (merit(pixel), pixel)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let is_room = 2.0 * road.clearance.px(best) >= ROOM_WIDTH * sheet.corridor_px();
    let is_round = 3.0 * area as f32 >= ROUNDNESS * std::f32::consts::PI * radius * radius;
    (is_room || is_round).then_some(best)
}
