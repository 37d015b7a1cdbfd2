//! Where one can walk: inside the maze, and clear of the ink.

use image::{GrayImage, Rgb, RgbImage};

use super::field::{Distances, Flood};
use super::levels::HOLLOW_SHARE;
use super::outside::Outside;
use super::sheet::Sheet;
use crate::geometry::Point;
use crate::vision::pieces::{Piece, Pieces};
use crate::vision::quantile::quantile;

/// Loose ink shorter than this many corridors is a speck.
const SPECK: f32 = 0.35;
/// Loose ink up to this size, at an end of the route, is a dot or a letter.
const LABEL: f32 = 1.1;
/// Road of less area than this, in square corridors, is a crack within a scribbled wall.
const CRACK_AREA: f32 = 0.25;
/// A piece with less of the road than this is a pocket of the outline, unless its mouth is as narrow as a door.
const POCKET_SHARE: f32 = 0.2;
const DOOR_WIDTH: f32 = 1.3;
/// Two mouths are one door if the walk between them is under this many corridors, and this share of the maze's side.
const SAME_DOOR: f32 = 12.0;
const SAME_DOOR_SHARE: f32 = 0.25;
/// Doors with a wall between them are over a corridor apart. Nearer ones have a drawn line between them.
const SPLIT_DOOR: f32 = 0.8;
/// More mouths than this are no maze's, and not worth a walk each.
const MOST_DOORS_JOINED: usize = 6;

const REGULAR_SPREAD: f32 = 1.7;

/// How readily ink is taken for a wall.
#[derive(Clone, Copy, Debug)]
pub struct Caution {
    /// The faintest wall, between the road's level and the usual wall's.
    pub ink: f32,
    /// Gaps narrower than this many corridors are slips of the pen.
    pub gap: f32,
}

/// Where the road meets the outside.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub pixel: usize,
    pub width_px: f32,
    /// Which piece of the road it leads into, the largest being 0.
    pub piece: usize,
}

pub struct Road {
    pub mask: GrayImage,
    /// Each pixel's distance from the walls.
    pub clearance: Distances,
    pub openings: Vec<Opening>,
    /// Every corridor that meets the outside, even one that leads nowhere.
    pub mouths: Vec<Opening>,
    /// The share of the floor that lies in pockets, open to the outside and not joined to the road.
    pub in_pockets: f32,
    /// The widths of its narrower and its wider corridors.
    pub widths_px: [f32; 2],
    /// The areas of its pieces, the largest first.
    pub areas: Vec<u32>,
    /// A pixel of the largest piece.
    pub seed: usize,
    /// The box round the largest piece.
    pub bounds: Piece,
    /// How many pieces of wall there are.
    pub wall_pieces: usize,
}

impl Road {
    /// `ends` are the points of the sheet where the user put the route's ends.
    pub fn of(sheet: &Sheet, outside: &Outside, caution: Caution, ends: &[Point]) -> Option<Self> {
        let (size, corridor_px) = (sheet.ink.dimensions(), sheet.corridor_px());
        let ink = sheet.pieces_at(caution.ink);
        let is_wall = |i: usize| {
            let at_end = ends.iter().any(|end| end.distance(ink.all[i].centre()) < corridor_px / 2.0);
            ink.all[i].span() as f32 >= corridor_px * if at_end { LABEL } else { SPECK }
        };
        let clearance = Distances::from(&ink, size, is_wall);
        // A whole pixel of the picture is kept clear, so that no route slips between two that touch by their corners.
        let pixel = sheet.window.scale.min(1.0);
        let mut open = clearance.beyond(((caution.gap * corridor_px + pixel) / 2.0).max(pixel));
        open.iter_mut().zip(outside.mask.iter()).for_each(|(open, &outside)| *open &= !outside);

        let pieces = Pieces::of(&open);
        let total: u32 = pieces.all.iter().map(|piece| piece.area).sum();
        let mut mouths = vec![Vec::new(); pieces.all.len()];
        for opening in openings(sheet, outside, &pieces, &clearance) {
            mouths[opening.piece].push(opening);
        }
        let is_road = |i: usize| {
            let (area, door_px) = (pieces.all[i].area as f32, DOOR_WIDTH * corridor_px);
            let is_entered =
                || mouths[i].iter().all(|mouth| mouth.width_px < door_px && area > 2.0 * mouth.width_px * corridor_px);
            let is_hollow_wall = area < HOLLOW_SHARE * corridor_px * pieces.all[i].runs as f32
                && pieces.all[i].span() as f32 > 4.0 * corridor_px;
            !is_hollow_wall
                && area >= CRACK_AREA * corridor_px * corridor_px
                && (area >= POCKET_SHARE * total as f32 || is_entered())
        };
        let mut kept: Vec<usize> = (0..pieces.all.len()).filter(|&i| is_road(i)).collect();
        kept.sort_by_key(|&i| std::cmp::Reverse(pieces.all[i].area));
        let largest = *kept.first()?;
        let first =
            pieces.runs.iter().filter(|run| run.piece as usize == largest).max_by_key(|run| run.to - run.from)?;
        let is_deep = |i: &usize| pieces.all[*i].area as f32 >= 2.0 * CRACK_AREA * corridor_px * corridor_px;
        let mask = pieces.paint(size, is_road);
        let ridge = clearance.ridge_px(&mask);
        let pockets = (0..pieces.all.len()).filter(|i| is_deep(i) && !is_road(*i) && !mouths[*i].is_empty());
        let mut road = Self {
            in_pockets: pockets.map(|i| pieces.all[i].area).sum::<u32>() as f32 / total as f32,
            mouths: (0..pieces.all.len()).filter(is_deep).flat_map(|i| mouths[i].iter().copied()).collect(),
            widths_px: [0.2, 0.8].map(|share| 2.0 * quantile(ridge.iter().copied(), share)),
            mask,
            clearance,
            openings: (0..)
                .zip(&kept)
                .flat_map(|(piece, &i)| mouths[i].iter().map(move |&mouth| Opening { piece, ..mouth }))
                .collect(),
            areas: kept.iter().map(|&i| pieces.all[i].area).collect(),
            seed: (first.y * size.0 + first.from) as usize,
            bounds: pieces.all[largest],
            wall_pieces: (0..ink.all.len()).filter(|&i| is_wall(i)).count(),
        };
        road.tidy_openings(sheet);
        Some(road)
    }

