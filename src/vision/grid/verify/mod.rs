//! Checking a reading against the picture. A maze has no checksum: no wall is ever changed, and no reading
//! let through, because that would make the maze solvable.

mod border;
mod clarity;
mod cover;
mod fit;
mod likeness;
mod regions;

use self::clarity::Clarity;
pub use self::likeness::{could_be_a_maze, could_hold_a_maze, has_bridges};
use super::fault::Fault;
use super::reading::Reading;

/// So few cells can look like a maze by chance.
pub const FEW_CELLS: usize = 50;
/// Larger mazes are print, which has no seams and casts no shadows.
pub const MOST_CELLS_OF_A_BOARD: usize = 300;
/// Any blurred texture gives strokes this wide.
const THICK_CELLS: f32 = 0.35;

/// What the checks found.
pub struct Checked {
    pub clarity: Clarity,
    /// Whether, fault or no fault, a person would call this a maze.
    pub convincing: bool,
    /// The first thing that is wrong.
    pub fault: Option<Fault>,
}

/// Where the user has `vouched` for the outline, only the walls' clarity is in question.
pub fn verify(reading: &Reading, vouched: bool) -> Checked {
    let clarity = Clarity::of(reading);
    if vouched {
        return Checked { fault: clarity.fault(reading), convincing: true, clarity };
    }
    if has_bridges(&reading.lattice, &reading.walls, reading.extent) {
        return Checked { fault: Some(Fault::Bridges), convincing: true, clarity };
    }
    let (broken, regions) = (border::broken_sides(reading), regions::Regions::of(&reading.maze));
    let convincing = likeness::is_convincing(reading, &clarity, broken, &regions);
    let covered = || cover::covered_cell(reading).map(Fault::Covered);
    let unclear = || clarity.fault(reading);
    // Print that fits its lattice everywhere else is off it because of what lies on it.
    let is_print = convincing && reading.lattice.explained > 0.96 && !reading.lattice.is_hand_drawn();
    let fault = fit::is_off_lattice(reading, &clarity, convincing)
        .then(|| {
            is_print
                .then(|| covered().or_else(unclear).filter(|_| reading.extent.area() >= FEW_CELLS))
                .flatten()
                .unwrap_or(Fault::OffLattice)
        })
        .or_else(|| broken.contains(&true).then_some(Fault::CutOff(broken)))
        .or_else(covered)
        .or_else(unclear)
        .or_else(|| clarity.lone_oddity(reading, &regions));
    Checked { clarity, convincing, fault }
}
