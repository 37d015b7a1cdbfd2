//! A request's way to a worker thread, within limits on the requests and the memory in use.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, SemaphorePermit, oneshot};

use super::Settings;
use super::reply::{Failure, Reply};
use super::upload::Transit;
use crate::picture::Picture;
use crate::pipeline::{self, MAX_ROBOT_CELLS, Page, ROBOT_BYTES_A_CELL, guarded};
use crate::{Error, Format, Look, Options, View, Wording};

/// Requests that are arriving, waiting or being worked on.
const MAX_REQUESTS: usize = 128;
/// What the requests being worked on may hold between them. It admits a 200 MP photo.
const MEMORY_MIB: u64 = 1024;
/// A maze file has up to a cell a byte, and each needs room to be parsed, searched and reported.
const TEXT_MEMORY_A_BYTE: u64 = 16;
/// The same where it is drawn too, at up to 16×16 pixels a cell.
const DRAWN_MEMORY_A_BYTE: u64 = 1024;
/// A pixel in RGB, and at worst as much again encoded.
const OUTPUT_MEMORY_A_PIXEL: u64 = 6;
/// The same where it is encoded as a JPEG.
const JPEG_MEMORY_A_PIXEL: u64 = 4;
/// An answer key's pages may take this much, and as much again as they are joined.
pub const ANSWER_KEY_BYTES: usize = 64 << 20;

pub type Endpoint = fn(&Job) -> Result<Reply, Failure>;

pub struct Service {
    timeout: Duration,
    deadline: Duration,
    requests: Arc<Semaphore>,
    transit: Transit,
    /// A permit a MiB.
    memory: Semaphore,
}

/// A request that has arrived whole, on a thread that may block.
pub struct Job<'a> {
    pub query: &'a [(String, String)],
    pub body: &'a [u8],
    pub wording: Wording,
    memory: &'a Semaphore,
    /// Closed once the client has gone or the deadline has passed.
    client: &'a oneshot::Sender<Result<Reply, Failure>>,
}

impl Service {
    pub fn new(&Settings { timeout, deadline, .. }: &Settings) -> Self {
        let (requests, memory) = (Arc::new(Semaphore::new(MAX_REQUESTS)), Semaphore::new(MEMORY_MIB as usize));
        Self { timeout, deadline, requests, transit: Transit::new(), memory }
    }

    pub async fn answer(
        self: Arc<Self>,
        request: Request,
        endpoint: Endpoint,
        wording: Wording,
    ) -> Result<Reply, Failure> {
        let Query(query) = Query::<Vec<_>>::try_from_uri(request.uri())
            .map_err(|rejection| Failure::bad_request(Error::new(rejection.body_text())))?;
        if request.headers().get(CONTENT_TYPE).is_some_and(|media| media.as_bytes().starts_with(b"multipart/")) {
            let message = "the body is a form; send the file itself, as curl --data-binary @photo.jpg does";
            return Err(Failure::bad_request(Error::new(message)));
        }
        let place = self.requests.clone().try_acquire_owned().map_err(|_| Failure::busy())?;
        let upload = self.transit.receive(request.into_body(), self.timeout).await?;
        let (deadline, (client, answered)) = (self.deadline, oneshot::channel());
        tokio::task::spawn_blocking(move || {
            if client.is_closed() {
                return;
            }
            let job = Job { query: &query, body: upload.as_ref(), wording, memory: &self.memory, client: &client };
            let reply = guarded(|| endpoint(&job)).map_err(Failure::unprocessable).flatten();
            let reply = reply.map_err(|failure| failure.worded(wording));
            drop((upload, place));
            let _ = client.send(reply.and_then(|reply| Ok(Reply { body: self.transit.send(reply.body)?, ..reply })));
        });
        let late = |_| {
            let message = format!("there was no answer in {deadline:?}; send fewer pages, or raise --deadline");
            Failure::new(StatusCode::GATEWAY_TIMEOUT, message)
        };
        tokio::time::timeout(deadline, answered).await.map_err(late)?.unwrap_or_else(|_| Err(Failure::busy()))
    }
}

impl Job<'_> {
    /// The file's pages, which end early once nobody waits for the answer.
    pub fn pages(&self, file: &[u8], options: &Options) -> impl Iterator<Item = Page> {
        let mut pages = pipeline::read(file, options, None);
        std::iter::from_fn(move || if self.client.is_closed() { None } else { pages.next() })
    }

    /// Waits until there is memory to read this file and write it so, and holds it until the result is dropped.
    pub fn reserve(
        &self,
        file: &[u8],
        options: &Options,
        format: Format,
        look: &Look,
    ) -> Result<SemaphorePermit<'_>, Failure> {
        let is_drawn = matches!(format, Format::Png | Format::Jpeg | Format::Svg | Format::Gif | Format::Pdf);
        let is_whole_picture =
            format == Format::Pdf || is_drawn && format != Format::Gif && look.view == View::Original;
        let cost = Picture::cost(file).unwrap_or_default();
        let sized_px = look.size.filter(|_| is_drawn).map_or(0, |side| u64::from(side).pow(2));
        let output_px = if is_whole_picture && cost.pixels > 0 { cost.pixels } else { sized_px };
        let output = output_px * if format == Format::Jpeg { JPEG_MEMORY_A_PIXEL } else { OUTPUT_MEMORY_A_PIXEL };
        let gathered = if format == Format::Pdf { 2 * ANSWER_KEY_BYTES } else { 0 };
        let pixels_mib = (cost.memory + output + (file.len() + gathered) as u64).div_ceil(1 << 20);
        if pixels_mib > MEMORY_MIB {
            let what = if is_whole_picture { "drawing on the whole picture" } else { "the picture" };
            let need = format!("{what} needs {pixels_mib} MiB of memory, over the server's limit of {MEMORY_MIB}");
            return Err(Failure::too_large(&need));
        }
        // For text there is only a worst case, which is reason to work alone but not to refuse.
        let text_bytes = if Picture::is_picture(file) { 0 } else { file.len() as u64 };
        let text_mib = (text_bytes * if is_drawn { DRAWN_MEMORY_A_BYTE } else { TEXT_MEMORY_A_BYTE }) >> 20;
        let is_for_robot = options.clearance.is_some() || options.turn_cost.is_some();
        let robot_cells = if is_for_robot { cost.pixels.max(text_bytes).min(MAX_ROBOT_CELLS) } else { 0 };
        let robot_mib = (robot_cells * ROBOT_BYTES_A_CELL) >> 20;
        let wanted = self.memory.acquire_many((pixels_mib + text_mib + robot_mib).min(MEMORY_MIB) as u32);
        Handle::current().block_on(wanted).map_err(|_| Failure::busy())
    }
}
