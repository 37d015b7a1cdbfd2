//! The outside: whatever a ball too wide for any corridor reaches from the frame. No route may enter it.

use image::GrayImage;
use imageproc::drawing::draw_hollow_rect_mut;
use imageproc::rect::Rect;

use super::field::Distances;

use super::sheet::Sheet;
use crate::geometry::Point;
use crate::vision::morphology::dilate;
use crate::vision::pieces::Pieces;
use crate::vision::threshold::mask;

const BALL_RADIUS: f32 = 1.5;
/// Low enough that a smoothed line of one pixel stays in one piece.
const OUTER_WALL_INK: f32 = 0.3;
/// Ink shorter than this, in corridors and as a share of the longest piece, does not stop the ball.
const SHORTEST_OUTER_WALL: f32 = 12.0;
const SHORTEST_OUTER_WALL_SHARE: f32 = 0.2;

/// No room is this many corridors from every wall, unless it is the goal in the middle.
const OPEN_COUNTRY: f32 = 4.0;
const OFF_CENTRE: f32 = 0.45;

pub struct Outside {
    pub mask: GrayImage,
    /// The pixels just inside it.
    pub rim: Vec<usize>,
    /// Each pixel's distance from the long walls, which leaves out words and cartoons.
    pub clearance: Distances,
}

impl Outside {
    pub fn contains(&self, point: Point) -> bool {
        self.mask.get_pixel_checked(point.x as u32, point.y as u32).is_none_or(|pixel| pixel[0] != 0)
    }

    /// Also wipes from the sheet the arrows, letters and cartoons that stand outside.
    pub fn seal(sheet: &mut Sheet) -> Self {
        let (size, corridor_px) = (sheet.ink.dimensions(), sheet.corridor_px());
        let pieces = sheet.pieces_at(OUTER_WALL_INK);
        let longest = pieces.all.iter().map(|piece| piece.span()).max().unwrap_or(0) as f32;
        let shortest = (SHORTEST_OUTER_WALL * corridor_px).min(SHORTEST_OUTER_WALL_SHARE * longest);
        let is_wall = |i: usize| pieces.all[i].span() as f32 >= shortest;

        let radius = BALL_RADIUS * corridor_px;
        let clearance = Distances::from(&pieces, size, is_wall);
        let from_ball = distances_from_ball(&clearance, corridor_px);
        let outside = mask(&busiest_body(&from_ball.beyond(radius), &pieces), |inside| inside == 0);

        let mut strays = vec![0; pieces.all.len()];
        for run in &pieces.runs {
            strays[run.piece as usize] += u32::from(outside[(run.from, run.y)][0] != 0);
        }
        let clutter = dilate(&pieces.paint(size, |i| !is_wall(i) && 4 * strays[i] > pieces.all[i].runs), 1);
        sheet.ink.iter_mut().zip(clutter.iter()).for_each(|(ink, &clutter)| *ink &= !clutter);

        let grown = dilate(&outside, 1);
        let words =
            grown.chunks(32).zip(outside.chunks(32)).enumerate().filter(|(_, (grown, outside))| grown != outside);
        let rim = words.flat_map(|(word, (grown, outside))| {
            (0..grown.len()).filter(|&i| grown[i] != outside[i]).map(move |i| 32 * word + i)
        });
        Self { rim: rim.collect(), mask: outside, clearance }
    }
}

/// Of the parts that the ball leaves, the one with the most strokes. The others are clutter beside the maze.
fn busiest_body(inside: &GrayImage, ink: &Pieces) -> GrayImage {
    let bodies = Pieces::of(inside);
    let mut strokes = vec![0; bodies.all.len()];
    for body in ink.runs.iter().filter_map(|run| bodies.at(Point::new(run.to as f32 - 1.0, run.y as f32))) {
        strokes[body] += 1;
    }
    let busiest = (0..strokes.len()).max_by_key(|&body| strokes[body]);
    bodies.paint(inside.dimensions(), |body| Some(body) == busiest)
}

/// How near the ball's centre comes: from the frame, and from any open country that clutter has cut off from it.
fn distances_from_ball(clearance: &Distances, corridor_px: f32) -> Distances {
    let mut centres = clearance.beyond(BALL_RADIUS * corridor_px);
    let (width, height) = centres.dimensions();
    draw_hollow_rect_mut(&mut centres, Rect::at(0, 0).of_size(width, height), [255].into());
    let spaces = Pieces::of(&centres);
    let middle = Point::new(width as f32, height as f32) * 0.5;
    let is_off_centre = |at: Point| (at.x / middle.x - 1.0).hypot(at.y / middle.y - 1.0) > OFF_CENTRE;
    let wide = Pieces::of(&clearance.beyond(OPEN_COUNTRY * corridor_px));
    let seeds = wide.runs.iter().filter(|run| is_off_centre(wide.all[run.piece as usize].centre()));
    let mut reached = vec![false; spaces.all.len()];
    reached[0] = true;
    seeds
        .filter_map(|run| spaces.at(Point::new(run.from as f32, run.y as f32)))
        .for_each(|space| reached[space] = true);
    Distances::from(&spaces, (width, height), |space| reached[space])
}
