//! Which tone is wall, and where the maze ends and its margin begins.

use std::cmp::Reverse;

use super::palette::tone;
use super::tiles::{Extent, Tiles};
use super::verify::Texture;
use crate::maze::{Cell, Side};

/// A row with less wall than this is margin, or a title in it.
const BORDER_SHARE: f32 = 0.6;
const SOLID_SHARE: f32 = 0.85;
/// A side with more openings than this is no wall: the maze is cropped there, or has no border.
const MOST_GAPS_A_SIDE: usize = 3;
const MOST_GAPS: usize = 6;
const USUAL_GAPS: usize = 3;
/// Up to this many rows and columns together, the corridor inside the border may have as few as two gaps.
/// It is then told from a wall with two openings by being in one piece.
const SMALL_TILES: usize = 20;
/// The search for a border gives up after this many rows of title and clutter.
const MOST_CLUTTER_TILES: usize = 300;
const FEWEST_TILES_A_SIDE: usize = 5;

/// The outer wall of a maze.
pub struct Border {
    pub wall: u8,
    pub extent: Extent,
    gaps: usize,
}

impl Border {
    /// The border, where at least three sides have one.
    ///
    /// The corridor just inside a border is nearly a ring too, and a margin is a whole one. So of two rings the outer
    /// is the wall if it is thin and has openings, or if the inner has more gaps than a maze has openings.
    pub fn find(tiles: &Tiles) -> Option<Self> {
        let rings = [tone::LIGHT, tone::DARK].into_iter().filter_map(|wall| Self::of_tone(tiles, tiles.whole(), wall));
        let outermost = rings.max_by_key(|ring| {
            (Reverse(open_tiles(tiles, &ring.extent, ring.wall).clamp(USUAL_GAPS, MOST_GAPS + 1)), ring.size())
        });
        let nested = std::iter::successors(outermost, |outer| {
            let within = Side::ALL.into_iter().fold(outer.extent.clone(), |extent, side| extent.without_edge(side));
            let other = if outer.wall == tone::DARK { tone::LIGHT } else { tone::DARK };
            let one_tile_thick =
                Side::ALL.into_iter().all(|side| share(tiles, &within, side, outer.wall) < SOLID_SHARE);
            Self::of_tone(tiles, within, other).filter(|inner| outer.is_margin_of(inner, one_tile_thick, tiles))
        });
        nested.last().map(|border| border.thinned(tiles))
    }

    fn size(&self) -> usize {
        self.extent.rows.len() + self.extent.cols.len()
    }

    fn is_margin_of(&self, inner: &Self, one_tile_thick: bool, tiles: &Tiles) -> bool {
        let openings_allowed = match (self.wall == tone::DARK, one_tile_thick) {
            (true, true) if inner.size() <= SMALL_TILES && Texture::of(tiles, &self.extent, self.wall).euler <= 1.0 => {
                1
            }
            (false, false) => MOST_GAPS,
            _ => 2,
        };
        (self.gaps == 0 || !one_tile_thick) && inner.gaps <= openings_allowed
    }

    fn of_tone(tiles: &Tiles, mut bounds: Extent, wall: u8) -> Option<Self> {
        let share = |extent: &Extent, side| share(tiles, extent, side, wall);
        for side in Side::ALL {
            while !bounds.is_empty() && share(&bounds, side) == 0.0 {
                bounds = bounds.without_edge(side);
            }
        }
        let mut extent = bounds.clone();
        loop {
            if extent.rows.len().min(extent.cols.len()) < FEWEST_TILES_A_SIDE
                || extent.rows.len() + MOST_CLUTTER_TILES < bounds.rows.len()
            {
                return None;
            }
            let shares = Side::ALL.map(|side| (share(&extent, side), side));
            let (weakest, side) = shares.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
            if weakest >= BORDER_SHARE {
                break;
            }
            extent = extent.without_edge(side);
        }
        let gaps = Side::ALL.map(|side| (gaps_in(tiles, &extent, side, wall), side));
        let (walled, cropped): (Vec<_>, Vec<_>) = gaps.into_iter().partition(|&(gaps, _)| gaps <= MOST_GAPS_A_SIDE);
        for &(_, side) in &cropped {
            *extent.limit(side) = *bounds.limit(side);
        }
        let few_gaps = walled.iter().map(|(gaps, _)| gaps).sum::<usize>() <= MOST_GAPS;
        (cropped.len() <= 1 && few_gaps).then(|| Self { wall, extent, gaps: gaps.iter().map(|(gaps, _)| gaps).sum() })
    }

    /// Where the margin has the wall's tone, all but one tile of it is dropped.
    fn thinned(mut self, tiles: &Tiles) -> Self {
        let is_spare = |extent: &Extent, side| {
            let rest = extent.without_edge(side);
            let is_wall = |cell| tiles.at(cell) == self.wall;
            !rest.is_empty()
                && (extent.edge(side).map(is_wall).eq(rest.edge(side).map(is_wall))
                    || extent.edge(side).all(is_wall) && has_only_notches(tiles, &rest, side, self.wall))
        };
        let spare_sides = Side::ALL.into_iter().filter(|&side| is_spare(&self.extent, side)).count();
        // Generators pad an even size with a second row and column of wall, which belong to the maze.
        if spare_sides > 2 {
            for side in Side::ALL {
                while is_spare(&self.extent, side) {
                    self.extent = self.extent.without_edge(side);
                }
            }
        }
        self
    }
}

/// Whether a wall runs all round the extent, but for a few openings.
pub fn is_walled(tiles: &Tiles, extent: &Extent, wall: u8) -> bool {
    extent.rows.len().min(extent.cols.len()) >= FEWEST_TILES_A_SIDE && open_tiles(tiles, extent, wall) <= USUAL_GAPS + 1
}

/// Whether what lies round the extent is mostly of one tone, and not more of the same pattern.
pub fn has_plain_margin(tiles: &Tiles, extent: &Extent) -> bool {
    let round = (0..tiles.rows).flat_map(|row| (0..tiles.cols).map(move |col| Cell::new(row, col)));
    let round = round.filter(|cell| !extent.rows.contains(&cell.row) || !extent.cols.contains(&cell.col));
    let rarer = [tone::LIGHT, tone::DARK].map(|tone| round.clone().filter(|&cell| tiles.at(cell) == tone).count());
    3 * rarer[0].min(rarer[1]) < extent.rows.len() * extent.cols.len()
}

fn open_tiles(tiles: &Tiles, extent: &Extent, wall: u8) -> usize {
    Side::ALL.iter().flat_map(|&side| extent.edge(side)).filter(|&cell| tiles.at(cell) != wall).count()
}

/// The share of one side that has this tone.
fn share(tiles: &Tiles, extent: &Extent, side: Side, tone: u8) -> f32 {
    extent.edge(side).filter(|&cell| tiles.at(cell) == tone).count() as f32 / extent.edge(side).count() as f32
}

fn gaps_in(tiles: &Tiles, extent: &Extent, side: Side, wall: u8) -> usize {
    // A smudge on the border is as good as wall here: it does not tell the tones apart.
    let open: Vec<bool> =
        extent.edge(side).map(|cell| tiles.at(cell) != wall && tiles.at(cell) != tone::UNCLEAR).collect();
    open.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
}

fn has_only_notches(tiles: &Tiles, extent: &Extent, side: Side, wall: u8) -> bool {
    let open = extent.edge(side).filter(|&cell| tiles.at(cell) != wall).count();
    open <= 2 && open == gaps_in(tiles, extent, side, wall)
}
