//! Nothing lost, nothing stuck.
#![cfg(target_os = "linux")]

use std::os::unix::fs::{FileTypeExt, symlink};
use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox};

#[test]
fn no_spelling_of_an_input_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("in/maze.txt", "S-E\n");
    symlink("in", sandbox.path("alias")).unwrap();
    symlink("in/maze.txt", sandbox.path("soft.txt")).unwrap();
    std::fs::hard_link(sandbox.path("in/maze.txt"), sandbox.path("hard.txt")).unwrap();
    for output in ["in/maze.txt", "in/new/../maze.txt", "alias/maze.txt", "soft.txt", "hard.txt", "in --format txt"] {
        sandbox.run(&format!("in/maze.txt -o {output}")).exits(3).complains("it is an input");
    }
    sandbox.shell("$0 - -o in/maze.txt < in/maze.txt").exits(3).complains("it is an input");
    sandbox.write("ends.json", "{}");
    sandbox.run("in/maze.txt --endpoints ends.json -o ends.json").exits(3).complains("it is an input");
    assert_eq!(sandbox.text("in/maze.txt"), "S-E\n");
}

#[test]
fn an_output_is_replaced_by_a_later_run_but_not_by_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S-E\n");
    sandbox.write("b.txt", "S--E\n");
    sandbox.write("out/a.txt", "old");
    symlink("a.txt", sandbox.path("out/b.txt")).unwrap();
    sandbox.run("a.txt b.txt -o out --format txt -j 1 --force").exits(3).complains("written it already");
    assert_eq!(sandbox.text("out/a.txt"), "S.E\n");
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_output_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "S-E\n");
    sandbox.write("out/solved.png", "old");
    // Past the file size limit a write fails as on a full disk, or, if the signal is not ignored, kills.
    sandbox.shell("trap '' XFSZ; ulimit -f 1; $0 maze.txt -o out/solved.png").exits(3).complains("cannot write");
    assert_eq!(sandbox.list("out"), ["solved.png"]);
    assert_eq!(sandbox.shell("ulimit -c 0; ulimit -f 1; exec $0 maze.txt -o out/solved.png").exit, None);
    assert_eq!(sandbox.text("out/solved.png"), "old");
}

#[test]
fn a_private_output_stays_private() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "S-E\n");
    sandbox.shell("touch out.png; chmod 600 out.png; $0 maze.txt -q -o out.png; ls -l out.png").prints("-rw-------");
}

#[test]
fn a_pipe_as_the_output_is_written_to_and_stays_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "S-E\n");
    sandbox.shell("mkfifo out.txt; timeout 20 cat out.txt & $0 maze.txt -q -o out.txt; wait").prints("S.E");
    assert!(sandbox.path("out.txt").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_is_no_error_and_the_files_are_still_written() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S-E\n");
    sandbox.write("b.txt", "S-E\n");
    for arguments in ["a.txt b.txt -o out --json -q", "a.txt", "generate 5x5 -q", "compare a.txt", "man"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::of(sandbox.command(arguments).stdout(Stdio::from(writer))).exits(0).stderr, "");
    }
    assert_eq!(sandbox.list("out"), ["a.png", "b.png"]);
}

#[test]
fn standard_output_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "S-E\n");
    sandbox.shell("trap '' XFSZ; ulimit -f 0; $0 maze.txt --json > report").exits(3).complains("standard output");
}

#[test]
fn inputs_past_the_limits_are_refused_under_a_cap_on_memory_and_time() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("vast.png")).unwrap().set_len(3 << 30).unwrap();
    let mut claim = Vec::new();
    let mut writer = png::Encoder::new(&mut claim, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9C]).unwrap();
    drop(writer);
    sandbox.write("claim.png", claim);
    sandbox.write("nested.json", "[".repeat(100_000));
    let capped = |arguments: &str| sandbox.shell(&format!("ulimit -v 400000; ulimit -t 5; $0 {arguments}"));
    capped("vast.png").exits(3).complains("limit");
    capped("claim.png").exits(3).complains("limit");
    capped("nested.json").exits(3);
    capped("generate 99999x99999").exits(2);
}
