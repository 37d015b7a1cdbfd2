//! Each stage's picture and time, for `--debug`.

use std::time::{Duration, Instant};

use image::DynamicImage;

/// One finished stage.
pub struct Stage {
    pub name: &'static str,
    pub time: Duration,
    pub picture: DynamicImage,
}

/// Records the stages. The default records nothing, and costs nothing.
#[derive(Default)]
pub struct Trace {
    stage_began: Option<Instant>,
    stages: Vec<Stage>,
}

impl Trace {
    pub fn recording() -> Self {
        Self { stage_began: Some(Instant::now()), stages: Vec::new() }
    }

    /// Ends a stage. `draw` runs only when recording, and its time is not counted.
    pub fn stage<P: Into<DynamicImage>>(&mut self, name: &'static str, draw: impl FnOnce() -> P) {
        if let Some(began) = self.stage_began {
            self.stages.push(Stage { name, time: began.elapsed(), picture: draw().into() });
            self.stage_began = Some(Instant::now());
        }
    }

    pub fn into_stages(self) -> Vec<Stage> {
        self.stages
    }
}
