//! Mazes whose walls stand on a rectangular lattice. Outlines are proposed, likeliest first, and each reading
//! is verified: an easy picture pays for one pass, a hard one for a few, and none gets a guess.

macro_rules! log { ($($t:tt)*) => { if *crate::vision::grid::LOG { eprintln!($($t)*) } } }
pub static LOG: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::env::var_os("ML").is_some());

mod attempt;
mod border;
mod cells;
mod ends;
mod extent;
mod fault;
mod findings;
mod lattice;
mod levels;
mod overlay;
mod pitch;
mod reading;
mod rim;
mod shape;
mod strokes;
mod table;
mod verify;
mod walls;
mod warp;

use attempt::{Attempt, Verdict};
pub use findings::Findings;

use super::blur::blur;
use super::grayscale::Channel;
use super::morphology::close;
use super::outline::outlines;
use super::pieces::Pieces;
use super::planes::{Planes, scale_of};
use super::threshold::{darkness, mask};
use super::{Hints, Trace};
use crate::Error;
use crate::geometry::Quad;

/// One look at the picture.
#[derive(Clone, Copy, Debug)]
struct Pass {
    /// The picture's longer side is at least this long, and under twice as long.
    side_px: u32,
    channel: Channel,
    /// The widest stroke that counts as ink is this many times narrower than the picture.
    strokes_a_side: u32,
    masks: &'static [Mask],
}

/// Which pixels' pieces give outlines.
#[derive(Clone, Copy, Debug)]
enum Mask {
    /// Ink darker than this.
    Ink(u8),
    /// The corridors, which no title or clutter outside the border can join.
    Road(u8),
    /// The brighter part of the picture: a card on a dark table.
    Card,
    /// The picture's own edge.
    Frame,
}

use Channel::{Dark, Light, Red, Yellow};
use Mask::{Card, Frame, Ink, Road};

const fn pass(side_px: u32, channel: Channel, strokes_a_side: u32, masks: &'static [Mask]) -> Pass {
    Pass { side_px, channel, strokes_a_side, masks }
}

const PASSES: &[Pass] = &[
    pass(300, Dark, 8, &[Ink(70), Ink(28), Ink(125), Road(50), Card, Frame]),
    pass(300, Light, 8, &[Ink(70), Ink(28), Ink(125), Road(50), Card, Frame]),
    pass(600, Dark, 24, &[Ink(60), Ink(24), Ink(115), Road(40)]),
    pass(600, Light, 24, &[Ink(60), Ink(24), Road(40)]),
    pass(1200, Dark, 60, &[Ink(60), Ink(24)]),
    pass(1200, Light, 60, &[Ink(60), Ink(24)]),
    pass(300, Red, 8, &[Ink(50)]),
    pass(300, Yellow, 8, &[Ink(50)]),
    pass(2400, Dark, 100, &[Ink(50)]),
    pass(2400, Light, 100, &[Ink(50)]),
    pass(4800, Dark, 200, &[Ink(50)]),
];

/// How often an outline that holds only a part of a maze is widened.
const MOST_WIDENINGS: usize = 3;

pub fn read(planes: &Planes, hints: &Hints, trace: &mut Trace) -> Result<Findings, Error> {
    let mut findings = Findings::default();
    for pass in PASSES {
        let level = planes.picture.level_for(pass.side_px);
        if pass.side_px > 600 && level == planes.picture.level_for(pass.side_px / 2) {
            continue;
        }
        look(planes, pass, level, hints, &mut findings, trace)?;
        if findings.is_settled() {
            break;
        }
    }
    Ok(findings)
}

fn look(
    planes: &Planes,
    pass: &Pass,
    level: u32,
    hints: &Hints,
    findings: &mut Findings,
    trace: &mut Trace,
) -> Result<(), Error> {
    log!("{pass:?} level {level}");
    let gray = planes.gray(level, pass.channel)?;
    trace.stage("grayscale", || (*gray).clone());
    let blurred = blur(&gray);
    trace.stage("blur", || blurred.clone());
    let (size, scale) = (gray.dimensions(), scale_of(level));
    let ink = darkness(&gray, &close(&blurred, (size.0.max(size.1) / pass.strokes_a_side / 2).max(2)));
    let attempt =
        Attempt { planes, channel: pass.channel, level, ink: &ink, grid: hints.grid, vouched: hints.corners.is_some() };
    if let Some(corners) = hints.corners {
        findings.add(attempt.read(corners, trace)?);
        return Ok(());
    }
    let mut tried: Vec<Quad> = Vec::new();
    for &kind in pass.masks {
        log!(" {kind:?}");
        let mask = match kind {
            Ink(least) => mask(&ink, |ink| ink > least),
            Road(most) => mask(&ink, |ink| ink <= most),
            Card => {
                let split = imageproc::contrast::otsu_level(&blurred);
                mask(&blurred, |shade| shade > split)
            }
            Frame => mask(&ink, |_| true),
        };
        let pieces = Pieces::of(&mask);
        trace.stage("threshold", || overlay::as_print(&mask));
        for outline in outlines(&pieces, size, 3) {
            let full_size = outline.map(|corner| corner * scale);
            if tried.iter().any(|&other| is_same(full_size, other)) || !findings.is_worth_reading(full_size) {
                continue;
            }
            tried.push(full_size);
            trace.stage("outline", || overlay::outline(&gray, outline));
            let mut next = Some(full_size);
            for _ in 0..=MOST_WIDENINGS {
                let Some(outline) = next else { break };
                let verdicts = attempt.read(outline, trace)?;
                next = verdicts
                    .iter()
                    .find_map(Verdict::wider_outline)
                    .filter(|&wider| tried.iter().all(|&other| !is_same(wider, other)));
                tried.extend(next);
                findings.add(verdicts);
            }
        }
        if findings.is_settled() {
            break;
        }
    }
    Ok(())
}

/// Outlines whose corners are this close, as a share of their size, give the same lattice.
fn is_same(a: Quad, b: Quad) -> bool {
    a.0.iter().zip(b.0).all(|(corner, other)| corner.distance(other) < 0.025 * a.area().sqrt())
}
