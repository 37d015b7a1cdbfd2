//! The quadrilateral round some pieces of a mask.

use imageproc::geometry::convex_hull;

use super::pieces::{Piece, Pieces};
use crate::geometry::{Point, Quad};

/// Pieces of one maze are of comparable size; letters and arrows are much smaller.
const NEIGHBOUR_SHARE: f32 = 0.25;
/// The rays with which each side feels for the pieces' outer edge.
const RAYS: usize = 24;

/// The busiest piece, with those that reach into its box: openings cut a maze's walls into several pieces.
/// What runs out of the picture is more often a table or a shadow than a maze.
pub fn busiest(pieces: &Pieces, size: (u32, u32)) -> Option<Vec<usize>> {
    let runs_out = |piece: &Piece| piece.runs_out_of(size);
    let seed =
        (0..pieces.all.len()).max_by_key(|&i| pieces.all[i].runs * if runs_out(&pieces.all[i]) { 1 } else { 4 })?;
    let (mut group, mut whole, seed) = (vec![seed], pieces.all[seed], pieces.all[seed]);
    let is_like_it = |other: &Piece| {
        other.span() as f32 >= NEIGHBOUR_SHARE * seed.span() as f32 && (runs_out(&seed) || !runs_out(other))
    };
    let others: Vec<usize> = (0..pieces.all.len()).filter(|&i| is_like_it(&pieces.all[i])).collect();
    let joins = |whole: &Piece, other: &Piece| {
        let both = whole.joined(other);
        let frames = other.left + 2 < seed.left
            && other.top + 2 < seed.top
            && other.right > seed.right + 2
            && other.bottom > seed.bottom + 2;
        !frames && both.width() <= whole.width() + other.width() && both.height() <= whole.height() + other.height()
    };
    while let Some(&next) = others.iter().find(|&i| !group.contains(i) && joins(&whole, &pieces.all[*i])) {
        whole = whole.joined(&pieces.all[next]);
        group.push(next);
    }
    Some(group)
}

/// Four straight sides along the pieces' outer edge, the top one first.
pub fn quad_of(pieces: &Pieces, group: &[usize]) -> Option<Quad> {
    let rough = enclose(hull(pieces, group))?;
    Some(fit_to_edge(rough, pieces, group).filter(|quad| quad.is_convex()).unwrap_or(rough).upright())
}

/// The least rectangle round the pieces, at any angle, once `moved` has put each point in its place.
pub fn rectangle_of(pieces: &Pieces, group: &[usize], moved: impl Fn(Point) -> Point) -> Option<Quad> {
    let hull: Vec<Point> = hull(pieces, group).into_iter().map(moved).collect();
    let around = |[from, to]: &[Point; 2]| {
        let down = inward(*from, *to);
        let across = Point::new(down.y, -down.x);
        let extent = |axis: Point| {
            hull.iter().fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at.dot(axis)), high.max(at.dot(axis))))
        };
        let ((left, right), (top, bottom)) = (extent(across), extent(down));
        Quad::rectangle(right - left, bottom - top).map(|at| across * (left + at.x) + down * (top + at.y))
    };
    let least = hull
        .array_windows()
        .map(around)
        .filter(|quad| quad.is_convex())
        .min_by(|a, b| a.area().total_cmp(&b.area()))?;
    // Round a disc, any angle is as good as another.
    let level = around(&[Point::default(), Point::new(1.0, 0.0)]);
    Some(if level.area() < 1.06 * least.area() { level } else { least.upright() })
}

/// No view makes a side of a rectangle much under half as long as the opposite one, or opens a corner to 145°.
pub fn is_a_rectangle_seen(quad: Quad) -> bool {
    let sides = quad.sides().map(|(from, to)| to - from);
    (0..4).all(|index| {
        let [side, next, opposite] = [0, 1, 2].map(|step| sides[(index + step) % 4]);
        2.3 * side.length() > opposite.length() && side.cross(next) > 0.57 * side.length() * next.length()
    })
}

