//! Whether two readings of one picture tell the same story.

use crate::geometry::Point;
use crate::maze::{Cell, Side};
use crate::search::{Algorithm, analyse, search};
use crate::vision::{Hints, Sighting};

/// Lattices are fitted to sketches by chance only up to this size.
const MOST_CHANCE_CELLS: usize = 400;
/// Neighbouring cells of a printed lattice differ by less than this share of their size, even on a bent page.
const UNEVEN_CELLS: f32 = 0.1;
/// With this share of cells that have no wall, a grid is mostly the margin inside a frame.
const BARE_SHARE: f32 = 0.2;
const HAND_DRAWN_SHARE: f32 = 0.15;
/// In a smaller block maze, the margin or the outermost corridor can pass for the border.
const FEWEST_SURE_TILES: u32 = 11;
const LOW_CONFIDENCE: f32 = 0.3;
/// An end lies within this many cells of its maze, and a route's cells within this many of the same walk.
const NEAR_CELLS: f32 = 0.9;
/// A step of the grid's route that skips more of the walk than this goes through a wall.
const LONGEST_STEP_CELLS: f32 = 2.5;

/// Whether a grid may be a lattice forced on something else: it is shaky, full of holes, or leaves out a given end.
pub fn may_be_chance(grid: &Sighting, hints: &Hints) -> bool {
    let is_shaky = || grid.confidence < LOW_CONFIDENCE || grid.maze.all_cells().any(|cell| is_uneven_at(grid, cell));
    let bare = grid.maze.all_cells().filter(|&cell| grid.maze.code(cell) == 0).count();
    bare as f32 > BARE_SHARE * grid.maze.cells().len() as f32
        || grid.maze.cells().len() <= MOST_CHANCE_CELLS
            && ([hints.start_px, hints.end_px].into_iter().flatten().any(|end| cell_near(grid, end).is_none())
                || grid.clues.openings.len() > 2 && marked(grid).next().is_none()
                || is_shaky())
}

/// Whether a lattice is uneven all over, and not just where something lies on it.
pub fn is_hand_drawn(grid: &Sighting) -> bool {
    let uneven = grid.maze.all_cells().filter(|&cell| is_uneven_at(grid, cell)).count();
    grid.maze.cells().len() <= MOST_CHANCE_CELLS && uneven as f32 >= HAND_DRAWN_SHARE * grid.maze.cells().len() as f32
}

fn is_uneven_at(grid: &Sighting, cell: Cell) -> bool {
    let node = |right: u32, down: u32| {
        grid.placement.to_picture(Point::new((cell.col + right) as f32, (cell.row + down) as f32))
    };
    let kinks = |[a, b, c]: [Point; 3]| (c - b).distance(b - a) > UNEVEN_CELLS * 2.0 * a.distance(b);
    cell.col + 2 <= grid.maze.cols() && kinks([0, 1, 2].map(|right| node(right, 0)))
        || cell.row + 2 <= grid.maze.rows() && kinks([0, 1, 2].map(|down| node(0, down)))
}

fn marked(grid: &Sighting) -> impl Iterator<Item = &Cell> {
    grid.clues.starts.iter().chain(&grid.clues.goals).chain(&grid.clues.marks)
}

/// The cell at a pixel, or the nearest one if the pixel lies just outside.
fn cell_near(grid: &Sighting, pixel: Point) -> Option<Cell> {
    let at = grid.placement.to_cells(pixel);
    let within =
        Point::new(at.x.clamp(0.0, grid.maze.cols() as f32 - 0.01), at.y.clamp(0.0, grid.maze.rows() as f32 - 0.01));
    (at.distance(within) <= NEAR_CELLS).then(|| Cell::new(within.y as u32, within.x as u32))
}

