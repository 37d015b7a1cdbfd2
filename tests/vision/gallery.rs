//! The pictures in test_images/.

use std::process::Command;

use crate::simulator::command::MAZECV;
use crate::simulator::gallery;

#[test]
fn every_test_image_gives_its_expected_array() {
    let mut check = Command::new(MAZECV);
    let output =
        check.args(["check", "test_images", "expected"]).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert_eq!(printed.lines().last(), Some(&*format!("{} passed, 0 failed", gallery().len())), "\n{printed}");
    assert!(output.status.success());
}
