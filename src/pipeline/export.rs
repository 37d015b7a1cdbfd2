//! A solution as a file.

use std::borrow::Cow;

use super::{Answer, Reading, Report, Solution};
use crate::Error;
use crate::formats::{self, Marks};
use crate::maze::Kind;
use crate::picture::Picture;
use crate::render::{self, Look, Photo, Scene, Sheet};

/// A kind of file to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A picture of the solved maze.
    #[default]
    Png,
    /// The same picture, as a JPEG.
    Jpeg,
    /// A drawing of the solved maze that scales.
    Svg,
    /// The search, animated.
    Gif,
    /// The report.
    Json,
    /// The array: wall codes, or tiles.
    Csv,
    /// The solved maze as text, in its own symbols if it came from text.
    Text,
    /// The walls and ends as the text that micromouse simulators load.
    Micromouse,
    /// An answer key: the whole page or photo, with the route drawn on it.
    Pdf,
}

impl Format {
    pub(crate) const ALL: &[Format] =
        &[Self::Png, Self::Jpeg, Self::Svg, Self::Gif, Self::Json, Self::Csv, Self::Text, Self::Micromouse, Self::Pdf];

    /// The name in options.
    pub(crate) fn name(self) -> &'static str {
        ["png", "jpg", "svg", "gif", "json", "csv", "txt", "micromouse", "pdf"][self as usize]
    }

    /// Whether one file takes any number of mazes.
    pub(crate) fn holds_several(self) -> bool {
        matches!(self, Self::Json | Self::Text | Self::Pdf)
    }

    /// The usual file extension.
    pub fn extension(self) -> &'static str {
        if self == Self::Micromouse { "txt" } else { self.name() }
    }

    /// The format with this name or extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("jpeg") { "jpg" } else { name };
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }
}

/// One picture of these mazes, of which there is at least one. Several must share a page, in the original view.
pub fn draw(scenes: &[Scene], format: Format, look: &Look) -> Result<Vec<u8>, Error> {
    match format {
        Format::Jpeg => render::jpeg(scenes, look),
        Format::Svg => render::svg(scenes, look).map(String::into_bytes),
        Format::Pdf => Ok(render::pdf(&[Sheet::of_mazes(scenes, look)?])),
        _ => render::png(scenes, look),
    }
}

/// The answer key's sheet for a page and its answers. None where there is neither a picture nor a maze.
pub fn sheet(picture: Option<&Picture>, answers: &[Answer], look: &Look) -> Result<Option<Sheet>, Error> {
    match &scenes(answers)[..] {
        [] => picture.map(Sheet::of_picture).transpose(),
        scenes => Sheet::of_mazes(scenes, look).map(Some),
    }
}

/// What there is to draw of the mazes that were read.
pub fn scenes<'s>(answers: &'s [Answer]) -> Vec<Scene<'s>> {
    answers.iter().flat_map(|answer| &answer.result).map(|solution| solution.scene(solution.marks())).collect()
}

impl Solution<'_> {
    /// The contents of a file that shows the maze, with its ends and its route where it has them.
    ///
    /// # Errors
    /// Where the format cannot hold the maze (a CSV of a round one), or `look` does not fit it.
    pub fn export(&self, format: Format, look: &Look) -> Result<Vec<u8>, Error> {
        self.export_marked(format, look, self.marks())
    }

    pub(crate) fn export_marked(&self, format: Format, look: &Look, marks: Marks) -> Result<Vec<u8>, Error> {
        let scene = self.scene(marks);
        let text = match format {
            Format::Png | Format::Jpeg | Format::Svg | Format::Pdf => return draw(&[scene], format, look),
            Format::Gif => {
                let searched = self.searched().ok();
                let search =
                    searched.map(|searched| (searched.algorithm, &searched.goals[..], searched.outcome.visited));
                return render::animate(&scene, look, search);
            }
            Format::Json => Report::of_solution(self, None).to_line(),
            Format::Csv => formats::write_csv(self.maze())?,
            Format::Micromouse => formats::write_micromouse(self.maze(), marks)?,
            Format::Text => {
                let spelling = match &self.reading {
                    Reading::Written(parsed) => Cow::Borrowed(&parsed.spelling),
                    Reading::Seen(..) => Cow::default(),
                };
                formats::write_text(self.maze(), &spelling, marks)?
            }
        };
        Ok(text.into_bytes())
    }

    /// The bare array, a row to a line.
    pub(crate) fn array_json(&self) -> Result<Vec<u8>, Error> {
        let mut json = Vec::new();
        formats::write_array(self.maze(), &mut json).map_err(|error| Error::new(error.to_string()))?;
        Ok(json)
    }

    /// What the renderers draw. With no marks it is the bare straightened maze.
    pub(crate) fn scene<'s>(&'s self, marks: Marks<'s>) -> Scene<'s> {
        let photo = match &self.reading {
            Reading::Written(_) => None,
            Reading::Seen(sighting, picture) => Some(Photo {
                picture,
                placement: &sighting.placement,
                corridor_cells: sighting.corridor_cells,
                line: if self.maze().kind() == Kind::Freeform && !marks.path.is_empty() { self.line() } else { &[] },
            }),
        };
        Scene { maze: self.maze(), start: marks.start, goals: marks.goals, path: marks.path, photo }
    }
}
