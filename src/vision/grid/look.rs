//! One pass over the picture: grayscale, blur, adaptive threshold, and an attempt at each outline.

use std::rc::Rc;

use image::{GrayImage, Luma};
use imageproc::drawing::draw_polygon_mut;

use super::attempt::Attempt;
use super::findings::Findings;
use super::overlay;
use super::passes::{Mask, Pass};
use super::verdict::Verdict;
use crate::Error;
use crate::geometry::{Point, Quad};
use crate::vision::blur::blur;
use crate::vision::morphology::close;
use crate::vision::outline::outlines_among;
use crate::vision::pieces::{Piece, Pieces, Run};
use crate::vision::planes::{Planes, scale_of};
use crate::vision::threshold::{darkness, mask};
use crate::vision::{Hints, Trace};

/// How often an outline that holds only a part of a maze is widened.
const MOST_WIDENINGS: usize = 3;
/// The pieces of each mask that are tried.
const SEEDS: usize = 3;

pub struct Look<'a> {
    pass: &'a Pass,
    gray: Rc<GrayImage>,
    blurred: GrayImage,
    ink: GrayImage,
    attempt: Attempt<'a>,
    tried: Vec<Quad>,
}

impl<'a> Look<'a> {
    pub fn take(
        planes: &'a Planes,
        pass: &'a Pass,
        level: u32,
        hints: &Hints,
        trace: &mut Trace,
    ) -> Result<Self, Error> {
        log!("{pass:?} level {level}");
        let gray = planes.gray(level, pass.channel)?;
        trace.stage("grayscale", || (*gray).clone());
        let blurred = blur(&gray);
        trace.stage("blur", || blurred.clone());
        let radius = (gray.width().max(gray.height()) / pass.strokes_a_side / 2).max(2);
        let ink = darkness(&gray, &close(&blurred, radius));
        let attempt = Attempt {
            planes,
            channel: pass.channel,
            level,
            strokes_a_side: 0.6 * pass.strokes_a_side as f32,
            long_strokes_only: false,
            grid: hints.grid,
            vouched: hints.corners.is_some(),
        };
        Ok(Self { pass, gray, blurred, ink, attempt, tried: Vec::new() })
    }

    /// Adds what it reads to `findings`. True if something beside the mazes found looks like one more.
    pub fn search(mut self, hints: &Hints, findings: &mut Findings, trace: &mut Trace) -> Result<bool, Error> {
        if let Some(corners) = hints.corners {
            findings.add(self.attempt.read(corners, trace)?);
            return Ok(false);
        }
        for &kind in self.pass.masks {
            log!(" {kind:?}");
            let pieces = self.pieces(kind, trace);
            if !findings.has_mazes() {
                // A large view is only worth its time for a maze too dense for the smaller ones.
                let is_dense = |piece: &Piece| match kind {
                    _ if self.pass.side_px <= 600 => true,
                    Mask::Smeared(_) => {
                        3 * piece.area > piece.width() * piece.height()
                            && 6 * piece.width().min(piece.height()) > piece.span()
                    }
                    _ => piece.runs > self.pass.side_px / 150 * piece.height(),
                };
                let dense: Vec<bool> = pieces.all.iter().map(is_dense).collect();
                self.read_one(&pieces, SEEDS, |i| dense[i], findings, trace)?;
            }
            if findings.has_mazes() {
                return match kind {
                    Mask::Ink(_) | Mask::Smeared(_) => self.read_the_rest(kind, pieces, findings, trace),
                    _ => {
                        self.read_the_rest(self.pass.masks[0], self.pieces(self.pass.masks[0], trace), findings, trace)
                    }
                };
            }
        }
        Ok(false)
    }

    fn pieces(&self, kind: Mask, trace: &mut Trace) -> Pieces {
        let ink = &self.ink;
        let mask = match kind {
            Mask::Ink(least) => mask(ink, |ink| ink > least),
            Mask::Smeared(least) => close(&mask(ink, |ink| ink > least), 3),
            Mask::Road(most) => mask(ink, |ink| ink <= most),
            Mask::Card => {
                let split = imageproc::contrast::otsu_level(&self.blurred);
                mask(&self.blurred, |shade| shade > split)
            }
            Mask::Frame => mask(ink, |_| true),
        };
        let pieces = Pieces::of(&mask);
        trace.stage("threshold", || overlay::as_print(&mask));
        pieces
    }

