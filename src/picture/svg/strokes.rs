//! An SVG's strokes, and the scale that shows them and the corridors between them.

use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{Group, Node, Path, Tree};

/// A thinner stroke is drawn pale.
const MIN_STROKE_PX: f32 = 1.0;
/// A stroke that is this thin even at the largest size is a hairline, such as a laser cutter follows.
const HAIRLINE_PX: f32 = 0.9;
const WIDENED_HAIRLINE_PX: f32 = 3.0;
/// A smaller drawing counts in cells, not in pixels.
const MIN_SIDE_PX: f32 = 200.0;
/// Walls any shorter leave no corridor to see, and are enlarged to the second length.
const MIN_WALL_PX: f32 = 5.0;
const ENLARGED_WALL_PX: f32 = 10.0;
/// With no stroke to judge by, this gives each of 300 cells 6 pixels.
const FILLED_SIDE_PX: f32 = 1800.0;
const MAX_SIDE_PX: f32 = 6000.0;

/// A stroked shape where it is drawn.
pub struct Stroke {
    /// In the shape's own units.
    width: f32,
    /// The pixels of one such unit, at the drawing's own size.
    unit_px: f32,
    /// The lengths of its level and upright lines.
    walls_px: Vec<f32>,
    miter_limit: f32,
    pub is_non_scaling: bool,
}

/// A style that numbers a shape. The parsed tree keeps no link to the text, but it keeps each miter limit.
pub fn label(shape: usize) -> String {
    format!("stroke-miterlimit:{}", shape + 1)
}

impl Stroke {
    pub fn all(tree: &Tree) -> Vec<Self> {
        let (mut groups, mut strokes): (Vec<&Group>, _) = (vec![tree.root()], Vec::new());
        while let Some(group) = groups.pop() {
            for node in group.children() {
                match node {
                    Node::Group(inner) => groups.push(inner),
                    Node::Path(path) => strokes.extend(Self::of(path)),
                    _ => {}
                }
            }
        }
        strokes
    }

    fn of(path: &Path) -> Option<Self> {
        let (stroke, (across, down)) = (path.stroke()?, path.abs_transform().get_scale());
        let (unit_px, mut walls_px, mut pen) = (across.min(down), Vec::new(), Point::zero());
        for segment in path.data().segments() {
            pen = match segment {
                PathSegment::LineTo(to) if (to.x == pen.x) != (to.y == pen.y) => {
                    walls_px.push(pen.distance(to) * unit_px);
                    to
                }
                PathSegment::MoveTo(to)
                | PathSegment::LineTo(to)
                | PathSegment::QuadTo(_, to)
                | PathSegment::CubicTo(.., to) => to,
                PathSegment::Close => pen,
            };
        }
        let (width, miter_limit) = (stroke.width().get(), stroke.miterlimit().get());
        Some(Self { width, unit_px, walls_px, miter_limit, is_non_scaling: false })
    }

    /// The number that `label` gave it.
    pub fn shape(&self) -> usize {
        (self.miter_limit as usize).saturating_sub(1)
    }

    fn width_px(&self) -> f32 {
        if self.is_non_scaling { self.width } else { self.width * self.unit_px }
    }

    /// The width to draw it with at this scale, where its own is not right.
    pub fn new_width(&self, scale: f32) -> Option<f32> {
        if self.width_px() * scale < HAIRLINE_PX {
            return Some(WIDENED_HAIRLINE_PX / (self.unit_px * scale));
        }
        self.is_non_scaling.then(|| self.width / self.unit_px)
    }
}

/// `side` is the drawing's longer one.
pub fn scale_for(side: f32, strokes: &[Stroke]) -> f32 {
    let Some(thinnest) = strokes.iter().map(Stroke::width_px).min_by(f32::total_cmp) else {
        return (FILLED_SIDE_PX / side).ceil().min(MAX_SIDE_PX / side);
    };
    let scale = (MIN_STROKE_PX / thinnest).max(MIN_SIDE_PX / side).ceil();
    let mut walls: Vec<f32> = strokes.iter().flat_map(|stroke| &stroke.walls_px).copied().collect();
    walls.sort_unstable_by(f32::total_cmp);
    // Even where walls are joined into long lines, a quarter of them are one cell long.
    let cramped = walls.get(walls.len() / 4).filter(|&wall| wall * scale < MIN_WALL_PX);
    cramped.map_or(scale, |wall| (ENLARGED_WALL_PX / wall).ceil()).min(MAX_SIDE_PX / side)
}
