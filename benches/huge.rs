//! Solves a generated maze of one pixel a tile through the real binary, and prints its time and peak memory.
//!
//! `cargo bench --bench huge [-- SIDE]`, where the side is odd and 15001 by default.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use mazecv::{Cell, Generator, Maze, Side};

const DEFAULT_SIDE: u32 = 15_001;
const MOST_MIB: u64 = 1024;

fn main() -> ExitCode {
    let side = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(DEFAULT_SIDE);
    let folder = tempfile::tempdir().unwrap();
    let (picture, solved) = (folder.path().join("maze.png"), folder.path().join("solved.png"));
    write_tiles(&mazecv::generate(side / 2, side / 2, Generator::Backtracker, 0, 1).unwrap(), &picture);

    let began = Instant::now();
    let peak_kib = run(Command::new(env!("CARGO_BIN_EXE_mazecv")).arg(&picture).arg("-qo").arg(&solved));
    let seconds = began.elapsed().as_secs_f32();
    assert_eq!(image::image_dimensions(&solved).unwrap(), image::image_dimensions(&picture).unwrap());

    print!("{side}x{side} pixels: {seconds:.2} s");
    match peak_kib {
        Some(kib) => {
            println!(", peak {} MiB, {:.2} bytes a pixel", kib >> 10, 1024.0 * kib as f64 / f64::from(side).powi(2))
        }
        None => println!("; peak memory is measured on Linux only"),
    }
    ExitCode::from(u8::from(peak_kib.is_some_and(|kib| kib >> 10 >= MOST_MIB)))
}

/// Runs the command to its end, and gives the last high-water mark of memory that Linux showed for it.
fn run(command: &mut Command) -> Option<u64> {
    let mut child = command.spawn().unwrap();
    let mut peak_kib = None;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_kib = line.and_then(|line| line.split_whitespace().next()?.parse().ok()).or(peak_kib);
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "the maze was not solved");
    peak_kib
}

/// A 1-bit PNG with an opening in the top row and one in the bottom row.
fn write_tiles(maze: &Maze, path: &Path) {
    let (width, height) = (2 * maze.cols() + 1, 2 * maze.rows() + 1);
    let is_road = |x: u32, y: u32| match (x % 2, y % 2) {
        _ if y == 0 || y == height - 1 => x == if y == 0 { 1 } else { width - 2 },
        (1, 1) => true,
        (1, _) => !maze.has_wall(Cell::new(y / 2, x / 2), Side::Up),
        (_, 1) => x < width - 1 && !maze.has_wall(Cell::new(y / 2, x / 2), Side::Left),
        _ => false,
    };
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path).unwrap()), width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().unwrap().into_stream_writer().unwrap();
    for y in 0..height {
        let byte = |first: u32| (first..first + 8).fold(0, |byte, x| byte << 1 | u8::from(x < width && is_road(x, y)));
        writer.write_all(&(0..width).step_by(8).map(byte).collect::<Vec<u8>>()).unwrap();
    }
    writer.finish().unwrap();
}
