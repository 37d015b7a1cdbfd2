use super::*;
use crate::search::analyse;

#[test]
fn generated_mazes_are_closed_connected_and_have_the_loops_asked_for() {
    for &generator in Generator::ALL {
        for (rows, cols, loops) in [(1, 1, 0), (1, 9, 0), (2, 2, 1), (13, 7, 0), (13, 7, 20), (6, 6, 25)] {
            let maze = generate(rows, cols, generator, loops, 5).unwrap();
            assert!(maze.openings().is_empty());
            let analysis = analyse(&maze, Some(Cell::new(0, 0)));
            assert_eq!((analysis.loops, analysis.unreachable), (loops, Some(0)), "{generator} {rows}x{cols}");
            assert_eq!(analyse(&maze.to_tiles(), Some(Cell::new(1, 1))), analysis);
        }
    }
}

#[test]
fn a_seed_keeps_its_maze() {
    let cells: Vec<_> =
        Generator::ALL.iter().map(|&generator| generate(3, 3, generator, 1, 7).unwrap().cells).collect();
    assert_eq!(
        cells,
        [[11, 2, 6, 11, 8, 4, 11, 10, 12], [3, 2, 14, 5, 5, 7, 9, 8, 12], [11, 2, 14, 3, 0, 6, 9, 12, 13]]
    );
}

#[test]
fn impossible_mazes_are_refused() {
    for (rows, cols, loops) in [(0, 5, 0), (8001, 1, 0), (u32::MAX, u32::MAX, 0), (3, 3, 5)] {
        assert!(generate(rows, cols, Generator::Wilson, loops, 0).is_err());
    }
}

#[test]
fn openings_merge_round_corners_and_are_ordered_by_side() {
    let mut maze = generate(5, 5, Generator::Kruskal, 0, 1).unwrap();
    let gaps = [(4, 1, Side::Down), (4, 2, Side::Down), (1, 4, Side::Right), (3, 0, Side::Left)];
    for (row, col, side) in gaps.into_iter().chain([(0, 0, Side::Left), (0, 0, Side::Up)]) {
        maze.set_wall(Cell::new(row, col), side, false);
    }
    let at = Cell::new;
    maze.set_wall(at(4, 1), Side::Right, true);
    assert_eq!(maze.openings().len(), 5);
    maze.set_wall(at(4, 1), Side::Right, false);
    assert_eq!(maze.openings(), [vec![at(0, 0)], vec![at(3, 0)], vec![at(1, 4)], vec![at(4, 1), at(4, 2)]]);
    assert_eq!(maze.to_tiles().openings()[0], [at(0, 1)]);
}
