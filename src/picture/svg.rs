//! SVG, drawn at its own size where that shows every stroke, and otherwise at a whole multiple of it.

use std::sync::OnceLock;

use image::{RgbImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};

use super::{Picture, backdrop, damaged};
use crate::Error;

/// A thinner stroke is drawn pale.
const MIN_STROKE_PX: f32 = 1.0;
/// A smaller drawing counts in cells, not in pixels.
const MIN_SIDE_PX: f32 = 200.0;
/// With no stroke to judge by, this gives each of 300 cells 6 pixels.
const FILLED_SIDE_PX: f32 = 1800.0;
const MAX_SIDE_PX: f32 = 6000.0;
const MAX_BYTES: usize = 32 << 20;
/// Each level of nesting takes stack.
const MAX_DEPTH: u32 = 64;
/// An embedded picture may take the memory of a 50 MP photo.
const MAX_EMBEDDED_MEMORY: u64 = 512 << 20;

pub fn draw(bytes: &[u8]) -> Result<RgbImage, Error> {
    let tree = parse(bytes)?;
    let (size, scale) = (tree.size(), scale_for(&tree));
    let [width, height] = [size.width(), size.height()].map(|side| ((side * scale).ceil() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| damaged("SVG", "it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let pixels = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
    Ok(backdrop::flatten(pixels.expect("a pixmap has four bytes a pixel")))
}

fn parse(bytes: &[u8]) -> Result<Tree, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(format!("the SVG file is over the limit of {} MiB; save it as a PNG", MAX_BYTES >> 20)));
    }
    let refusal = OnceLock::new();
    let embed = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|mime, data, options, resolvers| match check_embedded(&data) {
            Ok(()) => embed(mime, data, options, resolvers),
            Err(error) => {
                refusal.get_or_init(|| error);
                None
            }
        }),
        // The default would read any file that the drawing names.
        resolve_string: Box::new(|_, _, _| None),
    };
    let options = Options { max_depth: MAX_DEPTH, ..Options::default() };
    let tree = Tree::from_str(&String::from_utf8_lossy(bytes), &options, &Resolvers { image_href });
    refusal.get().cloned().map_or(tree.map_err(|error| damaged("SVG", error)), Err)
}

/// The renderer would decode an embedded picture of any size, and leave a broken one out in silence.
fn check_embedded(bytes: &[u8]) -> Result<(), Error> {
    if Picture::pixel_memory(bytes)? > MAX_EMBEDDED_MEMORY {
        return Err(Error::new("a picture inside the SVG is over the limit of size; scale it down"));
    }
    Ok(())
}

fn scale_for(tree: &Tree) -> f32 {
    let side = tree.size().width().max(tree.size().height());
    let wanted = match thinnest_stroke(tree.root()) {
        Some(stroke) => (MIN_STROKE_PX / stroke).max(MIN_SIDE_PX / side),
        None => FILLED_SIDE_PX / side,
    };
    wanted.ceil().min(MAX_SIDE_PX / side)
}

fn thinnest_stroke(group: &Group) -> Option<f32> {
    let width = |node: &Node| match node {
        Node::Group(group) => thinnest_stroke(group),
        Node::Path(path) => {
            let (across, down) = path.abs_transform().get_scale();
            Some(path.stroke()?.width().get() * across.min(down))
        }
        _ => None,
    };
    group.children().iter().filter_map(width).min_by(f32::total_cmp)
}
