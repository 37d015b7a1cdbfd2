//! Wall sampling: which edges are walls, and the 4-bit codes that they make.

use super::cells::Cells;
use super::edges::{Edge, Edges};
use super::extent::Extent;
use super::levels::{Levels, SPLIT};
use super::profiles::Profiles;
use super::rim::Rim;
use crate::maze::{Kind, Maze};

/// Thicker walls than this fill too much of a cell for a shadow's border to be told from them.
const THIN_CELLS: f32 = 0.35;

pub struct Walls {
    pub levels: Levels,
    /// From 0 for open to 1 for a wall; none where the edge is hidden.
    pub scaled: Edges<Option<f32>>,
    pub standing: Edges<bool>,
}

impl Walls {
    /// A first look, from which the maze's extent is found. `thickness` is a wall's, in cells.
    pub fn roughly(cells: &Cells, profiles: &Profiles, outlined: Extent, thickness: f32) -> Self {
        let (levels, mut scaled) = scale(cells, &profiles.evidence(), outlined);
        let rim = Rim { cells, wall_ink: levels.usual.wall, thickness };
        rim.correct(&mut scaled, rim.card_around(outlined));
        Self::split(levels, scaled)
    }

    pub fn closely(cells: &Cells, profiles: &Profiles, extent: Extent, thickness: f32) -> Self {
        let mut evidence = profiles.evidence();
        // A wall loses its ink where a shadow's border runs over it, so there most of its length has to do.
        // A floor that changes all over is patterned, not shadowed.
        let crossed: Vec<Edge> =
            extent.inner_edges().filter(|&edge| thickness < THIN_CELLS && cells.shadow_crosses(edge)).collect();
        for &edge in crossed.iter().filter(|_| crossed.len() < extent.area() / 3) {
            evidence[edge] = evidence[edge].map(|palest| palest.max(profiles.evidence_of_most(edge)));
        }
        let (levels, mut scaled) = scale(cells, &evidence, extent);

        // An arrow in an opening touches neither post. Where many walls float so, their posts are of another colour.
        let floats = |&edge: &Edge| {
            scaled[edge].is_some_and(|scaled| scaled > SPLIT) && profiles.floats(edge, levels.ink(edge, 0.35))
        };
        let arrows: Vec<Edge> = extent.border().filter(floats).collect();
        if (1..=2).contains(&arrows.len()) && extent.inner_edges().filter(floats).count() <= extent.area() / 50 {
            arrows.into_iter().for_each(|edge| scaled[edge] = Some(0.0));
        }
        Rim { cells, wall_ink: levels.usual.wall, thickness }.correct(&mut scaled, extent);
        Self::split(levels, scaled)
    }

    fn split(levels: Levels, scaled: Edges<Option<f32>>) -> Self {
        let standing = Edges::from_fn(scaled.cells(), |edge| scaled[edge].is_some_and(|scaled| scaled > SPLIT));
        Self { levels, scaled, standing }
    }

    /// The 4-bit codes of the cells in `extent`.
    pub fn maze(&self, extent: Extent) -> Maze {
        let code = |x: usize, y: usize| {
            let sides = [(0, x, y), (1, y, x), (0, x + 1, y), (1, y + 1, x)];
            (0..)
                .zip(sides)
                .map(|(bit, (axis, line, span))| u8::from(self.standing[Edge { axis, line, span }]) << bit)
                .sum()
        };
        let codes =
            (extent.from[1]..extent.to[1]).flat_map(|y| (extent.from[0]..extent.to[0]).map(move |x| code(x, y)));
        Maze::from_cells(Kind::Grid, extent.cells(1) as u32, extent.cells(0) as u32, codes.collect())
    }
}

fn scale(cells: &Cells, evidence: &Edges<Option<f32>>, within: Extent) -> (Levels, Edges<Option<f32>>) {
    let levels = Levels::learn(evidence, within, &cells.paper());
    let scaled = Edges::from_fn(evidence.cells(), |edge| evidence[edge].map(|ink| levels.scale(edge, ink)));
    (levels, scaled)
}
