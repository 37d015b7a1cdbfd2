//! The networks, and running one over a view of any size. `training/` makes their weights.

use std::sync::{Arc, LazyLock};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

use super::table::Table;
use super::view::view;
use crate::Error;
use crate::geometry::Point;
use crate::picture::Picture;

/// A network takes whole multiples of this many pixels.
const BLOCK_PX: u32 = 16;
/// A large view is taken in parts of at most this side, each with a rim that only gives it context.
const PART_PX: u32 = 640;
const RIM_PX: u32 = 48;

pub static FINDER: LazyLock<Network<12>> = LazyLock::new(|| Network::load(include_bytes!("weights/finder.onnx"), 4));
pub static EDGES: LazyLock<Network<4>> = LazyLock::new(|| Network::load(include_bytes!("weights/edges.onnx"), 8));

pub static DOORS: LazyLock<Network<2>> = LazyLock::new(|| Network::load(include_bytes!("weights/doors.onnx"), 16));

thread_local! {
    /// rten cannot run without a pool. With one thread in it, for which the caller waits, a reading takes one core.
    static ONE_THREAD: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
}

/// It gives `N` numbers for each square of `stride_px` pixels.
pub struct Network<const N: usize> {
    model: Model,
    pub stride_px: u32,
}

impl<const N: usize> Network<N> {
    fn load(onnx: &'static [u8], stride_px: u32) -> Self {
        // Only these are linked into the program.
        let registry = || {
            op_registry!(
                Abs,
                Add,
                AveragePool,
                Cast,
                Conv,
                ConvTranspose,
                Div,
                Log,
                Mul,
                ReduceMean,
                Relu,
                Resize,
                Sigmoid,
                Sub
            )
        };
        let model = aside(|| ModelOptions::with_ops(registry()).load_static_slice(onnx));
        Self { model: model.expect("the trainer wrote this file"), stride_px }
    }

    /// The answers for a view of at least this size, whose point `p` shows `to_picture(p)`.
    pub fn run(
        &self,
        picture: &Picture,
        size: Point,
        to_picture: impl Fn(Point) -> Point,
    ) -> Result<Table<[f32; N]>, Error> {
        let [width, height] = [size.x, size.y].map(|px| (px.ceil() as u32).max(1).next_multiple_of(BLOCK_PX));
        let places = |px: u32| (px / self.stride_px) as usize;
        let mut answers = Table::from_fn(places(height), places(width), |_, _| [0.0; N]);
        for ((rows, seen_rows), (cols, seen_cols)) in
            parts(height).flat_map(|rows| parts(width).map(move |cols| (rows.clone(), cols)))
        {
            let origin = Point::new(seen_cols.start as f32, seen_rows.start as f32);
            let size = (seen_cols.len() as u32, seen_rows.len() as u32);
            let planes = self.answer(&view(picture, size, |point| to_picture(origin + point))?);
            let (across, area) = (places(size.0), places(size.0) * places(size.1));
            for row in places(rows.start)..places(rows.end) {
                for col in places(cols.start)..places(cols.end) {
                    let at = (row - places(seen_rows.start)) * across + col - places(seen_cols.start);
                    answers[(row, col)] = std::array::from_fn(|plane| planes[plane * area + at]);
                }
            }
        }
        Ok(answers)
    }

    fn answer(&self, pixels: &image::RgbImage) -> Vec<f32> {
        let colours = pixels.as_raw().as_chunks::<3>().0;
        let mut planes = Vec::with_capacity(pixels.len());
        (0..3).for_each(|plane| planes.extend(colours.iter().map(|pixel| f32::from(pixel[plane]))));
        let input = Value::from_shape([1, 3, pixels.height() as usize, pixels.width() as usize], planes)
            .expect("three values a pixel");
        let options = RunOptions::default().with_thread_pool(Some(ONE_THREAD.with(Arc::clone)));
        let output = aside(|| self.model.run_one(input.into(), Some(options)))
            .expect("the network takes any whole number of blocks");
        output.into_shape_vec::<f32, 4>().expect("the network gives planes of numbers").1
    }
}

/// rten waits for its pool by rayon's rules. On a caller's rayon thread, that would take up other pictures in mid-reading, and could deadlock.
fn aside<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

type Span = std::ops::Range<u32>;

/// Each part of a side, alone and with its rim.
fn parts(side_px: u32) -> impl Iterator<Item = (Span, Span)> + Clone {
    let length = side_px.div_ceil(side_px.div_ceil(PART_PX)).next_multiple_of(BLOCK_PX);
    let part = move |from: u32| {
        (from..(from + length).min(side_px), from.saturating_sub(RIM_PX)..(from + length + RIM_PX).min(side_px))
    };
    (0..side_px).step_by(length as usize).map(part)
}

pub fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
