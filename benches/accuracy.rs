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
use simulator::{
    Condition, Conditions, Decoy, Recipe, Shot, Spoiled, Truth, Verdict, command, gallery, is_exact, judge, parse_seeds,
};

#[derive(Parser)]
struct Arguments {
    /// The seeds, as A..B without B
    #[arg(long, default_value = "0..200", value_parser = parse_seeds)]
    seeds: Range<u64>,
    /// Take the pictures that must be refused, each sort in turn
    #[arg(long)]
    refusals: bool,
    /// Take free-form mazes, and not grids
    #[arg(long, conflicts_with = "refusals")]
    free_form: bool,
    /// The most cells along a grid's side
    #[arg(long, default_value_t = 300, value_name = "CELLS")]
    up_to: usize,
    /// Add this condition to every maze
    #[arg(long, value_name = "CONDITION", value_parser = |name: &str| serde_json::from_value::<Condition>(json!(name)))]
    with: Vec<Condition>,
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

type Judge = dyn Fn(&[Value]) -> Verdict + Send;

/// A picture, with its line of labels.jsonl and the way to judge its reports.
struct Case {
    shot: Shot,
    label: Value,
    judge: Box<Judge>,
    mazes: Vec<Truth>,
}

struct Score {
    verdict: Verdict,
    label: Value,
    /// The confidence of each reading and each guess, and whether it was exact.
    calibration: Vec<(f64, bool)>,
}

impl Case {
    fn calibration(&self, reports: &[Value]) -> Vec<(f64, bool)> {
        let point = |report: &Value| Some((report["confidence"].as_f64()?, is_exact(&self.mazes, report)));
        reports.iter().filter_map(point).collect()
    }
}

fn main() {
    let arguments = Arguments::parse();
    if arguments.gallery {
        return write_gallery(Path::new(env!("CARGO_MANIFEST_DIR")));
    }
    let recipe = |seed| {
        let drawn = if arguments.free_form { Recipe::free_form(seed) } else { Recipe::up_to(arguments.up_to, seed) };
        Recipe { conditions: arguments.with.iter().copied().fold(drawn.conditions, Conditions::with), ..drawn }
    };
    let cases = arguments
        .seeds
        .clone()
        .into_par_iter()
        .map(|seed| if arguments.refusals { refusal(seed) } else { maze(recipe(seed)) });
    if let Some(folder) = &arguments.write {
        let labels: String = cases.map(|case| save_case(folder, &case)).collect();
        save(&folder.join("labels.jsonl"), labels.as_bytes());
    } else {
        let score = |case: Case| {
            let reports = command::reports(&case.shot.bytes);
            let verdict = (case.judge)(&reports);
            if verdict != Verdict::Right {
                save_case(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("accuracy"), &case);
            }
            Score { calibration: case.calibration(&reports), verdict, label: case.label }
        };
        let scores: Vec<Score> = cases.map(score).collect();
        print_scores(&scores);
        print_calibration(&scores);
    }
}

fn maze(recipe: Recipe) -> Case {
    let simulator::Sample { shot, mazes } = recipe.shoot();
    let mut label =
        json!({ "path": format!("photo/sim/{}.{}", recipe.seed, shot.extension), "conditions": recipe.conditions });
    if let [Truth::Grid(grid)] = &mazes[..] {
        let puzzle = &grid.puzzle;
        (label["kind"], label["rows"], label["cols"]) = (json!("grid"), json!(puzzle.rows()), json!(puzzle.cols()));
        (label["walls"], label["corners"]) =
            (json!(puzzle.walls), json!(grid.corners.map(|corner| [corner.x, corner.y])));
        if let Some([start, end]) = puzzle.ends {
            (label["start"], label["end"]) = (json!(start), json!(end));
            (label["endpoints"], label["path_cells"]) = (json!("evident"), json!(puzzle.route().len()));
        }
    }
    let truths = mazes.clone();
    Case { shot, label, mazes, judge: Box::new(move |reports| judge(&truths, reports)) }
}

/// An even seed gives a spoiled maze, and an odd one a decoy.
fn refusal(seed: u64) -> Case {
    let turn = (seed / 2) as usize;
    let (spoiled, decoy) = (Spoiled::ALL[turn % Spoiled::ALL.len()], Decoy::ALL[turn % Decoy::ALL.len()]);
    let (folder, status, sort, shot) = match seed % 2 {
        0 => ("unreadable", "unreadable", json!(spoiled), spoiled.shoot(seed)),
        _ => ("negative", "no_maze", json!(decoy), decoy.shoot(seed)),
    };
    let path = format!("{folder}/{}/{seed}.{}", sort.as_str().unwrap(), shot.extension);
    let verdict = move |report: &Value| match report["status"].as_str().unwrap_or_default() {
        found if found == status => Verdict::Right,
        found @ ("no_maze" | "unreadable") => Verdict::Refused(format!("{found} for {status}")),
        found => Verdict::Wrong(found.to_owned()),
    };
    let judge = Box::new(move |reports: &[Value]| reports.iter().map(verdict).max().unwrap());
    Case { shot, label: json!({ "path": path, "kind": "none", "conditions": [sort] }), mazes: Vec::new(), judge }
}

/// Saves the picture, and returns its line of labels.jsonl. A page of several mazes, or a free-form one, has none.
fn save_case(folder: &Path, case: &Case) -> String {
    save(&folder.join(case.label["path"].as_str().unwrap()), &case.shot.bytes);
    if case.label["kind"].is_null() { String::new() } else { format!("{}\n", case.label) }
}

fn save(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

fn write_gallery(root: &Path) {
    for (name, mut scene) in gallery() {
        let sample = scene.shoot();
        save(&root.join(format!("test_images/{name}.{}", sample.shot.extension)), &sample.shot.bytes);
        save(&root.join(format!("expected/{name}.json")), sample.mazes[0].grid().puzzle.to_json().as_bytes());
    }
}

fn print_scores(scores: &[Score]) {
    let mut tallies = BTreeMap::<&str, [usize; 4]>::new();
    let mut total = [0; 4];
    for Score { verdict, label, .. } in scores {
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

fn print_calibration(scores: &[Score]) {
    println!("\n| confidence | readings and guesses | exact |\n|---|--:|--:|");
    for [from, to] in [0.0, 0.1, 0.5, 0.8, 0.95, 0.99, 1.01].array_windows() {
        let within =
            || scores.iter().flat_map(|score| &score.calibration).filter(|point| (*from..*to).contains(&point.0));
        println!("| {from} to {} | {} | {} |", to.min(1.0), within().count(), within().filter(|point| point.1).count());
    }
}
