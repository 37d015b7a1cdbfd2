//! One picture's mazes as readings: all that it shows, or those of a saved report.

use super::Options;
use super::reading::{Content, Reading};
use super::sight::Sight;
use crate::formats::{Like, Saved};
use crate::geometry::Quad;
use crate::maze::Kind;
use crate::picture::{Origin, Picture};
use crate::vision::{Hints, Refusal, Trace, read_mazes};
use crate::{Error, ErrorKind, Remedy, Setting};

/// A maze is in its saved place while its corners lie within this share of its size.
const SAME_PLACE: f32 = 0.1;
pub const PLACE_IT: Remedy = Remedy::Give(&[Setting::Corners, Setting::Grid]);

/// Empty where the picture has no maze. The readings do not hold the picture.
pub fn mazes(picture: &Picture, options: &Options, trace: &mut Trace) -> Vec<Result<Reading, Error>> {
    let Some(Like(saved)) = &options.like else {
        let seen: Vec<_> = all(picture, &options.hints(), trace).collect();
        let is_lost = seen.iter().all(|content| content.as_ref().is_err_and(|refusal| refusal.guess().is_none()));
        let rescued = is_lost.then(|| within_reference(picture, options, trace)).flatten();
        let seen = rescued.map_or(seen, |content| vec![Ok(content)]);
        return seen.into_iter().map(|content| content.map(Content::into_reading)).collect();
    };
    let is_on_page = |saved: &&Saved| saved.page().zip(picture.origin().page).is_none_or(|(one, other)| one == other);
    saved.iter().filter(is_on_page).filter_map(|saved| like(picture, saved, options, trace).transpose()).collect()
}

fn all<'a>(
    picture: &'a Picture,
    hints: &Hints,
    trace: &mut Trace,
) -> impl Iterator<Item = Result<Content, Error>> + use<'a> {
    let (outcomes, hints) = (read_mazes(picture, hints, trace), hints.clone());
    outcomes.into_iter().filter_map(move |outcome| match outcome {
        Ok(sighting) => Some(Ok(Content::seen(sighting, picture, &hints))),
        Err(Refusal::NoMaze) => None,
        Err(Refusal::Failed(error)) => Some(Err(error)),
        Err(Refusal::Unreadable { error, guess }) => {
            let guess = guess.map(|guess| Content::seen(*guess, picture, &hints).into_reading());
            Some(Err(for_origin(error.with_guess(guess), picture.origin())))
        }
    })
}

/// A round maze has no corners, so those that `world` is given for only lie round it, and may mislead the reader.
fn within_reference(picture: &Picture, options: &Options, trace: &mut Trace) -> Option<Content> {
    let hints = options.hints();
    let corners = hints.corners.filter(|it| options.world.is_some() && hints.grid.is_none() && it.is_convex())?;
    all(picture, &Hints { corners: None, ..hints }, trace).flatten().find_map(|mut content| {
        let sight = content.sight.as_mut().filter(|sight| corners.contains(sight.corners.centre()))?;
        sight.corners = corners;
        (content.maze.kind() == Kind::Freeform).then_some(content)
    })
}

/// A grid is looked for at its saved corners first. Tiles and free form are found more exactly without them.
fn like(picture: &Picture, saved: &Saved, options: &Options, trace: &mut Trace) -> Result<Option<Reading>, Error> {
    let (saved, given) = (saved.scaled_to(picture.size())?, options.hints());
    let ([start, end], is_grid) = (saved.end_pixels(), saved.kind == Some(Kind::Grid));
    let free = Hints { start_px: given.start_px.or(start), end_px: given.end_px.or(end), ..given };
    let outline = given.corners.or(saved.outline());
    let pinned = Hints { corners: outline, grid: given.grid.or(saved.size().filter(|_| is_grid)), ..free };
    let is_in_place = |content: &Content| match (outline, &content.sight) {
        (Some(outline), Some(sight)) if saved.kind == Some(Kind::Freeform) => sight.corners.contains(outline.centre()),
        (Some(outline), Some(sight)) => outline.distance(sight.corners) < SAME_PLACE,
        _ => true,
    };
    let mut refusal = None;
    for hints in if is_grid { [pinned, free] } else { [free, pinned] } {
        for content in all(picture, &hints, trace) {
            match content {
                Ok(content) if saved.describes(&content.maze) && is_in_place(&content) => {
                    return Ok(Some(with_saved_ends(content, &saved, outline).into_reading()));
                }
                other => refusal = refusal.or(Some(other.err().unwrap_or_else(mismatch))),
            }
        }
    }
    // The size that the reader disputes is the report's, not one that the user typed.
    let is_disputed = |error: &Error| error.kind() == ErrorKind::Mismatch && given.grid.is_none();
    let blamed =
        |error: Error| if is_disputed(&error) { error.remedied([Remedy::Change(Setting::Like)]) } else { error };
    refusal.map(blamed).map_or(Ok(None), Err)
}

/// A maze file's maze, in the place and with the ends of the report at the same position, or of the only one.
pub fn written_like(content: Content, index: usize, Like(saved): &Like) -> Result<Content, Error> {
    let saved = if let [only] = &saved[..] { Some(only) } else { saved.get(index) };
    let saved = saved.filter(|saved| saved.describes(&content.maze));
    let saved =
        saved.ok_or_else(|| Error::of_setting(Setting::Like, "the report is of a maze of another kind or size"))?;
    let sight = saved.place_of(&content.maze).map(Sight::at).or(content.sight);
    Ok(with_saved_ends(Content { sight, ..content }, saved, None))
}

/// A free-form maze keeps its saved outline too, since the user's units hang on that.
fn with_saved_ends(mut content: Content, saved: &Saved, outline: Option<Quad>) -> Content {
    (content.saved_ends, content.saved_doors) = (saved.end_cells(), saved.doors());
    if let Some(sight) = content.sight.as_mut().filter(|_| saved.kind == Some(Kind::Freeform)) {
        sight.corners = outline.unwrap_or(sight.corners);
        content.saved_ends = sight.snapped.map(|end| end.into_iter().map(|(_, cell)| cell).collect());
    }
    content
}

fn mismatch() -> Error {
    Error::of(ErrorKind::Mismatch, "the picture does not show the report's kind and size of maze in its place")
}

/// The readers advise as for a photo, which a drawing's owner cannot take again.
pub fn for_origin(error: Error, origin: Origin) -> Error {
    let is_for_photo = error.remedies().iter().any(|remedy| matches!(remedy, Remedy::Retake(_)));
    let remedies = [Some(PLACE_IT), error.guess().map(|_| Remedy::Mend)];
    let error = if origin.is_drawn && is_for_photo { error.remedied(remedies.into_iter().flatten()) } else { error };
    origin.undrawn.iter().fold(error, |error, sentence| error.reworded(|cause| format!("{cause}.{sentence}")))
}
