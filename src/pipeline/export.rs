//! A solution as a file.

use super::{Answer, Report, Solution};
use crate::formats::{self, Marks};
use crate::maze::Kind;
use crate::picture::{Frame, Picture};
use crate::remedy::{Wording, for_library};
use crate::render::{self, Look, Photo, Scene, Sheet};
use crate::{Error, ErrorKind};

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
    /// The waypoints as CSV, under the header `x,y`.
    Waypoints,
    /// The walls of a 16×16 grid as a binary micromouse file.
    Maz,
    /// The walls as the mms simulator's numbers.
    Num,
}

impl Format {
    pub(crate) const ALL: &[Format] = &[
        Self::Png,
        Self::Jpeg,
        Self::Svg,
        Self::Gif,
        Self::Json,
        Self::Csv,
        Self::Text,
        Self::Micromouse,
        Self::Pdf,
        Self::Waypoints,
        Self::Maz,
        Self::Num,
    ];

    /// The name in options.
    pub(crate) fn name(self) -> &'static str {
        ["png", "jpg", "svg", "gif", "json", "csv", "txt", "micromouse", "pdf", "waypoints", "maz", "num"]
            [self as usize]
    }

    /// Whether one file takes any number of mazes.
    pub(crate) fn holds_several(self) -> bool {
        matches!(self, Self::Json | Self::Text | Self::Pdf)
    }

    /// The usual file extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Micromouse => "txt",
            Self::Waypoints => "csv",
            _ => self.name(),
        }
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

    /// The report, as one line of JSON whose `message` has its remedies in these words.
    pub fn report(&self, wording: Wording) -> String {
        Report::of_solution(self, None, wording).to_line()
    }

    /// The picture that [`Format::Png`] holds, as RGB pixels.
    ///
    /// # Errors
    /// Where `look` does not fit the maze.
    pub fn draw(&self, look: &Look) -> Result<Frame<'static>, Error> {
        render::picture(&[self.scene(self.marks())], look).map(Frame::of_rgb)
    }

    /// Does as `export`, for a front end.
    pub(crate) fn export_worded(&self, format: Format, look: &Look, wording: Wording) -> Result<Vec<u8>, Error> {
        if format == Format::Json { Ok(self.report(wording).into()) } else { self.export(format, look) }
    }

    pub(crate) fn export_marked(&self, format: Format, look: &Look, marks: Marks) -> Result<Vec<u8>, Error> {
        let maze = self.maze();
        let file = match format {
            Format::Png | Format::Jpeg | Format::Svg | Format::Pdf => return draw(&[self.scene(marks)], format, look),
            Format::Gif => {
                let search = self.searched().ok().map(|searched| (searched.query(maze), searched.outcome.visited));
                return render::animate(&self.scene(marks), look, search);
            }
            Format::Json => Ok(self.report(for_library).into()),
            Format::Waypoints => Ok(formats::write_waypoints(&self.waypoints()).into()),
            Format::Maz => formats::write_maz(maze),
            Format::Num => formats::write_num(maze).map(Into::into),
            Format::Csv => formats::write_csv(maze).map(Into::into),
            Format::Micromouse => formats::write_micromouse(maze, marks).map(Into::into),
            Format::Text => formats::write_text(maze, &self.reading().content.spelling, marks).map(Into::into),
        };
        file.map_err(|error| error.recast(ErrorKind::Output))
    }

    /// The bare array, a row to a line.
    pub(crate) fn array_json(&self) -> Result<Vec<u8>, Error> {
        let mut json = Vec::new();
        formats::write_array(self.maze(), &mut json).map_err(|error| Error::new(error.to_string()))?;
        Ok(json)
    }

    /// What the renderers draw. With no marks it is the bare straightened maze.
    pub(crate) fn scene<'s>(&'s self, marks: Marks<'s>) -> Scene<'s> {
        let photo = self.picture().zip(self.reading().sight()).map(|(picture, sight)| Photo {
            picture,
            placement: &sight.placement,
            corridor_cells: sight.corridor_cells,
            line: if self.maze().kind() == Kind::Freeform && !marks.path.is_empty() { self.line() } else { &[] },
        });
        Scene { maze: self.maze(), start: marks.start, goals: marks.goals, path: marks.path, photo }
    }
}
