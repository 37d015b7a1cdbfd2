//! The plane that the robot moves on, in the user's units.

use crate::geometry::{Homography, Placement, Point, Quad};
use crate::search::turn_deg;

/// Lengths keep this many digits of the maze's own, which is all that a picture's `f32` has.
const DIGITS: i32 = 6;

/// One leg of a route, for a robot that turns on the spot.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Command {
    /// Degrees clockwise as the camera sees them: above -180, and up to 180.
    pub turn: f64,
    /// The distance to go then, in the units of the waypoints.
    pub forward: f64,
}

/// Takes a maze's cell units to the user's.
#[derive(Clone, Debug)]
pub struct Floor {
    plane: Homography,
    /// An uneven lattice, whose cells lie where the picture shows them.
    uneven: Option<Placement>,
    /// The unit vectors towards the maze's top, and a quarter turn clockwise from there.
    up: [f64; 2],
    right: [f64; 2],
    /// Lengths are rounded to one over this.
    rounding: f64,
}

impl Floor {
    /// `outline`, in cell units, has its corners at `world`. None where the horizon would then lie at the maze's rim.
    pub fn new(outline: Quad, world: [[f64; 2]; 4], uneven: Option<Placement>) -> Option<Self> {
        let [top_left, top_right, bottom_right, bottom_left] = world;
        let (one, other) = (minus(top_left, bottom_right), minus(top_right, bottom_left));
        let up = [one[0] + other[0], one[1] + other[1]];
        let up = up.map(|part| part / length(up));
        // Where y runs up, clockwise to the camera is anticlockwise in the numbers.
        let right = [-up[1], up[0]].map(|part| part * cross(one, other).signum());
        let decimals = (DIGITS - 1 - length(one).log10().floor() as i32).max(1);
        let (plane, middle) = (Homography::onto(outline, world)?, outline.centre());
        let beyond =
            outline.map(|at| at + Point::new(0.5f32.copysign(at.x - middle.x), 0.5f32.copysign(at.y - middle.y)));
        let floor = Self { plane, uneven, up, right, rounding: 10f64.powi(decimals) };
        Self::is_spanned_by(beyond.0.map(|at| plane.apply_exactly(at))).then_some(floor)
    }

    /// Whether the corners run round a convex shape, either way, that is large enough for its place.
    pub fn is_spanned_by(world: [[f64; 2]; 4]) -> bool {
        let sides = [0, 1, 2, 3].map(|i| minus(world[(i + 1) % 4], world[i]));
        let farthest = world.as_flattened().iter().fold(0.0, |farthest, at| at.abs().max(farthest));
        let longest = sides.into_iter().map(length).fold(0.0, f64::max);
        let bends = [0, 1, 2, 3].map(|i| cross(sides[i], sides[(i + 1) % 4]) / longest.powi(2));
        longest > 1e-8 * farthest && [1.0, -1.0].iter().any(|sign| bends.iter().all(|bend| sign * bend > 1e-6))
    }

    #[inline]
    pub fn place(&self, cells: Point) -> [f64; 2] {
        self.plane.apply_exactly(self.uneven.as_ref().map_or(cells, |lattice| cells + lattice.bend_at(cells)))
    }

    /// Between a point that is placed already and one in cell units.
    #[inline]
    pub fn distance(&self, from: [f64; 2], cells: Point) -> f64 {
        length(minus(self.place(cells), from))
    }

    pub fn rounded(&self, length: f64) -> f64 {
        (length * self.rounding).round() / self.rounding + 0.0
    }

    /// `heading` is in degrees clockwise from the maze's top. Without it, the robot faces along the first leg.
    pub fn commands(&self, waypoints: &[[f64; 2]], mut heading: Option<f64>) -> Vec<Command> {
        let command = |&[from, to]: &[[f64; 2]; 2]| {
            let leg = minus(to, from);
            let along = |axis: [f64; 2]| leg[0] * axis[0] + leg[1] * axis[1];
            // Rounding each bearing, not each turn, keeps errors from adding up.
            let bearing = hundredths(along(self.right).atan2(along(self.up)).to_degrees());
            let turn = heading.replace(bearing).map_or(0.0, |heading| hundredths(turn_deg(heading, bearing)));
            Command { turn, forward: self.rounded(length(leg)) }
        };
        waypoints.array_windows().map(command).collect()
    }
}

fn hundredths(degrees: f64) -> f64 {
    (degrees * 100.0).round() / 100.0 + 0.0
}

fn minus(to: [f64; 2], from: [f64; 2]) -> [f64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

fn cross(one: [f64; 2], other: [f64; 2]) -> f64 {
    one[0] * other[1] - one[1] * other[0]
}
