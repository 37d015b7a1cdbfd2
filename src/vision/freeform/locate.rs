//! Where in the picture a maze might be: the hull of a long piece of ink, with the pieces that interlock with it.

use image::GrayImage;

use super::levels::otsu_of;
use crate::geometry::Point;
use crate::vision::morphology::dilate;
use crate::vision::outline::hull;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::threshold::mask;

const SEEDS: usize = 3;
const PIECES_CONSIDERED: usize = 24;
/// A maze spans at least this share of the picture's shorter side.
const LEAST_SPAN_SHARE: f32 = 0.2;
/// Pieces of one maze are of comparable size; letters and arrows are much smaller.
const NEIGHBOUR_SHARE: f32 = 0.2;
/// The two halves of a simple maze may lie side by side, this share of their span apart.
const HALVES_APART: f32 = 0.22;
/// A maze within a frame holds this share of the ink in and round it. An island within a maze holds less.
const DOMINANCE: f32 = 0.55;
/// Hulls that differ by less than this share of their size hold the same maze.
const SAME_HULL: f32 = 0.01;
/// The share of its hull that a road fills. Walls of lines fill less.
const ROAD_FILL: std::ops::Range<f32> = 0.36..0.92;
/// Below this, ink is the paper's grain.
const FAINTEST_INK: u8 = 14;

/// A convex outline, clockwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull(pub Vec<Point>);

impl Hull {
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// How far a point lies outside; negative inside.
    pub fn distance(&self, point: Point) -> f32 {
        self.edges().map(|(from, to)| (point - from).cross(to - from) / from.distance(to)).fold(f32::MIN, f32::max)
    }

    /// The top-left and bottom-right corners of its box.
    pub fn bounds(&self) -> (Point, Point) {
        let corner = |pick: fn(f32, f32) -> f32| {
            self.0.iter().copied().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
        };
        (corner(f32::min), corner(f32::max))
    }

    /// With each corner moved this far from the middle.
    pub fn grown(self, px: f32) -> Self {
        let (from, to) = self.bounds();
        let middle = from.lerp(to, 0.5);
        Self(
            self.0.into_iter().map(|corner| middle.lerp(corner, 1.0 + px / middle.distance(corner).max(1.0))).collect(),
        )
    }

    /// Where a row enters and leaves it.
    pub fn crossing(&self, y: f32) -> Option<(f32, f32)> {
        self.edges()
            .filter(|(from, to)| from.y != to.y && (from.y - y) * (to.y - y) <= 0.0)
            .map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).x)
            .fold(None, |span, x| Some(span.map_or((x, x), |(left, right): (f32, f32)| (left.min(x), right.max(x)))))
    }

    fn is_about(&self, other: &Hull) -> bool {
        let (from, to) = self.bounds();
        let within =
            |a: &Hull, b: &Hull| b.0.iter().all(|&corner| a.distance(corner) < 2.0 + SAME_HULL * from.distance(to));
        within(self, other) && within(other, self)
    }

    pub fn surrounds(&self, other: &Hull) -> bool {
        4 * other.0.iter().filter(|&&corner| self.distance(corner) < 0.0).count() >= 3 * other.0.len()
    }
}

/// Some pieces of ink.
#[derive(Clone)]
struct Group {
    members: Vec<usize>,
    whole: Piece,
    hull: Hull,
}

impl Group {
    fn of(pieces: &Pieces, members: Vec<usize>) -> Self {
        let whole = members[1..].iter().fold(pieces.all[members[0]], |whole, &i| whole.joined(&pieces.all[i]));
        Self { hull: Hull(hull(pieces, &members)), members, whole }
    }

    /// How many runs of the pieces that `counts` picks lie within the hull.
    fn runs_within(&self, pieces: &Pieces, counts: impl Fn(usize) -> bool) -> usize {
        let rows = pieces.runs_beside(&self.whole).chunk_by(|a, b| a.y == b.y);
        rows.filter_map(|row| {
            let mut runs = row.iter().filter(|run| counts(run.piece as usize)).peekable();
            let (left, right) = self.hull.crossing(runs.peek()?.y as f32 + 0.5)?;
            Some(runs.filter(|run| run.to as f32 > left + 1.0 && (run.from as f32) < right - 1.0).count())
        })
        .sum()
    }

