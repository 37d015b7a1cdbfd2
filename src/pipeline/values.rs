//! Options as people type them, on a command line, in a query or in Python.

use std::str::FromStr;

use super::{Format, Options};
use crate::maze::Cell;
use crate::render::{Look, MAX_SIDE_PX, Style, View};
use crate::{Error, Like};

const MIN_SIDE_PX: u32 = 16;

/// The names that `set_option` and `set_look` take.
#[rustfmt::skip]
pub const OPTION_NAMES: &[&str] = &[
    "start", "end", "start-px", "end-px", "index", "grid", "corners", "algorithm", "world", "cell-size", "heading",
    "clearance", "turn-cost", "like",
];
pub const LOOK_NAMES: &[&str] = &["view", "style", "size"];

/// Sets the option of this name, as the command spells it. Each `end` adds one.
pub fn set_option(options: &mut Options, name: &str, text: &str) -> Result<(), Error> {
    match name {
        "start" => options.start = Some(cell(text)?),
        "end" => options.ends.push(cell(text)?),
        "start-px" => options.start_px = Some(pixel(text)?),
        "end-px" => options.end_px = Some(pixel(text)?),
        "index" => options.index = Some(whole_number(text)?),
        "grid" => options.grid = Some(dimensions(text)?),
        "corners" => options.corners = Some(corners(text)?),
        "algorithm" => options.algorithm = Some(text.parse()?),
        "world" => options.world = Some(world(text)?),
        "cell-size" => options.cell_size = Some(number(text)?),
        "heading" => options.heading = Some(heading(text)?),
        "clearance" => options.clearance = Some(number(text)?),
        "turn-cost" => options.turn_cost = Some(number(text)?),
        "like" => options.like = Some(Like::from_report(text.as_bytes())?),
        _ => return Err(Error::new("there is no such option")),
    }
    Ok(())
}

/// The same for a picture's look.
pub fn set_look(look: &mut Look, name: &str, text: &str) -> Result<(), Error> {
    match name {
        "view" => look.view = view(text)?,
        "style" => look.style = Some(style(text)?),
        "size" => look.size = Some(size(text)?),
        _ => return Err(Error::new("there is no such option")),
    }
    Ok(())
}

pub fn whole_number<T: FromStr>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| expected("a whole number from 0"))
}

/// `Options::check` judges its range.
pub fn number(text: &str) -> Result<f64, Error> {
    text.trim().parse().map_err(|_| expected("a number, such as 180 or 0.5"))
}

pub fn heading(text: &str) -> Result<f64, Error> {
    let quarters = ["up", "right", "down", "left"].iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    let degrees = quarters.map(|quarters| 90.0 * quarters as f64).or(number(text).ok());
    degrees.ok_or_else(|| expected("up, right, down, left, or degrees clockwise from up"))
}

pub fn world(text: &str) -> Result<[[f64; 2]; 4], Error> {
    numbers(text, &[',']).map(in_pairs).ok_or_else(expected_corners)
}

pub fn cell(text: &str) -> Result<Cell, Error> {
    numbers(text, &[',']).map(Cell::from).ok_or_else(|| expected("a row and a column from 0, such as 0,4"))
}

pub fn pixel(text: &str) -> Result<[f32; 2], Error> {
    coordinates(text).ok_or_else(|| expected("a pixel as X,Y, such as 120,48"))
}

pub fn corners(text: &str) -> Result<[[f32; 2]; 4], Error> {
    coordinates(text).map(in_pairs).ok_or_else(expected_corners)
}

fn in_pairs<T: Copy>(all: [T; 8]) -> [[T; 2]; 4] {
    [0, 2, 4, 6].map(|x| [all[x], all[x + 1]])
}

fn expected_corners() -> Error {
    expected("eight numbers: X,Y for each corner, clockwise from the top-left")
}

/// Rows and columns.
pub fn dimensions(text: &str) -> Result<(u32, u32), Error> {
    match numbers(text, &['x', 'X', '×', ',']) {
        Some([rows, cols]) if rows > 0 && cols > 0 => Ok((rows, cols)),
        _ => Err(expected("rows and columns, such as 10x15")),
    }
}

pub fn size(text: &str) -> Result<u32, Error> {
    let size = text.trim().parse().ok().filter(|size| (MIN_SIDE_PX..=MAX_SIDE_PX).contains(size));
    size.ok_or_else(|| expected(&format!("a number of pixels from {MIN_SIDE_PX} to {MAX_SIDE_PX}")))
}

pub fn format(text: &str) -> Result<Format, Error> {
    let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
    Format::from_name(text).ok_or_else(|| expected(&format!("one of {}", names.join(", "))))
}

pub fn view(text: &str) -> Result<View, Error> {
    match text.to_lowercase().as_str() {
        "warped" => Ok(View::Warped),
        "original" => Ok(View::Original),
        _ => Err(expected("warped or original")),
    }
}

pub fn style(text: &str) -> Result<Style, Error> {
    match text.to_lowercase().as_str() {
        "dots" => Ok(Style::Dots),
        "line" => Ok(Style::Line),
        _ => Err(expected("dots or line")),
    }
}

fn coordinates<const N: usize>(text: &str) -> Option<[f32; N]> {
    numbers::<f32, N>(text, &[',']).filter(|all| all.iter().all(|number| number.is_finite()))
}

fn numbers<T: FromStr, const N: usize>(text: &str, separators: &[char]) -> Option<[T; N]> {
    let all: Option<Vec<T>> = text.split(separators).map(|part| part.trim().parse().ok()).collect();
    all?.try_into().ok()
}

fn expected(what: &str) -> Error {
    Error::new(format!("expected {what}"))
}
