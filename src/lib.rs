//! Turns a photo of a maze into its wall array and its solution.
//!
//! ```no_run
//! use mazecv::{Format, Look, Options};
//!
//! let photo = std::fs::read("photo.jpg")?;
//! let solution = mazecv::solve(&photo, &Options::default())?;
//! println!("{} rows, route {:?}", solution.maze().rows(), solution.route()?.path);
//! std::fs::write("solved.png", solution.export(Format::Png, &Look::default())?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The input is told by its content, and may be a maze file as well as a picture:
//!
//! ```
//! use mazecv::{Algorithm, Cell, Options};
//!
//! let mut options = Options::default();
//! options.algorithm = Some(Algorithm::AStar);
//! let solution = mazecv::solve(b"S.#\n#.#\n#.E", &options)?;
//! assert_eq!(solution.route()?.path.last(), Some(&Cell::new(2, 2)));
//! # Ok::<(), mazecv::Error>(())
//! ```
//!
//! For a robot, a camera's frame goes in, and waypoints and commands come out:
//!
//! ```no_run
//! use mazecv::{Channels, Frame, Options};
//!
//! # let pixels = vec![0; 640 * 480 * 3];
//! let mut options = Options::default();
//! options.cell_size = Some(180.0);
//! let solution = mazecv::solve_frame(Frame::new(&pixels, 640, 480, Channels::Bgr)?, &options)?;
//! for command in solution.commands() {
//!     println!("turn {}°, then go {} mm", command.turn, command.forward);
//! }
//! # Ok::<(), mazecv::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default. Without any, the library reads JPEG, PNG, GIF, BMP, WebP, TIFF, Netpbm and maze files.
//!
//! | feature | adds |
//! |---|---|
//! | `heic`, `svg`, `pdf` | those input formats |
//! | `cli` | the `mazecv` command |
//! | `serve` | `mazecv serve` |

#![warn(missing_docs)]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only the command uses some helpers"))]

mod error;
mod maze;
mod pipeline;
mod raster;
mod remedy;
mod render;
mod robot;
mod search;
#[cfg(feature = "serve")]
mod serve;

// Only the hidden `internals` exports these.
#[allow(missing_docs)]
mod formats;
#[allow(missing_docs)]
mod geometry;
#[allow(missing_docs)]
mod picture;
#[allow(missing_docs)]
mod vision;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod internals;

pub use error::{Error, ErrorKind, Status};
pub use formats::Like;
pub use maze::{Basis, Cell, Generator, Kind, Maze, Side, generate};
pub use picture::{Channels, Frame};
pub use pipeline::{Format, Mark, Options, Reading, Solution};
pub use remedy::{Remedy, Setting, Wording};
pub use render::{Look, Style, View};
pub use robot::Command;
pub use search::{Algorithm, Route};
pub use vision::Colour;

use pipeline::Page;

/// Reads the first maze of a picture or a maze file, or the one that `options.index` names.
///
/// # Errors
/// Where no maze could be read. The error of an unreadable grid has a [`guess`](Error::guess).
pub fn read(file: &[u8], options: &Options) -> Result<Reading, Error> {
    read_all(file, options).next().expect("every input has an answer")
}

/// Does as [`read`] for every maze of a file, page by page. There is always at least one item.
pub fn read_all(file: &[u8], options: &Options) -> impl Iterator<Item = Result<Reading, Error>> {
    let misfit = options.check().err();
    let pages = misfit.is_none().then(|| pipeline::chosen(pipeline::read(file, options, None), options.index));
    misfit.map(Err).into_iter().chain(pages.into_iter().flatten().flat_map(Page::into_readings))
}

/// Does as [`read`] for a camera's frame. The reading keeps the frame to draw on, so a borrowed one is copied.
///
/// # Errors
/// Where no maze could be read.
pub fn read_frame(frame: Frame, options: &Options) -> Result<Reading, Error> {
    pipeline::frames::read_kept(frame, options)
}

/// Does [`read`] and then [`Reading::solve`].
///
/// # Errors
/// Where no maze could be read, or an end in `options` is not in it. A maze that was read but has no route is
/// a [`Solution`], whose [`route`](Solution::route) says why.
pub fn solve(file: &[u8], options: &Options) -> Result<Solution<'static>, Error> {
    read(file, options)?.solve(options)
}

/// Does as [`solve`] for every maze of a file, page by page. There is always at least one item.
pub fn solve_all<'a>(file: &[u8], options: &Options) -> impl Iterator<Item = Result<Solution<'a>, Error>> {
    read_all(file, options).map(|reading| Solution::find(reading?, options))
}

/// Does as [`solve`] for a camera's frame, which is not copied.
///
/// The solution borrows the frame to draw on. Its reading, and an error's guess, keep only a thumbnail.
///
/// # Errors
/// As for [`solve`].
pub fn solve_frame<'a>(frame: Frame<'a>, options: &Options) -> Result<Solution<'a>, Error> {
    pipeline::frames::solve_lent(frame, options)
}

/// Does as [`solve`] for a frame of packed rows, with three bytes a pixel for red, green and blue.
///
/// # Errors
/// Also where `rgb` does not hold exactly `width × height` pixels.
pub fn solve_rgb(rgb: Vec<u8>, width: u32, height: u32, options: &Options) -> Result<Solution<'static>, Error> {
    read_frame(Frame::new(rgb, width, height, Channels::Rgb)?, options)?.solve(options)
}

/// Searches a maze that is already in hand, such as one from [`generate`] or [`Maze::from_codes`].
///
/// Ends that `options` does not give come from the openings in the border, or else from the two far corners.
///
/// # Errors
/// Where an end in `options` is not in the maze.
pub fn solve_maze(maze: Maze, options: &Options) -> Result<Solution<'static>, Error> {
    Reading::from(maze).solve(options)
}
