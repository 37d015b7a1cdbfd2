//! How several mazes lie on a page.

use crate::geometry::Quad;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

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
