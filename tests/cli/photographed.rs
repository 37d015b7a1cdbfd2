//! Waypoints in millimetres, from pictures under perspective.

use mazecv::internals::Point;
use mazecv::{Cell, Channels, Frame, Kind, Options, Reading, Solution, Status};

use crate::scenes::{CORNERS_PX, CORRIDOR, FLOOR, WALL, camera, is_wall, least_gap, open_maze, photograph, round_maze};

fn read(is_ink: impl Fn(Point) -> bool, options: &Options) -> Reading {
    let photo = photograph(is_ink);
    mazecv::read_frame(Frame::new(photo.as_raw(), photo.width(), photo.height(), Channels::Rgb).unwrap(), options)
        .unwrap()
}

fn on_floor() -> Options {
    let mut options = Options::default();
    options.world = Some([[0.0, 0.0], [1000.0, 0.0], [1000.0, 1000.0], [0.0, 1000.0]]);
    options
}

fn waypoints(solution: &Solution) -> Vec<Point> {
    solution.waypoints().iter().map(|&[x, y]| Point::new(x as f32, y as f32)).collect()
}

#[test]
fn a_grid_and_its_tiles_give_the_waypoints_of_the_maze_that_was_drawn() {
    let maze = open_maze(10, 10);
    let reading = read(|at| is_wall(&maze, at * 0.01, Point::new(0.04, 0.04)), &Options::default());
    let (seen, drawn) = (reading.solve(&on_floor()).unwrap(), mazecv::solve_maze(maze.clone(), &on_floor()).unwrap());
    assert_eq!((seen.waypoints(), seen.commands()), (drawn.waypoints(), drawn.commands()));
    assert_eq!(seen.waypoints()[0], [50.0, -50.0]);
    let [x, y] = seen.to_world(camera().apply(Point::new(730.0, 120.0)).into()).unwrap();
    assert!((x - 730.0).hypot(y - 120.0) < 4.0, "{x},{y}");

    let tile = FLOOR / 21.0;
    let is_ink = |at: Point| is_wall(&maze, at * (0.5 / tile) - Point::new(0.25, 0.25), Point::new(0.25, 0.25));
    let tiles = read(is_ink, &Options::default()).solve(&on_floor()).unwrap();
    assert_eq!((tiles.maze().kind(), tiles.turns()), (Kind::Block, drawn.turns()));
    let middle = |cells: f64| (2.0 * cells / 100.0 + 0.5) as f32 * tile;
    for (seen, [x, y]) in waypoints(&tiles).into_iter().zip(drawn.waypoints()).skip(1).take(drawn.turns()) {
        assert!(seen.distance(Point::new(middle(x), middle(y))) < 0.1, "{seen:?}");
    }
}

#[test]
fn cells_of_uneven_size_lie_where_the_picture_shows_them() {
    let maze = open_maze(10, 10);
    let in_cells = |mm: f32| mm / 100.0 + 0.3 * (mm / FLOOR * std::f32::consts::PI).sin();
    let is_ink = |at: Point| is_wall(&maze, Point::new(in_cells(at.x), at.y / 100.0), Point::new(0.04, 0.04));
    let solution = read(is_ink, &Options::default()).solve(&on_floor()).unwrap();
    assert!(solution.maze() == &maze && least_gap(is_ink, &waypoints(&solution), 50) > 36.0);
}

#[test]
fn a_round_maze_becomes_few_legs_that_keep_their_clearance() {
    let (is_ink, mut options) = (round_maze(CORRIDOR), on_floor());
    options.corners = Some(CORNERS_PX);
    let reading = read(&is_ink, &options);
    let solution = reading.solve(&options).unwrap();
    let (legs, half_width) = (waypoints(&solution), (CORRIDOR - WALL) / 2.0);
    let length: f64 = solution.commands().iter().map(|command| command.forward).sum();
    assert_eq!(reading.maze().kind(), Kind::Freeform);
    assert!(length as f32 > 1.2 * CORRIDOR * legs.len() as f32, "{} legs for {length} mm", legs.len());
    assert!(least_gap(&is_ink, &legs, 30) > 0.35 * half_width);
    assert!([legs[0], legs[legs.len() - 1]].iter().all(|end| end.distance(Point::new(500.0, 500.0)) > 505.0));

    for (share, status) in [(0.7, Status::Solved), (1.03, Status::Unsolvable)] {
        options.clearance = Some(f64::from(share * half_width));
        let solution = reading.solve(&options).unwrap();
        assert_eq!(solution.status(), status);
        assert!(least_gap(&is_ink, &waypoints(&solution), 30) >= share * half_width);
    }
    (options.clearance, options.turn_cost) = (None, Some(2.0));
    assert!(least_gap(&is_ink, &waypoints(&reading.solve(&options).unwrap()), 30) > 0.35 * half_width);
}

#[test]
fn a_narrow_opening_lets_through_only_a_robot_that_fits() {
    let (is_ink, mut options) = (round_maze(28.0), on_floor());
    options.corners = Some(CORNERS_PX);
    let reading = read(&is_ink, &options);
    for (radius, status) in [(9.0, Status::Solved), (14.5, Status::Unsolvable)] {
        options.clearance = Some(radius);
        let solution = reading.solve(&options).unwrap();
        assert_eq!(solution.status(), status);
        assert!(f64::from(least_gap(&is_ink, &waypoints(&solution), 30)) >= radius);
    }
}

#[test]
fn a_free_form_maze_is_solved_again_between_other_pixels() {
    let (is_ink, mut options) = (round_maze(CORRIDOR), Options::default());
    let (reading, ends) = (read(&is_ink, &options), [Point::new(560.0, 335.0), Point::new(230.0, 545.0)]);
    [options.start_px, options.end_px] = ends.map(|end| Some(camera().apply(end).into()));
    let on_floor = |solution: &Solution| -> Vec<Point> {
        solution.route_px().into_iter().map(|px| camera().inverse().apply(px.into())).collect()
    };
    let line = on_floor(&reading.solve(&options).unwrap());
    assert!(line[0].distance(ends[0]) < 5.0 && line[line.len() - 1].distance(ends[1]) < 5.0);
    assert!(least_gap(&is_ink, &line, 10) > 4.0);
    options.start = Some(Cell::new(0, 0));
    assert!(reading.solve(&options).unwrap_err().to_string().ends_with("give `start_px`"));
}
