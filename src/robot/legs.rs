//! A route as straight legs.

use crate::geometry::Point;
use crate::vision::Roadway;

/// Where the line itself is nearer to a wall than a leg should be, a leg keeps this share of its distance.
const SQUEEZE: f32 = 0.8;
/// From this many tiles on, a point lies on the road and not in the rim of a wall tile.
const ON_ROAD: f32 = 0.75;
/// A leg may clear a bend that a slightly shorter one clips, so this many more are tried.
const PATIENCE: usize = 6;

/// Of points a step apart, the first, the last and each at which the direction changes.
pub fn corners_of(steps: impl Iterator<Item = Point>) -> Vec<Point> {
    let (mut corners, mut heading) = (Vec::<Point>::new(), None);
    for next in steps {
        let step = corners.last().map(|&last| next - last);
        if step.is_some() && step == heading {
            corners.pop();
        }
        corners.push(next);
        heading = step;
    }
    corners
}

/// Few of a smooth line's points, such that the legs between them keep `kept` tiles from the walls where it does.
pub fn straightened(line: &[Point], roadway: &Roadway, kept: f32) -> Vec<Point> {
    let (mut corners, mut from) = (vec![line[0]], 0);
    while from + 1 < line.len() {
        let (mut to, mut tried) = (from + 1, from + 2);
        while tried < line.len() && tried <= to + PATIENCE {
            to = if is_clear(&line[from..=tried], roadway, kept) { tried } else { to };
            tried += 1;
        }
        corners.push(line[to]);
        from = to;
    }
    corners.dedup();
    corners
}

/// Whether a leg may stand for this stretch of the line.
fn is_clear(stretch: &[Point], roadway: &Roadway, kept: f32) -> bool {
    let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
    let (length, mut along, mut beside) = (from.distance(to), 0.0, stretch);
    while along < length {
        let point = from.lerp(to, along / length);
        while matches!(beside, [here, next, ..] if next.distance(point) <= here.distance(point)) {
            beside = &beside[1..];
        }
        let room = roadway.clearance(point);
        if room < (SQUEEZE * roadway.clearance(beside[0])).min(kept).max(ON_ROAD) {
            return false;
        }
        along += (room - kept).max(0.25);
    }
    true
}
