//! The arguments, and their help.

use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};

use crate::pipeline::values;
use crate::{Algorithm, Cell, Format, Generator, Look, Options, Style, View};

const EXAMPLES: &str = "\
Examples:
  mazecv photo.jpg -o solved.png      the straightened maze, with its route
  mazecv photo.jpg                    a summary, and the maze drawn in the terminal
  mazecv photo.jpg --array            the wall codes: left 1, up 2, right 4, down 8
  mazecv photos/ -o solved/ --json    a whole folder, with one report a line
  mazecv book.pdf -o answers.pdf      an answer key
  mazecv mazes.txt --algorithm astar  mazes kept as text
  mazecv board.jpg --cell-size 180    a robot's turns and distances
  mazecv check test_images expected   a regression test
  mazecv generate 20x30 -o maze.png   a new maze
  mazecv serve                        the web page and the HTTP API

Exit status:
  0  every maze was solved
  1  a maze has no route, or `check` found a difference
  2  wrong usage
  3  an input gave no answer";

/// Turns a photo of a maze into its wall array and its solution
#[derive(Parser)]
#[command(name = "mazecv", version, after_help = EXAMPLES, max_term_width = 110)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compare pictures with the arrays or reports expected of them
    Check(CheckArgs),
    /// Run every search on one maze, and print them side by side
    Compare(CompareArgs),
    /// Make a new maze
    Generate(GenerateArgs),
    /// Serve the web page and the HTTP API
    #[cfg(feature = "serve")]
    Serve(super::serve::ServeArgs),
    /// Print the completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args)]
