//! What the benchmarks, the tests and the Python module reach for. Not part of the public API.

pub use crate::formats::{Marks, Parsed, parse, write_csv, write_micromouse, write_text};
pub use crate::geometry::{Homography, Placement, Point, Quad};
pub use crate::maze::{Clues, Generator, generate};
pub use crate::picture::{Picture, check_frame_size};
pub use crate::pipeline::frames::{read_lent, with_frame};
pub use crate::pipeline::{PackedReading, STACK_BYTES, guarded, values};
pub use crate::raster::{halve, warp};
pub use crate::search::{Algorithm, Front, Outcome, Route, analyse, is_unique, search};
pub use crate::vision::{
    DOOR_VIEW_PX, Hints, Hypothesis, Refusal, Sighting, Trace, all_hypotheses, door_view, read_mazes, route_line, view,
};
