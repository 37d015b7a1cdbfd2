//! Pixel loops that reading and drawing share.

mod halve;
mod shrink;
mod warp;

pub use halve::halve;
pub use shrink::{Rows, shrink};
pub use warp::warp;

/// A picture of one byte a channel.
pub type Bitmap<P> = image::ImageBuffer<P, Vec<u8>>;
