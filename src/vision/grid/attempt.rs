//! From one outline to a verdict: warp, lattice, wall sampling, verification.

use super::budget::Budget;
use super::cells::Cells;
use super::colours::Colours;
use super::extent::{Extent, LEAST_CELLS, find_extent};
use super::fault::Fault;
use super::lattice::{Lattice, Stiffness};
use super::pitch::{likely_pitches, pitches};
use super::profiles::Profiles;
use super::reading::Reading;
use super::sight::Sight;
use super::strokes::Strokes;
use super::verdict::Verdict;
use super::verify::{could_be_a_maze, could_hold_a_maze, has_bridges, verify};
use super::walls::Walls;
use super::warp::{Straightened, straighten, transposed};
use super::{MOST_CELLS, overlay};
use crate::Error;
use crate::geometry::Quad;
use crate::vision::Trace;
use crate::vision::planes::{Planes, scale_of};

/// Narrower cells are left to a larger view of the picture, where there is one.
const LEAST_PITCH_PX: f32 = 5.5;

#[derive(Clone, Copy)]
pub struct Attempt<'a, 'p> {
    pub planes: &'a Planes<'p>,
    pub budget: &'a Budget,
    pub sight: Sight,
    /// The rows and columns, where the user gave them.
    pub grid: Option<(u32, u32)>,
    /// Whether the user vouches that the outline is a maze's.
    pub vouched: bool,
}

impl Attempt<'_, '_> {
    /// The verdict on each likely lattice in an outline, up to the first that has no fault.
    pub fn read(&self, outline: Quad, trace: &mut Trace) -> Result<Vec<Verdict>, Error> {
        let mut verdicts = Vec::new();
        let gray = self.planes.gray(self.sight.level, self.sight.channel)?;
        let Some(view) = straighten(&gray, scale_of(self.sight.level), outline, self.sight.widest_stroke_px) else {
            return Ok(verdicts);
        };
        self.budget.spend(view.ink.len(), 0);
        trace.stage("warp", || overlay::as_print(&view.ink));
        let [across, down] = view.inside;
        // Cells too small for every second row to do are left to a larger view anyway.
        let row_step = if self.sight.level > 0 && view.ink.len() > 20_000 { 2 } else { 1 };
        let mut strokes = [
            Strokes::find(&view.ink, across, down, row_step),
            Strokes::find(&transposed(&view.ink), down, across, row_step),
        ];
        if self.sight.long_strokes_only {
            strokes.iter_mut().for_each(Strokes::drop_short);
        }
        let sides = view.inside.map(|(from, to)| to - from);
        let each = [0, 1].map(|axis| pitches(&strokes[axis], sides[axis]));
        let is_regular =
            self.grid.is_some() || each.iter().all(|pitches| pitches.first().is_some_and(|best| best.fit > 0.42));
        let likely = match self.grid {
            Some((rows, cols)) => vec![[sides[0] / cols as f32, sides[1] / rows as f32]],
            None => likely_pitches(each),
        };
        let Some(narrowest) = likely.first().map(|pitch| pitch[0].min(pitch[1])) else { return Ok(verdicts) };
        let is_too_fine = |pitch_px: f32| pitch_px < if self.sight.level > 0 { LEAST_PITCH_PX } else { 2.0 };

        for pitch in likely.into_iter().filter(|pitch| !is_too_fine(narrowest) && !is_too_fine(pitch[0].min(pitch[1])))
        {
            let cells = [0, 1].map(|axis| sides[axis] / pitch[axis]);
            if cells.iter().all(|cells| (LEAST_CELLS as f32 - 0.5..MOST_CELLS as f32 + 0.5).contains(cells)) {
                self.read_at_pitch(&view, &strokes, pitch, cells[0].max(cells[1]), &mut verdicts, trace)?;
            }
            // The lattice was right, and another would only hide the fault.
            if verdicts.iter().any(|verdict| verdict.fault != Some(Fault::OffLattice) && verdict.undecided_share < 0.1)
            {
                break;
            }
        }

        // A promising reading away from the outline gets a better outline first.
        let needs_no_other_sight =
            |verdict: &Verdict| verdict.fault.is_none() || (verdict.is_promising() && verdict.is_off(outline));
        if !verdicts.last().is_some_and(needs_no_other_sight)
            && let Some(sight) = self.sight.better(&strokes, narrowest, is_regular, is_too_fine(narrowest), &verdicts)
        {
            verdicts.extend(Self { sight, ..*self }.read(outline, trace)?);
        }
        Ok(verdicts)
    }

    fn read_at_pitch(
        &self,
        view: &Straightened,
        strokes: &[Strokes; 2],
        pitch: [f32; 2],
        cells: f32,
        verdicts: &mut Vec<Verdict>,
        trace: &mut Trace,
    ) -> Result<(), Error> {
        use Stiffness::{Even, Limp, Stiff, Supple};
        let order: &[Stiffness] = match cells > 12.5 {
            _ if self.grid.is_some() => &[Even, Supple, Stiff],
            true => &[Supple, Stiff, Limp],
            false => &[Stiff, Supple, Limp],
        };
        for &stiffness in order {
            if stiffness == Limp && !verdicts.iter().any(|verdict| verdict.convincing) {
                break;
            }
            let lattice = Lattice::fit(view, strokes, pitch, stiffness);
            self.budget.spend(view.ink.len() / 6, lattice.nodes.values.len() / 2);
            if !self.vouched && !could_hold_a_maze(&lattice) {
                break;
            }
            trace.stage("lattice", || overlay::lattice(view, &lattice));
            let Some(verdict) = self.read_walls(lattice, trace)? else { break };
            let is_settled = match verdict.fault {
                None => true,
                Some(Fault::CutOff(_)) if verdict.undecided_share == 0.0 => true,
                // No lattice mends an outline that is this far out.
                _ => {
                    verdict.undecided_share > 0.15
                        || (!verdict.convincing && verdict.corners().distance(view.outline()) > 0.3)
                }
            };
            verdicts.push(verdict);
            if is_settled {
                break;
            }
        }
        Ok(())
    }

    /// None where the walls on the lattice are nothing like a maze.
    fn read_walls(&self, lattice: Lattice, trace: &mut Trace) -> Result<Option<Verdict>, Error> {
        let Some(cells) = Cells::sample(self.planes, self.sight.channel, &lattice)? else { return Ok(None) };
        self.budget.spend(cells.gray.len() / 2, lattice.nodes.values.len());
        let profiles = Profiles::measure(&cells, &lattice);
        let rough = Walls::roughly(&cells, &profiles, lattice.outlined, lattice.thickness);
        let extent = match self.vouched {
            true => Some(lattice.outlined),
            false => find_extent(&rough.standing, lattice.outlined).filter(|&extent| {
                could_be_a_maze(&lattice, &cells, &rough, extent) || has_bridges(&lattice, &rough, extent)
            }),
        };
        let is_as_given = |extent: &Extent| {
            self.grid.is_none_or(|(rows, cols)| [cols as usize, rows as usize] == [0, 1].map(|axis| extent.cells(axis)))
        };
        let Some(extent) = extent.filter(is_as_given) else { return Ok(None) };

        let colours = Colours::sample(self.planes, &cells, &rough, extent)?;
        let reading = Reading::finish(lattice, cells, colours, profiles, extent);
        let checked = verify(&reading, self.vouched);
        trace.stage("walls", || overlay::walls(&reading, &checked.clarity.doubtful));
        Ok(Verdict::on(reading, checked, self.sight))
    }
}
