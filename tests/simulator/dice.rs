//! Seeded draws.

use std::f32::consts::TAU;

use mazecv::internals::Point;

pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// Evenly by ratio: each doubling is as likely as any other.
    pub fn log_between(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Between `-reach` and `reach`.
    pub fn within(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// From 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn direction(&mut self) -> Point {
        let (sin, cos) = self.between(0.0, TAU).sin_cos();
        Point::new(cos, sin)
    }

    /// A smooth function between -1 and 1 that swings about once in `length`.
    pub fn wave(&mut self, length: f32) -> impl Fn(f32) -> f32 + use<> {
        let [slow, quick] = [1.0, 2.3].map(|pace| (pace * self.between(0.7, 1.3) * TAU / length, self.within(TAU)));
        move |at| 0.75 * (at * slow.0 + slow.1).sin() + 0.25 * (at * quick.0 + quick.1).sin()
    }
}
