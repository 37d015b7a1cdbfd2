//! The outside: whatever a ball too wide for any corridor reaches from the frame. No route may enter it.

use image::GrayImage;

use super::field::Distances;
use super::sheet::{MIDDLE_INK, Sheet, paint};
use crate::geometry::Point;
use crate::vision::morphology::dilate;
use crate::vision::pieces::Pieces;
use crate::vision::threshold::mask;

const BALL_RADIUS: f32 = 1.5;
/// Ink shorter than this, in corridors and as a share of the longest piece, does not stop the ball.
const SHORTEST_OUTER_WALL: f32 = 5.0;
const SHORTEST_OUTER_WALL_SHARE: f32 = 0.2;

pub struct Outside {
    pub mask: GrayImage,
    /// The pixels just inside it.
    pub rim: Vec<usize>,
}

impl Outside {
    pub fn contains(&self, point: Point) -> bool {
        self.mask.get_pixel_checked(point.x as u32, point.y as u32).is_none_or(|pixel| pixel[0] != 0)
    }

    /// Also wipes from the sheet the arrows, letters and cartoons that stand outside.
    pub fn seal(sheet: &mut Sheet) -> Self {
        let (size, corridor_px) = (sheet.ink.dimensions(), sheet.corridor_px());
        let pieces = sheet.pieces_at(MIDDLE_INK);
        let longest = pieces.all.iter().map(|piece| piece.span()).max().unwrap_or(0) as f32;
        let shortest = (SHORTEST_OUTER_WALL * corridor_px).min(SHORTEST_OUTER_WALL_SHARE * longest);
        let is_wall = |i: usize| pieces.all[i].span() as f32 >= shortest;

        let radius = BALL_RADIUS * corridor_px;
        let mut centres = Distances::from(&paint(&pieces, size, is_wall)).beyond(radius);
        draw_frame(&mut centres);
        let reached = paint(&Pieces::of(&centres), size, |i| i == 0);
        let outside = mask(&busiest_body(&Distances::from(&reached).beyond(radius), &pieces), |inside| inside == 0);

        let mut strays = vec![0; pieces.all.len()];
        for run in &pieces.runs {
            strays[run.piece as usize] += u32::from(outside[(run.from, run.y)][0] != 0);
        }
        let clutter = dilate(&paint(&pieces, size, |i| !is_wall(i) && 4 * strays[i] > pieces.all[i].runs), 1);
        sheet.ink.iter_mut().zip(clutter.iter()).for_each(|(ink, &clutter)| *ink &= !clutter);

        let grown = dilate(&outside, 1);
        let rim = grown.iter().zip(outside.iter()).enumerate().filter(|(_, (grown, outside))| grown != outside);
        Self { rim: rim.map(|(index, _)| index).collect(), mask: outside }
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
    paint(&bodies, inside.dimensions(), |body| Some(body) == busiest)
}

fn draw_frame(mask: &mut GrayImage) {
    let frame = imageproc::rect::Rect::at(0, 0).of_size(mask.width(), mask.height());
    imageproc::drawing::draw_hollow_rect_mut(mask, frame, [255].into());
}
