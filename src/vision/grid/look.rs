//! One pass over the picture: grayscale, blur, adaptive threshold, and an attempt at each outline.

use std::rc::Rc;

use image::{GrayImage, Luma};
use imageproc::drawing::draw_polygon_mut;

use super::attempt::Attempt;
use super::findings::Findings;
use super::overlay;
use super::passes::{Mask, Pass};
use super::refine::Refiner;
use super::table::quantile;
use crate::Error;
use crate::vision::blur::blur;
use crate::vision::morphology::close;
use crate::vision::outline::outlines_among;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::planes::{Planes, scale_of};
use crate::vision::threshold::{darkness, mask};
use crate::vision::{Hints, Trace};

/// The pieces of each mask that are tried.
const SEEDS: usize = 3;

pub struct Look<'a> {
    pass: &'a Pass,
    gray: Rc<GrayImage>,
    blurred: GrayImage,
    ink: GrayImage,
    /// How many pixels of the picture lie along one of these.
    scale: f32,
    refiner: Refiner<'a>,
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
        Ok(Self { pass, gray, blurred, ink, scale: scale_of(level), refiner: Refiner::new(attempt) })
    }

    /// Adds what it reads to `findings`.
    pub fn search(mut self, hints: &Hints, findings: &mut Findings, trace: &mut Trace) -> Result<(), Error> {
        if let Some(corners) = hints.corners {
            findings.add(self.refiner.attempt.read(corners, trace)?);
            return Ok(());
        }
        for &kind in self.pass.masks {
            log!(" {kind:?}");
            let pieces = self.pieces(kind, trace);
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
            if self.read_one(&pieces, SEEDS, |i| dense[i], findings, trace)? {
                return self.read_the_rest(findings, trace);
            }
        }
        Ok(())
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
            if findings.add(self.refiner.read(outline.map(|corner| corner * self.scale), trace)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads the other mazes on the page. With their corridors filled in, they are blots of some size beside the first.
    fn read_the_rest(&mut self, findings: &mut Findings, trace: &mut Trace) -> Result<(), Error> {
        let shrink = 1.0 / self.scale;
        let Some((first, pitch_px)) =
            findings.first().map(|(quad, pitch)| (quad.map(|corner| corner * shrink), pitch * shrink))
        else {
            return Ok(());
        };
        let strong = first
            .sides()
            .into_iter()
            .flat_map(|(corner, _)| (0..64).map(move |i| corner.lerp(first.centre(), i as f32 / 64.0)));
        let strong = quantile(
            strong.filter_map(|at| self.ink.get_pixel_checked(at.x as u32, at.y as u32)).map(|ink| ink[0].into()),
            0.9,
        );
        // The other mazes are likely as dense as the first.
        while self.refiner.attempt.level > 0 && pitch_px / shrink / scale_of(self.refiner.attempt.level) < 6.0 {
            self.refiner.attempt.level -= 1;
        }
        let mut ink = mask(&self.ink, |ink| f32::from(ink) > 0.4 * strong);
        let (width, height) = ink.dimensions();
        let is_like_it = |piece: &Piece, fill: f32| {
            let sides_touched = [piece.left == 0, piece.top == 0, piece.right == width, piece.bottom == height]
                .iter()
                .filter(|&&it| it)
                .count();
            let (area, solid) = ((piece.width() * piece.height()) as f32, piece.area as f32);
            let is_cropped_page = sides_touched > 2 && solid < 0.5 * first.area();
            area > first.area() / 8.0
                && solid > fill * area
                && 6 * piece.width().min(piece.height()) > piece.span()
                && !is_cropped_page
        };
        let mut erased = 0;
        for (radius, fill) in [((0.6 * pitch_px).ceil() as u32, 0.3), (1, 0.05)] {
            loop {
                for found in findings.outlines().skip(erased) {
                    let corners = found
                        .map(|corner| {
                            found.centre().lerp(corner, 1.0 + 0.6 * pitch_px / first.area().sqrt() + 0.02) * shrink
                        })
                        .0;
                    draw_polygon_mut(
                        &mut ink,
                        &corners.map(|corner| imageproc::point::Point::new(corner.x as i32, corner.y as i32)),
                        Luma([0]),
                    );
                    erased += 1;
                }
                let pieces = Pieces::of(&close(&ink, radius));
                if !pieces.all.iter().any(|piece| is_like_it(piece, fill)) {
                    return Ok(());
                }
                if !self.read_one(&pieces, 2 * SEEDS, |i| is_like_it(&pieces.all[i], fill), findings, trace)? {
                    break;
                }
            }
        }
        Ok(())
    }
}
