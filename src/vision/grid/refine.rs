//! Second attempts: at a better outline, which the first reading shows, and in other colours.

use super::attempt::Attempt;
use super::budget::Budget;
use super::fault::Fault;
use super::overlay;
use super::sight::Sight;
use super::verdict::Verdict;
use super::verify::MOST_CELLS_OF_A_BOARD;
use crate::Error;
use crate::geometry::Quad;
use crate::maze::Side;
use crate::vision::grayscale::Channel;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::{Hints, Trace};

/// How often an outline is corrected or widened.
const MOST_CORRECTIONS: usize = 4;
/// A reading this good needs no second opinion.
const GOOD_QUALITY: f32 = 0.7;
/// Of two readings that differ, one must be this much better to stand.
const DECISIVE_QUALITY: f32 = 0.2;

pub struct Refiner<'a> {
    pub planes: &'a Planes<'a>,
    hints: &'a Hints,
    pub budget: Budget,
    tried: Vec<(Quad, Sight)>,
}

impl<'a> Refiner<'a> {
    pub fn new(planes: &'a Planes<'a>, hints: &'a Hints) -> Self {
        Self { planes, hints, budget: Budget::for_picture(planes.picture.size()), tried: Vec::new() }
    }

    /// The verdicts on an outline and its corrections. At most the last one is without fault.
    pub fn read(&mut self, outline: Quad, sight: Sight, trace: &mut Trace) -> Result<Vec<Verdict>, Error> {
        if self.hints.corners.is_some() {
            return self.attempt(sight).read(outline, trace);
        }
        let (mut all, mut next) = (Vec::new(), Some((outline, sight)));
        for _ in 0..=MOST_CORRECTIONS {
            let Some((outline, sight)) = next.filter(|&(outline, sight)| self.is_new(outline, sight)) else { break };
            self.tried.push((outline, sight));
            let gray = self.planes.gray(sight.level, sight.channel)?;
            trace.stage("outline", || {
                overlay::outline(&gray, outline.map(|corner| corner * (1.0 / scale_of(sight.level))))
            });
            let mut verdicts = self.attempt(sight).read(outline, trace)?;
            let Some(best) = verdicts.iter().max_by(|a, b| a.rank().total_cmp(&b.rank())) else { break };
            // A lattice that grew from a poor outline may be bent where it should not be.
            let is_off = best.is_off(outline);
            if best.fault.is_none() && (!is_off || (best.quality() >= 0.5 && best.cells() > MOST_CELLS_OF_A_BOARD)) {
                if let Some(clean) = verdicts.pop() {
                    verdicts.push(self.ask_other_channels(clean, trace)?);
                }
                all.extend(verdicts);
                break;
            }
            let is_worth_correcting =
                is_off && (best.fault.is_none() || best.is_promising()) && self.is_new(best.corners(), best.sight);
            next = if is_worth_correcting { Some(best.corners()) } else { best.wider_outline() }
                .map(|outline| (outline, best.sight));
            all.extend(verdicts.into_iter().filter(|verdict| verdict.fault.is_some()));
        }
        Ok(all)
    }

    fn attempt(&self, sight: Sight) -> Attempt<'_, 'a> {
        Attempt {
            planes: self.planes,
            budget: &self.budget,
            sight,
            grid: self.hints.grid,
            vouched: self.hints.corners.is_some(),
        }
    }

    fn is_new(&self, outline: Quad, sight: Sight) -> bool {
        is_plausible(outline)
            && !self.tried.iter().any(|&(other, seen)| sight.is_like(seen) && outline.distance(other) < 0.025)
    }

    /// On a board, seams and shadows pass for walls in one channel and not in another.
    fn ask_other_channels(&self, mut best: Verdict, trace: &mut Trace) -> Result<Verdict, Error> {
        let is_settled = best.quality() >= GOOD_QUALITY
            || best.cells() > MOST_CELLS_OF_A_BOARD
            || best.sight.channel == Channel::Light;
        if is_settled || !self.planes.has_colour()? {
            return Ok(best);
        }
        let sight = best.sight;
        for channel in [Channel::Red, Channel::Black].into_iter().filter(|&channel| channel != sight.channel) {
            let other = self.attempt(Sight { channel, ..sight }).read(best.corners(), trace)?.pop();
            let Some(other) = other.filter(|other| other.fault.is_none() || other.convincing) else { continue };
            if other.cells() != best.cells() {
                // Without a coloured route's line, the lattice may be half as fine.
                let is_better = other.fault.is_none()
                    && other.quality() > best.quality() - DECISIVE_QUALITY / 2.0
                    && other.cells() < best.cells()
                    && other.corners().distance(best.corners()) < 0.05;
                best = if is_better { other } else { best };
                continue;
            }
            if !other.convincing {
                continue;
            }
            let (own, others) = (&best.sighting.maze, &other.sighting.maze);
            let sides = own
                .all_cells()
                .filter(|&cell| others.contains(cell))
                .flat_map(|cell| Side::ALL.map(|side| (cell, side)));
            let Some((cell, side)) =
                { sides }.find(|&(cell, side)| own.has_wall(cell, side) != others.has_wall(cell, side))
            else {
                continue;
            };
            if other.quality() > best.quality() + DECISIVE_QUALITY {
                best = other;
            } else if other.quality() > best.quality() - DECISIVE_QUALITY / 2.0 {
                (best.fault, best.convincing) = (Some(Fault::Unclear { cell, side, count: 1 }), true);
            }
        }
        Ok(best)
    }
}

/// Whether a rectangle could look like this, tilted by no more than a camera allows.
fn is_plausible(outline: Quad) -> bool {
    let sides = outline.sides().map(|(from, to)| to - from);
    let is_square_enough =
        |i: usize| sides[i].cross(sides[(i + 1) % 4]) > 0.55 * sides[i].length() * sides[(i + 1) % 4].length();
    (0..4).all(|i| is_square_enough(i) && sides[i].length() < 2.4 * sides[(i + 2) % 4].length())
}
