//! `mazecv generate`: a new maze, to any output.

use super::args::GenerateArgs;
use super::console::Console;
use super::destination::Destination;
use super::output::{Naming, Outputs};
use super::{Exit, Stop, summary};
use crate::formats::Marks;
use crate::{Cell, Error, Format, Maze, Options, Side, generate, solve_maze};

pub fn run(args: &GenerateArgs, console: &mut Console) -> Result<Exit, Stop> {
    let destinations = Destination::all(&args.output, false)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let maze = make(args, seed).map_err(|error| Stop(Exit::Usage, error))?;
    let solution = solve_maze(maze, &Options::default())?;
    let shown = match solution.marks() {
        marks if args.solved => marks,
        _ if args.openings || args.tiles => Marks::default(),
        marks => Marks { path: &[], ..marks },
    };
    if destinations.is_empty() {
        console.print(&summary::drawing(&solution, shown));
    }
    let (outputs, mut written) = (Outputs::sparing([]).forced(args.output.force), Vec::new());
    for (destination, format) in destinations {
        let marks = if format == Format::Gif { solution.marks() } else { shown };
        let bytes = solution.export_marked(format, &args.output.look(), marks)?;
        let (path, naming) = match destination {
            Destination::Stdout => {
                console.print(&bytes);
                continue;
            }
            Destination::File(path) => (path.into(), Naming::Typed),
            Destination::Folder(folder) => (folder.join(format!("maze-{seed}.{}", format.extension())), Naming::MadeUp),
        };
        outputs.write(&path, &bytes, naming)?;
        written.push(path);
    }
    if !args.quiet {
        let (shape, arrow) = (summary::shape(solution.maze()), summary::arrow_to(&written));
        console.remark(&format!("{shape} by {}, seed {seed}{arrow}\n", args.generator));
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
