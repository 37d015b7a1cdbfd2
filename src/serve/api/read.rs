//! `POST /api/read`: a report, with what a page needs to show the maze on its picture.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::opened::Opened;
use super::parameters::{Parameters, READING};
use crate::formats::Marks;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::pipeline::{Answer, Report, Sight};
use crate::render::{encode_jpeg, encode_png};
use crate::serve::reply::{Failure, Reply, media_type};
use crate::serve::work::Job;
use crate::{Cell, Format, Kind, Look, Maze, Solution};

/// A picture for the screen has at least this longer side where the input does, and at most twice it.
const SCREEN_PX: u32 = 1_200;
const SCREEN_PITCH_PX: u32 = 16;
/// A mesh this fine follows any tilt or bend to well within a cell.
const MESH_PATCHES: u32 = 96;

#[derive(Serialize)]
struct Shown<'a> {
    report: Report<'a>,
    more: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused_page: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    photo: Option<Photo>,
    #[serde(flatten)]
    layout: Option<Layout>,
}

/// Browsers cannot show every format that is read, so the picture comes back from here.
#[derive(Serialize)]
struct Photo {
    width: u32,
    height: u32,
    url: String,
}

/// The ends that are known even without a route, and where the cells lie in the picture.
#[derive(Serialize)]
struct Layout {
    start: Option<Cell>,
    goals: Vec<Cell>,
    start_px: Option<[f32; 2]>,
    end_px: Option<[f32; 2]>,
    mesh: Option<Vec<Vec<[f32; 2]>>>,
    straightened: Option<String>,
}

pub fn answer(job: &Job) -> Result<Reply, Failure> {
    let Parameters { options, look, .. } = Parameters::parse(job.query, &[READING])?;
    let _memory = job.reserve(job.body, &options, Format::Json, &look)?;
    let Opened { index, page, reading, refusal, refused_page, picture, more } = Opened::of(job, job.body, &options)?;
    let solution = reading.map(|reading| reading.solve(&options)).transpose();
    let solution = solution.map_err(Failure::bad_request)?;
    let (photo, layout) = (picture.as_deref().and_then(Photo::of), solution.as_ref().map(Layout::of));
    let result = refusal.map(Err).or(solution.map(Ok)).expect("a maze is either read or refused");
    let answer = Answer { index, page, result };
    Ok(Reply::json(
        answer.status(),
        &Shown { report: Report::of(&answer, None, job.wording), more, refused_page, photo, layout },
    ))
}

impl Photo {
    fn of(picture: &Picture) -> Option<Self> {
        let (view, (width, height)) = (picture.view(picture.level_for(SCREEN_PX)).ok()?, picture.size());
        let url = match picture.indexed() {
            Some(_) => data_url(Format::Png, &encode_png(view).ok()?),
            None => data_url(Format::Jpeg, &encode_jpeg(view).ok()?),
        };
        Some(Self { width, height, url })
    }
}

impl Layout {
    fn of(solution: &Solution) -> Self {
        let (Marks { start, goals, .. }, sight) =
            (solution.marks(), solution.picture().and(solution.reading().sight()));
        let pixel = |cell: Option<Cell>| Some(rounded(sight?.placement.centre_of(cell?.row, cell?.col)));
        let with_cells = sight.filter(|_| solution.maze().kind() != Kind::Freeform);
        Self {
            start,
            goals: goals.to_vec(),
            start_px: pixel(start),
            end_px: pixel(goals.first().copied()),
            mesh: with_cells.map(|sight| mesh(solution.maze(), sight)),
            straightened: with_cells.and_then(|_| straightened(solution)),
        }
    }
}

/// The pixels of evenly spaced points from one corner of the maze to the other, row by row.
fn mesh(maze: &Maze, Sight { placement, .. }: &Sight) -> Vec<Vec<[f32; 2]>> {
    let spaced = |cells: u32| {
        let patches = cells.min(MESH_PATCHES);
        (0..=patches).map(move |node| (node * cells) as f32 / patches as f32)
    };
    let row = |y| spaced(maze.cols()).map(|x| rounded(placement.to_picture(Point::new(x, y)))).collect();
    spaced(maze.rows()).map(row).collect()
}

fn straightened(solution: &Solution) -> Option<String> {
    let cells = solution.maze().rows().max(solution.maze().cols());
    let look = Look { size: Some((SCREEN_PITCH_PX * cells).clamp(SCREEN_PX, 2 * SCREEN_PX)), ..Look::default() };
    Some(data_url(Format::Jpeg, &solution.export_marked(Format::Jpeg, &look, Marks::default()).ok()?))
}

/// To a hundredth of a pixel, since a tile may be one pixel wide.
fn rounded(point: Point) -> [f32; 2] {
    [point.x, point.y].map(|at| (at * 100.0).round() / 100.0)
}

fn data_url(format: Format, bytes: &[u8]) -> String {
    format!("data:{};base64,{}", media_type(format), BASE64_STANDARD.encode(bytes))
}
