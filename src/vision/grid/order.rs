//! How several mazes lie on a page.

use crate::geometry::{Homography, Point, Quad};

/// Perspective alone makes equal mazes on one page differ this much in area.
const SAME_SIZE_SHARE: f32 = 0.6;

/// The largest first, and those of about one size in reading order.
pub fn in_page_order<T>(mut left: Vec<(Quad, T)>) -> Vec<T> {
    let mut ordered = Vec::new();
    while let Some(largest) = left.iter().map(|maze| maze.0.area()).reduce(f32::max) {
        let peers = || (0..left.len()).filter(|&i| left[i].0.area() >= SAME_SIZE_SHARE * largest);
        // Measured in mazes along the page's own rows, which need not be level in the picture.
        let [top_left, top_right, _, bottom_left] = left[0].0.0;
        let (across, down) = (top_right - top_left, bottom_left - top_left);
        let column = |i: usize| (left[i].0.centre() - top_left).cross(down) / across.cross(down);
        let row = |i: usize| across.cross(left[i].0.centre() - top_left) / across.cross(down);
        let top = peers().map(row).fold(f32::MAX, f32::min);
        let first = peers().filter(|&i| row(i) < top + 0.5).min_by(|&a, &b| column(a).total_cmp(&column(b)));
        ordered.push(left.remove(first.unwrap_or(0)).1);
    }
    ordered
}

/// Whether `other` is the size of a maze, and lies right beside, above or below it, as the next one on a page would.
pub fn is_next_on_the_page(maze: Quad, other: Quad) -> bool {
    let Some(to_page) = Homography::between(maze, Quad::rectangle(1.0, 1.0)) else { return false };
    let other = other.map(|corner| to_page.apply(corner));
    let shift = other.centre() - Point::new(0.5, 0.5);
    let is_in_line = shift.x.abs().min(shift.y.abs()) < 0.15 && shift.length() < 2.0;
    is_in_line && Quad::rectangle(1.0, 1.0).map(|corner| corner + shift).distance(other) < 0.15
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_elsewhere_on_the_desk_is_not_the_next_maze() {
        let at = |x: f32, y: f32| Quad::rectangle(100.0, 80.0).map(|corner| corner + Point::new(x, y));
        assert!(is_next_on_the_page(at(0.0, 0.0), at(130.0, 3.0)));
        assert!(!is_next_on_the_page(at(0.0, 0.0), at(130.0, 60.0)));
        assert!(!is_next_on_the_page(at(0.0, 0.0), at(300.0, 0.0)));
    }

    #[test]
    fn the_largest_comes_first_and_its_peers_row_by_row() {
        let square = |x: f32, y: f32, side: f32| Quad::rectangle(side, side).map(|corner| corner + Point::new(x, y));
        let page = vec![
            (square(120.0, 0.0, 100.0), "top right"),
            (square(0.0, 130.0, 100.0), "bottom left"),
            (square(0.0, 300.0, 250.0), "large"),
            (square(0.0, 8.0, 95.0), "top left"),
        ];
        assert_eq!(in_page_order(page), ["large", "top left", "top right", "bottom left"]);
    }
}
