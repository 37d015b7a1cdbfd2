//! `mazecv generate`: a new maze, to any output.

use super::args::GenerateArgs;
use super::console::{Console, shown};
use super::destination::Destination;
use super::output::Outputs;
use super::{Exit, Stop, summary};
use crate::formats::Marks;
use crate::{Cell, Error, Format, Maze, Options, Side, generate, solve_maze};

pub fn run(args: &GenerateArgs, console: &mut Console) -> Result<Exit, Stop> {
    let destination = Destination::of(&args.output, false)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let maze = make(args, seed).map_err(|error| Stop(Exit::Usage, error))?;
    let solution = solve_maze(maze, &Options::default())?;
    let is_film = matches!(destination, Some((_, Format::Gif)));
    let marks = match solution.marks() {
        marks if args.solved || is_film => marks,
        _ if args.openings || args.tiles => Marks::default(),
        marks => Marks { path: &[], ..marks },
    };
    let mut line = format!("{} by {}, seed {seed}", summary::shape(solution.maze()), args.generator);
    match destination {
        None => console.print(&summary::drawing(&solution, marks)),
        Some((destination, format)) => {
            let bytes = solution.export_marked(format, &args.output.look(), marks)?;
            let path = match destination {
                Destination::Stdout => None,
                Destination::File(path) => Some(path.into()),
                Destination::Folder(folder) => Some(folder.join(format!("maze-{seed}.{}", format.extension()))),
            };
            match path {
                Some(path) => {
                    Outputs::sparing([]).write(&path, &bytes)?;
                    line += &format!(" -> {}", shown(&path));
                }
                None => console.print(&bytes),
            }
        }
    }
    if !args.quiet {
        console.remark(&(line + "\n"));
    }
    Ok(Exit::Success)
}

/// The maze runs from its top-left cell to its bottom-right one.
fn make(args: &GenerateArgs, seed: u64) -> Result<Maze, Error> {
    let (rows, cols) = args.dimensions;
    let mut maze = generate(rows, cols, args.generator, args.loops, seed)?;
    if args.openings || args.tiles {
        maze.set_wall(Cell::new(0, 0), Side::Up, false);
        maze.set_wall(Cell::new(rows - 1, cols - 1), Side::Down, false);
    }
    Ok(if args.tiles { maze.to_tiles() } else { maze })
}
