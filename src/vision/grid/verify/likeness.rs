//! Whether this is a maze at all, and not a sudoku, a crossword, a table or bricks. The cheap questions come first.

use super::clarity::Clarity;
use super::regions::Regions;
use super::{FEW_CELLS, MOST_CELLS_OF_A_BOARD, THICK_CELLS};
use crate::geometry::Point;
use crate::vision::grid::cells::Cells;
use crate::vision::grid::extent::Extent;
use crate::vision::grid::lattice::Lattice;
use crate::vision::grid::reading::Reading;
use crate::vision::grid::walls::Walls;
use crate::vision::quantile::quantile;
use crate::vision::threshold::BLACK_LEVEL;

/// Walls wider than this are the corridors of a maze in the other polarity.
const GREATEST_THICKNESS_CELLS: f32 = 0.66;
/// The least difference in ink between a wall and an open edge, of 255.
const LEAST_CONTRAST: f32 = 9.0;
/// The share of inner edges that are walls. A maze without loops has about a half.
const WALL_SHARE: std::ops::RangeInclusive<f32> = 0.1..=0.7;

/// Whether a lattice fits its strokes well enough to be worth sampling.
pub fn could_hold_a_maze(lattice: &Lattice) -> bool {
    let Lattice { explained, wander, thickness, greatest_thickness, outlined, .. } = *lattice;
    let could_be_texture = outlined.area() < FEW_CELLS && thickness >= THICK_CELLS;
    let is_even = wander < 0.07 && greatest_thickness < 1.25 * thickness + 0.05;
    explained > 0.45
        && wander < 0.2
        && thickness < GREATEST_THICKNESS_CELLS
        && (greatest_thickness < 0.8 || wander < 0.02 && !could_be_texture)
        && (is_even || !could_be_texture)
}

/// Whether walls are worth reading closely.
pub fn could_be_a_maze(lattice: &Lattice, cells: &Cells, walls: &Walls, extent: Extent) -> bool {
    let (standing, usual, is_few) = (&walls.standing, walls.levels.usual, extent.area() < FEW_CELLS);
    let by_axis = [0, 1].map(|axis| standing.count(extent.inner_edges().filter(|edge| edge.axis == axis)));
    let inner_walls = by_axis[0] + by_axis[1];
    usual.wall - usual.open >= LEAST_CONTRAST
        && usual.wall >= 1.35 * usual.open
        && WALL_SHARE.contains(&(inner_walls as f32 / extent.inner_edges().count() as f32))
        && (!is_few || 5 * inner_walls >= extent.inner_edges().count())
        // Ruled paper runs one way only, and the walls of a table or a sudoku never end freely.
        && (is_few || 10 * by_axis[0].min(by_axis[1]) >= inner_walls)
        && extent.inner_nodes().any(|node| walls_at(standing.at(node)) == 1)
        && !is_only_a_ring(lattice, walls, extent)
        && Regions::of(&walls.maze(extent)).largest_share >= if is_few { 0.4 } else { 0.2 }
        && !outlines_patches(cells, walls, extent)
        && !(is_few && lattice.thickness > THICK_CELLS && is_mottled(cells, walls, extent))
}

/// Whether a reading has the make of a maze: most posts touch a wall, many walls turn or end freely,
/// and most cells connect.
pub fn is_convincing(reading: &Reading, clarity: &Clarity, broken: [bool; 4], regions: &Regions) -> bool {
    let Lattice { explained, wander, thickness, greatest_thickness, .. } = reading.lattice;
    let (cells, usual, is_thick) = (reading.maze.cells().len(), reading.walls.levels.usual, thickness > THICK_CELLS);
    let in_view =
        reading.extent.inner_nodes().filter(|&[x, y]| reading.cells.shows(Point::new(x as f32, y as f32), 0.0));
    let Posts { bare, ends, turns, forks, crossings } = Posts::of(&reading.walls, in_view);
    let is_regular =
        explained > if is_thick { 0.9 } else { 0.75 } && wander < 0.15 && greatest_thickness < 3.0 * thickness + 0.1;
    let is_clear = usual.wall > 2.5 * usual.open
        && clarity.undecided_share < f32::max(0.07, 1.6 / cells as f32)
        && (clarity.half_walls as f32) < 1.0 + 0.15 * cells as f32;
    let winds = cells >= 16 && bare < 0.25 && ends > 0.12 && turns > 0.08 && regions.largest_share > 0.4;
    // Without a border, only the look of a true tree of walls tells a maze from a texture or a QR code.
    let is_tree = cells >= 30
        && bare < 0.05
        && forks + 2.0 * crossings < ends + 0.12
        && explained > 0.88
        && usual.wall > 4.0 * usual.open;
    let sides_it_may_lack = if is_thick { 0 } else { 1 + usize::from(cells >= FEW_CELLS) };
    is_regular && is_clear && winds && (is_tree || broken.iter().filter(|&&side| side).count() <= sides_it_may_lack)
}

