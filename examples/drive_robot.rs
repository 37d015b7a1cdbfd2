//! Orders for a robot that starts facing down, in cells of 180 mm: `cargo run --example drive_robot`

use mazecv::{Generator, Options};

fn main() -> Result<(), mazecv::Error> {
    let mut options = Options::default();
    (options.cell_size, options.heading, options.turn_cost) = (Some(180.0), Some(180.0), Some(2.0));
    let solution = mazecv::solve_maze(mazecv::generate(6, 6, Generator::Wilson, 5, 7)?, &options)?;
    solution.route()?;
    for command in solution.commands() {
        println!("turn {}°, forward {} mm", command.turn, command.forward);
    }
    Ok(())
}
