//! Writes what the networks learn from: views of simulated pictures, each with its truth. See docs/training.md.

mod checks;
mod doors;
mod edges;
mod finder;
mod mesh;
mod scenes;
#[path = "../../tests/simulator/mod.rs"]
mod simulator;
mod slip;

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Parser;
use mazecv::internals::Picture;
use rayon::prelude::*;
use simulator::{Dice, parse_seeds};

#[derive(Parser)]
struct Arguments {
    /// What the samples are for
    learner: Learner,
    /// Where they go
    folder: PathBuf,
    /// The seeds, as A..B without B
    #[arg(long, value_parser = parse_seeds)]
    seeds: Range<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Learner {
    /// The finder and the edge network, which share their scenes
    Walls,
    Doors,
    /// What the checks measure, with the networks as they are
    Checks,
}

fn main() -> std::io::Result<()> {
    let Arguments { learner, folder, seeds } = Arguments::parse();
    std::fs::create_dir_all(&folder)?;
    match learner {
        Learner::Walls => write_for_walls(&folder, seeds),
        Learner::Doors => {
            let file = folder.join(format!("doors-{}.bin", seeds.start));
            std::fs::write(file, seeds.into_par_iter().flat_map_iter(doors::samples).collect::<Vec<_>>())
        }
        Learner::Checks => {
            std::fs::write(folder.join("checks.jsonl"), seeds.into_par_iter().map(checks::lines).collect::<String>())
        }
    }
}

/// These are too many to hold in memory.
fn write_for_walls(folder: &Path, seeds: Range<u64>) -> std::io::Result<()> {
    let create = |name: &str| File::create(folder.join(format!("{name}-{}.bin", seeds.start))).map(Mutex::new);
    let (for_finder, for_edges) = (create("finder")?, create("edges")?);
    seeds.into_par_iter().try_for_each(|seed| {
        let (shot, staged) = scenes::draw(seed);
        let picture = Picture::from_rgb(shot.pixels());
        let dice = &mut Dice::new(seed.rotate_left(17));
        let (finder, edges) = (finder::samples(dice, &picture, &staged), edges::samples(dice, &picture, &staged));
        for_finder.lock().unwrap().write_all(&finder)?;
        for_edges.lock().unwrap().write_all(&edges)
    })
}
