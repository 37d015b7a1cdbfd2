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
mod render;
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

pub use error::{Error, Status};
pub use maze::{Cell, Generator, Kind, Maze, Side, generate};
pub use pipeline::{Format, Options, Solution};
pub use render::{Look, Style, View};
pub use search::{Algorithm, Route};

use pipeline::{Answer, Reading};

/// Reads the first maze of a picture or a maze file, and searches it.
///
/// # Errors
/// Where no maze could be read, or an end in `options` is not in it. A maze that was read but has no route is
/// a [`Solution`], whose [`route`](Solution::route) says why.
pub fn solve<'a>(file: &'a [u8], options: &Options) -> Result<Solution<'a>, Error> {
    solve_all(file, options).next().expect("every input has an answer")
}

/// Does as [`solve`] for every maze of a file, page by page. There is always at least one item.
pub fn solve_all<'a>(file: &'a [u8], options: &Options) -> impl Iterator<Item = Result<Solution<'a>, Error>> {
    pipeline::answers(pipeline::read(file, options, None), options).map(Answer::into_result)
}

/// Does as [`solve`] for a camera's frame: rows from the top, with three bytes a pixel for red, green and blue.
///
/// # Errors
/// Also where `rgb` does not hold exactly `width × height` pixels.
pub fn solve_rgb(rgb: Vec<u8>, width: u32, height: u32, options: &Options) -> Result<Solution<'static>, Error> {
    let fits = !rgb.is_empty() && rgb.len() as u128 == 3 * u128::from(width) * u128::from(height);
    let frame = image::RgbImage::from_raw(width, height, rgb).filter(|_| fits);
    let frame = frame.ok_or_else(|| Error::new(format!("the buffer does not hold {width}x{height} RGB pixels")))?;
    let mut answers = pipeline::answers(pipeline::read_picture(picture::Picture::from_rgb(frame), options), options);
    answers.next().expect("every picture has an answer").into_result()
}

/// Searches a maze that is already in hand, such as one from [`generate`].
///
/// Ends that `options` does not give come from the openings in the border, or else from the two far corners.
///
/// # Errors
/// Where an end in `options` is not in the maze.
pub fn solve_maze(maze: Maze, options: &Options) -> Result<Solution<'static>, Error> {
    Solution::find(Reading::of_maze(maze), 0, options)
}
