use fastrand::Rng;

use super::*;
use crate::maze::{Generator, SOLID, Side, generate};
use crate::search::{Algorithm, search};

/// In the samples, `/` is a line break.
fn read(sample: &str) -> Result<Parsed, Error> {
    let mut mazes = parse(sample.replace('/', "\n").as_bytes());
    assert_eq!(mazes.len(), 1, "{sample}");
    mazes.remove(0)
}

fn ends(clues: &Clues) -> (Cell, Vec<Cell>) {
    match (&clues.starts[..], &clues.openings[..]) {
        ([start], _) => (*start, clues.goals.clone()),
        (_, [first, second]) => (first[0], second.clone()),
        _ => (clues.assumed_start.unwrap(), clues.assumed_goals.clone()),
    }
}

fn solved_text(parsed: &Parsed) -> (usize, String) {
    let (start, goals) = ends(&parsed.clues);
    let path = search(&parsed.maze, start, &goals, Algorithm::Bfs).route.unwrap().path;
    let marks = Marks { start: Some(start), goals: &goals, path: &path };
    (path.len() - 1, write_text(&parsed.maze, &parsed.spelling, marks).unwrap())
}

const SAMPLES: &[(&str, usize)] = &[
    ("S.#/#.#/#.E", 4),
    ("s-#/#-#/#-g", 4),
    ("A #/# #/# B", 4),
    ("S.#/#.#/#.X", 4),
    ("S */* */* F", 4),
    ("S x/x X/x E", 4),
    ("S █/█ █/█ E", 4),
    ("S../..E", 3),
    ("#S#/   /#E#", 2),
    ("#S###/#/### E", 5),
    ("S.#  /#.#/#.E", 4),
    ("3 4/S.##/#.##/#.E#", 4),
    ("#.###/#...#/###.#", 4),
    ("S . #/# . #/# . E", 4),
    ("Level one/S.#/#.#/#.E/drawn at home", 4),
    ("2 0 1/1 0 3", 3),
    ("2, 0, 1/1, 0, 3", 3),
    ("\"2\";\"0\";\"1\";/1.0;0;3;/;;;", 3),
    ("S\t0\t1/1\t4\tF", 3),
    ("201/103", 3),
    ("2,0,1/,,/1,0,3", 3),
    ("11,6//11,12", 2),
    ("#S### /#   # /### #  /###E# ", 5),
    ("#S### /#   # /###E# ", 4),
    ("S  /## /E  ", 6),
    ("  S/ ##/  E", 6),
    ("  S . #/  # . #/  # . E", 4),
    ("\tS.#/\t#.#/\t#.E", 4),
    (r#""2", "0", "1"/"1", "0", "3""#, 3),
    ("0,1,2/0,0,3", 1),
    ("0,1/2,3", 1),
    (r#"{"walls":[[11,6],[11,12]],"start":[0.0,0.0],"end":[1.0,0.0]}"#, 3),
    ("```text/S.#/#.E/```", 3),
    ("3 2/0 0/2 1/0 0 1/1 0 0", 3),
    (r#"{"maze":[[0,1],[0,0]],"start":[0,0],"goal":[1,1],"status":"found"}"#, 2),
    (r##"[["S","#"],[".","E"]]"##, 2),
    (r##"["S#",".E"]"##, 2),
    ("[2,1]/[0,3]", 2),
    ("+--+--+/      |/+--+  +/      |/+--+--+", 3),
    ("  +-+-+/  p   |/  +-+ +/  |   |/  +g+-+", 3),
    ("o---o---o/| G     |/o---o   o/| S     |/o---o---o", 3),
    ("11,6/11,12", 2),
    ("[[11,6],[11,12]]", 2),
    ("0 0 1 0 1 1/0 1 1 0 1 1/1 0 0 1 1 0/1 1 1 1 0 0", 0),
    ("2 0 0 0 0 0/0 1 1 1 1 0/0 0 0 0 0 0/3 1 0 0 0 0", 3),
    (r#"{"version":1,"status":"solved","walls":[[11,6],[11,12]],"start":[0,0],"end":[1,0]}"#, 3),
];

#[test]
fn every_format_is_solved_and_its_solved_text_reads_back() {
    for &(sample, steps) in SAMPLES {
        let parsed = read(sample).unwrap_or_else(|error| panic!("{sample}: {error}"));
        let (found, text) = solved_text(&parsed);
        assert_eq!(found, steps, "{sample}");
        assert_eq!(read(&text).unwrap().maze, parsed.maze, "{sample}");
    }
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    for (sample, _) in SAMPLES {
        let (clean, text) = (read(sample).unwrap(), sample.replace('/', "\n"));
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = ["\r\n", "\r\r\n", "\r"].map(|ending| text.replace('\n', ending).into_bytes());
        for bytes in saved.into_iter().chain([utf16, format!("\u{feff}\n\n{text}\n \n\n").into_bytes()]) {
            let [Ok(parsed)] = &parse(&bytes)[..] else { panic!("{:?}", String::from_utf8_lossy(&bytes)) };
            assert_eq!((&parsed.maze, &parsed.clues), (&clean.maze, &clean.clues), "{sample}");
        }
    }
}

#[test]
fn margins_and_labels_are_no_part_of_the_maze() {
    for (saved, bare) in [
        ("    ####/    S  #/    ####/    E  #/    ####", "####/S  #/####/E  #/####"),
        (" ####/ S  #/ ####/ E  #/ ####", "####/S  #/####/E  #/####"),
        ("  S #/  ###/  E #", "S #/###/E #"),
        ("####  /#  S  /####  /#  E  /####  ", "####/#  S/####/#  E/####"),
        ("#### /#    /#### /#    /#### ", "####/#   /####/#   /####"),
        ("0,1,2,3,4/1,0,1,1,1/1,0,0,0,1", "1,0,1,1,1/1,0,0,0,1"),
        ("0,1,2/2,0,1/1,0,3", "2,0,1/1,0,3"),
        ("0.0,1.0,2.0/2,0,1/1,0,3", "2,0,1/1,0,3"),
        ("0,1/11,6/11,12", "11,6/11,12"),
        (",0,1,2/0,2,0,1/1,1,0,3", "2,0,1/1,0,3"),
    ] {
        let [found, expected] = [saved, bare].map(|text| read(text).unwrap_or_else(|error| panic!("{text}: {error}")));
        assert_eq!((found.maze, found.clues), (expected.maze, expected.clues), "{saved}");
    }
    let wide: Vec<_> = (0..20).map(|col| col.to_string()).collect();
    assert_eq!(read(&format!("{}/{}", wide.join(","), ["0"; 20].join(","))).unwrap().maze.rows(), 1);
}

#[test]
fn a_solved_maze_keeps_its_symbols() {
    for (sample, solved) in [
        ("S-/#E", "S./#E/"),
        ("a./#b", "a*/#b/"),
        ("2, 0/1, 3", "2, 4/1, 3/"),
        ("+-+-+/|p  |/+-+ +/|g  |/+-+-+", "+-+-+/|p .|/+-+ +/|g .|/+-+-+/"),
    ] {
        assert_eq!(solved_text(&read(sample).unwrap()).1.replace('\n', "/"), solved);
    }
}

#[test]
fn what_is_broken_or_unclear_is_named_with_its_place() {
    for (sample, message) in [
        ("", "empty"),
        ("Dear reader", "neither a picture"),
        ("\0\0\0", "neither a picture"),
        ("S.#/#?#/#.E", "line 2, column 2: unknown symbol \"?\""),
        ("S?#/#.#/#.E", "line 1, column 2: unknown"),
        ("S.#/#./#.E", "line 2, column 3: this row has 2"),
        ("S.S/..E", "line 1, column 3: a second start"),
        ("S.E/..E", "line 2, column 3: a second end"),
        ("S*X/X*E", "either * or X"),
        ("4 3/S.#/#.E", "line 1, column 1: the header"),
        ("3 2/0 0/2 0/0 0 1/1 0 0", "line 3, column 1: the end, at row 0, column 2, lies on a wall"),
        ("2,0,1/1,,3", "line 2, column 2: this entry is empty"),
        ("Infinity,0,1/2,0,3", "line 1, column 1: unknown symbol"),
        ("0100000/0111110/0000010/0111110/0100000", "0 looks like the wall"),
        ("11,6/11,13", "line 2, column 1: this cell and its neighbour disagree"),
        ("11,6/11,16", "line 2, column 2: unknown symbol \"16\""),
        ("+--+/|  |/+- +", "line 3, column 3"),
        ("+--+/|  |", "line 2, column 1"),
        ("+-+-+/|S S|/+-+-+", "second start"),
        ("0 0 1 1 1 1/0 1 1 1 1 1/0 2 1 1 1 1/1 0 1 1 1 1/1 2 1 1 1 1/2 0 1 1 1 1", "cell 1 1 is missing"),
        ("version 1/0 a.map 1 1 0 0 0 0 0", "scenarios"),
        ("type octile/height 99999/width 99999/map/.", "limit"),
        ("type octile/height 1/width 2/map/.", "line 5, column 2"),
        ("/ [[0,1],/[0,99]]", "line 3, column 5: unknown"),
        ("[[0,1],[0", "line 1, column 9"),
        (r#"{"maze":[[0]],"start":[0,1]}"#, "outside the 1x1 maze"),
        (r#"{"status":"unreadable","guess":[[15]]}"#, "holds no maze"),
        (r#"{"maze":[[0]],"start":[0.5,0]}"#, "a whole number"),
        (",0,1/0,2,0/2,1,3", "line 3, column 1: the first line numbers the columns"),
        (r#"{"version":2,"walls":"packed"}"#, "later mazecv"),
        (r#"{"walls":[[15]],"costs":[[0]]}"#, "`costs`"),
        (&"[".repeat(100_000), "line 1"),
    ] {
        let error = read(sample).expect_err(sample).to_string();
        assert!(error.contains(message), "{sample}: {error}");
    }
}

#[test]
fn a_broken_maze_does_not_hide_the_next() {
    let report = "{\"status\":\"no_maze\"}\n{\"tiles\":[[0,0]],\"costs\":[[1,3]],\"start\":[0,0],\"goals\":[[0,1]]}";
    for text in ["First maze\nS?E\n\n\nSecond maze\n\nS.\n.E\n", report] {
        let [Err(_), Ok(second)] = &parse(text.as_bytes())[..] else { panic!("{text}") };
        assert_eq!(second.clues.goals.len(), 1);
    }
}

#[test]
fn a_maze_without_a_border_has_no_openings_to_stand_in_for_an_end() {
    for sample in ["S..", "S#.", "S.#/###/#.."] {
        assert_eq!(read(sample).unwrap().clues.openings, Vec::<Vec<Cell>>::new(), "{sample}");
    }
}

#[test]
fn binary_micromouse_runs_up_the_columns() {
    let mut bytes = [0; 256];
    (bytes[0], bytes[16]) = (14, 8);
    let parsed = parse(&bytes).remove(0).unwrap();
    assert_eq!(parsed.maze.code(Cell::new(15, 0)), 13);
    let centre = [[7, 7], [7, 8], [8, 7], [8, 8]].map(Cell::from).to_vec();
    assert_eq!(ends(&parsed.clues), (Cell::new(15, 0), centre));
}

#[test]
fn moving_ai_letters_are_terrain_and_water_has_a_shore() {
    let parsed = read("type octile/height 2/width 3/map/S@W/GWW").unwrap();
    assert_eq!(parsed.clues, Clues::default());
    let joined = |a: [u32; 2], b: [u32; 2]| search(&parsed.maze, a.into(), &[b.into()], Algorithm::Bfs).route.is_some();
    assert!(joined([0, 0], [1, 0]) && joined([0, 2], [1, 1]) && !joined([1, 0], [1, 1]));
}

#[test]
fn what_is_written_reads_back_as_the_same_maze() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols, openness) = (rng.u32(1..8), rng.u32(1..8), rng.f32() * 1.2);
        let mut grid = generate(rows, cols, Generator::Kruskal, 0, seed).unwrap();
        for cell in grid.all_cells() {
            Side::ALL.into_iter().filter(|_| rng.f32() < openness).for_each(|side| grid.set_wall(cell, side, false));
        }
        let scattered = grid.all_cells().map(|_| if rng.f32() < openness { 0 } else { SOLID }).collect();
        let back = |text: &str| read(text).unwrap_or_else(|error| panic!("{text}{error}")).maze;
        assert_eq!(back(&write_micromouse(&grid.to_tiles(), Marks::default()).unwrap()), grid);
        for maze in [grid.to_tiles(), Maze::from_cells(Kind::Block, rows, cols, scattered), grid] {
            let mut array = Vec::new();
            write_array(&maze, &mut array).unwrap();
            let text = write_text(&maze, &Spelling::default(), Marks::default()).unwrap();
            for text in [String::from_utf8(array).unwrap(), text].into_iter().chain(write_csv(&maze)) {
                assert_eq!(back(&text), maze, "{text}");
            }
        }
    }
}

#[test]
fn an_output_that_cannot_hold_the_maze_says_so() {
    let tiles = |kind| Maze::from_cells(kind, 1, 2, vec![0; 2]);
    assert!(write_csv(&tiles(Kind::Freeform)).is_err() && write_csv(&tiles(Kind::Grid)).is_err());
    assert!(write_micromouse(&tiles(Kind::Block), Marks::default()).is_err());
    assert!(write_text(&tiles(Kind::Block).with_costs(vec![1, 3]), &Spelling::default(), Marks::default()).is_err());
}

/// Set `MAZECV_FUZZ_ROUNDS` for a longer run.
#[test]
fn mangled_files_give_a_sound_maze_or_an_error() {
    let rounds = std::env::var("MAZECV_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let samples: Vec<_> =
        SAMPLES.iter().map(|sample| sample.0).chain(["type octile/height 1/width 3/map/.W@"]).collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds {
        let mut bytes = rng.choice(&samples).unwrap().replace('/', "\n").into_bytes();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..=bytes.len());
            let donor = rng.choice(&samples).unwrap().replace('/', "\n").into_bytes();
            let from = rng.usize(..donor.len());
            let patch = match rng.u8(..8) {
                0 => vec![rng.u8(..)],
                _ => donor[from..].iter().take(rng.usize(..4)).copied().collect(),
            };
            bytes.splice(at..bytes.len().min(at + rng.usize(..3)), patch);
        }
        let mazes = parse(&bytes);
        assert!(!mazes.is_empty());
        for Parsed { maze, clues, spelling, .. } in mazes.into_iter().flatten() {
            assert!(clues.starts.iter().chain(&clues.goals).all(|&end| !maze.is_solid(end)));
            assert!(maze.disagreement().is_none());
            let marks = Marks { start: clues.starts.first().copied(), goals: &clues.goals, path: &[] };
            assert!(write_text(&maze, &spelling, marks).is_ok());
        }
    }
}
