//! `cargo run --example solve_photo -- photo.jpg solved.png`

use mazecv::{Format, Look, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else { return Err("usage: solve_photo PHOTO SOLVED.png".into()) };

    let photo = std::fs::read(input)?;
    let solution = mazecv::solve(&photo, &Options::default())?;
    println!("{} steps", solution.route()?.path.len() - 1);
    std::fs::write(output, solution.export(Format::Png, &Look::default())?)?;
    Ok(())
}
