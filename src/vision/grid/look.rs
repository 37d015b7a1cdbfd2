//! One pass over the picture: grayscale, blur, adaptive threshold, and an attempt at each outline.

use image::{GrayImage, Luma};
use imageproc::drawing::draw_polygon_mut;

use super::findings::Findings;
use super::order::is_next_on_the_page;
use super::overlay;
use super::passes::{Mask, Pass};
use super::refine::Refiner;
use super::sight::Sight;
use crate::Error;
use crate::geometry::Quad;
use crate::vision::Trace;
use crate::vision::blur::blur;
use crate::vision::grayscale::Channel;
use crate::vision::morphology::{close, erode};
use crate::vision::outline::outlines_among;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::planes::{Planes, scale_of};
use crate::vision::quantile::quantile;
use crate::vision::threshold::{darkness, mask};

/// The pieces of each mask that are tried.
const SEEDS: usize = 3;

/// A hairline, shrunk until it is a fraction of a pixel wide, is still this dark.
const FAINTEST_PRINT: u8 = 12;

/// What the passes share.
pub struct Search<'a> {
    pub refiner: Refiner<'a>,
    pub findings: Findings,
    /// Cards, and patches on them, in which a small view showed no lattice. It may be too fine for that view.
    pub unresolved: Vec<(Quad, Channel)>,
    pub trace: &'a mut Trace,
}

impl Search<'_> {
    /// Once a maze is found, its page is worth finishing whatever that takes.
    pub fn is_hopeless(&self) -> bool {
        self.refiner.budget.is_spent(self.findings.forbids_other_readers()) && !self.findings.has_mazes()
    }
}

pub struct Look {
    pass: Pass,
    level: u32,
    blurred: GrayImage,
    ink: GrayImage,
}

impl Look {
    pub fn take(planes: &Planes, pass: Pass, level: u32, trace: &mut Trace) -> Result<Self, Error> {
        let gray = planes.gray(level, pass.channel)?;
        trace.stage("grayscale", || (*gray).clone());
        let blurred = blur(&gray);
        trace.stage("blur", || blurred.clone());
        let radius = (gray.width().max(gray.height()) / pass.strokes_a_side / 2).max(2);
        Ok(Self { pass, level, ink: darkness(&gray, &close(&blurred, radius)), blurred })
    }

    /// Tries each of the pass's masks until one gives a maze.
    pub fn search(&self, search: &mut Search) -> Result<(), Error> {
        let unresolved = search
            .unresolved
            .iter()
            .filter(|(_, channel)| *channel == self.pass.channel && (600..=1200).contains(&self.pass.side_px));
        let unresolved: Vec<Quad> =
            unresolved.map(|(outline, _)| outline.map(|corner| corner * (1.0 / scale_of(self.level)))).collect();
        if self.read_one(unresolved.into_iter(), self.level, search)? {
            return self.read_the_rest(search);
        }
        for &kind in self.pass.masks {
            if search.is_hopeless() {
                break;
            }
            search.refiner.budget.spend(self.ink.len() / 2, 0);
            let mask = self.mask(kind);
            let pieces = Pieces::of(&mask);
            search.trace.stage("threshold", || overlay::as_print(&mask));
            // A large view is only worth its time for a maze too dense for the smaller ones.
            let is_dense = |piece: &Piece| match kind {
                _ if self.pass.side_px <= 600 => true,
                Mask::Smeared(_) => is_solid(piece, 0.33),
                _ => piece.runs > self.pass.side_px / 150 * piece.height(),
            };
            let outlines = || outlines_among(&pieces, self.ink.dimensions(), SEEDS, is_dense);
            if self.read_one(outlines(), self.level, search)? {
                return self.read_the_rest(search);
            }
            if matches!(kind, Mask::Card | Mask::OnCard) && self.level > 0 {
                let flat = outlines().filter(|&outline| self.is_featureless(outline)).take(2);
                search.unresolved.extend(
                    flat.map(|outline| (outline.map(|corner| corner * scale_of(self.level)), self.pass.channel)),
                );
            }
        }
        Ok(())
    }

    /// Whether an outline holds no strong strokes and no bare paper, but the even grain of a maze too fine to see.
    fn is_featureless(&self, outline: Quad) -> bool {
        let [pale, dark] = [0.5, 0.95].map(|share| self.ink_within(outline, share));
        pale >= 3.0 && dark < 4.0 * pale + 8.0 && outline.area() > self.ink.len() as f32 / 40.0
    }

    /// A quantile of the ink along an outline's diagonals.
    fn ink_within(&self, outline: Quad, share: f32) -> f32 {
        let diagonals = outline
            .0
            .into_iter()
            .flat_map(|corner| (0..64).map(move |i| corner.lerp(outline.centre(), i as f32 / 64.0)));
        quantile(
            diagonals
                .filter_map(|at| self.ink.get_pixel_checked(at.x as u32, at.y as u32))
                .map(|ink| f32::from(ink[0])),
            share,
        )
    }

