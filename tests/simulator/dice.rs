//! Seeded draws.

use std::f32::consts::TAU;

use mazecv::internals::Point;

use super::Colour;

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

    /// About normally distributed round 0.
    pub fn normal(&mut self, deviation: f32) -> f32 {
        (self.within(1.0) + self.within(1.0) + self.within(1.0)) * deviation
    }

    pub fn offset(&mut self, deviation: f32) -> Point {
        Point::new(self.normal(deviation), self.normal(deviation))
    }

    /// A colour of about this luma, whose channels differ from it by up to `spread`.
    pub fn colour(&mut self, luma: std::ops::Range<f32>, spread: f32) -> Colour {
        let (luma, tint) = (self.between(luma.start, luma.end), [0; 3].map(|_| self.within(spread)));
        let excess = 0.299 * tint[0] + 0.587 * tint[1] + 0.114 * tint[2];
        let [red, green, blue] = tint.map(|tint| (luma + tint - excess) as u8);
        Colour([red, green, blue, 255])
    }

    pub fn any_colour(&mut self) -> Colour {
        let spread = self.pick(&[10.0, 50.0, 140.0]);
        self.colour(10.0..245.0, spread)
    }

    /// Any colour whose luma is at least `contrast` from that of `other`.
    pub fn colour_unlike(&mut self, other: Colour, contrast: f32) -> Colour {
        std::iter::repeat_with(|| self.any_colour()).find(|it| (it.luma() - other.luma()).abs() >= contrast).unwrap()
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

/// Seeds as a command line gives them: `A..B`, without B.
pub fn parse_seeds(text: &str) -> Result<std::ops::Range<u64>, &'static str> {
    text.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?)).ok_or("write it as 0..1000")
}
