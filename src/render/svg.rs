//! A drawing that scales: fresh walls where the maze has cells, else the route over the embedded photo.

use std::collections::BTreeMap;

use base64::Engine;

use super::canvas::{Backdrop, Canvas};
use super::encode::encode_jpeg;
use super::overlay::{Figure, Overlay, Spot};
use super::{Colour, Look, PAPER, ROUTE, Scene, View, drawing};
use crate::Error;
use crate::maze::{Kind, Maze};

pub fn svg(scenes: &[Scene], look: &Look) -> Result<String, Error> {
    let first = &scenes[0];
    let needs_photo = look.view == View::Original || first.maze.kind() == Kind::Freeform;
    let canvas = if needs_photo { Canvas::choose(first, look)? } else { Canvas::drawing(first.maze, look.size)? };
    let (width, height) = canvas.size;
    let size = format!(r#"width="{width}" height="{height}""#);
    let mut elements =
        vec![format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#)];
    let overlays = if let Backdrop::Drawing = canvas.backdrop {
        elements.push(format!(r#"<rect {size} fill="{}"/>"#, hex(PAPER)));
        elements.extend(walls(first.maze, &canvas));
        vec![Overlay::of(first, &canvas, look.style, ROUTE)]
    } else {
        let (photo, overlays) = super::layers(scenes, look)?;
        let photo = base64::engine::general_purpose::STANDARD.encode(encode_jpeg(&photo)?);
        elements.push(format!(r#"<image {size} href="data:image/jpeg;base64,{photo}"/>"#));
        elements.extend(overlays.iter().filter_map(Overlay::edge).flat_map(|edge| shapes(&edge)));
        overlays
    };
    elements.extend(overlays.iter().flat_map(shapes));
    elements.push("</svg>\n".into());
    Ok(elements.join("\n"))
}

fn shapes(overlay: &Overlay) -> Vec<String> {
    line(overlay).into_iter().chain(overlay.spots().map(spot)).collect()
}

/// One path for each colour, the palest first.
fn walls(maze: &Maze, canvas: &Canvas) -> impl Iterator<Item = String> {
    let mut paths = BTreeMap::<Colour, String>::new();
    drawing::rectangles(maze, canvas, |[left, top, right, bottom], colour| {
        *paths.entry(colour).or_default() += &format!("M{left} {top}H{right}V{bottom}H{left}z");
    });
    paths.into_iter().rev().map(|(colour, path)| format!(r#"<path fill="{}" d="{path}"/>"#, hex(colour)))
}

fn line(overlay: &Overlay) -> Option<String> {
    let points: Vec<_> = overlay.line.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
    let pen = format!(r#"stroke="{}" stroke-width="{:.1}""#, hex(overlay.colour), overlay.line_width);
    let round = r#"stroke-linecap="round" stroke-linejoin="round""#;
    (!points.is_empty()).then(|| format!(r#"<polyline fill="none" {pen} {round} points="{}"/>"#, points.join(" ")))
}

fn spot(&Spot { figure, centre, radius, colour }: &Spot) -> String {
    let (x, y, fill) = (centre.x, centre.y, hex(colour));
    match figure {
        Figure::Disc => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#),
        Figure::Square => {
            let (x, y, side) = (x - radius, y - radius, 2.0 * radius);
            format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}" fill="{fill}"/>"#)
        }
    }
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
