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
