//! The questions asked of a hypothesis. Each turns a few measures into a chance, by weights fitted on simulated pictures.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::fault::Fault;
use super::network::probability;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    /// Is this a maze, and is the lattice its own?
    Lattice,
    /// Is the rectangle the whole maze, and no more?
    Border,
    /// Is every edge in view?
    Sight,
    /// Is every edge read rightly?
    Walls,
    /// Is this a maze of tiles?
    Tiles,
    /// Is this a free-form maze, and the road its own?
    Road,
    /// Does the route keep off every wall?
    Route,
    /// What was measured rules the reading out.
    Veto,
}

impl Check {
    /// Whether it asks what the picture shows, rather than how well that was read.
    pub fn is_of_likeness(self) -> bool {
        matches!(self, Self::Lattice | Self::Tiles | Self::Road)
    }
}

/// For each check, a bias and then a weight for each measure.
static WEIGHTS: LazyLock<HashMap<Check, Vec<f32>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("weights/checks.json")).expect("the trainer wrote this file"));

/// One check, as it came out.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Finding {
    pub check: Check,
    pub measures: Vec<f32>,
    /// The chance that the answer to its question is yes.
    pub chance: f32,
    /// What to say if it is no.
    #[serde(skip)]
    pub fault: Fault,
}

impl Finding {
    pub fn of(check: Check, measures: &[f32], fault: Fault) -> Self {
        let (bias, weights) = WEIGHTS[&check].split_first().expect("every check has a bias");
        let score: f32 = weights.iter().zip(measures).map(|(weight, measure)| weight * measure).sum();
        let chance = if score.is_nan() { 0.0 } else { probability(bias + score) };
        Self { check, measures: measures.to_vec(), chance, fault }
    }

    pub fn veto(fault: Fault) -> Self {
        Self { check: Check::Veto, measures: Vec::new(), chance: 0.0, fault }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The check passes on the usual measures, and fails once those at these places take these values.
    #[track_caller]
    fn assert_tells(check: Check, usual: &[f32], spoilt: &[(usize, f32)]) {
        assert_eq!(WEIGHTS[&check].len(), usual.len() + 1, "a weight for each measure");
        let mut odd = usual.to_vec();
        spoilt.iter().for_each(|&(place, value)| odd[place] = value);
        let [usual, odd] = [usual, &odd].map(|measures| Finding::of(check, measures, Fault::Illegible).chance);
        assert!(usual > 0.9 && odd < 0.7, "{usual} and {odd}");
    }

    #[test]
    fn tiles_must_fill_their_region() {
        assert_tells(Check::Tiles, &[7.0, 0.4, 0.0], &[(1, 3.0)]);
    }

    #[test]
    fn a_road_must_look_like_a_maze_and_have_the_right_tone() {
        let usual = [7.0, -6.0, 5.0, 0.1, 0.0, 1.0, 0.0, 0.0, 0.0];
        assert_tells(Check::Road, &usual, &[(0, 0.0), (3, 8.0)]);
        assert_tells(Check::Road, &usual, &[(2, -2.0), (6, 2.0)]);
    }

    #[test]
    fn a_route_must_keep_clear_of_covers() {
        assert_tells(Check::Route, &[0.0, -6.0, 0.0, 0.1, 0.0], &[(1, 5.0)]);
    }

    #[test]
    fn a_route_must_keep_to_where_the_finder_is_sure_of_a_maze() {
        assert_tells(Check::Route, &[0.0, -6.0, 0.0, 0.1, 0.0], &[(4, 4.0)]);
    }

    #[test]
    fn a_measure_that_is_no_number_fails() {
        assert_eq!(Finding::of(Check::Walls, &[f32::NAN, 0.0], Fault::Illegible).chance, 0.0);
    }
}