fn inward(from: Point, to: Point) -> Point {
    Point::new(from.y - to.y, to.x - from.x) * (1.0 / from.distance(to))
}

/// The convex hull of some pieces, clockwise.
fn hull(pieces: &Pieces, group: &[usize]) -> Vec<Point> {
    let Some(whole) = group.iter().map(|&i| pieces.all[i]).reduce(|a, b| a.joined(&b)) else { return Vec::new() };
    let mut ends = Vec::new();
    for row in pieces.runs_beside(&whole).chunk_by(|a, b| a.y == b.y) {
        let mut own = row.iter().filter(|run| group.contains(&(run.piece as usize)));
        if let Some(first) = own.next() {
            let last = own.next_back().unwrap_or(first);
            ends.extend([first.from, last.to - 1].map(|x| imageproc::point::Point::new(x as i32, first.y as i32)));
        }
    }
    convex_hull(ends).iter().map(|corner| Point::new(corner.x as f32 + 0.5, corner.y as f32 + 0.5)).collect()
}

/// Drops the hull's edges one by one, each time the one whose neighbours meet soonest behind it.
fn enclose(mut corners: Vec<Point>) -> Option<Quad> {
    while corners.len() > 4 {
        let count = corners.len();
        let (_, edge, meeting) = (0..count)
            .filter_map(|i| {
                let [a, b, c, d] = [count - 1, 0, 1, 2].map(|step| corners[(i + step) % count]);
                let meeting = crossing((a, b), (c, d)).filter(|_| (b - a).cross(d - c) > 0.0)?;
                Some(((meeting - b).cross(c - b).abs(), i, meeting))
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        corners[edge] = meeting;
        corners.remove((edge + 1) % count);
    }
    Some(Quad(corners.try_into().ok()?)).filter(|quad| quad.is_convex())
}

type Line = (Point, Point);

fn crossing((a, b): Line, (c, d): Line) -> Option<Point> {
    let turn = (b - a).cross(d - c);
    (turn.abs() > 1e-6).then(|| a.lerp(b, (c - a).cross(d - c) / turn))
}

/// Moves each side in to the straight edge of the pieces, past the arrows and titles that push a hull out.
fn fit_to_edge(rough: Quad, pieces: &Pieces, group: &[usize]) -> Option<Quad> {
    let (width, height) = rough.size();
    let sides = rough.sides().map(|(from, to)| {
        let hits: Vec<Point> = (0..RAYS)
            .filter_map(|ray| {
                let origin = from.lerp(to, (ray as f32 + 0.5) / RAYS as f32);
                (0..(0.4 * width.min(height)) as usize)
                    .map(|depth| origin + inward(from, to) * (depth as f32 - 1.0))
                    .find(|&point| pieces.at(point).is_some_and(|piece| group.contains(&piece)))
            })
            .collect();
        best_supported_line(&hits, 1.0 + 0.006 * from.distance(to)).unwrap_or((from, to))
    });
    let [a, b, c, d] = [0, 1, 2, 3].map(|i| crossing(sides[(i + 3) % 4], sides[i]));
    Some(Quad([a?, b?, c?, d?]))
}

/// The line through two of the points that passes closest to the rest, if it meets enough of them.
fn best_supported_line(points: &[Point], tolerance_px: f32) -> Option<Line> {
    let support = |(a, b): Line| -> f32 {
        let along = (b - a) * (1.0 / (a.distance(b) * tolerance_px));
        points.iter().map(|&point| (1.0 - along.cross(point - a).powi(2) / 2.0).max(0.0)).sum()
    };
    (0..points.len())
        .flat_map(|i| (i + RAYS / 4..points.len()).step_by(2).map(move |j| (points[i], points[j])))
        .map(|line| (support(line), line))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|&(support, _)| support >= 0.4 * RAYS as f32)
        .map(|(_, line)| line)
}
