//! Each check of a grid, on answers such as the edge network gives.

use super::*;
use crate::geometry::Placement;
use crate::maze::{Generator, generate};
use crate::vision::grid::edges::Tile;
use crate::vision::table::Table;

const PLAIN: f32 = 9.0;
/// A 6x7 maze, with three cells of paper round it.
const WHOLE: Extent = Extent([3, 3, 10, 9]);
const INNER_EDGE: (Cell, Side) = (Cell::new(5, 6), Side::Left);

fn clear_view() -> Edges {
    let maze = generate(6, 7, Generator::Kruskal, 2, 1).unwrap();
    let is_inside = |row: usize, col: usize| (6..18).contains(&row) && (6..20).contains(&col);
    let mut edges = Edges(Table::from_fn(26, 28, |row, col| Tile {
        wall: -PLAIN,
        hidden: -PLAIN,
        inside: if is_inside(row, col) { PLAIN } else { -PLAIN },
        misfit: -PLAIN,
    }));
    for edge @ (cell, side) in WHOLE.edges() {
        if WHOLE.is_border(edge) || maze.has_wall(WHOLE.in_maze(cell), side) {
            edges.edge_mut(edge).wall = PLAIN;
        }
    }
    edges
}

#[track_caller]
fn assert_fails(finding: Finding, fault: Fault) {
    assert!(finding.chance < 0.7 && finding.fault == fault, "{finding:?}");
}

#[test]
fn a_clear_view_passes_every_check() {
    let (edges, maze) = (clear_view(), clear_view().maze(WHOLE));
    let findings = [
        lattice(&edges, WHOLE, PLAIN, &maze, false),
        sight(&edges, WHOLE, -PLAIN),
        border(&edges, WHOLE, &maze, false),
        walls(&edges, WHOLE, &maze),
    ];
    assert!(findings.iter().all(|finding| finding.chance > 0.99), "{findings:?}");
}

#[test]
fn a_lattice_that_the_walls_stray_from_fails_even_within_given_corners() {
    let mut edges = clear_view();
    edges.0.values.iter_mut().for_each(|tile| tile.misfit = 4.0);
    for is_given in [false, true] {
        assert_fails(lattice(&edges, WHOLE, PLAIN, &edges.maze(WHOLE), is_given), Fault::Illegible);
    }
}

#[test]
fn hidden_edges_fail_and_the_worst_is_named() {
    let mut edges = clear_view();
    Side::ALL.into_iter().for_each(|side| edges.edge_mut((INNER_EDGE.0, side)).hidden = 2.0);
    edges.edge_mut(INNER_EDGE).hidden = 4.0;
    assert_fails(sight(&edges, WHOLE, 0.0), Fault::Hidden(Cell::new(2, 3)));
    assert_eq!(edges.hidden(WHOLE).len(), 4);
}

#[test]
fn a_part_of_the_maze_fails_on_the_side_where_the_rest_lies() {
    let (edges, part) = (clear_view(), WHOLE.moved(Side::Right, -2));
    assert_fails(border(&edges, part, &edges.maze(part), false), Fault::Unbounded(Side::Right));
    assert_eq!(Extent::best(&edges, part), WHOLE);
}

#[test]
fn a_frame_is_no_part_of_the_maze() {
    for gap in [1, 2] {
        let (mut edges, frame) = (clear_view(), Side::ALL.into_iter().fold(WHOLE, |it, side| it.moved(side, gap)));
        frame.cells().for_each(|cell| edges.0[(2 * cell.row as usize + 1, 2 * cell.col as usize + 1)].inside = PLAIN);
        frame.edges().filter(|&edge| frame.is_border(edge)).for_each(|edge| edges.edge_mut(edge).wall = PLAIN);
        assert_eq!(Extent::best(&edges, frame), WHOLE, "{gap} cells out");
    }
}

#[test]
fn one_unclear_edge_fails_and_is_named() {
    let mut edges = clear_view();
    edges.edge_mut(INNER_EDGE).wall *= 0.01;
    let fault = Fault::Unclear { cell: Cell::new(2, 3), side: Side::Left, count: 1 };
    assert_fails(walls(&edges, WHOLE, &edges.maze(WHOLE)), fault);
}

#[test]
fn a_border_beyond_the_picture_is_cut_off() {
    let sighting = Sighting::of(clear_view().maze(WHOLE), Placement::flat(6, 7, Quad::rectangle(70.0, 60.0)).unwrap());
    assert!(!is_cut_off(&sighting, (70, 60)) && is_cut_off(&sighting, (64, 60)));
}
