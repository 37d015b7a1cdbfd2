//! The report's fields about the picture.

use serde::{Serialize, Serializer};

use crate::formats::Edge;
use crate::geometry::Point;
use crate::maze::{Cell, Side};
use crate::pipeline::{Mark, Reading, Solution};
use crate::vision::Colour;

#[derive(Serialize)]
pub struct Seen {
    #[serde(serialize_with = "pixels")]
    corners: [Point; 4],
    image_size: (u32, u32),
    #[serde(skip_serializing_if = "Vec::is_empty")]
    posts: Vec<Vec<[f32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubtful: Vec<(u32, u32, Side)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hidden: Vec<(u32, u32, Side)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Marker>,
}

#[derive(Serialize)]
struct Marker {
    px: [f32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
    colour: Colour,
}

/// The ends and the route in the picture.
#[derive(Serialize)]
pub struct Pixels<'a> {
    start_px: [f32; 2],
    end_px: [f32; 2],
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "pixels")]
    route_px: &'a [Point],
}

impl Seen {
    pub fn of(reading: &Reading) -> Option<Self> {
        let (sight, maze) = (reading.sight()?, reading.maze());
        let marker = |mark: &Mark| Marker { px: tenths(mark.px.into()), cell: mark.cell, colour: mark.colour };
        let post = |row: u32, col: u32| tenths(sight.placement.to_picture(Point::new(col as f32, row as f32)));
        let posts = || (0..=maze.rows()).map(|row| (0..=maze.cols()).map(|col| post(row, col)).collect()).collect();
        Some(Self {
            corners: sight.corners.0,
            image_size: sight.image_size,
            posts: if reading.uneven_lattice().is_some() { posts() } else { Vec::new() },
            confidence: sight.confidence.map(|confidence| (confidence * 1000.0).floor() / 1000.0),
            doubtful: sight.doubtful.iter().copied().map(flattened).collect(),
            hidden: sight.hidden.iter().copied().map(flattened).collect(),
            marks: sight.marks.iter().map(marker).collect(),
        })
    }
}

impl<'a> Pixels<'a> {
    pub fn of(solution: &'a Solution) -> Option<Self> {
        let (sight, ends) = (solution.reading().sight()?, solution.ends()?);
        let [start_px, end_px] = <[Cell; 2]>::from(ends).map(|end| tenths(sight.placement.to_picture(end.centre())));
        Some(Self { start_px, end_px, route_px: solution.line() })
    }
}

pub fn flattened((cell, side): Edge) -> (u32, u32, Side) {
    (cell.row, cell.col, side)
}

fn pixels<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(points.iter().copied().map(tenths))
}

/// To a tenth of a pixel.
fn tenths(point: Point) -> [f32; 2] {
    [point.x, point.y].map(|at| (at * 10.0).round() / 10.0 + 0.0)
}