    /// Puts each opening on firm road, and joins those that an arrow or a cartoon has split.
    fn tidy_openings(&mut self, sheet: &Sheet) {
        let reach_px = (SAME_DOOR * sheet.corridor_px()).min(SAME_DOOR_SHARE * self.bounds.span() as f32);
        let mut tidy: Vec<Opening> = Vec::new();
        for opening in &self.openings {
            let at = sheet.point_at(opening.pixel);
            let Some(pixel) = self.nearest(sheet, at, 2.5) else { continue };
            let is_same = |known: &Opening| {
                let apart_px = sheet.point_at(known.pixel).distance(at);
                apart_px < SPLIT_DOOR * sheet.corridor_px()
                    || known.piece == opening.piece
                        && apart_px < reach_px
                        && Flood::over(&self.mask, known.pixel, Some(pixel)).way_back().nth(reach_px as usize).is_none()
            };
            if self.openings.len() > MOST_DOORS_JOINED || !tidy.iter().any(is_same) {
                tidy.push(Opening { pixel, ..*opening });
            }
        }
        self.openings = tidy;
    }

    pub fn nearest(&self, sheet: &Sheet, point: Point, reach_px: f32) -> Option<usize> {
        let distance = |pixel: &usize| sheet.point_at(*pixel).distance(point);
        let near = sheet.disc(point, reach_px).filter(|&pixel| self.contains(pixel));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether its corridors have about one width. In a sketch, a wide place is just a wide place.
    pub fn is_regular(&self) -> bool {
        self.widths_px[1] <= REGULAR_SPREAD * self.widths_px[0]
    }

    /// Its length, in corridors.
    pub fn length(&self, sheet: &Sheet) -> f32 {
        self.areas.iter().sum::<u32>() as f32 / sheet.corridor_px().powi(2)
    }

    /// The ways in that could be ends. Those into lesser pieces count only where the largest has just one.
    pub fn doors(&self) -> Vec<Opening> {
        let own = self.openings.iter().filter(|opening| opening.piece == 0).count();
        self.openings.iter().copied().filter(|opening| own == 1 || opening.piece == 0).collect()
    }

    /// Whether a pixel is well on the road, and does not just hang on by a corner.
    pub fn contains(&self, pixel: usize) -> bool {
        let is_set = |pixel: usize| self.mask.as_raw()[pixel] != 0;
        let width = self.mask.width() as usize;
        is_set(pixel)
            && [pixel - 1, pixel + 1, pixel - width, pixel + width].into_iter().filter(|&next| is_set(next)).count()
                >= 3
    }

    pub fn draw(&self, sheet: &Sheet, outside: &Outside) -> RgbImage {
        let mut picture = RgbImage::from_fn(self.mask.width(), self.mask.height(), |x, y| {
            let paper = 255 - sheet.ink[(x, y)][0];
            match (self.mask[(x, y)][0], outside.mask[(x, y)][0]) {
                (0, 0) => Rgb([paper; 3]),
                (0, _) => Rgb([paper / 2, paper / 4 * 3, paper]),
                _ => Rgb([255, 220, 120]),
            }
        });
        for at in self.openings.iter().map(|opening| sheet.point_at(opening.pixel)) {
            let radius = (sheet.corridor_px() / 3.0) as i32;
            imageproc::drawing::draw_filled_circle_mut(
                &mut picture,
                (at.x as i32, at.y as i32),
                radius,
                Rgb([220, 0, 0]),
            );
        }
        picture
    }
}

/// Each stretch of the rim that is road. `piece` is an index into `road`.
fn openings(sheet: &Sheet, outside: &Outside, road: &Pieces, clearance: &Distances) -> Vec<Opening> {
    let mut open = GrayImage::new(sheet.ink.width(), sheet.ink.height());
    for &pixel in outside.rim.iter().filter(|&&pixel| road.at(sheet.point_at(pixel)).is_some()) {
        open.as_mut()[pixel] = 255;
    }
    let mouths = Pieces::of(&open);
    let opening = |(index, mouth): (u32, &Piece)| {
        let runs = mouths.runs_beside(mouth).iter().filter(|run| run.piece == index);
        let pixels = runs.flat_map(|run| (run.from..run.to).map(|x| (run.y * open.width() + x) as usize));
        let pixel = pixels.max_by(|&a, &b| clearance.px(a).total_cmp(&clearance.px(b)))?;
        let width_px = (mouth.width() as f32).hypot(mouth.height() as f32);
        Some(Opening { pixel, width_px, piece: road.at(sheet.point_at(pixel))? })
    };
    (0..).zip(&mouths.all).filter_map(opening).collect()
}
