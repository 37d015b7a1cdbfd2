//! The cost of turning and the clearance, through the public API, against brute force.

use fastrand::Rng;

use crate::geometry::{Homography, Point, Quad};
use crate::{Algorithm, Cell, Generator, Kind, Maze, Options, Side, Status, generate, solve_maze};

fn random_tiles(random: &mut Rng, (rows, cols): (u32, u32), wall_share: f32) -> Maze {
    Maze::from_tiles(rows, cols, Vec::from_iter((0..rows * cols).map(|_| u8::from(random.f32() < wall_share)))).unwrap()
}

fn random_road(random: &mut Rng, maze: &Maze) -> Option<Cell> {
    random.choice(maze.all_cells().filter(|&cell| !maze.is_solid(cell)).collect::<Vec<_>>())
}

fn quarters(from: Option<Side>, to: Side) -> f64 {
    from.map_or(0.0, |from| [0.0, 1.0, 2.0, 1.0][(4 + to as usize - from as usize) % 4])
}

/// Tries every route that enters no cell twice. `goal_cost` is what it takes to end in a cell, facing so.
fn cheapest(
    maze: &Maze,
    path: &mut Vec<Cell>,
    facing: Option<Side>,
    turn_cost: f64,
    goal_cost: &dyn Fn(Cell, Option<Side>) -> f64,
) -> f64 {
    let here = path[path.len() - 1];
    let mut best = goal_cost(here, facing);
    for (side, next) in Side::ALL.into_iter().filter_map(|side| Some((side, maze.step(here, side)?))) {
        if !path.contains(&next) {
            path.push(next);
            let rest = cheapest(maze, path, Some(side), turn_cost, goal_cost);
            best = best.min(f64::from(maze.cost(next)) + turn_cost * quarters(facing, side) + rest);
            path.pop();
        }
    }
    best
}

/// What a robot pays for the solution's own commands.
fn price(maze: &Maze, options: &Options) -> f64 {
    let solution = solve_maze(maze.clone(), options).unwrap();
    let degrees: f64 = solution.commands().iter().map(|command| command.turn.abs()).sum();
    solution.route().map_or(f64::INFINITY, |route| route.cost as f64 + options.turn_cost.unwrap() * degrees / 90.0)
}

#[test]
fn no_route_is_cheaper_than_the_one_that_counts_its_turns() {
    let mut random = Rng::with_seed(1);
    for seed in 0..300 {
        let mut maze = match seed % 2 {
            0 => generate(4, 5, Generator::Kruskal, random.usize(..10), seed).unwrap(),
            _ => random_tiles(&mut random, (4, 5), 0.2),
        };
        (0..seed % 3).for_each(|_| maze.set_cost(maze.cell_at(random.usize(..20)), random.u8(1..6)));
        let [start, one, other] = [(); 3].map(|()| random_road(&mut random, &maze).unwrap());
        let (facing, turn_cost) =
            (random.bool().then(|| Side::ALL[random.usize(..4)]), f64::from(random.u8(..20)) / 4.0);
        let goal_cost = |cell, _| if [one, other].contains(&cell) { 0.0 } else { f64::INFINITY };
        let best = cheapest(&maze, &mut vec![start], facing, turn_cost, &goal_cost);
        for algorithm in [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::AStarEuclid].map(Some) {
            let (heading, turn_cost) = (facing.map(|side| 90.0 * (side as u8 as f64 - 1.0)), Some(turn_cost));
            let options = Options {
                start: Some(start),
                ends: vec![one, other],
                heading,
                turn_cost,
                algorithm,
                ..Options::default()
            };
            assert_eq!(price(&maze, &options), best, "seed {seed}, {algorithm:?}");
        }
    }
}

#[test]
fn the_turns_at_the_openings_count_too() {
    for seed in 0..100 {
        let mut maze = generate(4, 5, Generator::Wilson, 8, seed).unwrap();
        let (start, end) = (Cell::new(0, 1), Cell::new(2, 4));
        maze.set_wall(start, Side::Up, false);
        maze.set_wall(end, Side::Right, false);
        let goal_cost = |cell, facing| if cell == end { 3.0 * quarters(facing, Side::Right) } else { f64::INFINITY };
        let best = cheapest(&maze, &mut vec![start], Some(Side::Down), 3.0, &goal_cost);
        assert_eq!(price(&maze, &Options { turn_cost: Some(3.0), ..Options::default() }), best, "seed {seed}");
    }
}

