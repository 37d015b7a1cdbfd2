//! What a saved report says of where its maze lies in the picture, and of its ends.

use serde::Deserialize;

use super::json::check_version;
use super::{JsonCell, Whole, check_count};
use crate::geometry::{Placement, Point, Quad};
use crate::maze::{Cell, Kind, Maze, Side};
use crate::{Error, ErrorKind, Setting};

/// Two pictures show the same view if their shapes differ by less than this share.
const SAME_SHAPE: f32 = 0.01;

/// A side of a cell.
pub type Edge = (Cell, Side);
type JsonEdge = (Whole<u32>, Whole<u32>, Side);

/// The fields of one report that say where things are.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Saved {
    version: Whole<u64>,
    input: Option<String>,
    page: Option<Whole<u32>>,
    pub kind: Option<Kind>,
    rows: Option<Whole<u32>>,
    cols: Option<Whole<u32>>,
    corners: Option<[[f32; 2]; 4]>,
    image_size: Option<[Whole<u32>; 2]>,
    posts: Option<Vec<Vec<[f32; 2]>>>,
    start: Option<JsonCell>,
    end: Option<JsonCell>,
    goals: Option<Vec<JsonCell>>,
    doors: Option<Vec<JsonEdge>>,
    start_px: Option<[f32; 2]>,
    end_px: Option<[f32; 2]>,
    #[serde(default, deserialize_with = "first_and_last")]
    route_px: [Option<[f32; 2]>; 2],
}

/// Where a maze lies in a picture of this size.
pub struct Place {
    pub placement: Placement,
    pub image_size: (u32, u32),
}

fn first_and_last<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<[Option<[f32; 2]>; 2], D::Error> {
    let line = Option::<Vec<[f32; 2]>>::deserialize(deserializer)?.unwrap_or_default();
    Ok([line.first().copied(), line.last().copied()])
}

impl Saved {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_version(self.version.0)?;
        if self.outline().is_some_and(|outline| !outline.is_convex() || !outline.area().is_finite()) {
            return Err(Error::new("its `corners` enclose no maze; give them clockwise, or remove them"));
        }
        if self.image_size.is_some_and(|size| size.contains(&Whole(0))) {
            return Err(Error::new("its `image_size` is empty; give the picture's width and height, or remove it"));
        }
        Ok(())
    }

    pub fn page(&self) -> Option<u32> {
        self.page.map(|page| page.0)
    }

    /// Rows and columns.
    pub fn size(&self) -> Option<(u32, u32)> {
        Some((self.rows?.0, self.cols?.0))
    }

    pub fn outline(&self) -> Option<Quad> {
        self.corners.map(|corners| Quad(corners.map(Point::from)))
    }

    /// Whether the report was of a maze of this kind and size.
    pub fn describes(&self, maze: &Maze) -> bool {
        self.kind == Some(maze.kind()) && self.size().is_none_or(|size| size == (maze.rows(), maze.cols()))
    }

    /// None where the report lacks `corners` or `image_size`.
    pub fn place_of(&self, maze: &Maze) -> Option<Place> {
        let ((rows, cols), [width, height]) = ((maze.rows(), maze.cols()), self.image_size?);
        let (outline, count) = (self.outline()?, |cells: u32| cells as usize + 1);
        // Posts that no longer match the array or the corners were left behind by an edit.
        let posts = (self.posts.as_ref())
            .filter(|posts| posts.len() == count(rows) && posts.iter().all(|row| row.len() == count(cols)));
        let bent =
            posts.and_then(|posts| Placement::through_nodes(rows, cols, |y, x| posts[y as usize][x as usize].into()));
        let bent = bent.filter(|bent| outline.distance(bent.corners()) < 1e-3);
        Some(Place { placement: bent.or(Placement::flat(rows, cols, outline))?, image_size: (width.0, height.0) })
    }

    /// The start and the goals, of a maze with cells.
    pub fn end_cells(&self) -> [Vec<Cell>; 2] {
        let goals = self.goals.clone().filter(|goals| !goals.is_empty()).unwrap_or(self.end.into_iter().collect());
        [self.start.into_iter().map(Cell::from).collect(), goals.into_iter().map(Cell::from).collect()]
    }

    /// The start and the end, of a free-form maze.
    pub fn end_pixels(&self) -> [Option<Point>; 2] {
        let ends = [self.start_px.or(self.route_px[0]), self.end_px.or(self.route_px[1])];
        ends.map(|end| end.filter(|_| self.kind == Some(Kind::Freeform)).map(Point::from))
    }

    pub fn doors(&self) -> Vec<Edge> {
        self.doors.iter().flatten().map(|&(row, col, side)| (Cell::new(row.0, col.0), side)).collect()
    }

    /// The same for a picture of the same view at another size.
    pub fn scaled_to(&self, (width, height): (u32, u32)) -> Result<Self, Error> {
        let Some([Whole(old_width), Whole(old_height)]) = self.image_size else { return Ok(self.clone()) };
        let scale = [width as f32 / old_width as f32, height as f32 / old_height as f32];
        if (scale[0] / scale[1] - 1.0).abs() > SAME_SHAPE {
            let cause =
                format!("the report is of a {old_width}x{old_height} picture, and this one is {width}x{height}");
            return Err(Error::of_setting(Setting::Like, cause));
        }
        let scaled = |[x, y]: [f32; 2]| [x * scale[0], y * scale[1]];
        Ok(Self {
            corners: self.corners.map(|corners| corners.map(scaled)),
            image_size: Some([Whole(width), Whole(height)]),
            posts: None,
            start_px: self.start_px.map(scaled),
            end_px: self.end_px.map(scaled),
            route_px: self.route_px.map(|end| end.map(scaled)),
            ..self.clone()
        })
    }
}

/// The places and the ends of the mazes in a saved report, for [`Options::like`](crate::Options::like).
#[derive(Clone, Debug, PartialEq)]
pub struct Like(pub(crate) std::sync::Arc<[Saved]>);

impl Like {
    /// Takes a report, or those of one input's mazes.
    ///
    /// # Errors
    /// Where the bytes are no report, or none of a maze that was seen.
    pub fn from_report(report: &[u8]) -> Result<Self, Error> {
        Self::parse(&encoding_rs::UTF_8.decode(report).0)
            .map_err(|error| error.recast(ErrorKind::Setting(Setting::Like)))
    }

    fn parse(text: &str) -> Result<Self, Error> {
        let reports: Result<Vec<Saved>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
        let mut reports = reports.map_err(|error| {
            Error::new(format!("this is no report ({error}); give the JSON that mazecv wrote for a maze"))
        })?;
        check_count(reports.len())?;
        reports.iter().try_for_each(Saved::check)?;
        if reports.iter().any(|report| report.input != reports[0].input) {
            return Err(Error::new("these are the reports of several inputs; keep only the lines of one"));
        }
        reports.retain(|report| report.kind.is_some());
        if reports.is_empty() {
            return Err(Error::new("this holds no report of a maze that was seen; give one that has a `kind`"));
        }
        Ok(Self(reports.into()))
    }
}
