//! From one outline to a verdict: warp, lattice, wall sampling, verification.

use image::GrayImage;

use super::cells::Cells;
use super::extent::{LEAST_CELLS, find_extent};
use super::fault::Fault;
use super::lattice::{Lattice, Stiffness};
use super::pitch::{Pitch, pitches};
use super::reading::{Reading, Walls};
use super::shape::{GREATEST_THICKNESS_CELLS, unlike_a_maze};
use super::strokes::Strokes;
use super::verify::{Clarity, find_fault, is_convincing, unclear};
use super::walls::Profiles;
use super::warp::{straighten, transposed};
use super::{ends, overlay};
use crate::Error;
use crate::geometry::{Point, Quad};
use crate::vision::grayscale::Channel;
use crate::vision::planes::{Planes, scale_of};
use crate::vision::{Sighting, Trace};

/// The most cells along a side.
pub const MOST_CELLS: usize = 1000;
/// Narrower cells are left to a larger view of the picture, where there is one.
const LEAST_PITCH_PX: f32 = 5.5;
const MOST_DOUBTFUL: usize = 64;

/// A maze, and what is wrong with it.
pub struct Verdict {
    pub sighting: Sighting,
    pub fault: Option<Fault>,
    pub undecided_share: f32,
    /// Whether, fault or no fault, a person would call this a maze.
    pub convincing: bool,
    /// Whether the walls that were read lie cleanly on the lattice.
    promising: bool,
    /// The width of the walls, in cells.
    pub thickness: f32,
}

/// One way of looking at the picture.
pub struct Attempt<'a> {
    pub planes: &'a Planes<'a>,
    pub channel: Channel,
    pub level: u32,
    pub ink: GrayImage,
    /// The rows and columns, where the user gave them.
    pub grid: Option<(u32, u32)>,
    /// Whether the user vouches that this is a maze.
    pub vouched: bool,
}

impl Verdict {
    /// Where the walls run on past the reading, an outline that takes in more of them.
    pub fn wider_outline(&self) -> Option<Quad> {
        let Some(Fault::CutOff(broken)) = self.fault.filter(|_| self.promising) else { return None };
        let size = [self.sighting.maze.cols(), self.sighting.maze.rows()].map(|cells| cells as f32);
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| if broken[side] { (0.3 * size[side % 2]).max(2.0).round() } else { 0.0 });
        let wider = Quad::rectangle(left + size[0] + right, top + size[1] + bottom);
        Some(wider.map(|corner| self.sighting.placement.to_picture(corner - Point::new(left, top))))
            .filter(|quad| quad.is_convex())
    }
}

