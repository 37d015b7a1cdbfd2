//! From one outline to a verdict: warp, lattice, wall sampling, verification.

use super::cells::Cells;
use super::colours::Colours;
use super::extent::{LEAST_CELLS, find_extent};
use super::fault::Fault;
use super::lattice::{Lattice, Stiffness};
use super::pitch::{likely_pitches, pitches};
use super::reading::{Reading, Walls};
use super::shape::{could_hold_a_maze, unlike_a_maze};
use super::sight::Sight;
use super::strokes::Strokes;
use super::verdict::Verdict;
use super::verify::{Clarity, find_fault, unclear};
use super::walls::Profiles;
use super::warp::{Straightened, straighten, transposed};
use super::{MOST_CELLS, ends, overlay};
use crate::Error;
use crate::geometry::Quad;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::{Sighting, Trace};

/// Narrower cells are left to a larger view of the picture, where there is one.
const LEAST_PITCH_PX: f32 = 5.5;
const MOST_DOUBTFUL: usize = 64;

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub planes: &'a Planes<'a>,
    pub sight: Sight,
    /// The rows and columns, where the user gave them.
    pub grid: Option<(u32, u32)>,
    /// Whether the user vouches that the outline is a maze's.
    pub vouched: bool,
}

impl Attempt<'_> {
    /// The verdict on each likely lattice in an outline, up to the first that has no fault.
    pub fn read(&self, outline: Quad, trace: &mut Trace) -> Result<Vec<Verdict>, Error> {
        let mut verdicts = Vec::new();
        let gray = self.planes.gray(self.sight.level, self.sight.channel)?;
        let Some(view) = straighten(&gray, scale_of(self.sight.level), outline, self.sight.widest_stroke_px) else {
            return Ok(verdicts);
        };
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
        log!(
            "  outline L{} {:?} sides {sides:.0?} pitches {:?}",
            self.sight.level,
            outline.0.map(|p| (p.x as i32, p.y as i32)),
            [0, 1].map(|axis| each[axis]
                .iter()
                .map(|p| format!("{:.1}:{:.2}", p.px, p.fit))
                .collect::<Vec<_>>()
                .join(" "))
        );
        let is_regular = each.iter().all(|pitches| pitches.first().is_some_and(|best| best.fit > 0.5));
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

        if verdicts.last().is_none_or(|verdict| verdict.fault.is_some()) {
            let is_too_fine = is_too_fine(narrowest) && (is_regular || self.grid.is_some());
            if let Some(sight) = self.sight.better(&strokes, narrowest, is_too_fine, &verdicts) {
                verdicts.extend(Self { sight, ..*self }.read(outline, trace)?);
            }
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
            false => &[Stiff, Supple],
        };
        for &stiffness in order {
            if stiffness == Limp && !verdicts.iter().any(|verdict| verdict.convincing) {
                break;
            }
            let lattice = Lattice::fit(view, strokes, pitch, stiffness);
            log!(
                "   {stiffness:?} {:?} explained {:.2} wander {:.2} thick {:.2} {:.2}",
                lattice.cells().map(|n| n - 4),
                lattice.explained,
                lattice.wander,
                lattice.thickness,
                lattice.greatest_thickness
            );
            if !self.vouched && !could_hold_a_maze(&lattice) {
                break;
            }
            trace.stage("lattice", || overlay::lattice(view, &lattice));
            let Some(verdict) = self.read_walls(lattice, trace)? else { break };
            log!(
                "    => {}x{} {:?} conf {:.2} undecided {:.3} {}",
                verdict.sighting.maze.rows(),
                verdict.sighting.maze.cols(),
                verdict.fault,
                verdict.sighting.confidence,
                verdict.undecided_share,
                verdict.convincing
            );
            let is_settled = match verdict.fault {
                None => true,
                Some(Fault::CutOff(_)) if verdict.undecided_share == 0.0 => true,
                _ => verdict.undecided_share > 0.15,
            };
            verdicts.push(verdict);
            if is_settled {
                break;
            }
        }
        Ok(())
    }

    fn read_walls(&self, lattice: Lattice, trace: &mut Trace) -> Result<Option<Verdict>, Error> {
        let decoded_level = self.planes.picture.largest_view().map_or(0, |(level, _)| level);
        let Some(cells) = Cells::sample(self.planes, self.sight.channel, decoded_level, &lattice)? else {
            return Ok(None);
        };
        let profiles = Profiles::measure(&cells, &lattice);
        let rough = Walls::decide(&cells, &profiles, lattice.outlined, true, lattice.thickness);
        let Some(extent) =
            (if self.vouched { Some(lattice.outlined) } else { find_extent(&rough.standing, lattice.outlined) })
        else {
            return Ok(None);
        };
        if self.grid.is_some_and(|(rows, cols)| [cols as usize, rows as usize] != [0, 1].map(|axis| extent.cells(axis)))
        {
            return Ok(None);
        }
        if let Some(why) = unlike_a_maze(&lattice, &cells, &rough, extent).filter(|_| !self.vouched) {
            log!("    {why} {extent:?} {:?}", rough.levels.usual);
            return Ok(None);
        }
        let Some(placement) = lattice.placement(extent) else { return Ok(None) };
        let colours = Colours::sample(self.planes, &cells, &rough, extent)?;
        let reading = Reading::finish(lattice, cells, colours, profiles, extent);
        let clarity = Clarity::of(&reading);
        trace.stage("walls", || overlay::walls(&reading, &clarity));
        log!(
            "    {extent:?} levels {:?} doubtful {:?}",
            reading.walls.levels.usual,
            clarity
                .doubtful
                .iter()
                .take(4)
                .map(|&(e, m)| format!("{:?} {:.2?} m{m:.2}", reading.name(e), reading.walls.scaled[e]))
                .collect::<Vec<_>>()
        );
        let fault = if self.vouched { unclear(&reading, &clarity) } else { find_fault(&reading, &clarity) };
        let convincing = self.vouched || clarity.convincing;
        let sighting = Sighting {
            placement,
            clues: ends::clues(&reading),
            corridor_cells: 1.0,
            confidence: clarity.confidence,
            doubtful: clarity.doubtful.iter().take(MOST_DOUBTFUL).map(|&(edge, _)| reading.name(edge)).collect(),
            maze: reading.maze,
        };
        Ok(Some(Verdict {
            sighting,
            explained: reading.lattice.explained,
            sight: self.sight,
            fault,
            convincing,
            promising: convincing
                || clarity.confidence > 0.7
                || (reading.lattice.explained > 0.9 && clarity.undecided_share < 0.03),
            undecided_share: clarity.undecided_share,
            thickness: reading.lattice.thickness,
        }))
    }
}
