//! The perspective map between two planes.

use nalgebra::{Matrix3, Vector3};

use super::{Point, Quad};

/// A perspective map, with its inverse.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(from = "Matrices", into = "Matrices")]
pub struct Homography {
    forward: Matrix3<f64>,
    backward: Matrix3<f64>,
}

type Matrices = [[[f64; 3]; 3]; 2];

impl From<Matrices> for Homography {
    fn from([forward, backward]: Matrices) -> Self {
        Self { forward: forward.into(), backward: backward.into() }
    }
}

impl From<Homography> for Matrices {
    fn from(map: Homography) -> Self {
        [map.forward.into(), map.backward.into()]
    }
}

impl Homography {
    /// The map that takes each corner of `from` to that of `to`; none where three corners are in line.
    pub fn between(from: Quad, to: Quad) -> Option<Self> {
        Self::onto(from, to.0.map(Point::widened))
    }

    /// The same, onto a plane whose numbers need more digits than a picture's.
    pub fn onto(from: Quad, to: [[f64; 2]; 4]) -> Option<Self> {
        let forward = from_basis(to)? * from_basis(from.0.map(Point::widened))?.try_inverse()?;
        Some(Self { forward, backward: forward.try_inverse()? })
    }

    /// The map that multiplies each axis by a factor above zero, and then adds `origin`.
    pub fn scaling(x: f32, y: f32, origin: Point) -> Self {
        let [x, y, left, top] = [x, y, origin.x, origin.y].map(f64::from);
        Self {
            forward: Matrix3::new(x, 0.0, left, 0.0, y, top, 0.0, 0.0, 1.0),
            backward: Matrix3::new(1.0 / x, 0.0, -left / x, 0.0, 1.0 / y, -top / y, 0.0, 0.0, 1.0),
        }
    }

    pub fn inverse(self) -> Self {
        Self { forward: self.backward, backward: self.forward }
    }

    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let [x, y] = self.apply_exactly(point);
        Point::new(x as f32, y as f32)
    }

    #[inline]
    pub fn apply_exactly(&self, point: Point) -> [f64; 2] {
        let mapped = self.forward * homogeneous(point.widened());
        let scale = 1.0 / mapped.z;
        [mapped.x * scale, mapped.y * scale]
    }
}

fn homogeneous([x, y]: [f64; 2]) -> Vector3<f64> {
    Vector3::new(x, y, 1.0)
}

/// The matrix that takes the three unit vectors and their sum to the four corners.
fn from_basis(corners: [[f64; 2]; 4]) -> Option<Matrix3<f64>> {
    let [a, b, c, d] = corners.map(homogeneous);
    let columns = Matrix3::from_columns(&[a, b, c]);
    let weights = columns.try_inverse()? * d;
    weights.iter().all(|weight| weight.abs() > 1e-9).then(|| columns * Matrix3::from_diagonal(&weights))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_map_to_corners_and_back() {
        let tilted = Quad([(31.0, 40.0), (610.0, 20.0), (500.0, 590.0), (120.0, 601.0)].map(|(x, y)| Point::new(x, y)));
        let square = Quad::rectangle(400.0, 400.0);
        let map = Homography::between(square, tilted).unwrap();
        for (from, to) in square.0.into_iter().zip(tilted.0) {
            assert!(map.apply(from).distance(to) < 1e-3);
            assert!(map.inverse().apply(to).distance(from) < 1e-3);
        }
    }

    #[test]
    fn corners_in_line_have_no_map() {
        assert!(Homography::between(Quad::rectangle(1.0, 1.0), Quad::rectangle(5.0, 0.0)).is_none());
    }
}
