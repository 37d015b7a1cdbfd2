//! Whose files may be replaced, several outputs, and runs that are stopped and resumed.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::sandbox::Sandbox;

const TWO_MAZES: &str = "S.E\n\nS..E\n";

#[test]
fn a_name_that_was_made_up_replaces_no_file_of_the_users() {
    for (arguments, users) in [
        ("m.txt -o ./", "m.png"),
        ("m.txt -o out/ --format csv", "out/m.csv"),
        ("m.txt -o out/ --format json", "out/m.json"),
        ("m.txt -o scan.png", "scan-1.png"),
        ("in -o in/sub", "in/sub/a.png"),
        ("in/a.png --debug stages", "stages/a/times.txt"),
        ("generate 5x5 --seed 7 -o out/", "out/maze-7.png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("m.txt", TWO_MAZES);
        sandbox.draw_maze("in/a.png", 1);
        sandbox.write(users, "mine");
        sandbox.run(arguments).exits(3).complains("--force");
        assert_eq!(sandbox.text(users), "mine");
        sandbox.run(&format!("{arguments} --force")).exits(0);
        assert_ne!(sandbox.read(users), b"mine");
    }
}

#[test]
fn an_input_whose_output_is_taken_is_one_error_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    ["a.txt", "b.txt", "out/a.json"].iter().for_each(|name| sandbox.write(name, "SE"));
    let ran = sandbox.run("a.txt b.txt -o out --format json --json").exits(3);
    assert_eq!(ran.column("status"), json!(["error", "solved"]));
}

#[test]
fn its_own_outputs_are_replaced_until_the_user_edits_them() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", TWO_MAZES);
    for size in (100..120).chain([100]) {
        sandbox.run(&format!("m.txt -o out/ --size {size}")).exits(0);
        assert_eq!(sandbox.picture("out/m-1.png").width(), size);
    }
    assert!(sandbox.text("out/.mazecv-outputs").lines().count() < 30, "the list does not grow for ever");
    let mut edited = sandbox.read("out/m.png");
    edited[40] ^= 1;
    sandbox.write("out/m.png", &edited);
    sandbox.run("m.txt -o out/").exits(3);
    assert_eq!(sandbox.read("out/m.png"), edited);
}

#[test]
fn a_read_only_file_is_kept_under_any_name() {
    let sandbox = Sandbox::new();
    ["m.txt", "m.png"].iter().for_each(|name| sandbox.write(name, "SE"));
    let mut permissions = sandbox.path("m.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("m.png"), permissions).unwrap();
    for output in ["m.png", "./ --force"] {
        sandbox.run(&format!("m.txt -o {output}")).exits(3).complains("read-only");
    }
    assert_eq!(sandbox.text("m.png"), "SE");
}

#[test]
fn several_inputs_and_a_files_name_make_one_file_or_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", TWO_MAZES);
    sandbox.write("b.txt", "S-E");
    let ran = sandbox.run("a.txt missing.txt b.txt -o all.json -o all.txt --json").exits(3);
    assert_eq!(sandbox.text("all.json"), ran.stdout);
    assert_eq!(sandbox.text("all.txt"), "S+E\n\nS++E\n\nS.E\n");
    for name in ["all.png", "all.CSV", "all.tiff", "all.jsonl"] {
        sandbox.run(&format!("a.txt b.txt -o {name}")).exits(2);
        assert!(!sandbox.path(name).exists());
    }
    sandbox.run("a.txt b.txt -o run-1.5").exits(0);
    assert_eq!(sandbox.list("run-1.5"), ["a-1.png", "a.png", "b.png"]);
}

#[test]
fn each_of_several_outputs_is_what_it_would_be_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 6x6 --seed 1 -o maze.png -o maze.csv").exits(0);
    let ran = sandbox.run("maze.png -o a.png -o a.json -o out/ -o - --format csv").exits(0);
    assert_eq!([ran.stdout, sandbox.text("out/maze.csv")], [(); 2].map(|()| sandbox.text("maze.csv")));
    for extension in ["png", "json"] {
        sandbox.run(&format!("maze.png -o alone.{extension}")).exits(0);
        assert!(sandbox.read(&format!("a.{extension}")) == sandbox.read(&format!("alone.{extension}")));
    }
    sandbox.run("maze.png -o maze.png -o other.png").exits(3).complains("it is an input");
    assert!(sandbox.path("other.png").exists());
}

#[test]
fn resuming_passes_over_only_what_is_whole_and_newer() {
    let sandbox = Sandbox::new();
    let names = ["cut", "done", "edited", "lost", "older"];
    names.iter().for_each(|name| sandbox.write(format!("{name}.txt"), TWO_MAZES));
    sandbox.write("walled.txt", "S#E");
    let run = "cut.txt done.txt edited.txt lost.txt older.txt walled.txt -o out --resume --force --json";
    assert_eq!(sandbox.run(run).exits(1).json_lines().len(), 11);
    sandbox.write("out/cut.png", &sandbox.read("out/cut.png")[..50]);
    sandbox.write("edited.txt", "S...E");
    fs::remove_file(sandbox.path("out/lost-1.png")).unwrap();
    let older = fs::File::options().write(true).open(sandbox.path("out/older.png")).unwrap();
    older.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    let ran = sandbox.run(run).exits(1).complains("unsolvable   walled.txt").complains("2 done earlier");
    assert_eq!(
        ran.column("input"),
        json!(["cut.txt", "cut.txt", "edited.txt", "lost.txt", "lost.txt", "older.txt", "older.txt"])
    );
    sandbox.run("done.txt -o done.png --resume").exits(2);
}

/// The second input is a pipe, which holds the run until the signal has come.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_a_summary_and_no_part_of_a_shared_file() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    ["a.txt", "c.txt", "all.json"].iter().for_each(|name| sandbox.write(name, "SE"));
    sandbox.shell("mkfifo b.txt").exits(0);
    let mut command = sandbox.command("a.txt b.txt c.txt -o out -o all.json -j 1");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = fs::File::create(sandbox.path("b.txt")).unwrap();
    sandbox.shell(&format!("kill -INT {0}; kill -INT {0}", child.id())).exits(0);
    pipe.write_all(b"SE").unwrap();
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    assert!(String::from_utf8(output.stdout).unwrap().contains("Stopped after 2 of 3 files: 2 solved"));
    assert_eq!((sandbox.list("out").len(), sandbox.text("all.json")), (2, "SE".into()));
}
