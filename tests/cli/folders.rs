//! Folders and several files.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn the_output_mirrors_the_tree_and_a_bad_file_stops_nothing() {
    let sandbox = Sandbox::new();
    for (seed, name) in (1..).zip(["in/a.jpg", "in/a.png", "in/deep/b.PNG", "in/.hidden/c.png", "in/out/d.png"]) {
        sandbox.draw_maze(name, seed);
    }
    sandbox.write("in/broken.jpg", "");
    sandbox.write("in/notes.txt", "");
    sandbox.write("in/out/broken.png", "old");
    let ran = sandbox.run("in -o in/out --json").exits(3).complains("4 files: 3 solved, 1 error; 1 other file skipped");
    assert_eq!(
        ran.complains("broken.png is still there").column("status"),
        json!(["solved", "solved", "error", "solved"])
    );
    assert_eq!(sandbox.list("in/out"), ["a.jpg.png", "a.png.png", "broken.png", "d.png", "deep"]);
    assert_eq!(sandbox.list("in/out/deep"), ["b.png"]);
}

#[test]
fn a_folder_without_pictures_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("in/notes.txt", "");
    sandbox.run("in").exits(3).complains("no pictures");
}

#[test]
fn the_same_bytes_come_out_whatever_the_threads() {
    let sandbox = Sandbox::new();
    for seed in 0..12 {
        sandbox.run(&format!("generate {0}x{0} --seed {seed} -o in/{seed:02}.png", 40 - 3 * seed)).exits(0);
    }
    assert_eq!(sandbox.run("in -o one --json -j 1").exits(0), sandbox.run("in -o four --json -j 4"));
    for name in sandbox.list("in") {
        assert!(sandbox.read(&format!("one/{name}")) == sandbox.read(&format!("four/{name}")));
    }
}

#[test]
fn names_that_would_clash_each_get_their_own_output() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S.E\n\nS..E\n");
    for name in ["a-1.txt", "x/b.txt", "y/b.txt"] {
        sandbox.write(name, "SE");
    }
    sandbox.run("a.txt a-1.txt x/b.txt y/b.txt -o out").exits(0);
    assert_eq!(sandbox.list("out"), ["a-1.png", "a-1_.png", "a.png", "x", "y"]);
}

#[cfg(target_os = "linux")]
mod odd_entries {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn odd_names_link_loops_and_pipes_are_handled() {
        let sandbox = Sandbox::new();
        sandbox.draw_maze("maze.png", 1);
        let names = [&b"with space.png"[..], b"latin\xE9.png", b"line\nbreak.png"].map(OsStr::from_bytes);
        names.iter().for_each(|name| sandbox.write(sandbox.path("in").join(name), sandbox.read("maze.png")));
        symlink(".", sandbox.path("in/loop")).unwrap();
        symlink("gone.png", sandbox.path("in/dangling.png")).unwrap();
        sandbox.shell("mkfifo in/pipe.png").exits(0);
        let ran = sandbox.run("in -o out --json").exits(3);
        assert_eq!(ran.column("status"), json!(["error", "solved", "solved", "solved"]));
        assert!(names.iter().all(|name| sandbox.path("out").join(name).is_file()));
    }

    #[test]
    fn a_folder_that_cannot_be_listed_is_an_error_and_the_rest_goes_on() {
        let sandbox = Sandbox::new();
        sandbox.draw_maze("in/locked/a.png", 1);
        sandbox.draw_maze("in/open/b.png", 2);
        let set_mode =
            |mode| std::fs::set_permissions(sandbox.path("in/locked"), PermissionsExt::from_mode(mode)).unwrap();
        set_mode(0);
        // Permissions do not bind the superuser.
        let locked = if std::fs::read_dir(sandbox.path("in/locked")).is_ok() { "solved" } else { "error" };
        assert_eq!(sandbox.run("in --json").column("status"), json!([locked, "solved"]));
        set_mode(0o755);
    }
}
