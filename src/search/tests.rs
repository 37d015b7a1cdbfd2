use fastrand::Rng;
use pathfinding::prelude::{bfs_reach, dijkstra};

use super::*;
use crate::maze::{Generator, SOLID, Side, generate};

struct Problem {
    maze: Maze,
    start: Cell,
    goals: Vec<Cell>,
}

/// A maze of any kind, with loops, sealed regions, a broken border and, half of the time, costs.
fn random_problem(seed: u64, longest_side: u32) -> Problem {
    let mut rng = Rng::with_seed(seed);
    let (rows, cols) = (rng.u32(1..=longest_side), rng.u32(1..=longest_side));
    let mut random_cell = || Cell::new(rng.u32(..rows), rng.u32(..cols));
    let (start, goals) = (random_cell(), (0..=seed % 4).map(|_| random_cell()).collect::<Vec<_>>());
    let kind = [Kind::Grid, Kind::Block, Kind::Freeform][rng.usize(..3)];
    let loops = rng.usize(..=((rows - 1) * (cols - 1)) as usize);
    let mut maze = generate(rows, cols, Generator::ALL[rng.usize(..3)], loops, seed).unwrap();
    let clutter = rng.f32() * 0.4;
    if kind == Kind::Grid {
        for cell in maze.all_cells() {
            if rng.f32() < 2.0 * clutter {
                maze.set_wall(cell, Side::ALL[rng.usize(..4)], rng.u8(..4) != 0);
            }
        }
    } else {
        let tile = |cell| if cell != start && !goals.contains(&cell) && rng.f32() < clutter { SOLID } else { 0 };
        maze = Maze::from_cells(kind, rows, cols, maze.all_cells().map(tile).collect());
    }
    let dearest = [1, 1, 3, 255][rng.usize(..4)];
    let costs = maze.all_cells().map(|_| rng.u8(1..=dearest)).collect();
    Problem { maze: maze.with_costs(costs), start, goals }
}

/// Neighbours and their prices, worked out without the board.
fn neighbours(maze: &Maze, cell: Cell) -> Vec<(Cell, u64)> {
    let mut found: Vec<_> = Side::ALL.iter().filter_map(|&side| Some((maze.step(cell, side)?, 70))).collect();
    for (a, b) in (0..4).map(|turn| (Side::ALL[turn], Side::ALL[(turn + 1) % 4])) {
        let via = |first, second| maze.step(maze.step(cell, first)?, second);
        found.extend(via(a, b).and(via(b, a)).filter(|_| maze.kind() == Kind::Freeform).map(|next| (next, 99)));
    }
    found.into_iter().map(|(next, length)| (next, length * u64::from(maze.cost(next)))).collect()
}

#[test]
fn every_search_gives_a_legal_route_and_the_best_where_it_promises_to() {
    for seed in 0..3000 {
        let Problem { maze, start, goals } = random_problem(seed, if seed % 50 == 0 { 70 } else { 12 });
        let cheapest = dijkstra(&start, |&cell| neighbours(&maze, cell), |cell| goals.contains(cell));
        let unit_steps = |&cell: &Cell| neighbours(&maze, cell).into_iter().map(|(next, _)| (next, 1));
        let shortest = dijkstra(&start, unit_steps, |cell| goals.contains(cell));
        for &algorithm in Algorithm::ALL {
            let mut seen = Vec::new();
            let outcome =
                Query { maze: &maze, start, goals: &goals, algorithm, turning: None }.watch(|cell, _| seen.push(cell));
            seen.sort_unstable();
            seen.dedup();
            assert_eq!(outcome.visited, seen.len(), "{algorithm}, seed {seed}");
            assert_eq!(outcome.route.is_some(), cheapest.is_some(), "{algorithm}, seed {seed}");
            let Some(Route { path, cost }) = outcome.route else { continue };
            assert_eq!(path[0], start);
            assert_eq!(path.iter().position(|cell| goals.contains(cell)), Some(path.len() - 1));
            assert_eq!(cost, path[1..].iter().map(|&cell| u64::from(maze.cost(cell))).sum::<u64>());
            let price = |pair: &[Cell]| neighbours(&maze, pair[0]).into_iter().find(|&(next, _)| next == pair[1]);
            let total: u64 = path.windows(2).map(|pair| price(pair).expect("an illegal move").1).sum();
            match algorithm {
                Algorithm::Dfs => {}
                Algorithm::Bfs => assert_eq!(path.len() - 1, shortest.as_ref().unwrap().1, "seed {seed}"),
                _ => assert_eq!(total, cheapest.as_ref().unwrap().1, "{algorithm}, seed {seed}"),
            }
        }
    }
}

fn count_routes(maze: &Maze, trail: &mut Vec<Cell>, goals: &[Cell]) -> usize {
    let cell = *trail.last().unwrap();
    if goals.contains(&cell) {
        return 1;
    }
    let mut routes = 0;
    for (next, _) in neighbours(maze, cell) {
        if !trail.contains(&next) {
            trail.push(next);
            routes += count_routes(maze, trail, goals);
            trail.pop();
        }
    }
    routes
}

#[test]
fn the_analysis_agrees_with_brute_force() {
    for seed in 0..2000 {
        let Problem { maze, start, goals } = random_problem(seed, 5);
        if maze.kind() == Kind::Freeform {
            continue;
        }
        let reachable = bfs_reach(start, |&cell| neighbours(&maze, cell).into_iter().map(|(next, _)| next)).count();
        let road = maze.all_cells().filter(|&cell| !maze.is_solid(cell)).count();
        assert_eq!(analyse(&maze, Some(start)).unreachable, Some(road - reachable), "seed {seed}");
        if let Some(route) = search(&maze, start, &goals, Algorithm::Dfs).route {
            let routes = count_routes(&maze, &mut vec![start], &goals);
            assert_eq!(is_unique(&maze, &route.path, &goals), routes == 1, "seed {seed}");
        }
    }
}

#[test]
fn ties_are_broken_in_the_documented_order() {
    let open = Maze::from_cells(Kind::Block, 2, 2, vec![0; 4]);
    let via = |algorithm| search(&open, Cell::new(0, 0), &[Cell::new(1, 1)], algorithm).route.unwrap().path[1];
    assert_eq!(via(Algorithm::Bfs), Cell::new(1, 0));
    assert_eq!(via(Algorithm::Dfs), Cell::new(0, 1));
}

#[test]
fn a_star_walks_straight_across_an_open_field() {
    let open = Maze::from_cells(Kind::Block, 30, 30, vec![0; 900]);
    assert_eq!(search(&open, Cell::new(0, 0), &[Cell::new(29, 29)], Algorithm::AStar).visited, 59);
}

#[test]
fn names_read_back() {
    for &algorithm in Algorithm::ALL {
        let json = serde_json::to_string(&algorithm).unwrap();
        assert_eq!(json, format!("\"{algorithm}\""));
        assert_eq!(serde_json::from_str::<Algorithm>(&json).unwrap(), algorithm);
    }
    assert!("best".parse::<Algorithm>().unwrap_err().to_string().contains("astar-euclid"));
}