    fn mask(&self, kind: Mask) -> GrayImage {
        match kind {
            Mask::Ink(least) => mask(&self.ink, |ink| ink > least),
            Mask::Smeared(least) => close(&self.mask(Mask::Ink(least)), 3),
            Mask::Road(most) => mask(&self.ink, |ink| ink <= most),
            Mask::Card => {
                let split = imageproc::contrast::otsu_level(&self.blurred);
                mask(&self.blurred, |shade| shade > split)
            }
            Mask::OnCard => {
                let side = self.ink.width().max(self.ink.height());
                let (card, paper) = (self.mask(Mask::Card), close(&self.blurred, side / 4));
                let mut print = mask(&darkness(&self.blurred, &paper), |ink| ink > FAINTEST_PRINT);
                print
                    .iter_mut()
                    .zip(erode(&close(&card, side / 100), 3).iter())
                    .for_each(|(print, card)| *print &= card);
                close(&print, 1)
            }
            Mask::Frame => mask(&self.ink, |_| true),
        }
    }

    /// Reads outlines, in the view of that level, until one gives a new maze.
    fn read_one(&self, outlines: impl Iterator<Item = Quad>, level: u32, search: &mut Search) -> Result<bool, Error> {
        for outline in outlines.map(|outline| outline.map(|corner| corner * scale_of(self.level))) {
            if search.is_hopeless() {
                break;
            }
            let verdicts = search.refiner.read(outline, Sight::of(&self.pass, level, outline), search.trace)?;
            if search.findings.add(verdicts) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads the other mazes on the page. With their corridors filled in, they are blots of some size beside the first.
    fn read_the_rest(&self, search: &mut Search) -> Result<(), Error> {
        let shrink = 1.0 / scale_of(self.level);
        let Some(first) = search.findings.mazes().first() else { return Ok(()) };
        if first.sight.channel == Channel::Light && self.pass.channel != Channel::Light {
            let negative = Pass { channel: Channel::Light, ..self.pass };
            return Self::take(search.refiner.planes, negative, self.level, search.trace)?.read_the_rest(search);
        }
        let (outline, level) = (first.corners().map(|corner| corner * shrink), first.sight.level);
        let (width, height) = outline.size();
        let pitch_px = (width / first.sighting.maze.cols() as f32).max(height / first.sighting.maze.rows() as f32);
        let strong = self.ink_within(outline, 0.9);
        let (mut ink, mut erased) = (mask(&self.ink, |ink| f32::from(ink) > 0.35 * strong), 0);
        // A frame round each maze, or one round them all, joins the blots, so the bare walls are tried too.
        for (radius, fill) in [((0.6 * pitch_px).ceil() as u32, 0.3), (0, 0.04)] {
            loop {
                for found in search.findings.mazes()[erased..].iter().map(|found| found.corners()) {
                    let grown = 1.02 + 0.6 * pitch_px / outline.area().sqrt();
                    erase(&mut ink, found.map(|corner| found.centre().lerp(corner, grown) * shrink));
                    erased += 1;
                }
                let pieces = Pieces::of(&close(&ink, radius));
                let is_like_it = |piece: &Piece| {
                    (piece.width() * piece.height()) as f32 > outline.area() / 8.0
                        && is_solid(piece, fill)
                        && (pitch_px < 5.0 || is_woven(&ink, piece))
                };
                if radius > 0 && !pieces.all.iter().any(is_like_it) {
                    return Ok(());
                }
                let outlines = || outlines_among(&pieces, ink.dimensions(), 2 * SEEDS, is_like_it);
                if !self.read_one(outlines(), level, search)? {
                    // A maze that goes unmentioned would shift the numbers of all those after it.
                    let is_a_twin = |other: &Quad| {
                        let mut found =
                            search.findings.mazes().iter().map(|maze| maze.corners().map(|corner| corner * shrink));
                        found.any(|maze| is_next_on_the_page(maze, *other))
                    };
                    let is_inked = |other: &Quad| radius > 0 && self.ink_within(*other, 0.85) > 0.5 * strong;
                    for twin in outlines().filter(is_a_twin).filter(is_inked).collect::<Vec<_>>() {
                        search.findings.add_unread(twin.map(|corner| corner * scale_of(self.level)));
                    }
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Whether a piece fills this share of its box, and is no mere streak.
fn is_solid(piece: &Piece, fill: f32) -> bool {
    piece.area as f32 > fill * (piece.width() * piece.height()) as f32
        && 6 * piece.width().min(piece.height()) > piece.span()
}

fn erase(mask: &mut GrayImage, area: Quad) {
    draw_polygon_mut(
        mask,
        &area.0.map(|corner| imageproc::point::Point::new(corner.x as i32, corner.y as i32)),
        Luma([0]),
    );
}

/// Whether rows and columns through a piece both cross ink often, as in a maze and unlike in wood or along an edge.
fn is_woven(ink: &GrayImage, piece: &Piece) -> bool {
    const LINES: u32 = 6;
    let crossings = |line: &mut dyn Iterator<Item = u8>| {
        line.fold((0, 0), |(count, before), here| (count + u32::from(here > before), here)).0
    };
    let across = (1..=LINES)
        .map(|i| piece.top + i * piece.height() / (LINES + 1))
        .map(|y| crossings(&mut (piece.left..piece.right).map(|x| ink[(x, y)][0])));
    let down = (1..=LINES)
        .map(|i| piece.left + i * piece.width() / (LINES + 1))
        .map(|x| crossings(&mut (piece.top..piece.bottom).map(|y| ink[(x, y)][0])));
    let (across, down) = (across.sum::<u32>() as f32, down.sum::<u32>() as f32);
    let ratio = (across / piece.width() as f32) / (down / piece.height() as f32);
    across.min(down) >= 1.5 * LINES as f32 && (0.4..2.5).contains(&ratio)
}
