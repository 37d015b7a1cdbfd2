//! A temporary folder to run the binary in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mazecv");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::load_from_memory(&self.read(name)).unwrap().into_rgb8()
    }

    /// The names in a folder, sorted: hidden ones too, but not the list of outputs.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.retain(|name| name != ".mazecv-outputs");
        names.sort();
        names
    }

    /// Draws a closed 10×10 maze.
    pub fn draw_maze(&self, name: &str, seed: u32) {
        self.run(&format!("generate 10x10 --seed {seed} -o {name}")).exits(0);
    }

    /// Writes a TIFF whose pages are these pictures.
    pub fn bind(&self, name: &str, pages: &[&str]) {
        let mut file = std::io::Cursor::new(Vec::new());
        let mut encoder = tiff::encoder::TiffEncoder::new(&mut file).unwrap();
        for page in pages.iter().map(|page| self.picture(page)) {
            encoder.write_image::<tiff::encoder::colortype::RGB8>(page.width(), page.height(), &page).unwrap();
        }
        self.write(name, file.into_inner());
    }

    /// Writes a picture of nothing.
    pub fn draw_blank(&self, name: &str) {
        self.write(name, "");
        image::RgbImage::from_pixel(200, 150, [250; 3].into()).save(self.path(name)).unwrap();
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs a shell script, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(Command::new("sh").args(["-c", script, BINARY]).current_dir(self.0.path()))
    }

    /// The first report of a run with `--json`.
    pub fn report(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json_lines().remove(0)
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { exit: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, exit: i32) -> Self {
        assert_eq!(self.exit, Some(exit), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every report.
    pub fn column(&self, field: &str) -> Value {
        self.json_lines().iter().map(|report| report[field].clone()).collect()
    }
}
