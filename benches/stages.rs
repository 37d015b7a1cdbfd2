//! The time of each stage, and of the whole job, on one simulated photo at three sizes.

#[path = "../tests/simulator/mod.rs"]
mod simulator;

use std::hint::black_box;
use std::time::{Duration, Instant};

use mazecv::internals::{Hints, Picture, Trace, read_mazes};
use mazecv::{Format, Look, Options, solve};
use simulator::{Condition, Recipe};

const SIZES: [(u32, u32); 3] = [(640, 480), (1600, 1200), (4032, 3024)];
/// The least of this many runs is reported, because other work on the machine only ever adds time.
const RUNS: usize = 30;

type Times = Vec<(&'static str, Duration)>;

fn main() {
    for size @ (width, height) in SIZES {
        let photo = Recipe { frame_px: Some(size), ..Recipe::new(1, 10, 10, &[Condition::Tilt]) }.shoot().shot.bytes;
        println!("\n{width}x{height}, {} kB", photo.len() / 1000);
        for (name, time) in [least(|| stages(&photo)), least(|| whole_job(&photo))].concat() {
            println!("  {name:<32}{:8.2} ms", time.as_secs_f64() * 1e3);
        }
    }
}

fn least(run: impl Fn() -> Times) -> Times {
    let lesser = |best: Times, next: Times| best.into_iter().zip(next).map(|(best, next)| best.min(next)).collect();
    (1..RUNS).fold(run(), |best, _| lesser(best, run()))
}

fn stages(photo: &[u8]) -> Times {
    let mut trace = Trace::recording();
    let picture = Picture::pages(photo).next().unwrap().unwrap();
    black_box(read_mazes(&picture, &Hints::default(), &mut trace));
    trace.into_stages().iter().map(|stage| (stage.name, stage.time)).collect()
}

fn whole_job(photo: &[u8]) -> Times {
    let began = Instant::now();
    let solution = solve(photo, &Options::default()).unwrap();
    let solved = began.elapsed();
    black_box(solution.export(Format::Png, &Look::default()).unwrap());
    let finished = began.elapsed();
    vec![("photo to route", solved), ("route to PNG", finished - solved), ("whole job", finished)]
}