impl Attempt<'_> {
    /// The verdict on each likely lattice in an outline, up to the first that has no fault.
    pub fn read(&self, outline: Quad, trace: &mut Trace) -> Result<Vec<Verdict>, Error> {
        let mut verdicts: Vec<Verdict> = Vec::new();
        let Some(view) = straighten(&self.ink, scale_of(self.level), outline) else { return Ok(verdicts) };
        trace.stage("warp", || overlay::as_print(&view.ink));
        let [across, down] = view.inside;
        let strokes = [Strokes::find(&view.ink, across, down), Strokes::find(&transposed(&view.ink), down, across)];
        let sides = view.inside.map(|(from, to)| to - from);
        let likely = match self.grid {
            Some((rows, cols)) => vec![[sides[0] / cols as f32, sides[1] / rows as f32]],
            None => likely_pitches([0, 1].map(|axis| pitches(&strokes[axis], sides[axis]))),
        };
        log!(
            "  outline {:?} sides {sides:?} pitches {:?}",
            outline.0.map(|p| (p.x as i32, p.y as i32)),
            [0, 1].map(|axis| pitches(&strokes[axis], sides[axis])
                .iter()
                .map(|p| format!("{:.1}:{:.2}", p.px, p.fit))
                .collect::<Vec<_>>()
                .join(" "))
        );
        for pitch in likely {
            let cells = [0, 1].map(|axis| sides[axis] / pitch[axis]);
            let least_px = if self.level > 0 { LEAST_PITCH_PX } else { 2.0 };
            if (0..2).any(|axis| {
                pitch[axis] < least_px || cells[axis] < LEAST_CELLS as f32 - 0.5 || cells[axis] > MOST_CELLS as f32
            }) {
                continue;
            }
            let dense = cells[0].max(cells[1]) > 12.5;
            for stiffness in
                if dense { [Stiffness::Supple, Stiffness::Stiff] } else { [Stiffness::Stiff, Stiffness::Supple] }
            {
                let lattice = Lattice::fit(&view, &strokes, pitch, stiffness);
                log!(
                    "   {stiffness:?} {:?} explained {:.2} wander {:.2} thick {:.2} {:.2}",
                    lattice.cells().map(|n| n - 4),
                    lattice.explained,
                    lattice.wander,
                    lattice.thickness,
                    lattice.greatest_thickness
                );
                if !self.vouched
                    && (lattice.thickness > GREATEST_THICKNESS_CELLS || lattice.explained < 0.5 || lattice.wander > 0.2)
                {
                    break;
                }
                trace.stage("lattice", || overlay::lattice(&view, &lattice));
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
                let (fault, undecided) = (verdict.fault, verdict.undecided_share);
                verdicts.push(verdict);
                match fault {
                    None => return Ok(verdicts),
                    Some(Fault::CutOff(_)) if undecided == 0.0 => break,
                    _ if undecided > 0.15 => break,
                    _ => {}
                }
            }
            // The lattice was right, and another would only hide the fault.
            if verdicts.iter().any(|verdict| verdict.fault != Some(Fault::OffLattice) && verdict.undecided_share < 0.1)
            {
                break;
            }
        }
        Ok(verdicts)
    }

    fn read_walls(&self, lattice: Lattice, trace: &mut Trace) -> Result<Option<Verdict>, Error> {
        let decoded_level = self.level.min(self.planes.colour_level);
        let Some(cells) = Cells::sample(self.planes, self.channel, decoded_level, &lattice)? else { return Ok(None) };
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
        if let Some(why) = unlike_a_maze(&lattice, &rough, extent).filter(|_| !self.vouched) {
            log!("    {why} {extent:?} {:?}", rough.levels.usual);
            return Ok(None);
        }
        let Some(placement) = lattice.placement(extent) else { return Ok(None) };
        let colour = cells.colour(self.planes)?;
        let reading = Reading::finish(lattice, cells, colour, profiles, &rough, extent);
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
        let convincing = is_convincing(&reading, &clarity);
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
            fault,
            convincing,
            promising: convincing || (reading.lattice.explained > 0.9 && clarity.undecided_share < 0.03),
            undecided_share: clarity.undecided_share,
            thickness: reading.lattice.thickness,
        }))
    }
}

/// Pairs of pitches, the likeliest first.
fn likely_pitches([across, down]: [Vec<Pitch>; 2]) -> Vec<[f32; 2]> {
    let mut pairs: Vec<(f32, [f32; 2])> = across
        .iter()
        .flat_map(|x| {
            down.iter().map(move |y| {
                (x.fit.min(y.fit) + 0.5 * x.fit.max(y.fit) - 0.15 * (x.px / y.px).ln().abs(), [x.px, y.px])
            })
        })
        .filter(|&(fit, [x, y])| fit > 0.2 && x.max(y) < 3.5 * x.min(y))
        .collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = pairs.first().map_or(0.0, |pair| pair.0);
    let mut likely: Vec<[f32; 2]> =
        pairs.iter().take(3).filter(|pair| pair.0 > 0.5 * best).map(|pair| pair.1).collect();
    // A route pencilled down the corridors makes the gaps look half as wide.
    if let Some(double) = likely.first().map(|pitch| pitch.map(|px| 2.0 * px)).filter(|_| best > 0.5) {
        likely.insert(1, double);
    }
    likely
}