/// From each cell's middle to the nearest of many points round every wall tile, or along every wall.
fn gaps(maze: &Maze, to_world: Homography) -> Vec<f32> {
    let mut walls = Vec::new();
    for cell in maze.all_cells() {
        let sides = Quad::rectangle(1.0, 1.0).map(|at| at + Point::new(cell.col as f32, cell.row as f32)).sides();
        for (side, (from, to)) in [Side::Up, Side::Right, Side::Down, Side::Left].into_iter().zip(sides) {
            if maze.is_solid(cell) || maze.has_wall(cell, side) {
                walls.extend((0..=4u8).map(|step| to_world.apply(from.lerp(to, f32::from(step) / 4.0))));
            }
        }
    }
    let gap = |at: Point| walls.iter().map(|wall| wall.distance(at)).fold(f32::INFINITY, f32::min);
    maze.all_cells().map(|cell| if maze.is_solid(cell) { 0.0 } else { gap(to_world.apply(cell.centre())) }).collect()
}

#[test]
fn the_route_is_the_shortest_with_room_for_the_robot_under_perspective_too() {
    let (mut random, mut outcomes) = (Rng::with_seed(2), [0, 0]);
    for seed in 0..200 {
        let maze = match seed % 4 {
            0 => generate(14, 18, Generator::Kruskal, 205, seed).unwrap(),
            _ => random_tiles(&mut random, (14, 18), 0.06),
        };
        let skew = if seed % 3 == 0 { 0.0 } else { 25.0 };
        let world = Quad::rectangle(180.0, 140.0).map(|at| at + Point::new(random.f32(), random.f32()) * skew);
        let gaps = gaps(&maze, Homography::between(Quad::rectangle(18.0, 14.0), world).unwrap());
        let radius = 4.0 + 14.0 * random.f32();
        // The steps that a robot takes which is a little larger, and a little smaller.
        let [larger, smaller] = [1.03, 0.97].map(|share| {
            let mut road = maze.clone();
            maze.all_cells().for_each(|cell| road.fill(cell, gaps[maze.index(cell)] < share * radius));
            road
        });
        let (Some(start), Some(end)) = (random_road(&mut random, &larger), random_road(&mut random, &larger)) else {
            continue;
        };
        let ends = Options { start: Some(start), ends: vec![end], ..Options::default() };
        let steps =
            |maze: &Maze, options| solve_maze(maze.clone(), options).unwrap().route().map_or(u64::MAX, |it| it.cost);
        let options =
            Options { world: Some(world.0.map(Point::widened)), clearance: Some(radius.into()), ..ends.clone() };
        assert!((steps(&smaller, &ends)..=steps(&larger, &ends)).contains(&steps(&maze, &options)), "seed {seed}");
        let solution = solve_maze(maze.clone(), &options).unwrap();
        assert!(
            solution.route().iter().flat_map(|route| &route.path).all(|&cell| !smaller.is_solid(cell)),
            "seed {seed}"
        );
        outcomes[usize::from(solution.status() == Status::Solved)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 15), "{outcomes:?}");
}

#[test]
fn a_robot_may_leave_a_corner_but_not_squeeze_through_an_opening() {
    let mut room = Maze::from_tiles(9, 9, [1; 81]).unwrap();
    room.all_cells()
        .filter(|cell| [cell.row, cell.col].iter().all(|at| (1..8).contains(at)))
        .for_each(|it| room.set_solid(it, false));
    let (corner, middle) = (Cell::new(1, 1), Cell::new(4, 4));
    let status = |maze: &Maze, start, clearance| {
        let options = Options { start, ends: vec![middle], clearance: Some(clearance), ..Options::default() };
        solve_maze(maze.clone(), &options).unwrap().status()
    };
    assert_eq!((room.kind(), status(&room, Some(corner), 2.5)), (Kind::Block, Status::Solved));
    assert_eq!(status(&room, Some(corner), 3.6), Status::Unsolvable);
    (3..6).for_each(|col| room.set_solid(Cell::new(0, col), false));
    assert_eq!([1.5, 1.6].map(|clearance| status(&room, None, clearance)), [Status::Solved, Status::Unsolvable]);
}
