//! SVG, drawn at its own size where that shows every stroke, and otherwise at a whole multiple of it.

mod markup;
mod strokes;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::sync::OnceLock;

use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Options, Resolvers, Tree, roxmltree};

use super::{Origin, Picture, backdrop, damaged, format};
use crate::Error;
use markup::Markup;
use strokes::Stroke;

const MAX_BYTES: usize = 32 << 20;
/// Each level of nesting takes stack.
const MAX_DEPTH: u32 = 64;
/// An embedded picture may take the memory of a 50 MP photo.
const MAX_EMBEDDED_MEMORY: u64 = 512 << 20;

pub fn draw(bytes: &[u8]) -> Result<Picture<'static>, Error> {
    let mut unzipped = Vec::new();
    format::unzipped(bytes)
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut unzipped)
        .map_err(|error| damaged("SVGZ", error))?;
    if unzipped.len() > MAX_BYTES {
        return Err(Error::new(format!("the SVG file is over the limit of {} MiB; save it as a PNG", MAX_BYTES >> 20)));
    }
    let text = encoding_rs::UTF_8.decode(&unzipped).0;
    let markup = Markup::parse(text.trim_start()).map_err(explain)?;
    let (tree, scale) = with_visible_strokes(&markup)?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| ((side * scale).ceil() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| explain(usvg::Error::InvalidSize))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let pixels = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
    let picture = Picture::from_rgb(backdrop::flatten(pixels.expect("a pixmap has four bytes a pixel")));
    Ok(Picture { origin: Origin { is_drawn: true, undrawn: markup.undrawn(), ..Origin::default() }, ..picture })
}

/// The drawing and its scale. The renderer fades hairlines and scales every stroke, so such strokes get new widths.
fn with_visible_strokes(markup: &Markup) -> Result<(Tree, f32), Error> {
    let tree = build(&markup.document)?;
    let (side, strokes) = (tree.size().width().max(tree.size().height()), Stroke::all(&tree));
    let (scale, non_scaling) = (strokes::scale_for(side, &strokes), markup.non_scaling());
    if !non_scaling.contains(&true) && strokes.iter().all(|stroke| stroke.new_width(scale).is_none()) {
        return Ok((tree, scale));
    }
    let rebuild = |text: String| build(&Markup::parse(&text).map_err(explain)?.document);
    let mut strokes = Stroke::all(&rebuild(markup.restyled(|shape| Some(strokes::label(shape))))?);
    strokes.iter_mut().for_each(|stroke| stroke.is_non_scaling = non_scaling.get(stroke.shape()) == Some(&true));
    let scale = strokes::scale_for(side, &strokes);
    let widths: std::collections::HashMap<_, _> =
        strokes.iter().filter_map(|stroke| Some((stroke.shape(), stroke.new_width(scale)?))).collect();
    Ok((rebuild(markup.restyled(|shape| widths.get(&shape).map(|width| format!("stroke-width:{width}"))))?, scale))
}

fn build(document: &roxmltree::Document) -> Result<Tree, Error> {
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
    let tree = Tree::from_xmltree(document, &options, &Resolvers { image_href });
    refusal.get().cloned().map_or(tree.map_err(explain), Err)
}

/// The renderer would decode an embedded picture of any size, and leave a broken one out in silence.
fn check_embedded(bytes: &[u8]) -> Result<(), Error> {
    if Picture::cost(bytes)?.memory > MAX_EMBEDDED_MEMORY {
        return Err(Error::new("a picture inside the SVG is over the limit of size; scale it down"));
    }
    Ok(())
}

fn explain(error: usvg::Error) -> Error {
    use roxmltree::Error::{NoRootNode, NodesLimitReached};
    match error {
        usvg::Error::InvalidSize => Error::new("the SVG has no size; give it a width and a height, or a viewBox"),
        usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(NodesLimitReached) => Error::new(format!(
            "the SVG is over the limit of a million elements and {MAX_DEPTH} levels of nesting; save it as a PNG"
        )),
        usvg::Error::ParsingFailed(NoRootNode) => {
            Error::new("this XML is no SVG; save the drawing in it as a file of its own")
        }
        _ => damaged("SVG", error),
    }
}
