//! A route counts only if a bolder reading of the ink gives the same one.
//!
//! As caution drops, the route goes from none (smudges block it), to the true one, to short cuts (through faint
//! walls). So the most cautious route is the one to trust, provided that it does not hang on one threshold.

use super::ends::{self, End, Evidence, Missing, Source};
use super::field::Flood;
use super::outside::Outside;
use super::road::{Caution, Road};
use super::sheet::Sheet;
use crate::geometry::Point;

/// The most cautious first. Slips of the pen are up to 0.05 corridors wide, and real passages down to 0.2.
pub const CAUTIONS: [Caution; 4] = [
    Caution { ink: 0.18, gap: 0.17 },
    Caution { ink: 0.3, gap: 0.13 },
    Caution { ink: 0.45, gap: 0.11 },
    Caution { ink: 0.6, gap: 0.09 },
];
/// Routes whose lengths differ by less than this share are equally good.
const TIE: f32 = 0.03;
/// Two walks are one route if they stay within this many corridors.
const SAME_ROUTE: f32 = 1.5;

/// The maze at one caution.
pub struct Reading {
    pub road: Road,
    pub ends: Result<[End; 2], Missing>,
    pub walk: Option<Vec<Point>>,
}

impl Reading {
    pub fn of(sheet: &Sheet, outside: &Outside, road: Road, evidence: &Evidence) -> Self {
        let ends = ends::choose(sheet, outside, &road, evidence);
        let walk = ends.ok().and_then(|[start, goal]| {
            let flood = Flood::over(&road.mask, start.pixel, Some(goal.pixel));
            (flood.last == goal.pixel).then(|| flood.way_back().map(|pixel| sheet.point_at(pixel)).collect())
        });
        Self { road, ends, walk }
    }

    /// An opening that is an end here and no end in the other reading, though that has two openings as well.
    fn lost_opening(&self, other: &Self, sheet: &Sheet) -> Option<Point> {
        let openings = |reading: &Self| {
            let ends = reading.ends.ok().filter(|ends| ends.iter().all(|end| end.source == Source::Opening))?;
            Some(ends.map(|end| sheet.point_at(end.pixel)))
        };
        let (own, others) = (openings(self)?, openings(other)?);
        own.into_iter()
            .find(|end| others.iter().all(|other| other.distance(*end) > 2.0 * SAME_ROUTE * sheet.corridor_px()))
    }
}

pub enum Verdict {
    /// The route is sure. The confidence falls with each caution that gave none.
    Route(Reading, f32),
    /// Two cautions give different routes, which part near this point.
    Doubt(Point),
    /// Something hides the walls that the answer rests on.
    Covered,
    /// This, the middle reading, has no route, and neither has any other.
    NoRoute(Reading),
}

/// `read` gives the maze at one of `CAUTIONS`, by its index.
pub fn settle(sheet: &Sheet, mut read: impl FnMut(usize) -> Option<Reading>) -> Option<Verdict> {
    let (mut cautious, mut routeless): (Option<(Reading, usize)>, Option<Reading>) = (None, None);
    for rung in 0..CAUTIONS.len() {
        let Some(reading) = read(rung) else { continue };
        match (cautious.take(), &reading.walk) {
            (Some((cautious, rung)), bolder) => {
                let walk = cautious.walk.as_deref()?;
                return Some(
                    match bolder.as_deref().map_or(Some(walk[0]), |bolder| parting(walk, bolder, sheet.corridor_px())) {
                        None => Verdict::Route(cautious, 1.0 - rung as f32 / CAUTIONS.len() as f32),
                        Some(place) => Verdict::Doubt(place),
                    },
                );
            }
            (None, Some(_)) => match routeless.as_ref().and_then(|blocked| blocked.lost_opening(&reading, sheet)) {
                Some(place) => return Some(Verdict::Doubt(place)),
                None => cautious = Some((reading, rung)),
            },
            (None, None) if rung <= 2 => routeless = Some(reading),
            (None, None) => {}
        }
    }
    match cautious {
        Some((reading, _)) => reading.walk.map(|walk| Verdict::Doubt(walk[walk.len() / 2])),
        None => routeless.map(Verdict::NoRoute),
    }
}

/// Where the bolder walk takes a short cut, or ends elsewhere.
fn parting(walk: &[Point], bolder: &[Point], corridor_px: f32) -> Option<Point> {
    let reach = SAME_ROUTE * corridor_px;
    let ends = [(walk[0], bolder[0]), (walk[walk.len() - 1], bolder[bolder.len() - 1])];
    if let Some((_, elsewhere)) = ends.into_iter().find(|(end, other)| end.distance(*other) > reach) {
        return Some(elsewhere);
    }
    if bolder.len() as f32 >= (1.0 - TIE) * walk.len() as f32 {
        return None;
    }
    // Both are walked in step, so that passing on the other side of a wall does not count as near.
    let (mut at, look_ahead) = (0, (3.0 * reach) as usize);
    walk.iter().step_by((corridor_px / 2.0).max(1.0) as usize).find_map(|point| {
        let ahead = bolder.iter().enumerate().skip(at).take(look_ahead);
        let (nearest, distance) =
            ahead.map(|(i, other)| (i, point.distance(*other))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        at = nearest;
        (distance > reach).then_some(bolder[at])
    })
}
