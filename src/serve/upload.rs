//! Bodies on their way in and out, within limits on their size, their time and their sum.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::reply::Failure;

/// Above a phone's largest photo.
const MAX_BODY_BYTES: usize = 64 << 20;
/// What all uploads and unsent answers may hold between them.
const TRANSIT_BYTES: usize = 256 << 20;
/// An answer this small goes straight into the system's buffers, and is never refused.
const SMALL_ANSWER_BYTES: usize = 64 << 10;

/// The room for bodies, at a permit a byte.
pub struct Transit(Arc<Semaphore>);

/// Bytes that take up room until they are dropped.
pub struct Counted<T> {
    bytes: T,
    room: OwnedSemaphorePermit,
}

impl<T: AsRef<[u8]>> AsRef<[u8]> for Counted<T> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl Transit {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(TRANSIT_BYTES)))
    }

    pub async fn receive(&self, body: Body, timeout: Duration) -> Result<Counted<Vec<u8>>, Failure> {
        tokio::time::timeout(timeout, self.collect(body)).await.unwrap_or_else(|_| {
            let message = format!("the body did not arrive in {timeout:?}; send a smaller file, or raise --timeout");
            Err(Failure::new(StatusCode::REQUEST_TIMEOUT, message))
        })
    }

    pub fn send(&self, bytes: Bytes) -> Result<Bytes, Failure> {
        if bytes.len() <= SMALL_ANSWER_BYTES {
            return Ok(bytes);
        }
        let room = self.room_for(bytes.len().min(TRANSIT_BYTES))?;
        Ok(Bytes::from_owner(Counted { bytes, room }))
    }

    /// Room is taken as bytes arrive, so that a client cannot fill it by promising them.
    async fn collect(&self, mut body: Body) -> Result<Counted<Vec<u8>>, Failure> {
        let promised = check_length(body.size_hint().lower())?;
        let mut upload = Counted { bytes: Vec::with_capacity(promised), room: self.room_for(0)? };
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|_| Failure::new(StatusCode::BAD_REQUEST, "the body broke off; send it again"))?;
            let Some(data) = frame.data_ref() else { continue };
            check_length((upload.bytes.len() + data.len()) as u64)?;
            upload.room.merge(self.room_for(data.len())?);
            upload.bytes.extend_from_slice(data);
        }
        Ok(upload)
    }

    fn room_for(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Failure> {
        self.0.clone().try_acquire_many_owned(bytes as u32).map_err(|_| Failure::busy())
    }
}

fn check_length(bytes: u64) -> Result<usize, Failure> {
    if bytes > MAX_BODY_BYTES as u64 {
        return Err(Failure::too_large(&format!(
            "the file is over the server's limit of {} MiB",
            MAX_BODY_BYTES >> 20
        )));
    }
    Ok(bytes as usize)
}