    /// Tries the outlines of the wanted pieces until one gives a maze.
    fn read_one(
        &mut self,
        pieces: &Pieces,
        seeds: usize,
        is_wanted: impl Fn(usize) -> bool,
        findings: &mut Findings,
        trace: &mut Trace,
    ) -> Result<bool, Error> {
        for outline in outlines_among(pieces, self.gray.dimensions(), seeds, is_wanted) {
            let mut next = Some(outline.map(|corner| corner * scale_of(self.attempt.level)));
            for _ in 0..=MOST_WIDENINGS {
                let Some(outline) = next.filter(|&outline| {
                    is_plausible(outline) && !self.tried.iter().any(|&other| is_same(outline, other))
                }) else {
                    break;
                };
                self.tried.push(outline);
                trace.stage("outline", || {
                    overlay::outline(&self.gray, outline.map(|corner| corner * (1.0 / scale_of(self.attempt.level))))
                });
                let verdicts = self.attempt.read(outline, trace)?;
                next = verdicts.iter().find_map(Verdict::wider_outline);
                if findings.add(verdicts) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Reads the other mazes on the page, from the pieces that are about as busy as those of the first.
    fn read_the_rest(
        &mut self,
        kind: Mask,
        mut pieces: Pieces,
        findings: &mut Findings,
        trace: &mut Trace,
    ) -> Result<bool, Error> {
        let shrink = 1.0 / scale_of(self.attempt.level);
        let first =
            findings.outlines().next().map_or(Quad::rectangle(0.0, 0.0), |quad| quad.map(|corner| corner * shrink));
        let is_in_first = |run: &Run| first.contains(Point::new((run.from + run.to) as f32 / 2.0, run.y as f32));
        let runs = 4 * pieces.runs.iter().step_by(4).filter(|run| is_in_first(run)).count() as u32;
        let (width, height) = self.gray.dimensions();
        let is_like_it = |piece: &Piece, share: u32| {
            let spans_the_picture =
                (piece.left == 0 && piece.right == width) || (piece.top == 0 && piece.bottom == height);
            let is_small = piece.span() as f32 <= 1.5 * first.size().0.max(first.size().1);
            piece.runs * share > runs
                && (is_small || !spans_the_picture)
                && 6 * piece.width().min(piece.height()) > piece.span()
        };
        let reaches_beyond = |piece: &Piece| {
            !first.contains(piece.centre()) || piece.span() as f32 > 1.6 * first.size().0.max(first.size().1)
        };
        let is_frame = |piece: &Piece| piece.contains(first.centre()) && piece.runs < 3 * piece.height();
        if !pieces.all.iter().any(|piece| is_like_it(piece, 8) && reaches_beyond(piece) && !is_frame(piece)) {
            return Ok(findings.has_a_miss_beside());
        }
        let mut erased = 0;
        for kind in [kind]
            .into_iter()
            .chain(self.pass.masks.iter().copied().filter(|other| matches!(other, Mask::Ink(_)) && *other != kind))
        {
            loop {
                // A cartoon or an arrow may join the next maze to one that is done.
                for found in findings.outlines().skip(erased) {
                    let corners = found.map(|corner| found.centre().lerp(corner, 1.06) * shrink).0;
                    draw_polygon_mut(
                        &mut self.ink,
                        &corners.map(|corner| imageproc::point::Point::new(corner.x as i32, corner.y as i32)),
                        Luma([0]),
                    );
                    erased += 1;
                }
                pieces = self.pieces(kind, trace);
                let is_wanted =
                    |piece: &Piece| is_like_it(piece, 12) && !is_frame(piece) && piece.runs > 3 * piece.height() / 2;
                if !self.read_one(&pieces, SEEDS + 3, |i| is_wanted(&pieces.all[i]), findings, trace)? {
                    break;
                }
            }
            if erased == 1
                && !findings.has_a_miss_beside()
                && !pieces.all.iter().any(|piece| is_like_it(piece, 4) && !is_frame(piece))
            {
                return Ok(false);
            }
        }
        Ok(findings.has_a_miss_beside()
            || (erased > 1 && pieces.all.iter().any(|piece| is_like_it(piece, 3) && !is_frame(piece))))
    }
}

/// Outlines whose corners are this close, as a share of their size, give the same lattice.
fn is_same(a: Quad, b: Quad) -> bool {
    a.0.iter().zip(b.0).all(|(corner, other)| corner.distance(other) < 0.025 * a.area().sqrt())
}

/// Whether a rectangle could look like this, tilted by no more than a camera allows.
fn is_plausible(outline: Quad) -> bool {
    let sides = outline.sides().map(|(from, to)| to - from);
    let is_square_enough =
        |i: usize| sides[i].cross(sides[(i + 1) % 4]) > 0.55 * sides[i].length() * sides[(i + 1) % 4].length();
    (0..4).all(|i| is_square_enough(i) && sides[i].length() < 2.4 * sides[(i + 2) % 4].length())
}
