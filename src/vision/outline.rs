//! The largest quadrilateral contours. Each is only a proposal, which the later stages check.

use std::collections::VecDeque;

use imageproc::geometry::convex_hull;

use super::pieces::{Piece, Pieces};
use crate::geometry::{Point, Quad};

/// A maze that fills a quarter of the frame has pieces at least this share of its shorter side.
const LEAST_SPAN_SHARE: f32 = 0.1;
/// A maze of three cells a side, at four pixels a cell.
const LEAST_SPAN_PX: u32 = 12;
/// Pieces of one maze are of comparable size; letters and arrows are much smaller.
const NEIGHBOUR_SHARE: f32 = 0.25;
/// The rays with which each side feels for the ink's outer edge.
const RAYS: usize = 24;

/// Outlines of the `count` busiest pieces, likeliest first: each with its neighbours, and then alone.
/// Openings cut a maze's walls into several pieces, none of which need be a quadrilateral.
pub fn outlines(pieces: &Pieces, size: (u32, u32), count: usize) -> impl Iterator<Item = Quad> {
    outlines_among(pieces, size, count, |_| true)
}

/// The same, of wanted pieces only.
pub fn outlines_among(
    pieces: &Pieces,
    (width, height): (u32, u32),
    count: usize,

    is_wanted: impl Fn(&Piece) -> bool,
) -> impl Iterator<Item = Quad> {
    let least_span = ((width.min(height) as f32 * LEAST_SPAN_SHARE) as u32).max(LEAST_SPAN_PX);
    let mut large: Vec<usize> =
        (0..pieces.all.len()).filter(|&i| pieces.all[i].span() >= least_span && is_wanted(&pieces.all[i])).collect();
    // What runs out of the picture is more often a table or a shadow than a maze.
    let runs_out =
        move |piece: &Piece| piece.left == 0 || piece.top == 0 || piece.right == width || piece.bottom == height;
    let busyness =
        |piece: &Piece| piece.runs as f32 + (piece.area as f32).powi(2) / (16 * piece.width() * piece.height()) as f32;
    large.sort_by_key(|&i| {
        std::cmp::Reverse((busyness(&pieces.all[i]) * if runs_out(&pieces.all[i]) { 1.0 } else { 4.0 }) as u32)
    });
    large.truncate(8 * count);

    let mut groups: Vec<Vec<usize>> = Vec::new();
    for &seed in large.iter().take(count) {
        let inside: Vec<usize> =
            large.iter().copied().filter(|&i| runs_out(&pieces.all[seed]) || !runs_out(&pieces.all[i])).collect();
        let near = [0.0, 0.2].map(|reach| with_neighbours(pieces, seed, &inside, reach));
        // Two openings make two pieces, which may have other mazes or clutter close by.
        let box_with = |other: &usize| pieces.all[seed].joined(&pieces.all[*other]).span();
        let partner = near[1]
            .iter()
            .copied()
            .filter(|&other| other != seed)
            .min_by_key(|other| box_with(other) * 1000 / pieces.all[*other].span());
        let pair = partner.map_or(vec![seed], |other| vec![seed.min(other), seed.max(other)]);
        for group in near.into_iter().chain([vec![seed], pair, with_neighbours(pieces, seed, &large, 0.1)]) {
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
    }
    // Where the frame cuts a corner off, the hull's edge along the frame is no side of the maze.
    let on_frame = move |a: Point, b: Point| {
        let (inner, outer) = (1.0, Point::new(width as f32 - 1.0, height as f32 - 1.0));
        a.x.max(b.x) < inner || a.y.max(b.y) < inner || a.x.min(b.x) > outer.x || a.y.min(b.y) > outer.y
    };
    let ways = groups.into_iter().flat_map(move |group| {
        let is_cut = group.iter().any(|&i| runs_out(&pieces.all[i]));
        [(group.clone(), false), (group, true)].into_iter().take(1 + usize::from(is_cut))
    });
    let mut fitted = ways.filter_map(move |(group, past_frame)| {
        let rough = enclose(hull(pieces, &group), |a, b| past_frame && on_frame(a, b))?;
        let (fitted, is_straight) =
            fit_to_ink(rough, pieces, &group).filter(|(quad, _)| quad.is_convex()).unwrap_or((rough, false));
        let (across, down) = fitted.size();
        let limit = 2.0 * width.max(height) as f32;
        (across.min(down) >= 0.7 * least_span as f32 && across.max(down) < limit)
            .then(|| (fitted.upright(), is_straight))
    });
    // A side that follows no straight ink usually means that clutter has joined in, so such outlines come last.
    let mut ragged = VecDeque::new();
    std::iter::from_fn(move || {
        for (outline, is_straight) in fitted.by_ref() {
            if is_straight {
                return Some(outline);
            }
            ragged.push_back(outline);
        }
        ragged.pop_front()
    })
}

/// The seed, and the pieces whose boxes come within `reach` of its span. A frame round it is no neighbour.
fn with_neighbours(pieces: &Pieces, seed: usize, others: &[usize], reach: f32) -> Vec<usize> {
    let (mut group, mut whole) = (vec![seed], pieces.all[seed]);
    let (seed, gap) = (whole, (reach * whole.span() as f32) as u32);
    let joins = |whole: &Piece, other: &Piece| {
        let both = whole.joined(other);
        let near = both.width() <= whole.width() + other.width() + gap
            && both.height() <= whole.height() + other.height() + gap;
        let frames = other.left + 2 < seed.left
            && other.top + 2 < seed.top
            && other.right > seed.right + 2
            && other.bottom > seed.bottom + 2;
        near && !frames && other.span() as f32 >= NEIGHBOUR_SHARE * seed.span() as f32
    };
    while let Some(&next) = others.iter().find(|&i| !group.contains(i) && joins(&whole, &pieces.all[*i])) {
        whole = whole.joined(&pieces.all[next]);
        group.push(next);
    }
    group.sort_unstable();
    group
}

/// The convex hull of some pieces, clockwise.
pub fn hull(pieces: &Pieces, group: &[usize]) -> Vec<Point> {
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
fn enclose(mut corners: Vec<Point>, goes_first: impl Fn(Point, Point) -> bool) -> Option<Quad> {
    while corners.len() > 4 {
        let count = corners.len();
        let (_, edge, meeting) = (0..count)
            .filter_map(|i| {
                let [a, b, c, d] = [count - 1, 0, 1, 2].map(|step| corners[(i + step) % count]);
                let meeting = crossing((a, b), (c, d)).filter(|_| (b - a).cross(d - c) > 0.0)?;
                Some(((meeting - b).cross(c - b).abs() * if goes_first(b, c) { 0.01 } else { 1.0 }, i, meeting))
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

/// Moves each side in to the straight edge of the ink, past the arrows and titles that push a hull out.
/// Also tells whether every side found such an edge.
fn fit_to_ink(rough: Quad, pieces: &Pieces, group: &[usize]) -> Option<(Quad, bool)> {
    let (width, height) = rough.size();
    let mut is_straight = true;
    let sides = rough.sides().map(|(from, to)| {
        let inward = Point::new(from.y - to.y, to.x - from.x) * (1.0 / from.distance(to));
        let hits: Vec<Point> = (0..RAYS)
            .filter_map(|ray| {
                let origin = from.lerp(to, (ray as f32 + 0.5) / RAYS as f32);
                (0..(0.4 * width.min(height)) as usize)
                    .map(|depth| origin + inward * (depth as f32 - 1.0))
                    .find(|&point| pieces.at(point).is_some_and(|piece| group.contains(&piece)))
            })
            .collect();
        let line = best_supported_line(&hits, 1.0 + 0.006 * from.distance(to));
        is_straight &= line.is_some();
        line.unwrap_or((from, to))
    });
    let [a, b, c, d] = [0, 1, 2, 3].map(|i| crossing(sides[(i + 3) % 4], sides[i]));
    Some((Quad([a?, b?, c?, d?]), is_straight))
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