    /// With each piece that reaches into the hull, or, if `apart` is above zero, lies that near.
    fn grown(mut self, pieces: &Pieces, others: &[Group], apart: f32) -> Self {
        let seed = self.whole;
        let joins = |group: &Group, other: &Group| {
            let near = || other.hull.0.iter().any(|&corner| group.hull.distance(corner) < apart * seed.span() as f32);
            let is_half = || apart > 0.0 && 4 * other.whole.runs >= seed.runs && other.whole.span() <= 2 * seed.span();
            !group.members.contains(&other.members[0])
                && other.whole.span() as f32 >= NEIGHBOUR_SHARE * seed.span() as f32
                && (group.runs_within(pieces, |piece| piece == other.members[0]) > 2
                    || is_half() && !other.hull.surrounds(&group.hull) && near())
        };
        while let Some(other) = others.iter().find(|other| joins(&self, other)) {
            self = Self::of(pieces, [self.members, other.members.clone()].concat());
        }
        self
    }

    fn dominates_its_surroundings(&self, pieces: &Pieces) -> bool {
        let Piece { left, top, right, bottom, .. } = self.whole;
        let (across, down) = (self.whole.width() * 3 / 10, self.whole.height() * 3 / 10);
        let is_long =
            |piece: u32| pieces.all[piece as usize].span() as f32 >= NEIGHBOUR_SHARE * self.whole.span() as f32;
        let around = pieces.runs.iter().filter(|run| {
            run.y + down >= top
                && run.y < bottom + down
                && run.to + across > left
                && run.from < right + across
                && is_long(run.piece)
        });
        self.whole.runs as f32 >= DOMINANCE * around.count() as f32
    }
}

/// The likeliest first, each with the ink that it was found in. A maze comes before a frame round it, so that no
/// route takes the margin between them.
///
/// `strokes` holds thin ink only: there a dark table is no frame, and does not join a sketch to the clutter round it.
pub fn hulls([ink, strokes]: &[GrayImage; 2]) -> Vec<(Hull, &GrayImage)> {
    let mut found: Vec<(Hull, &GrayImage)> = hulls_in(&strong(ink)).into_iter().map(|hull| (hull, ink)).collect();
    for hull in hulls_in(&dilate(&strong(strokes), 1)) {
        if !found.iter().any(|(known, _)| known.is_about(&hull)) {
            let frame =
                found.iter().position(|(known, found_in)| std::ptr::eq(*found_in, ink) && known.surrounds(&hull));
            found.insert(frame.unwrap_or(found.len()), (hull, strokes));
        }
    }
    found
}

/// The hull of the busiest piece, if it is stout enough to be the road.
pub fn filled_hull(ink: &GrayImage) -> Option<Hull> {
    let pieces = Pieces::of(&strong(ink));
    let group = Group::of(&pieces, vec![(0..pieces.all.len()).max_by_key(|&i| pieces.all[i].runs)?]);
    let area: f32 = group.hull.edges().map(|(from, to)| from.cross(to) / 2.0).sum();
    let is_large = group.whole.span() as f32 >= LEAST_SPAN_SHARE * ink.width().min(ink.height()) as f32;
    (is_large && area > 0.0 && ROAD_FILL.contains(&(group.whole.area as f32 / area))).then_some(group.hull)
}

fn strong(ink: &GrayImage) -> GrayImage {
    let level = (otsu_of(ink.iter().copied().step_by(7).collect()) / 3 * 2).max(FAINTEST_INK);
    mask(ink, |ink| ink >= level)
}

fn hulls_in(ink: &GrayImage) -> Vec<Hull> {
    let pieces = Pieces::of(ink);
    let least_span = LEAST_SPAN_SHARE * ink.width().min(ink.height()) as f32;
    let mut long: Vec<usize> =
        (0..pieces.all.len()).filter(|&i| pieces.all[i].span() as f32 >= least_span / 2.0).collect();
    long.sort_by_key(|&i| std::cmp::Reverse(pieces.all[i].runs));
    let alone = long.iter().take(PIECES_CONSIDERED).map(|&i| Group::of(&pieces, vec![i]));
    let alone: Vec<Group> = alone.filter(|group| group.hull.0.len() > 2).collect();

    let mut groups: Vec<Group> = Vec::new();
    for seed in alone.iter().take(SEEDS) {
        for group in [HALVES_APART, 0.0].map(|apart| seed.clone().grown(&pieces, &alone, apart)) {
            if (group.whole.span() as f32) < least_span || groups.iter().any(|known| known.hull.is_about(&group.hull)) {
                continue;
            }
            let is_frame = |known: &Group| known.hull.surrounds(&group.hull);
            match groups.iter().position(is_frame) {
                None => groups.push(group),
                Some(_) if !group.dominates_its_surroundings(&pieces) => {}
                Some(frame) if groups[frame].members[0] == seed.members[0] => groups.push(group),
                Some(frame) => groups.insert(frame, group),
            }
        }
    }
    groups.into_iter().map(|group| group.hull).collect()
}
