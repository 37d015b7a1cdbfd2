//! The library's owned readings, borrowed frames, typed errors and mazes built in code.

use mazecv::{
    Basis, Cell, Channels, Error, ErrorKind, Format, Frame, Kind, Look, Maze, Options, Reading, Remedy, Setting, Side,
    Solution, View,
};

const PHOTO: &[u8] = include_bytes!("../../test_images/photo.jpg");

#[test]
fn a_reading_outlives_its_file_and_is_solved_on_other_threads() {
    fn shared<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let reading: Reading = shared(mazecv::read(&Vec::from(PHOTO), &Options::default()).unwrap());
    assert!(reading.confidence() > Some(0.85) && reading.doubtful().is_empty() && reading.corners().is_some());
    let solve = |col| {
        let mut options = Options::default();
        (options.start, options.ends) = (Some(Cell::new(0, col)), vec![Cell::new(9, 9)]);
        reading.solve(&options).unwrap()
    };
    let solution: Solution = shared(std::thread::scope(|scope| scope.spawn(|| solve(4)).join().unwrap()));
    assert_eq!((solution.ends(), solution.basis()), (Some((Cell::new(0, 4), Cell::new(9, 9))), Some(Basis::Given)));
    assert_eq!(solution.draw(&Look::default()).unwrap().into_bytes().len(), 400 * 400 * 3);
}

#[test]
fn every_layout_of_a_frame_gives_the_maze_and_the_colours_of_its_file() {
    let (photo, options) = (image::load_from_memory(PHOTO).unwrap().into_rgb8(), Options::default());
    let (expected, (width, height)) = (mazecv::solve(PHOTO, &options).unwrap(), photo.dimensions());
    let mut look = Look::default();
    look.view = View::Original;
    for (channels, order) in [
        (Channels::Gray, &[1][..]),
        (Channels::Rgb, &[0, 1, 2]),
        (Channels::Bgr, &[2, 1, 0]),
        (Channels::Rgba, &[0, 1, 2, 3]),
        (Channels::Bgra, &[2, 1, 0, 3]),
    ] {
        let stride = width as usize * order.len() + 13;
        let mut bytes = vec![0; stride * height as usize - 13];
        for (x, y, pixel) in photo.enumerate_pixels() {
            for (at, &channel) in (y as usize * stride + x as usize * order.len()..).zip(order) {
                bytes[at] = pixel.0.get(channel).copied().unwrap_or(0);
            }
        }
        let frame = Frame::with_stride(&bytes, width, height, channels, stride).unwrap();
        let (lent, kept) = (mazecv::solve_frame(frame.clone(), &options), mazecv::read_frame(frame, &options));
        for solution in [lent.unwrap(), kept.unwrap().solve(&options).unwrap()] {
            assert_eq!(solution.maze(), expected.maze(), "{channels:?}");
            let corner = if channels == Channels::Gray { [photo[(0, 0)][1]; 3] } else { photo[(0, 0)].0 };
            assert_eq!(solution.draw(&look).unwrap().into_bytes()[..3], corner);
        }
    }
}

#[test]
fn a_drawing_stays_exact_as_a_frame_even_with_a_clear_ground() {
    let grid = mazecv::generate(400, 400, Default::default(), 0, 1).unwrap();
    let is_wall = |x: u32, y: u32| match (x % 2, y % 2) {
        (1, 1) => false,
        (0, 1) if x < 800 => grid.has_wall(Cell::new(y / 2, x / 2), Side::Left),
        (1, 0) if y < 800 => grid.has_wall(Cell::new(y / 2, x / 2), Side::Up),
        _ => true,
    };
    let tiles: Vec<u8> = (0..801 * 801).map(|at| is_wall(at % 801, at / 801).into()).collect();
    let pixels: Vec<u8> = tiles.iter().flat_map(|tile| [0, 0, 0, 255 * tile]).collect();
    let reading =
        mazecv::read_frame(Frame::new(pixels, 801, 801, Channels::Bgra).unwrap(), &Options::default()).unwrap();
    assert!(reading.maze().kind() == Kind::Block && reading.maze().array() == tiles);
}

#[test]
fn a_buffer_that_does_not_fit_is_an_error() {
    let bytes = &[0; 100][..];
    for (frame, words) in [
        (Frame::new(bytes, 10, 10, Channels::Rgb), "100 bytes are not 10x10"),
        (Frame::new(bytes, u32::MAX, u32::MAX, Channels::Rgba), "are not"),
        (Frame::with_stride(bytes, 0, 10, Channels::Gray, 10), "empty"),
        (Frame::with_stride(bytes, 10, 2, Channels::Rgb, 10), "less than a row"),
        (Frame::with_stride(bytes, 10, 10, Channels::Gray, usize::MAX), "do not hold"),
    ] {
        assert!(frame.unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn a_refusal_has_its_kind_its_remedies_and_a_guess_to_mend() {
    let mut options = Options::default();
    options.start = Some(Cell::new(0, 0));
    let truth = mazecv::read(PHOTO, &options).unwrap();
    let mut photo = image::load_from_memory(PHOTO).unwrap().into_rgb8();
    imageproc::drawing::draw_filled_circle_mut(&mut photo, (720, 480), 75, [205, 150, 120].into());
    let refusal: Error = mazecv::solve_rgb(photo.to_vec(), photo.width(), photo.height(), &options).unwrap_err();
    assert!(refusal.kind() == ErrorKind::Covered && matches!(refusal.remedies(), [Remedy::Retake(_)]), "{refusal}");
    let guess = refusal.guess().unwrap();
    assert!(!guess.hidden().is_empty());
    let mended = guess.mended(truth.maze().clone()).unwrap().solve(&options).unwrap();
    assert_eq!(mended.route(), truth.solve(&options).unwrap().route());
    assert!(mended.export(Format::Png, &Look::default()).unwrap().len() > 50_000);
}

#[test]
fn the_library_names_its_own_fields_and_no_flag() {
    let mut options = Options::default();
    let missing = mazecv::solve(b"S..", &options).unwrap().route().unwrap_err();
    assert!(missing.to_string().ends_with("Give `start` and `ends`."));
    assert!(missing.worded(|_| Some("press here".into())).to_string().ends_with(" Press here."));
    options.end_px = Some([f32::NAN, 0.0]);
    assert_eq!(mazecv::solve(PHOTO, &options).unwrap_err().kind(), ErrorKind::Setting(Setting::EndPx));
}

#[test]
fn a_maze_is_built_from_codes_edited_and_seen_as_a_slice() {
    let mut maze = Maze::from_codes(2, 2, [11, 6, 11, 12]).unwrap();
    maze.set_wall(Cell::new(0, 0), Side::Down, false);
    assert_eq!(*maze.array(), [3, 6, 9, 12]);
    maze.set_cost(Cell::new(1, 0), 9);
    let path = mazecv::solve_maze(maze.clone(), &Options::default()).unwrap().route().unwrap().path.clone();
    assert_eq!((path[1], maze.costs()), (Cell::new(0, 1), Some(&[1, 1, 9, 1][..])));
    maze.set_cost(Cell::new(1, 0), 1);
    assert_eq!(maze, Maze::from_codes(2, 2, [3, 6, 9, 12]).unwrap());
    for (codes, words) in [(&[15, 0][..], "row 0, column 0"), (&[0, 16], "0 to 15"), (&[0], "do not fill")] {
        assert!(Maze::from_codes(1, 2, codes).unwrap_err().to_string().contains(words));
    }
}