/// Whether the grid has the ends of a walk through the picture, and joins them the same way.
pub fn allows_walk(grid: &Sighting, walk: &[Point], hints: &Hints) -> bool {
    let [Some(start), Some(goal)] = [walk.first(), walk.last()].map(|end| cell_near(grid, *end?)) else { return false };
    let is_shown = |end: Cell| {
        let mut clues = marked(grid).chain(grid.clues.openings.iter().flatten());
        clues.any(|clue| clue.row.abs_diff(end.row) + clue.col.abs_diff(end.col) <= 1)
    };
    let given = [hints.start_px, hints.end_px].into_iter().flatten().count();
    let Some(route) = search(&grid.maze, start, &[goal], Algorithm::Bfs).route else { return false };
    let walk: Vec<Point> = walk.iter().map(|&pixel| grid.placement.to_cells(pixel)).collect();
    let cells_along =
        |part: &[Point]| part.array_windows().map(|[a, b]| (b.x - a.x).abs() + (b.y - a.y).abs()).sum::<f32>();
    let place_on_walk = |cell: &Cell| {
        let centre = Point::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5);
        let nearest = walk.iter().map(|point| point.distance(centre)).zip(0..).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|&(distance, _)| distance <= NEAR_CELLS).map(|(_, index): (f32, usize)| index)
    };
    let places: Option<Vec<usize>> = route.path.iter().map(place_on_walk).collect();
    let is_same = match places {
        Some(places) => {
            places.array_windows().all(|&[a, b]| cells_along(&walk[a.min(b)..a.max(b)]) <= LONGEST_STEP_CELLS)
        }
        // With loops, two routes may be equally short and far apart. A walk cuts corners, so it is the shorter.
        None => {
            (1.0..1.25).contains(&(route.path.len() as f32 / cells_along(&walk))) && analyse(&grid.maze, None).loops > 2
        }
    };
    is_same && given + [start, goal].into_iter().filter(|&end| is_shown(end)).count() >= 2
}

/// Whether tiles are a whole maze with its ends. Walls that keep to no posts are then a grid only by chance.
pub fn are_sure_tiles(tiles: &Sighting) -> bool {
    let has_ends = tiles.clues.openings.len() == 2 || marked(tiles).count() >= 2;
    has_ends && tiles.maze.rows().max(tiles.maze.cols()) >= FEWEST_SURE_TILES
}

/// At how many of a grid's cells and inner edges the tiles say otherwise; nothing if they are not its size.
pub fn differing_tiles(tiles: &Sighting, grid: &Sighting) -> Option<usize> {
    let expected = [grid.maze.rows(), grid.maze.cols()].map(|cells| 2 * cells + 1);
    let (rows, cols) = (tiles.maze.rows(), tiles.maze.cols());
    let is_solid = |cell: Cell, right: f32, down: f32| {
        let in_grid = Point::new(cell.col as f32 + 0.5 + right, cell.row as f32 + 0.5 + down);
        let at = tiles.placement.to_cells(grid.placement.to_picture(in_grid));
        let tile = Cell::new(at.y as u32, at.x as u32);
        !tiles.maze.contains(tile) || tiles.maze.is_solid(tile)
    };
    let differences = grid.maze.all_cells().flat_map(|cell| {
        let right = is_solid(cell, 0.5, 0.0) != grid.maze.has_wall(cell, Side::Right);
        [is_solid(cell, 0.0, 0.0), right, is_solid(cell, 0.0, 0.5) != grid.maze.has_wall(cell, Side::Down)]
    });
    (expected == [rows, cols] || expected == [cols, rows]).then(|| differences.filter(|&differs| differs).count())
}

/// The share of a grid's inner edges that are open just where the free-form road joins the two cells.
pub fn agreement(grid: &Sighting, freeform: &Sighting) -> f32 {
    const STEPS: u8 = 24;
    let is_road = |pixel: Point| {
        let Point { x, y } = freeform.placement.to_cells(pixel);
        let tile = Cell::new(y as u32, x as u32);
        freeform.maze.contains(tile) && !freeform.maze.is_solid(tile)
    };
    let (mut agreed, mut edges) = (0.0, 0.0);
    for cell in grid.maze.all_cells() {
        for side in [Side::Right, Side::Down] {
            let Some(next) = grid.maze.beside(cell, side) else { continue };
            let [from, to] = [cell, next].map(|cell| grid.placement.centre_of(cell.row, cell.col));
            let is_joined = (0..=STEPS).all(|step| is_road(from.lerp(to, f32::from(step) / f32::from(STEPS))));
            agreed += f32::from(is_joined != grid.maze.has_wall(cell, side));
            edges += 1.0;
        }
    }
    agreed / edges
}
