//! The ends that the options or a saved report name, as cells of the maze.

use std::f32::consts::TAU;

use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze};
use crate::pipeline::sight::Sight;
use crate::pipeline::{Options, Reading};
use crate::{Error, ErrorKind, Remedy, Setting};

/// A pixel moves to the nearest road by one corridor at most, measured here to the road's centre.
const SNAP_CELLS: f32 = 1.6;
/// A pixel outside a free-form maze stands for an opening within this many corridors.
const OPENING_REACH: f32 = 4.0;
/// From outside, many rays miss the maze. From an inner wall, only those that run along it.
const RAYS: u8 = 16;
const RAYS_THAT_MISS: usize = 5;

/// The word for each end, and its settings as a cell and as a pixel.
const NAMES: [(&str, &[Setting], &[Setting]); 2] =
    [("start", &[Setting::Start], &[Setting::StartPx]), ("end", &[Setting::End], &[Setting::EndPx])];

/// The start (`end` 0) or the goals (1). Empty where nothing gives them.
pub fn cells(reading: &Reading, options: &Options, end: usize) -> Result<Vec<Cell>, Error> {
    let (maze, (name, as_cell, as_pixel)) = (reading.maze(), NAMES[end]);
    let misfit = |setting: &[Setting], cause: String| Error::of(ErrorKind::Setting(setting[0]), cause);
    let on_road = |cells: &[Cell], setting| match cells.iter().find_map(|&cell| off_road(maze, name, cell)) {
        Some(cause) => Err(misfit(setting, cause)),
        None => Ok(cells.to_vec()),
    };
    match (options.given(end), reading.sight()) {
        (([_, ..], _), _) if maze.kind() == Kind::Freeform => {
            let error = misfit(as_cell, "a free-form maze has no rows and columns".into());
            Err(error.remedied([Remedy::Give(as_pixel)]))
        }
        ((cells @ [_, ..], _), _) => on_road(cells, as_cell),
        ((_, None), _) => on_road(&reading.content.saved_ends[end], &[Setting::Like]),
        (_, None) => Err(misfit(as_pixel, "a maze file has no pixels".into()).remedied([Remedy::Give(as_cell)])),
        ((_, Some([x, y])), Some(sight)) => {
            let road = road_at(reading, sight, end, Point::new(x, y));
            road.map(|cell| vec![cell]).ok_or_else(|| {
                let [from, _, to, _] = sight.corners.0;
                let extent = format!("{:.0},{:.0} to {:.0},{:.0}", from.x, from.y, to.x, to.y);
                misfit(
                    as_pixel,
                    format!("the {name} pixel {x},{y} is on no road of the maze, which runs from pixel {extent}"),
                )
            })
        }
    }
}

/// Why a cell cannot be an end.
fn off_road(maze: &Maze, name: &str, cell: Cell) -> Option<String> {
    let (Cell { row, col }, rows, cols) = (cell, maze.rows(), maze.cols());
    if !maze.contains(cell) {
        let (last_row, last_col) = (rows - 1, cols - 1);
        let range = format!("cells run from 0,0 to {last_row},{last_col}");
        return Some(format!("the {name} {row},{col} lies outside the {rows}x{cols} maze; {range}"));
    }
    let remedy = "give a tile of road, row first and counting from 0";
    maze.is_solid(cell).then(|| format!("the {name} {row},{col} is a wall tile; {remedy}"))
}

fn road_at(reading: &Reading, sight: &Sight, end: usize, pixel: Point) -> Option<Cell> {
    let maze = reading.maze();
    let point = sight.placement.to_cells(Point::new(pixel.x.floor() + 0.5, pixel.y.floor() + 0.5));
    let on_road =
        |reach: f32| nearest(maze.cells_within(point, reach).filter(|&cell| !maze.is_solid(cell)), point, reach);
    if maze.kind() != Kind::Freeform {
        return on_road(SNAP_CELLS);
    }
    if let Some((_, cell)) = sight.snapped[end].filter(|&(hint, cell)| hint == pixel && !maze.is_solid(cell)) {
        return Some(cell);
    }
    let openings = reading.clues().openings.iter().flatten().copied();
    let opening = nearest(openings, point, OPENING_REACH * sight.corridor_cells);
    let road = on_road(sight.corridor_cells);
    // From outside, the way in is an opening, even where a corridor is nearer.
    if is_outside(maze, point) { opening.or(road) } else { road.or(opening) }
}

fn nearest(cells: impl Iterator<Item = Cell>, point: Point, reach: f32) -> Option<Cell> {
    let distance = |cell: &Cell| point.distance(cell.centre());
    cells.filter(|cell| distance(cell) <= reach).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn is_outside(maze: &Maze, point: Point) -> bool {
    let tile =
        |at: Point| Some(Cell::new(at.y as u32, at.x as u32)).filter(|&it| at.x.min(at.y) >= 0.0 && maze.contains(it));
    let misses = |ray: &u8| {
        let (y, x) = (f32::from(*ray) * TAU / f32::from(RAYS)).sin_cos();
        (0..).map_while(|step| tile(point + Point::new(x, y) * step as f32)).all(|tile| maze.is_solid(tile))
    };
    (0..RAYS).filter(misses).count() >= RAYS_THAT_MISS
}