pub struct SolveArgs {
    /// Pictures, maze files or folders of pictures; - reads standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Print a JSON report for each maze, one to a line
    #[arg(long, conflicts_with = "array", help_heading = "Output")]
    pub json: bool,
    /// Print only the array: wall codes, or a block maze's tiles
    #[arg(long, help_heading = "Output")]
    pub array: bool,
    /// Pass over inputs whose files in the output folder are whole and newer
    #[arg(long, help_heading = "Output")]
    pub resume: bool,
    /// Write each stage's picture and time into a folder for each input
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub debug: Option<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  mazecv check photos expected --bless\n  mazecv check photos expected")]
pub struct CheckArgs {
    /// A folder of pictures
    pub pictures: PathBuf,
    /// A folder with a JSON array, a CSV or a report for each picture, under the same path and stem
    pub expected: PathBuf,
    /// Write the expected files that are missing or differ
    #[arg(long)]
    pub bless: bool,
    /// Print a JSON object for each maze, one to a line, with every differing edge
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
#[command(after_help = "Example:\n  mazecv compare maze.png --start 0,0 --end 9,9")]
pub struct CompareArgs {
    /// A picture or a maze file; - reads standard input
    pub input: PathBuf,
    /// Print a JSON object for each search, one to a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  mazecv generate 20x30 -o maze.png\n  mazecv generate 16x16 --loops 12 --seed 7 -o maze.csv"
)]
pub struct GenerateArgs {
    /// The size in cells
    #[arg(value_name = "ROWSxCOLS", value_parser = values::dimensions)]
    pub dimensions: (u32, u32),
    /// The same seed gives the same maze [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// backtracker (long corridors), kruskal (many short dead ends) or wilson (every maze equally likely)
    #[arg(long, visible_alias = "algorithm", value_name = "NAME", default_value_t)]
    pub generator: Generator,
    /// Remove this many more walls, each of which makes a loop
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub loops: usize,
    /// Open the border at the start and the end, in place of marking them
    #[arg(long)]
    pub openings: bool,
    /// Make a block maze, with a tile for each cell, wall and post; implies --openings
    #[arg(long)]
    pub tiles: bool,
    /// Show the route too
    #[arg(long)]
    pub solved: bool,
    /// No summary
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// A file, whose extension picks the format; a folder; or - for standard output. May repeat
    #[arg(short, long, value_name = "PATH")]
    pub output: Vec<PathBuf>,
    /// png, jpg, svg, gif (the search, animated), pdf (an answer key), json, csv, txt, waypoints, or the
    /// micromouse formats micromouse, maz and num [default: by extension, or png]
    #[arg(long, value_name = "EXT", value_parser = values::format, requires = "output")]
    pub format: Option<Format>,
    /// Under a name that mazecv made up, replace a file that it did not write
    #[arg(long)]
    pub force: bool,
    /// Draw on the straightened maze or on the whole photo [default: warped]
    #[arg(long, value_name = "warped|original", value_parser = values::view)]
    view: Option<View>,
    /// How to draw the route [default: dots, where cells are large enough]
    #[arg(long, value_name = "dots|line", value_parser = values::style)]
    style: Option<Style>,
    /// The straightened picture's longer side, in pixels
    #[arg(long, value_name = "N", value_parser = values::size)]
    size: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading and solving")]
pub struct ReadingArgs {
    /// The start cell, from 0, row first
    #[arg(long, value_name = "R,C", value_parser = values::cell, conflicts_with = "start_px")]
    start: Option<Cell>,
    /// The end cell; of several, the nearest is taken
    #[arg(long, value_name = "R,C", value_parser = values::cell, conflicts_with = "end_px")]
    end: Vec<Cell>,
    /// The start as a pixel of the upright picture
    #[arg(long, value_name = "X,Y", value_parser = values::pixel, allow_hyphen_values = true)]
    start_px: Option<[f32; 2]>,
    /// The end as a pixel of the upright picture
    #[arg(long, value_name = "X,Y", value_parser = values::pixel, allow_hyphen_values = true)]
    end_px: Option<[f32; 2]>,
    /// Ends for each file: {"maze00": {"start_coord": [0, 4], "end_coord": [9, 5]}}
    #[arg(long, value_name = "FILE")]
    pub endpoints: Option<PathBuf>,
    /// Take the maze's place in the picture, and its ends, from a saved report
    #[arg(long, value_name = "REPORT")]
    pub like: Option<PathBuf>,
    /// Only this maze, from 0, of a file that holds several
    #[arg(long, value_name = "N")]
    index: Option<usize>,
    /// The rows and columns, for a picture that is refused
    #[arg(long, value_name = "RxC", value_parser = values::dimensions)]
    grid: Option<(u32, u32)>,
    /// The maze's four corners, clockwise from the top-left, for a picture that is refused
    #[arg(long, value_name = "X,Y,...", value_parser = values::corners, allow_hyphen_values = true)]
    corners: Option<[[f32; 2]; 4]>,
    /// bfs, dfs, dijkstra, bidijkstra, astar or astar-euclid [default: bfs, or dijkstra where cells or turns have costs]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    pub robot: RobotArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Robots")]
pub struct RobotArgs {
    /// Where the four corners lie in your own frame, such as a robot arm's millimetres
    #[arg(long, value_name = "X,Y,...", value_parser = values::world, allow_hyphen_values = true)]
    world: Option<[[f64; 2]; 4]>,
    /// A cell's side in your own units, or in a free-form maze a pixel's; x runs right and y down
    #[arg(long, value_name = "N", value_parser = values::number, allow_negative_numbers = true)]
    cell_size: Option<f64>,
    /// Where the robot faces at the start: up, right, down, left, or degrees clockwise from up
    #[arg(long, value_name = "WAY", value_parser = values::heading, allow_negative_numbers = true)]
    heading: Option<f64>,
    /// Stay this far from the walls, in those units; a narrower gap is shut
    #[arg(long, value_name = "R", value_parser = values::number, allow_negative_numbers = true)]
    clearance: Option<f64>,
    /// A quarter turn costs as much as N steps
    #[arg(long, value_name = "N", value_parser = values::number, allow_negative_numbers = true)]
    turn_cost: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct BatchArgs {
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// No summary and no progress bar
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputArgs {
    pub fn look(&self) -> Look {
        Look { view: self.view.unwrap_or_default(), style: self.style, size: self.size }
    }
}

impl ReadingArgs {
    /// All but those that are in files.
    pub fn options(&self) -> Options {
        let &Self { start, start_px, end_px, index, grid, corners, algorithm, .. } = self;
        let RobotArgs { world, cell_size, heading, clearance, turn_cost } = self.robot;
        let robot = Options { world, cell_size, heading, clearance, turn_cost, ..Options::default() };
        let (ends, assume_nothing) = (self.end.clone(), self.endpoints.is_some());
        Options { start, ends, start_px, end_px, assume_nothing, index, grid, corners, algorithm, ..robot }
    }

    /// The files that they name, which no output may replace.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.endpoints.iter().chain(&self.like).map(PathBuf::as_path)
    }
}

impl RobotArgs {
    /// Whether the user has said anything that only commands and waypoints show.
    pub fn wants_commands(&self) -> bool {
        self.world.is_some() || self.cell_size.is_some() || self.heading.is_some()
    }
}
