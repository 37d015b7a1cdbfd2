//! Scoring many seeded pictures. Those that are not right are kept under `target/tmp/shapes`.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use crate::simulator::{Shot, Verdict};

#[derive(Debug, Default)]
pub struct Tally {
    pub right: usize,
    pub refused: Vec<u64>,
    pub wrong: Vec<u64>,
}

pub fn survey(name: &str, seeds: Range<u64>, trial: impl Fn(u64) -> (Shot, Verdict) + Sync) -> Tally {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shapes");
    std::fs::create_dir_all(&folder).unwrap();
    let verdicts = seeds.into_par_iter().map(|seed| {
        let (shot, verdict) = trial(seed);
        if verdict != Verdict::Right {
            println!("{name} {seed}: {verdict:?}");
            std::fs::write(folder.join(format!("{name}-{seed}.{}", shot.extension)), shot.bytes).unwrap();
        }
        (seed, verdict)
    });
    let mut tally = Tally::default();
    for (seed, verdict) in verdicts.collect::<Vec<_>>() {
        match verdict {
            Verdict::Right => tally.right += 1,
            Verdict::Refused(_) | Verdict::NoEnds => tally.refused.push(seed),
            Verdict::Wrong(_) => tally.wrong.push(seed),
        }
    }
    println!("{name}: {} right, {} refused, {} wrong", tally.right, tally.refused.len(), tally.wrong.len());
    tally
}

/// The seeds of the long surveys: `SEEDS=FROM..TO`, or the first 400.
pub fn chosen_seeds() -> Range<u64> {
    let seeds = std::env::var("SEEDS").unwrap_or("0..400".into());
    let (from, to) = seeds.split_once("..").expect("SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}
