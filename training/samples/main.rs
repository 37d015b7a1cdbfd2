//! Writes what the networks learn from: views of simulated pictures, each with its truth. See docs/training.md.

mod checks;
mod edges;
mod finder;
mod mesh;
mod scenes;
#[path = "../../tests/simulator/mod.rs"]
mod simulator;

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;

use clap::Parser;
use mazecv::internals::Picture;
use rayon::prelude::*;
use simulator::{Dice, parse_seeds};

#[derive(Parser)]
struct Arguments {
    /// Where the samples go
    folder: PathBuf,
    /// The seeds, as A..B without B
    #[arg(long, value_parser = parse_seeds)]
    seeds: Range<u64>,
    /// Write what the checks measure, with the networks as they are, and not the networks' samples
    #[arg(long)]
    checks: bool,
}

fn main() -> std::io::Result<()> {
    let Arguments { folder, seeds, checks } = Arguments::parse();
    std::fs::create_dir_all(&folder)?;
    if checks {
        let lines: String = seeds.into_par_iter().map(checks::lines).collect();
        return std::fs::write(folder.join("checks.jsonl"), lines);
    }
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
