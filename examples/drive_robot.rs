//! Turns a route into orders for a robot that starts facing down: `cargo run --example drive_robot`

use mazecv::{Generator, Options};

fn main() -> Result<(), mazecv::Error> {
    let maze = mazecv::generate(6, 6, Generator::Wilson, 0, 7)?;
    let solution = mazecv::solve_maze(maze, &Options::default())?;

    let headings: Vec<(i64, i64)> = (solution.route()?.path.windows(2))
        .map(|pair| (i64::from(pair[1].row) - i64::from(pair[0].row), i64::from(pair[1].col) - i64::from(pair[0].col)))
        .collect();
    let mut facing = (1, 0);
    for straight in headings.chunk_by(|a, b| a == b) {
        match facing.0 * straight[0].1 - facing.1 * straight[0].0 {
            1 => println!("turn left"),
            -1 => println!("turn right"),
            _ => {}
        }
        println!("forward {}", straight.len());
        facing = straight[0];
    }
    Ok(())
}
