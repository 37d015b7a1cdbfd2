//! Showing a picture to the real binary.

use std::io::Write;
use std::process::Command;

use serde_json::Value;

/// Cargo builds it for tests and benchmarks.
pub const MAZECV: &str = match option_env!("CARGO_BIN_EXE_mazecv") {
    Some(built) => built,
    None => "mazecv",
};

/// The file's reports. A crash gives one whose status says so.
pub fn reports(bytes: &[u8]) -> Vec<Value> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let output = Command::new(MAZECV).arg(file.path()).arg("--json").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    if !matches!(output.status.code(), Some(0 | 1 | 3)) || output.stdout.is_empty() || errors.contains("panicked") {
        return vec![serde_json::json!({ "status": "crashed", "message": errors })];
    }
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}
