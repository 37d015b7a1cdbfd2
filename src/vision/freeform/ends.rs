//! What a free-form maze offers as ends, as pixels of its road: the given points, marks, openings, and a centre.

use super::field::Flood;
use super::outside::Outside;
use super::road::{Opening, Road};
use super::sheet::Sheet;
use crate::geometry::Point;
use crate::maze::{Cell, Clues, Ends};
use crate::picture::Picture;
use crate::vision::marks::{self, Door, Mark};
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
/// In a room of more corridors' radius than this, it is not clear on which side of that the route ends.
const LARGEST_FURNISHED: f32 = 3.0;
/// A room is this much wider than a corridor. Unlike a crossroads or a wide place, it has walls most of the way round.
const ROOM_WIDTH: f32 = 1.3;
const WALLED_SHARE: f32 = 0.7;
const RAYS: u8 = 36;
/// More openings than this are not worth a look for arrows.
const MOST_DOORS: usize = 8;

/// The ends at one caution.
pub struct Tips {
    pub clues: Clues,
    pub marks: Vec<Mark>,
    /// The road that the given start and end stand for.
    pub hinted: [Option<Cell>; 2],
    /// The pixels that the rule for ends takes, if it finds two.
    pub chosen: Option<[usize; 2]>,
}

/// What is known of the ends before the road is.
pub struct Signs<'a> {
    pub picture: &'a Picture<'a>,
    /// The start and the end, in the sheet's pixels.
    pub given: [Option<Point>; 2],
    pub marks: &'a [Mark],
}

impl Signs<'_> {
    pub fn on(&self, sheet: &Sheet, outside: &Outside, road: &Road) -> Tips {
        let width = sheet.ink.width() as usize;
        let cell = |pixel: usize| Cell::new((pixel / width) as u32, (pixel % width) as u32);
        let on_road = |point: Point| snap(sheet, outside, road, point).map(cell);
        let placed = self.marks.iter().map(|mark| {
            let at = sheet.window.point_of(mark.px);
            // A spot outside the wall, away from any opening, is an ornament.
            Mark {
                cell: on_road(at).filter(|_| !outside.contains(at) || opening_near(sheet, road, at).is_some()),
                ..*mark
            }
        });
        let marks: Vec<Mark> = placed.filter(|mark| mark.is_sure && mark.cell.is_some()).collect();
        let mut openings = road.doors();
        openings.sort_by_key(|opening| side_rank(sheet, opening.pixel));
        let doors = openings
            .iter()
            .take(MOST_DOORS)
            .filter_map(|opening| self.door(sheet, outside, road, opening, cell(opening.pixel)));
        let reach = (AT_OPENING * sheet.corridor_px()) as u32;
        let mut clues = marks::clues(&marks, doors.collect(), reach);
        if let [door] = openings[..] {
            clues.assumed_goals.extend(centre(sheet, outside, road, door.pixel).map(cell));
            clues.assumed_start = Some(cell(door.pixel)).filter(|_| !clues.assumed_goals.is_empty());
        }
        let hinted = self.given.map(|point| on_road(point?));
        let is_on_road = (0..2).all(|end| hinted[end].is_some() == self.given[end].is_some());
        let Ends { starts, goals, .. } = Ends::given(hinted[0].into_iter().collect(), hinted[1].into_iter().collect())
            .completed(&clues, reach, true);
        let chosen = starts.first().zip(goals.first()).filter(|_| is_on_road);
        Tips {
            clues,
            marks,
            hinted,
            chosen: chosen.map(|ends| [ends.0, ends.1].map(|end| end.row as usize * width + end.col as usize)),
        }
    }

    fn door(&self, sheet: &Sheet, outside: &Outside, road: &Road, opening: &Opening, cell: Cell) -> Option<Door> {
        let (gate, corridor_px) = (sheet.point_at(opening.pixel), sheet.corridor_px());
        let beyond =
            sheet.disc(gate, 1.5 * corridor_px).map(|pixel| sheet.point_at(pixel)).filter(|&at| outside.contains(at));
        let out = beyond.fold(Point::new(0.0, 0.01), |sum, at| sum + at - gate);
        let to_picture = |corridors: Point| sheet.window.to_picture().apply(corridors * corridor_px);
        let size = road.bounds.span() as f32 / corridor_px;
        Door::at(self.picture, vec![cell], gate * (1.0 / corridor_px), out * (1.0 / out.length()), size, to_picture)
            .ok()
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

/// The room or the hub in the middle, whether or not it can be reached from `door`.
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
    let meets_a_wall = |ray: &u8| {
        let (sin, cos) = (f32::from(*ray) / f32::from(RAYS) * std::f32::consts::TAU).sin_cos();
        let along = |px: u32| sheet.point_at(best) + Point::new(cos, sin) * px as f32;
        (room_px as u32..=(1.6 * room_px) as u32 + 1).any(|px| outside.clearance.at(along(px)) < 1.0)
    };
    let is_walled = (0..RAYS).filter(meets_a_wall).count() as f32 >= WALLED_SHARE * f32::from(RAYS);
    (is_walled && road.is_regular() && 2.0 * room_px >= ROOM_WIDTH * sheet.corridor_px())
        .then(|| floor_of_room(sheet, road, door, best, room_px))?
}

/// A word or a cartoon may stand in the middle of the room. The route then ends in front of it.
fn floor_of_room(sheet: &Sheet, road: &Road, door: usize, middle: usize, room_px: f32) -> Option<usize> {
    let off_centre = |pixel: usize| sheet.point_at(pixel).distance(sheet.point_at(middle));
    if road.contains(middle) && road.clearance.px(middle) >= FURNITURE_SHARE * room_px {
        return Some(middle);
    }
    if room_px > LARGEST_FURNISHED * sheet.corridor_px() {
        return None;
    }
    let flood = Flood::over(&road.mask, door, None);
    let floor = sheet.disc(sheet.point_at(middle), room_px).filter(|&pixel| road.contains(pixel));
    let inmost = floor.min_by_key(|&pixel| (!flood.has_reached(pixel), off_centre(pixel) as u32))?;
    let in_front = flood.way_back_from(inmost).filter(|&pixel| off_centre(pixel) <= FURNITURE_SHARE * room_px);
    Some(in_front.last().unwrap_or(inmost))
}
