//! The perspective map between two planes.

use nalgebra::{Matrix3, Vector3};

use super::{Point, Quad};

/// A perspective map, with its inverse.
#[derive(Clone, Copy, Debug)]
pub struct Homography {
    forward: Matrix3<f64>,
    backward: Matrix3<f64>,
}

impl Homography {
    /// The map that takes each corner of `from` to that of `to`; none where three corners are in line.
    pub fn between(from: Quad, to: Quad) -> Option<Self> {
        let forward = from_basis(to)? * from_basis(from)?.try_inverse()?;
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
        let mapped = self.forward * homogeneous(point);
        let scale = 1.0 / mapped.z;
        Point::new((mapped.x * scale) as f32, (mapped.y * scale) as f32)
    }
}

fn homogeneous(point: Point) -> Vector3<f64> {
    Vector3::new(point.x.into(), point.y.into(), 1.0)
}

/// The matrix that takes the three unit vectors and their sum to the four corners.
fn from_basis(quad: Quad) -> Option<Matrix3<f64>> {
    let [a, b, c, d] = quad.0.map(homogeneous);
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
