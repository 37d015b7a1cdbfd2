//! The ends that the options name, as cells of the maze.

use crate::Error;
use crate::geometry::Point;
use crate::maze::{Cell, Kind, Maze};
use crate::pipeline::{Options, Reading};

/// A pixel moves to the nearest road by one corridor at most, measured here to the road's centre.
const SNAP_CELLS: f32 = 1.6;

/// The start and the goals. Either is empty where the options do not give it.
pub fn cells(reading: &Reading, options: &Options) -> Result<(Vec<Cell>, Vec<Cell>), Error> {
    let [start, end] = reading.sighting().map_or([None; 2], |sighting| sighting.hinted_ends);
    Ok((
        one_end(reading, "start", options.start.as_slice(), options.start_px, start)?,
        one_end(reading, "end", &options.ends, options.end_px, end)?,
    ))
}

/// `snapped` is where the free-form reader, which takes the pixel as a hint, put it.
fn one_end(
    reading: &Reading,
    name: &str,
    cells: &[Cell],
    pixel: Option<[f32; 2]>,
    snapped: Option<Cell>,
) -> Result<Vec<Cell>, Error> {
    let maze = reading.maze();
    let Some([x, y]) = pixel.filter(|_| cells.is_empty()) else {
        return cells.iter().map(|&cell| on_road(maze, name, cell)).collect();
    };
    let Some(sighting) = reading.sighting() else {
        return Err(Error::new(format!("a maze file has no pixels; give the {name} as --{name} R,C")));
    };
    let road = match maze.kind() {
        Kind::Freeform => snapped,
        _ => nearest_road(maze, sighting.placement.to_cells(Point::new(x.floor() + 0.5, y.floor() + 0.5))),
    };
    road.map(|cell| vec![cell]).ok_or_else(|| {
        let [from, _, to, _] = sighting.placement.corners().0;
        let extent = format!("{:.0},{:.0} to {:.0},{:.0}", from.x, from.y, to.x, to.y);
        Error::new(format!("the {name} pixel {x},{y} is on no road of the maze, which runs from pixel {extent}"))
    })
}

fn on_road(maze: &Maze, name: &str, cell: Cell) -> Result<Cell, Error> {
    let (Cell { row, col }, rows, cols) = (cell, maze.rows(), maze.cols());
    Err(Error::new(if maze.kind() == Kind::Freeform {
        format!("a free-form maze has no rows and columns; give the {name} as --{name}-px X,Y")
    } else if !maze.contains(cell) {
        let (last_row, last_col) = (rows - 1, cols - 1);
        format!(
            "the {name} {row},{col} lies outside the {rows}x{cols} maze; cells run from 0,0 to {last_row},{last_col}"
        )
    } else if maze.is_solid(cell) {
        format!("the {name} {row},{col} is a wall tile; give a tile of road, row first and counting from 0")
    } else {
        return Ok(cell);
    }))
}

fn nearest_road(maze: &Maze, point: Point) -> Option<Cell> {
    let around = |at: f32| (at - SNAP_CELLS) as u32..=(at + SNAP_CELLS) as u32;
    let distance = |cell: &Cell| point.distance(Point::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5));
    around(point.y)
        .flat_map(|row| around(point.x).map(move |col| Cell::new(row, col)))
        .filter(|&cell| maze.contains(cell) && !maze.is_solid(cell) && distance(&cell) <= SNAP_CELLS)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
