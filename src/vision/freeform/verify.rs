//! A route counts only if a bolder reading of the ink gives the same one.
//!
//! As caution drops, the route goes from none (smudges block it), to the true one, to short cuts (through faint
//! walls). So the most cautious route is the one to trust, provided that it does not hang on one threshold.

use super::ends::Tips;
use super::field::Flood;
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
pub struct Rung {
    pub road: Road,
    pub tips: Tips,
    pub walk: Option<Vec<Point>>,
    /// Its place in `CAUTIONS`.
    pub index: usize,
}

impl Rung {
    pub fn of(sheet: &Sheet, road: Road, tips: Tips, index: usize) -> Self {
        let walk = tips.chosen.and_then(|[start, goal]| {
            let flood = Flood::over(&road.mask, start, Some(goal));
            (flood.last == goal).then(|| flood.way_back().map(|pixel| sheet.point_at(pixel)).collect())
        });
        Self { road, tips, walk, index }
    }

    /// An end here that is no end in the other reading, though that has two as well.
    fn lost_end(&self, other: &Self, sheet: &Sheet) -> Option<Point> {
        let [own, others] = [self.tips.chosen?, other.tips.chosen?].map(|ends| ends.map(|end| sheet.point_at(end)));
        own.into_iter()
            .find(|end| others.iter().all(|other| other.distance(*end) > 2.0 * SAME_ROUTE * sheet.corridor_px()))
    }
}

/// The rung to go by, and a point near which another rung gives another route, if one does.
/// Where none has a route, it is a middle one. `read` gives the maze at one of `CAUTIONS`, by its index.
pub fn settle(sheet: &Sheet, mut read: impl FnMut(usize) -> Option<Rung>) -> Option<(Rung, Option<Point>)> {
    let (mut rungs, mut routeless) = ((0..CAUTIONS.len()).filter_map(&mut read), None::<Rung>);
    while let Some(rung) = rungs.next() {
        let Some(walk) = &rung.walk else {
            routeless = if rung.index <= 2 { Some(rung) } else { routeless };
            continue;
        };
        let doubt = routeless.and_then(|blocked| blocked.lost_end(&rung, sheet)).or_else(|| {
            match rungs.next().and_then(|bolder| bolder.walk) {
                Some(bolder) => parting(walk, &bolder, sheet.corridor_px()),
                None => Some(walk[walk.len() / 2]),
            }
        });
        return Some((rung, doubt));
    }
    routeless.map(|rung| (rung, None))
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
