//! Finding what a PDF has lost. The renderer mends what it can and says nothing, so half a maze would pass for one.

use std::collections::HashSet;

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::content::UntypedIter;
use hayro::hayro_syntax::object::{Dict, Name, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};

use super::stream;
use crate::Error;
use crate::picture::{cut_short, damaged};

/// A whole file ends with a trailer, and begins no object after it. Careless writers leave out parts of the trailer.
pub fn check_end(bytes: &[u8]) -> Result<(), Error> {
    let is_trailer =
        |rest: &&[u8]| rest.starts_with(b"startxref") || rest.starts_with(b"%%EOF") || rest.starts_with(b"trailer");
    let tail = (0..bytes.len()).rev().map(|place| &bytes[place..]).find(is_trailer);
    let is_whole = tail.is_some_and(|tail| !tail.windows(6).any(|window| window == b" 0 obj"));
    if is_whole { Ok(()) } else { Err(cut_short("PDF")) }
}

pub fn check_page_count(pdf: &Pdf) -> Result<(), Error> {
    let tree = pdf.xref().get::<Dict>(pdf.xref().root_id()).and_then(|catalog| catalog.get::<Dict>(b"Pages"));
    let (found, tree) = (pdf.pages().len(), tree.ok_or_else(|| damaged("PDF", "its list of pages is lost"))?);
    match tree.get::<usize>(b"Count") {
        Some(listed) if listed > found => Err(damaged("PDF", format!("only {found} of its {listed} pages are there"))),
        _ => Ok(()),
    }
}

/// Checks the page's own drawing, and the pictures and drawings that it calls on.
pub fn check_page(page: &Page) -> Result<(), Error> {
    let lost = || damaged("PDF", "a part of the page is missing");
    let parts = match page.raw().get::<Object>(b"Contents") {
        Some(Object::Stream(only)) => vec![Some(only)],
        Some(Object::Array(parts)) => {
            let whole = parts.iter::<Stream>().map(Some).chain(std::iter::repeat(None));
            whole.take(parts.raw_iter().count()).collect()
        }
        None | Some(Object::Null(_)) if page.raw().get_ref(b"Contents").is_none() => Vec::new(),
        _ => vec![None],
    };
    parts.into_iter().try_for_each(|part| stream::check(&part.ok_or_else(lost)?))?;

    let (mut waiting, mut seen) = (called(page.operations(), page.resources()), HashSet::<ObjectIdentifier>::new());
    while let Some((object, outer)) = waiting.pop() {
        let object = object.ok_or_else(lost)?;
        if !seen.insert(object.obj_id()) {
            continue;
        }
        stream::check(&object)?;
        object.dict().get::<Stream>(b"SMask").iter().try_for_each(stream::check)?;
        if object.dict().get::<Name>(b"Subtype").as_deref() == Some(b"Form") {
            let resources = object.dict().get::<Dict>(b"Resources").map_or(outer, Resources::new);
            waiting.extend(called(UntypedIter::new(&object.decoded_data().map_err(|_| lost())?), &resources));
        }
    }
    Ok(())
}

/// The objects that a drawing calls on, with its resources, which they inherit. None where one is listed but gone.
fn called<'a>(mut drawing: UntypedIter, resources: &Resources<'a>) -> Vec<(Option<Stream<'a>>, Resources<'a>)> {
    let mut names = HashSet::new();
    while let Some(step) = drawing.next() {
        if let (b"Do", Some(Object::Name(name))) = (&**step.operator, step.operands().next()) {
            names.insert(name.to_vec());
        }
    }
    let listed = names.into_iter().filter(|name| resources.x_objects.contains_key(name));
    listed.map(|name| (resources.x_objects.get(name), resources.clone())).collect()
}
