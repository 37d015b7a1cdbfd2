//! Where a maze lies in its picture.

use super::{Homography, Point, Quad};

/// Maps between cell units (x counts columns, y rows, so the first cell's centre is (0.5, 0.5))
/// and the pixels of the full-size upright picture.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Placement {
    rows: u32,
    cols: u32,
    plane: Homography,
    /// How far each lattice node lies from its place on the plane, in cells. Empty for a flat maze.
    bends: Vec<Point>,
}

impl Placement {
    /// A maze whose cell units reach the picture through `plane` alone.
    pub fn on_plane(rows: u32, cols: u32, plane: Homography) -> Self {
        Self { rows, cols, plane, bends: Vec::new() }
    }

    /// A flat maze with these corners.
    pub fn flat(rows: u32, cols: u32, corners: Quad) -> Option<Self> {
        Homography::between(Quad::rectangle(cols as f32, rows as f32), corners)
            .map(|plane| Self::on_plane(rows, cols, plane))
    }

    /// A maze that passes through the pixel `node(row, col)` at every corner of every cell.
    pub fn through_nodes(rows: u32, cols: u32, node: impl Fn(u32, u32) -> Point) -> Option<Self> {
        let flat = Self::flat(rows, cols, Quad([node(0, 0), node(0, cols), node(rows, cols), node(rows, 0)]))?;
        let to_cells = flat.plane.inverse();
        let bends = (0..=rows)
            .flat_map(|row| (0..=cols).map(move |col| (row, col)))
            .map(|(row, col)| to_cells.apply(node(row, col)) - Point::new(col as f32, row as f32))
            .collect();
        Some(Self { bends, ..flat })
    }

    pub fn to_picture(&self, cells: Point) -> Point {
        self.plane.apply(cells + self.bend_at(cells))
    }

    pub fn to_cells(&self, pixel: Point) -> Point {
        let on_plane = self.plane.inverse().apply(pixel);
        // Bends are gentle, so correcting by the bend at the last estimate converges.
        (0..12).fold(on_plane, |estimate, _| estimate.lerp(on_plane - self.bend_at(estimate), 0.7))
    }

    /// The pixel at the middle of a cell.
    pub fn centre_of(&self, row: u32, col: u32) -> Point {
        self.to_picture(Point::new(col as f32 + 0.5, row as f32 + 0.5))
    }

    pub fn corners(&self) -> Quad {
        Quad::rectangle(self.cols as f32, self.rows as f32).map(|corner| self.to_picture(corner))
    }

    /// How far the nodes lie from an even lattice at most, in cells.
    pub fn greatest_bend(&self) -> f32 {
        self.bends.iter().map(|bend| bend.length()).fold(0.0, f32::max)
    }

    /// How far a point lies from its place in an even lattice, in cells.
    pub fn bend_at(&self, cells: Point) -> Point {
        if self.bends.is_empty() {
            return Point::default();
        }
        let (col, row) = ((cells.x as u32).min(self.cols - 1), (cells.y as u32).min(self.rows - 1));
        let (across, down) = ((cells.x - col as f32).clamp(0.0, 1.0), (cells.y - row as f32).clamp(0.0, 1.0));
        let along = |row: u32| {
            let first = (row * (self.cols + 1) + col) as usize;
            self.bends[first].lerp(self.bends[first + 1], across)
        };
        along(row).lerp(along(row + 1), down)
    }
}
