//! Points, perspective, and where a maze lies in a picture.

mod homography;
mod placement;
mod point;

pub use homography::Homography;
pub use placement::Placement;
pub use point::{Point, Quad};
