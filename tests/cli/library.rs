//! The library gives what the command gives.

use mazecv::{Format, Generator, Look, Options, Status};

use crate::sandbox::Sandbox;

#[test]
fn a_file_and_its_pixels_give_the_maze_that_was_drawn() {
    let sandbox = Sandbox::new();
    sandbox.draw_maze("maze.png", 5);
    sandbox.run("maze.png -o solved.png").exits(0);
    let (file, pixels, options) = (sandbox.read("maze.png"), sandbox.picture("maze.png"), Options::default());
    let from_file = mazecv::solve(&file, &options).unwrap();
    let from_pixels = mazecv::solve_rgb(pixels.to_vec(), pixels.width(), pixels.height(), &options).unwrap();
    assert_eq!(from_file.maze(), &mazecv::generate(10, 10, Generator::default(), 0, 5).unwrap());
    assert_eq!(from_file.route_px(), from_pixels.route_px());
    assert!(from_file.export(Format::Png, &Look::default()).unwrap() == sandbox.read("solved.png"));
}

#[test]
fn errors_say_what_kind_they_are() {
    let options = Options::default();
    let routes =
        mazecv::solve_all(b"S#E\n\nS..", &options).map(|solution| solution.unwrap().route().unwrap_err().status());
    assert_eq!(routes.collect::<Vec<_>>(), [Status::Unsolvable, Status::NoEndpoints]);
    assert_eq!(mazecv::solve_rgb(vec![255; 3 * 64 * 64], 64, 64, &options).unwrap_err().status(), Status::NoMaze);
    assert_eq!(mazecv::solve_rgb(vec![255; 10], 64, 64, &options).unwrap_err().status(), Status::Error);
}
