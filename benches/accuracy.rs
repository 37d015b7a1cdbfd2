//! Scores the binary on simulated pictures, or saves them. See docs/simulator.md.

#[path = "../tests/simulator/mod.rs"]
mod simulator;

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Parser;
use rayon::prelude::*;
use serde_json::{Value, json};
use simulator::{Condition, Decoy, Recipe, Shot, Spoiled, Verdict, command, gallery, judge};

#[derive(Parser)]
struct Arguments {
    /// The seeds, as A..B without B
    #[arg(long, default_value = "0..200", value_parser = parse_seeds)]
    seeds: Range<u64>,
    /// Take the pictures that must be refused, one of each sort for each seed
    #[arg(long)]
    refusals: bool,
    /// Save the pictures and labels.jsonl in this folder, and score nothing
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    /// Write test_images/ and expected/ again
    #[arg(long)]
    gallery: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, &'static str> {
    text.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?)).ok_or("write it as 0..1000")
}

type Judge = dyn Fn(&[Value]) -> Verdict + Send;

/// A picture, with its line of labels.jsonl and the way to judge its reports.
struct Case {
    shot: Shot,
    label: Value,
    judge: Box<Judge>,
}

fn main() {
    let arguments = Arguments::parse();
    if arguments.gallery {
        return write_gallery(Path::new(env!("CARGO_MANIFEST_DIR")));
    }
    let make = |seed| if arguments.refusals { refusals(seed) } else { vec![maze(seed)] };
    let cases = arguments.seeds.clone().into_par_iter().flat_map_iter(make);
    if let Some(folder) = &arguments.write {
        let labels: String = cases.map(|case| save_case(folder, &case)).collect();
        save(&folder.join("labels.jsonl"), labels.as_bytes());
    } else {
        let score = |case: Case| ((case.judge)(&command::reports(&case.shot.bytes)), case.label);
        print_scores(&cases.map(score).collect::<Vec<_>>());
    }
}

fn maze(seed: u64) -> Case {
    let recipe = Recipe::draw(seed);
    let simulator::Sample { shot, mazes } = recipe.shoot();
    let puzzle = &mazes[0].puzzle;
    let mut label = json!({
        "path": format!("photo/sim/{seed}.{}", shot.extension), "kind": "grid", "conditions": recipe.conditions,
        "rows": puzzle.rows(), "cols": puzzle.cols(), "walls": puzzle.walls,
        "corners": mazes[0].corners.map(|corner| [corner.x, corner.y]),
    });
    if let Some([start, end]) = puzzle.ends {
        (label["start"], label["end"]) = (json!(start), json!(end));
        (label["endpoints"], label["path_cells"]) = (json!("evident"), json!(puzzle.route().len()));
    }
    // A label is for the first maze, and on a page that is turned or tilted any of them may come first.
    let has = |condition| recipe.conditions.has(condition);
    label["ordered"] = json!(mazes.len() == 1 || !(has(Condition::Tilt) || has(Condition::Roll)));
    Case { shot, label, judge: Box::new(move |reports| judge(&mazes, reports)) }
}

fn refusals(seed: u64) -> Vec<Case> {
    let case = |folder: &str, status: &'static str, sort: Value, shot: Shot| {
        let path = format!("{folder}/{}/{seed}.{}", sort.as_str().unwrap(), shot.extension);
        let judge = move |reports: &[Value]| match reports[0]["status"].as_str().unwrap_or_default() {
            found if found == status => Verdict::Right,
            found @ ("no_maze" | "unreadable") => Verdict::Refused(format!("{found} for {status}")),
            found => Verdict::Wrong(found.to_owned()),
        };
        Case { shot, label: json!({ "path": path, "kind": "none", "conditions": [sort] }), judge: Box::new(judge) }
    };
    let spoiled = Spoiled::ALL.map(|sort| case("unreadable", "unreadable", json!(sort), sort.shoot(seed)));
    let decoys = Decoy::ALL.map(|sort| case("negative", "no_maze", json!(sort), sort.shoot(seed)));
    spoiled.into_iter().chain(decoys).collect()
}

/// Saves the picture, and returns its line of labels.jsonl.
fn save_case(folder: &Path, case: &Case) -> String {
    save(&folder.join(case.label["path"].as_str().unwrap()), &case.shot.bytes);
    if case.label["ordered"] == false { String::new() } else { format!("{}\n", case.label) }
}

fn save(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

fn write_gallery(root: &Path) {
    for (name, scene) in gallery() {
        let sample = scene.shoot();
        save(&root.join(format!("test_images/{name}.{}", sample.shot.extension)), &sample.shot.bytes);
        save(&root.join(format!("expected/{name}.json")), sample.mazes[0].puzzle.to_json().as_bytes());
    }
}

fn print_scores(scores: &[(Verdict, Value)]) {
    let mut tallies = BTreeMap::<&str, [usize; 4]>::new();
    let mut total = [0; 4];
    for (verdict, label) in scores {
        let column = match verdict {
            Verdict::Right => 0,
            Verdict::NoEnds => 1,
            Verdict::Refused(_) => 2,
            Verdict::Wrong(_) => 3,
        };
        let conditions: Vec<_> = label["conditions"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        conditions.iter().for_each(|name| tallies.entry(name).or_default()[column] += 1);
        total[column] += 1;
        if column > 0 {
            let size = label.get("rows").map(|rows| format!(" {rows}x{}", label["cols"])).unwrap_or_default();
            println!("{}{size} [{}]: {verdict:?}", label["path"].as_str().unwrap(), conditions.join(" "));
        }
    }
    println!("\n| condition | pictures | right | ends not found | refused | wrong |\n|---|--:|--:|--:|--:|--:|");
    for (name, tally @ [right, no_ends, refused, wrong]) in tallies.into_iter().chain([("**all**", total)]) {
        println!("| {name} | {} | {right} | {no_ends} | {refused} | {wrong} |", tally.iter().sum::<usize>());
    }
}
