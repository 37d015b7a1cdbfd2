//! Options as people type them, on a command line or in a query.

use std::str::FromStr;

use super::Format;
use crate::Error;
use crate::maze::Cell;
use crate::render::{MAX_SIDE_PX, Style, View};

const MIN_SIDE_PX: u32 = 16;

pub fn cell(text: &str) -> Result<Cell, Error> {
    numbers(text, &[',']).map(Cell::from).ok_or_else(|| expected("a row and a column from 0, such as 0,4"))
}

pub fn pixel(text: &str) -> Result<[f32; 2], Error> {
    coordinates(text).ok_or_else(|| expected("a pixel as X,Y, such as 120,48"))
}

pub fn corners(text: &str) -> Result<[[f32; 2]; 4], Error> {
    let all: [f32; 8] = coordinates(text).ok_or_else(|| expected("eight numbers: X,Y for each corner, clockwise"))?;
    Ok([0, 2, 4, 6].map(|x| [all[x], all[x + 1]]))
}

/// Rows and columns.
pub fn dimensions(text: &str) -> Result<(u32, u32), Error> {
    match numbers(text, &['x', 'X', '×']) {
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
