//! The route and its ends, as shapes on a canvas.

use super::canvas::Canvas;
use super::{Colour, END, PAPER, START, Scene, Style};
use crate::geometry::Point;
use crate::maze::{Cell, Kind};

// Sizes are in corridor widths. A cell of 40 px has a dot of radius 5.
const DOT_RADIUS: f32 = 0.125;
const LINE_WIDTH: f32 = 0.22;
/// The line that joins the dots.
const THREAD_WIDTH: f32 = 0.07;
const END_RADIUS: f32 = 0.24;
/// With no cells to fit in, and a line to stand out from, an end is larger.
const FREE_END_RADIUS: f32 = 0.36;
/// In narrow corridors the route takes a larger share, up to these sizes, to stay visible.
const LEAST_DOT_RADIUS_PX: f32 = 2.6;
const LEAST_LINE_WIDTH_PX: f32 = 2.5;
const LEAST_THREAD_WIDTH_PX: f32 = 1.8;
const LEAST_END_RADIUS_PX: f32 = 4.0;
/// A dense maze is looked at whole, and so made small. Its route is at least this share of the picture's side wide.
const LEAST_WIDTH_OF_SIDE: f32 = 1.0 / 360.0;
/// Dots in smaller cells run together.
const LEAST_DOTTED_PITCH_PX: f32 = 10.0;
/// In smaller cells, being able to find an end matters more than the walls that it hides.
const LEAST_LEGIBLE_PITCH_PX: f32 = 3.0;
/// A square looks as large as a disc of this much more radius.
const SQUARE_TO_DISC: f32 = 0.9;
/// The pale rim that shows an end on any ground, as a share of its radius.
const RIM: f32 = 0.18;
/// The route has a pale edge too, where the corridor has room for one.
const EDGE_WIDTH: f32 = 0.04;
const LEAST_EDGE_WIDTH_PX: f32 = 1.0;
const LEAST_EDGED_PITCH_PX: f32 = 7.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Disc,
    Square,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub figure: Figure,
    pub centre: Point,
    pub radius: f32,
    pub colour: Colour,
}

/// The route as a line, perhaps with dots on it, and the ends over it.
#[derive(Default)]
pub struct Overlay {
    pub line: Vec<Point>,
    pub line_width: f32,
    pub colour: Colour,
    edge_width: f32,
    pub dots: Vec<Spot>,
    pub ends: Vec<Spot>,
}

impl Overlay {
    pub fn of(scene: &Scene, canvas: &Canvas, style: Option<Style>, colour: Colour) -> Self {
        let corridor_cells = scene.photo.as_ref().map_or(1.0, |photo| photo.corridor_cells);
        let corridor_at = |cells| corridor_cells * canvas.pitch_at(cells);
        let route = route_in_cells(scene);
        let corridor = corridor_at(route.get(route.len() / 2).copied().unwrap_or_default());
        let has_cells = scene.maze.kind() != Kind::Freeform;
        let fitting = if has_cells && corridor >= LEAST_DOTTED_PITCH_PX { Style::Dots } else { Style::Line };
        let spot = |figure, cells, share: f32, least: f32, colour| {
            let corridor = corridor_at(cells);
            let radius = (share * corridor).max(least.min(1.4 * share * corridor));
            Spot { figure, centre: canvas.place(cells), radius, colour }
        };
        let visible = LEAST_WIDTH_OF_SIDE * canvas.size.0.max(canvas.size.1) as f32;
        let line_width = (LINE_WIDTH * corridor).max(LEAST_LINE_WIDTH_PX.max(visible).min(0.5 * corridor)).max(1.0);
        let edge_width =
            if corridor < LEAST_EDGED_PITCH_PX { 0.0 } else { (EDGE_WIDTH * corridor).max(LEAST_EDGE_WIDTH_PX) };
        let line = without_straights(route.iter().map(|&cells| canvas.place(cells)));
        let mut overlay = Self { line, line_width, colour, edge_width, ..Self::default() };
        if style.unwrap_or(fitting) == Style::Dots {
            let dots = if has_cells { route } else { evenly_spaced(&route, 0.6 * corridor_cells) };
            overlay.dots.extend(dots.iter().map(|&at| spot(Figure::Disc, at, DOT_RADIUS, LEAST_DOT_RADIUS_PX, colour)));
            let half_a_dot = overlay.dots.get(dots.len() / 2).map_or(line_width, |dot| dot.radius);
            overlay.line_width = (THREAD_WIDTH * corridor).max(LEAST_THREAD_WIDTH_PX).max(visible).min(half_a_dot);
        }
        let (start, goals) = ends_in_cells(scene);
        let radius = if has_cells { END_RADIUS } else { FREE_END_RADIUS };
        let goals = goals.into_iter().map(|at| (Figure::Square, at, radius * SQUARE_TO_DISC, END));
        for (figure, at, share, colour) in goals.chain(start.map(|at| (Figure::Disc, at, radius, START))) {
            let mut end = spot(figure, at, share, LEAST_END_RADIUS_PX, colour);
            if corridor < LEAST_LEGIBLE_PITCH_PX {
                end.radius = LEAST_END_RADIUS_PX;
            }
            overlay.ends.extend([Spot { radius: end.radius * (1.0 + RIM), colour: PAPER, ..end }, end]);
        }
        overlay
    }

