//! Many clients post photos and broken bodies to the server, beside the batch command's rate. See docs/api.md.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/api/server.rs"]
mod server;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use clap::Parser;
use serde_json::Value;
use server::{Answer, BINARY, Server, agent};

/// One request in this many has a broken body.
const BROKEN_EVERY: usize = 5;
const LEAST_SHARE_OF_BATCH: f64 = 0.8;
const MOST_MEMORY_MIB: u64 = 500;
/// The batch is at least this many pictures, so that starting its process does not count.
const BATCH_PICTURES: usize = 500;

#[derive(Parser)]
struct Arguments {
    /// A folder of photos, with one maze each
    #[arg(default_value = "test_images")]
    photos: PathBuf,
    #[arg(long, default_value_t = 30)]
    seconds: u64,
    #[arg(long, default_value_t = 64)]
    clients: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// A photo, and the report that the command gives for it.
struct Photo {
    bytes: Vec<u8>,
    report: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Right,
    BrokenAndRefused,
    Busy,
    Wrong,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let (photos, batch_rate) = run_batch(&arguments.photos);
    let (server, began) = (Server::start(&[]), Instant::now());
    let deadline = began + Duration::from_secs(arguments.seconds);
    let (url, mut counts) = (server.url("/api/solve"), BTreeMap::<Outcome, u32>::new());
    std::thread::scope(|scope| {
        let (url, photos) = (&url, &photos);
        let begin = |first| scope.spawn(move || post_until(deadline, url, photos, first));
        let clients: Vec<_> = (0..arguments.clients).map(begin).collect();
        for outcome in clients.into_iter().flat_map(|client| client.join().unwrap()) {
            *counts.entry(outcome).or_default() += 1;
        }
    });
    let rate = f64::from(counts.get(&Outcome::Right).copied().unwrap_or(0)) / began.elapsed().as_secs_f64();
    let (share, peak_mib) = (rate / batch_rate, peak_mib(server.process.id()));
    println!("answers  {counts:?}");
    println!("batch    {batch_rate:.0} pictures a second");
    println!("server   {rate:.0} pictures a second, {:.0}% of the batch", 100.0 * share);
    println!("memory   {}", peak_mib.map_or("not known on this system".into(), |peak| format!("{peak} MiB at most")));
    let is_within = share >= LEAST_SHARE_OF_BATCH && peak_mib.is_none_or(|peak| peak < MOST_MEMORY_MIB);
    if is_within && !counts.contains_key(&Outcome::Wrong) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The photos, and how many of them the command reports on in a second.
fn run_batch(folder: &Path) -> (Vec<Photo>, f64) {
    let reports = |inputs: &[&Path]| Command::new(BINARY).args(inputs).arg("--json").output().unwrap().stdout;
    let (mut photos, copies) = (Vec::new(), tempfile::tempdir().unwrap());
    for line in String::from_utf8(reports(&[folder])).unwrap().lines() {
        let mut report: Value = serde_json::from_str(line).unwrap();
        let path = report.as_object_mut().unwrap().remove("input").unwrap();
        photos.push(Photo { bytes: fs::read(path.as_str().unwrap()).unwrap(), report });
    }
    assert!(!photos.is_empty(), "{} holds no photos", folder.display());
    let count = BATCH_PICTURES.next_multiple_of(photos.len());
    for (number, photo) in photos.iter().cycle().take(count).enumerate() {
        fs::write(copies.path().join(format!("{number}.jpg")), &photo.bytes).unwrap();
    }
    let began = Instant::now();
    reports(&[copies.path()]);
    (photos, count as f64 / began.elapsed().as_secs_f64())
}

fn post_until(deadline: Instant, url: &str, photos: &[Photo], first: usize) -> Vec<Outcome> {
    let agent = agent();
    let post = |turn: usize| {
        let Photo { bytes, report } = &photos[turn % photos.len()];
        let broken = [&bytes[..bytes.len() / 2], &bytes[bytes.len() / 2..], &[]];
        let broken = turn.is_multiple_of(BROKEN_EVERY).then(|| broken[turn / BROKEN_EVERY % broken.len()]);
        match Answer::of(agent.post(url).send(broken.unwrap_or(bytes))) {
            Ok(answer) if answer.code == 503 => Outcome::Busy,
            Ok(answer) if broken.is_some() && answer.code == 422 => Outcome::BrokenAndRefused,
            Ok(answer) if broken.is_none() && answer.json() == *report => Outcome::Right,
            _ => Outcome::Wrong,
        }
    };
    (first..).take_while(|_| Instant::now() < deadline).map(post).collect()
}

/// The most memory that a process has held, where Linux tells it.
fn peak_mib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB").trim();
    Some(kib.parse::<u64>().ok()? >> 10)
}
