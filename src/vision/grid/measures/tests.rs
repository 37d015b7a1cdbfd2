//! Each check of a grid, on answers such as the edge network gives.

use super::*;
use crate::geometry::Placement;
use crate::maze::{Generator, generate};
use crate::vision::grid::edges::{Edge, Floor};

const PLAIN: f32 = 9.0;
/// A 6x7 maze, with three cells of paper round it.
const WHOLE: Extent = Extent([3, 3, 10, 9]);
const INNER_EDGE: (Cell, Side) = (Cell::new(5, 6), Side::Left);

fn view_with(loops: usize) -> Edges {
    let (maze, mut edges) = (generate(6, 7, Generator::Kruskal, loops, 1).unwrap(), Edges::bare(12, 13, PLAIN));
    WHOLE.cells().for_each(|cell| edges.set_cell(cell, Floor { inside: PLAIN, ..edges.cell(cell) }));
    for edge @ (cell, side) in WHOLE.edges() {
        if WHOLE.is_border(edge) || maze.has_wall(WHOLE.in_maze(cell), side) {
            edges.sway(edge, 2.0 * PLAIN);
        }
    }
    edges
}

fn clear_view() -> Edges {
    view_with(2)
}

fn sighting_of(edges: &Edges, extent: Extent) -> Sighting {
    let corners = Quad::rectangle(10.0 * extent.cols() as f32, 10.0 * extent.rows() as f32);
    let placement = Placement::flat(extent.rows(), extent.cols(), corners).unwrap();
    Sighting { doubtful: edges.doubtful(extent), ..Sighting::of(edges.maze(extent), placement) }
}

/// Lattice, sight, border and walls.
fn checks_of(edges: &Edges, extent: Extent, sighting: &Sighting, is_given: bool) -> [Finding; 4] {
    let structure = &Structure::of(&sighting.maze);
    [
        lattice(edges, extent, [PLAIN, 0.0], sighting, structure, is_given),
        sight(edges, extent, structure, |_| -4.0),
        border(edges, extent, &sighting.maze, structure, is_given),
        walls(edges, extent, sighting, structure),
    ]
}

fn checks(edges: &Edges, extent: Extent) -> [Finding; 4] {
    checks_of(edges, extent, &sighting_of(edges, extent), false)
}

#[track_caller]
fn assert_fails(finding: &Finding, fault: Fault) {
    assert!(finding.chance < 0.7 && finding.fault == fault, "{finding:?}");
}

#[test]
fn a_clear_view_passes_every_check() {
    let findings = checks(&clear_view(), WHOLE);
    assert!(findings.iter().all(|finding| finding.chance > 0.99), "{findings:?}");
}

#[test]
fn a_lattice_that_the_walls_stray_from_fails_even_within_given_corners() {
    let mut edges = clear_view();
    WHOLE.cells().for_each(|cell| edges.set_cell(cell, Floor { misfit: 4.0, ..edges.cell(cell) }));
    for is_given in [false, true] {
        assert_fails(&checks_of(&edges, WHOLE, &sighting_of(&edges, WHOLE), is_given)[0], Fault::Illegible);
    }
}

#[test]
fn a_lattice_that_skips_a_line_fails() {
    let edges = clear_view();
    let node = |row: u32, col: u32| Point::new((col + u32::from(col > 3)) as f32, row as f32);
    let sighting = Sighting::of(edges.maze(WHOLE), Placement::through_nodes(6, 7, node).unwrap());
    assert_fails(&checks_of(&edges, WHOLE, &sighting, false)[0], Fault::Illegible);
}

#[test]
fn a_box_with_no_wall_in_it_is_no_maze() {
    let mut edges = clear_view();
    WHOLE.inner_edges().for_each(|edge| edges.sway(edge, -2.0 * PLAIN));
    assert_fails(&checks(&edges, WHOLE)[0], Fault::Illegible);
}

#[test]
fn hidden_edges_fail_and_the_worst_is_named() {
    let mut edges = clear_view();
    for edge in Side::ALL.map(|side| (INNER_EDGE.0, side)) {
        edges.set_edge(edge, Edge { hidden: if edge == INNER_EDGE { 4.0 } else { 2.0 }, ..edges.edge(edge) });
    }
    assert_fails(&checks(&edges, WHOLE)[1], Fault::Hidden(Cell::new(2, 3)));
    assert_eq!(edges.hidden(WHOLE).len(), 4);
}

#[test]
fn a_part_of_the_maze_fails_on_the_side_where_the_rest_lies() {
    let (edges, part) = (clear_view(), WHOLE.moved(Side::Right, -2));
    assert_fails(&checks(&edges, part)[2], Fault::Unbounded(Side::Right));
    assert_eq!(Extent::best(&edges, part), WHOLE);
}

#[test]
fn a_frame_is_no_part_of_the_maze() {
    for gap in [1, 2] {
        let (mut edges, frame) = (clear_view(), Side::ALL.into_iter().fold(WHOLE, |it, side| it.moved(side, gap)));
        edges.take_in(frame.cells());
        frame.edges().filter(|&edge| frame.is_border(edge)).for_each(|edge| edges.sway(edge, 2.0 * PLAIN));
        assert_eq!(Extent::best(&edges, frame), WHOLE, "{gap} cells out");
    }
}

#[test]
fn one_unclear_edge_fails_and_is_named() {
    let mut edges = clear_view();
    edges.sway(INNER_EDGE, -0.99 * edges.edge(INNER_EDGE).wall);
    assert_fails(&checks(&edges, WHOLE)[3], Fault::Unclear { cell: Cell::new(2, 3), side: Side::Left, count: 1 });
}

#[test]
fn an_unclear_edge_counts_for_less_in_a_perfect_maze() {
    let [perfect, looped] = [0, 2].map(view_with).map(|mut edges| {
        edges.sway(INNER_EDGE, -0.8 * edges.edge(INNER_EDGE).wall);
        checks(&edges, WHOLE)[3].chance
    });
    assert!(1.0 - perfect < 0.3 * (1.0 - looped), "{perfect} and {looped}");
}

#[test]
fn a_border_beyond_the_picture_is_cut_off() {
    let sighting = sighting_of(&clear_view(), WHOLE);
    assert!(!is_cut_off(&sighting, (70, 60)) && is_cut_off(&sighting, (64, 60)));
}