    pub fn spots(&self) -> impl Iterator<Item = &Spot> {
        self.dots.iter().chain(&self.ends)
    }

    /// What to draw under the route, so that it shows on a dark or a busy ground.
    pub fn edge(&self) -> Option<Self> {
        let widened = |dot: &Spot| Spot { radius: dot.radius + self.edge_width, colour: PAPER, ..*dot };
        (self.edge_width > 0.0).then(|| Self {
            line: self.line.clone(),
            line_width: self.line_width + 2.0 * self.edge_width,
            colour: PAPER,
            dots: self.dots.iter().map(widened).collect(),
            ..Self::default()
        })
    }

    pub fn only_ends(&self) -> Self {
        Self { line_width: self.line_width, colour: self.colour, ends: self.ends.clone(), ..Self::default() }
    }

    /// The route in at most `count` pieces, the line from its start and then its dots, each with the ends.
    pub fn in_pieces(&self, count: usize) -> impl Iterator<Item = Self> {
        let length = (self.line.len() + self.dots.len()).div_ceil(count).max(1);
        let lines = line_pieces(&self.line, length).map(|line| Self { line: line.to_vec(), ..self.only_ends() });
        lines.chain(self.dots.chunks(length).map(|dots| Self { dots: dots.to_vec(), ..self.only_ends() }))
    }
}

/// The line in pieces of so many segments, each beginning where the last one ended.
pub fn line_pieces(line: &[Point], segments: usize) -> impl Iterator<Item = &[Point]> {
    (0..line.len().saturating_sub(1))
        .step_by(segments)
        .map(move |first| &line[first..line.len().min(first + segments + 1)])
}

fn route_in_cells(scene: &Scene) -> Vec<Point> {
    match &scene.photo {
        Some(photo) if !photo.line.is_empty() => photo.line.iter().map(|&at| photo.placement.to_cells(at)).collect(),
        _ => scene.path.iter().copied().map(Cell::centre).collect(),
    }
}

/// A smooth line has been moved to the middle of its corridor, and its ends move with it.
fn ends_in_cells(scene: &Scene) -> (Option<Point>, Vec<Point>) {
    match scene.photo.as_ref().map(|photo| (photo.line, photo.placement)) {
        Some((&[first, .., last], placement)) => (Some(placement.to_cells(first)), vec![placement.to_cells(last)]),
        _ => (scene.start.map(Cell::centre), scene.goals.iter().copied().map(Cell::centre).collect()),
    }
}

/// The line without the points that lie straight between their neighbours.
fn without_straights(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut line: Vec<Point> = Vec::new();
    for next in points {
        if let [.., before, last] = line[..]
            && (last - before).cross(next - last).abs() < 1e-3
        {
            line.pop();
        }
        line.push(next);
    }
    line
}

fn evenly_spaced(line: &[Point], spacing: f32) -> Vec<Point> {
    let (mut points, mut ahead) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        while ahead < length {
            points.push(pair[0].lerp(pair[1], ahead / length));
            ahead += spacing;
        }
        ahead -= length;
    }
    points
}
