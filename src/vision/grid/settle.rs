//! Moving a lattice onto the walls that were seen near its lines. Where none was seen, it becomes flat and even.

use nalgebra::{SMatrix, SVector};

use crate::geometry::Point;
use crate::vision::quantile::quantile;
use crate::vision::table::Table;

const PLANE_ROUNDS: usize = 5;
/// A wall counts for little once it is this many cells off the plane, or this many times as far as most are.
const OFF_THE_PLANE: f32 = 0.1;
const USUAL_DISTANCES: f32 = 2.0;

/// One round of bending: how much of a wall's pull is left one cell away, along its line and across it;
/// how many cells off it stops pulling; and how many walls it takes to move a line half of the way.
struct Bend {
    along: f32,
    across: f32,
    reach: f32,
    inertia: f32,
}

/// First the page's bend, which many walls share, and then the pen's wander along each line.
const BENDS: [Bend; 4] = [
    Bend { along: 0.7, across: 0.7, reach: f32::INFINITY, inertia: 0.02 },
    Bend { along: 0.7, across: 0.7, reach: 0.9, inertia: 0.1 },
    Bend { along: 0.6, across: 0.6, reach: 0.4, inertia: 0.5 },
    Bend { along: 0.55, across: 0.05, reach: 0.45, inertia: 0.4 },
];

/// A wall that was seen.
#[derive(Clone, Copy)]
pub struct Sighted {
    /// The middle of its edge, in cells.
    pub edge: Point,
    pub is_upright: bool,
    /// Where it was seen, on a plane on which a cell is about a unit square.
    pub seen: Point,
    pub weight: f32,
}

impl Sighted {
    fn across(self) -> Point {
        if self.is_upright { Point::new(1.0, 0.0) } else { Point::new(0.0, 1.0) }
    }

    /// The row and column of the posts at its ends.
    fn posts(self) -> [(usize, usize); 2] {
        let half = Point::new(self.across().y, self.across().x) * 0.5;
        [self.edge - half, self.edge + half].map(|post| (post.y as usize, post.x as usize))
    }
}

/// The place of each post on the walls' plane, for a lattice of this many columns and rows.
pub fn posts(walls: &[Sighted], size: Point) -> Option<Table<Point>> {
    let plane = Plane::fit(walls, size)?;
    let mut posts = Table::from_fn(size.y as usize + 1, size.x as usize + 1, |row, col| {
        plane.apply(Point::new(col as f32, row as f32))
    });
    for (bend, is_upright) in BENDS.iter().flat_map(|bend| [(bend, true), (bend, false)]) {
        let mut pulls = Table::<Point>::new(posts.rows, posts.cols);
        for wall in walls.iter().filter(|wall| wall.is_upright == is_upright) {
            let [first, second] = wall.posts();
            let stray = (wall.seen - posts[first].lerp(posts[second], 0.5)).dot(wall.across());
            let pull = Point::new(stray, 1.0) * (0.5 * wall.weight * (1.0 - (stray / bend.reach).powi(2)).max(0.0));
            [first, second].into_iter().for_each(|post| pulls[post] = pulls[post] + pull);
        }
        let (across, [down, right]) = match is_upright {
            true => (Point::new(1.0, 0.0), [bend.along, bend.across]),
            false => (Point::new(0.0, 1.0), [bend.across, bend.along]),
        };
        pulls.spread(down, right);
        for (post, pull) in posts.values.iter_mut().zip(&pulls.values) {
            *post = *post + across * (pull.x / (pull.y + bend.inertia));
        }
    }
    Some(posts)
}

/// A small change of perspective: the shift of each point is a sum of eight simple ones.
struct Plane {
    size: Point,
    amounts: SVector<f32, 8>,
}

impl Plane {
    /// Least squares, in which the walls that are far from the last fit count for less each round.
    fn fit(walls: &[Sighted], size: Point) -> Option<Self> {
        let mut plane = Self { size, amounts: SVector::zeros() };
        for _ in 0..PLANE_ROUNDS {
            let stray = |wall: &Sighted| (wall.seen - plane.apply(wall.edge)).dot(wall.across());
            let far = OFF_THE_PLANE.max(USUAL_DISTANCES * quantile(walls.iter().map(|it| stray(it).abs()), 0.5));
            let (mut products, mut sums) = (SMatrix::<f32, 8, 8>::identity() * 1e-3, SVector::<f32, 8>::zeros());
            for wall in walls {
                let shifts = SVector::from(plane.shifts(wall.edge).map(|shift| shift.dot(wall.across())));
                let weight = wall.weight / (1.0 + (stray(wall) / far).powi(2)).powi(2);
                products += shifts * shifts.transpose() * weight;
                sums += shifts * (weight * (wall.seen - wall.edge).dot(wall.across()));
            }
            plane.amounts = products.cholesky()?.solve(&sums);
        }
        Some(plane)
    }

    fn shifts(&self, at: Point) -> [Point; 8] {
        let Point { x, y } = (at - self.size * 0.5) * (2.0 / self.size.x.max(self.size.y));
        [(1.0, 0.0), (x, 0.0), (y, 0.0), (0.0, 1.0), (0.0, x), (0.0, y), (x * x, x * y), (x * y, y * y)]
            .map(|(x, y)| Point::new(x, y))
    }

    fn apply(&self, at: Point) -> Point {
        self.shifts(at).into_iter().zip(&self.amounts).fold(at, |at, (shift, &amount)| at + shift * amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Point = Point::new(12.0, 9.0);

    /// The worst error of a post, where half of the edges have a wall that is seen at `seen`.
    fn worst_error(truth: fn(Point) -> Point, seen: impl Fn(Point) -> Option<Point>) -> f32 {
        let mut random = fastrand::Rng::with_seed(4);
        let edges = (0..9 * 12 * 2).map(|index| {
            let (post, is_upright) = (Point::new((index / 2 % 12) as f32, (index / 24) as f32), index % 2 == 0);
            (post + if is_upright { Point::new(0.0, 0.5) } else { Point::new(0.5, 0.0) }, is_upright)
        });
        let sighted = |(edge, is_upright)| Some(Sighted { edge, is_upright, seen: seen(edge)?, weight: 1.0 });
        let posts = posts(&edges.filter(|_| random.bool()).filter_map(sighted).collect::<Vec<_>>(), SIZE).unwrap();
        let error = |(row, col): (usize, usize)| posts[(row, col)].distance(truth(Point::new(col as f32, row as f32)));
        (0..9).flat_map(|row| (0..12).map(move |col| (row, col))).map(error).fold(0.0, f32::max)
    }

    #[test]
    fn an_empty_corner_follows_the_plane_of_the_rest() {
        let skewed = |at: Point| Point::new(0.95 * at.x + 0.04 * at.y + 0.3, 1.03 * at.y - 0.2);
        assert!(worst_error(skewed, |at| (at.x < 7.0 || at.y < 4.0).then(|| skewed(at))) < 0.02);
    }

    #[test]
    fn the_lines_follow_a_bent_page() {
        let bent = |at: Point| at + Point::new(0.0, 0.5 * (at.x / 3.5).sin());
        let error = worst_error(bent, |at| Some(bent(at)));
        assert!(error < 0.3, "{error} cells, which is more than the edge network reads well at");
    }

    #[test]
    fn a_few_walls_that_are_far_out_pull_little() {
        let astray =
            |at: Point| if at.distance(Point::new(6.0, 4.0)) < 0.6 { Point::new(0.7, 0.7) } else { Point::default() };
        assert!(worst_error(|at| at, |at| Some(at + astray(at))) < 0.15);
    }
}