/// Whether corridors seem to pass under each other. Such mazes give each corridor two walls of its own,
/// so that no wall ends freely, and walls fork only at the bridges.
pub fn has_bridges(lattice: &Lattice, walls: &Walls, extent: Extent) -> bool {
    let Posts { bare, ends, turns, forks, crossings } = Posts::of(walls, extent.inner_nodes());
    let forks_are_rare = (6.0 / extent.area() as f32..0.2).contains(&forks);
    extent.area() > MOST_CELLS_OF_A_BOARD / 2
        && lattice.explained > 0.9
        && bare + ends + crossings < 0.06
        && turns > 0.15
        && forks_are_rare
}

/// The share of posts of each kind, by the walls that meet there.
struct Posts {
    bare: f32,
    ends: f32,
    turns: f32,
    forks: f32,
    crossings: f32,
}

impl Posts {
    fn of(walls: &Walls, nodes: impl Iterator<Item = [usize; 2]>) -> Self {
        let (mut by_walls, mut turns) = ([0.0; 5], 0.0);
        for post in nodes.map(|node| walls.standing.at(node)) {
            by_walls[walls_at(post)] += 1.0;
            turns += f32::from(post.iter().all(|[before, after]| before != after));
        }
        let all: f32 = by_walls.iter().sum();
        let [bare, ends, _, forks, crossings] = by_walls.map(|count| count / all);
        Self { bare, ends, turns: turns / all, forks, crossings }
    }
}

fn walls_at(post: [[bool; 2]; 2]) -> usize {
    post.as_flattened().iter().filter(|&&wall| wall).count()
}

/// Whether the border is cut off from what it holds: a frame, or the paper round a maze with thick walls,
/// whose corridors make a maze of their own in the wrong polarity.
fn is_only_a_ring(lattice: &Lattice, walls: &Walls, extent: Extent) -> bool {
    let standing = &walls.standing;
    let branches: usize = (0..4).map(|side| standing.count(extent.branches(side, false))).sum();
    let is_closed = extent.border().all(|edge| standing[edge]);
    let first_line =
        |side: usize| extent.along(side % 2, if side < 2 { extent.line(side) + 1 } else { extent.line(side) - 1 });
    let is_frame = is_closed && branches == 0 && (0..4).any(|side| standing.count(first_line(side)) == 0);
    // A lane that is open at both ends and walled off all along lies between a frame and the page's edge.
    let is_margin = |side: usize| {
        let mut ends = [1, 3].into_iter().filter_map(|turn| {
            extent.side((side + turn) % 4).nth(if side < 2 { 0 } else { extent.cells(side % 2) - 1 })
        });
        ends.all(|edge| !standing[edge]) && first_line(side).all(|edge| standing[edge])
    };
    is_frame
        || (0..4).any(is_margin)
        || (branches <= 2 && lattice.thickness > if is_closed { THICK_CELLS } else { 0.53 })
}

/// Whether the floor changes its shade only at the walls, or only between them, as in a crossword or a map.
fn outlines_patches(cells: &Cells, walls: &Walls, extent: Extent) -> bool {
    let (mut changes, mut edges) = ([0.0; 2], [0.0; 2]);
    for edge in extent.inner_edges().step_by(1 + extent.area() / 1000) {
        let [a, b] = [-0.5, 0.5].map(|across| cells.paper_in(edge.at(0.0, across)));
        let class = usize::from(walls.standing[edge]);
        changes[class] += f32::from((a - b).abs() > 0.15 * (a.max(b) + BLACK_LEVEL));
        edges[class] += 1.0;
    }
    (changes[1] / edges[1] - changes[0] / edges[0]).abs() > 0.35
}

/// Whether thick walls vary in shade, as blurred text and textures do and print does not.
fn is_mottled(cells: &Cells, walls: &Walls, extent: Extent) -> bool {
    let standing = || extent.inner_edges().chain(extent.border()).filter(|&edge| walls.standing[edge]);
    let [pale, dark] = [0.15, 0.85].map(|share| quantile(standing().map(|edge| cells.ink_at(edge.middle())), share));
    pale < 0.75 * dark
}
