//! Many files at once: in parallel, delivered in order, in bounded memory.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::Error;
use crate::pipeline::{STACK_BYTES, guarded};

/// Each thread may finish this many files while an earlier one is still at work.
const LOOKAHEAD_A_THREAD: usize = 32;
/// Files in progress may hold this much between them. One that needs more runs alone.
const BUDGET_BYTES: u64 = 1 << 30;

/// What a file's work hands over.
pub enum Event<T> {
    Item(T),
    Panicked(Error),
    Finished,
}

pub struct Batch {
    threads: usize,
    held_bytes: Mutex<u64>,
    released: Condvar,
}

impl Batch {
    /// `jobs` is the number of threads asked for.
    pub fn new(files: usize, jobs: Option<u16>) -> Self {
        if files > 1 || jobs.is_some() {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).stack_size(STACK_BYTES);
            // If no pool can be built as asked, rayon's default serves.
            let _ = if jobs == Some(1) { pool.use_current_thread() } else { pool }.build_global();
        }
        Self::on_threads(if files > 1 { rayon::current_num_threads() } else { 1 })
    }

    fn on_threads(threads: usize) -> Self {
        Self { threads, held_bytes: Mutex::new(0), released: Condvar::new() }
    }

    /// Runs `work` for each of `0..files`. `deliver` gets what it emits, in order, and may call the rest off.
    pub fn run<T: Send>(
        &self,
        files: usize,
        work: impl Fn(usize, &mut dyn FnMut(T)) + Sync,
        mut deliver: impl FnMut(usize, Event<T>) -> ControlFlow<()> + Send,
    ) {
        let work = |file, emit: &mut dyn FnMut(Event<T>)| {
            if let Err(panic) = guarded(|| work(file, &mut |item| emit(Event::Item(item)))) {
                emit(Event::Panicked(panic));
            }
            emit(Event::Finished);
        };
        if self.threads > 1 {
            return self.run_in_parallel(files, work, deliver);
        }
        let mut stopped = false;
        for file in 0..files {
            work(file, &mut |event| stopped |= deliver(file, event).is_break());
            if stopped {
                break;
            }
        }
    }

    fn run_in_parallel<E: Send>(
        &self,
        files: usize,
        work: impl Fn(usize, &mut dyn FnMut(E)) + Sync,
        deliver: impl FnMut(usize, E) -> ControlFlow<()> + Send,
    ) {
        let queue = Mutex::new(Queue { files, begun: 0, delivered: 0, waiting: BTreeMap::new(), deliver });
        let moved_on = Condvar::new();
        rayon::broadcast(|_| {
            loop {
                let window = LOOKAHEAD_A_THREAD * self.threads;
                let room = moved_on.wait_while(lock(&queue), |queue| queue.begun >= queue.delivered + window);
                let Some(file) = room.unwrap_or_else(PoisonError::into_inner).begin() else { break };
                let mut events = Vec::new();
                work(file, &mut |event| events.push(event));
                lock(&queue).finish(file, events);
                moved_on.notify_all();
            }
        });
    }

    /// Waits until the budget has room for this many bytes, and holds them until the result is dropped.
    pub fn reserve(&self, bytes: impl FnOnce() -> u64) -> Option<Reservation<'_>> {
        let bytes = (self.threads > 1).then(bytes)?;
        let room = self.released.wait_while(lock(&self.held_bytes), |held| *held > 0 && *held + bytes > BUDGET_BYTES);
        *room.unwrap_or_else(PoisonError::into_inner) += bytes;
        Some(Reservation { batch: self, bytes })
    }
}

pub struct Reservation<'a> {
    batch: &'a Batch,
    bytes: u64,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        *lock(&self.batch.held_bytes) -= self.bytes;
        self.batch.released.notify_all();
    }
}

struct Queue<E, D> {
    files: usize,
    begun: usize,
    delivered: usize,
    /// Files that finished before their turn.
    waiting: BTreeMap<usize, Vec<E>>,
    deliver: D,
}

impl<E, D: FnMut(usize, E) -> ControlFlow<()>> Queue<E, D> {
    fn begin(&mut self) -> Option<usize> {
        (self.begun < self.files).then(|| {
            self.begun += 1;
            self.begun - 1
        })
    }

    fn finish(&mut self, file: usize, events: Vec<E>) {
        self.waiting.insert(file, events);
        while let Some(events) = self.waiting.remove(&self.delivered) {
            for event in events {
                if (self.deliver)(self.delivered, event).is_break() {
                    self.files = self.begun;
                }
            }
            self.delivered += 1;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn a_panic_costs_one_file_and_the_order_holds() {
        for threads in [1, 4] {
            let mut seen = Vec::new();
            let work = |file, emit: &mut dyn FnMut(usize)| if file == 70 { panic!("bad decoder") } else { emit(file) };
            Batch::on_threads(threads).run(500, work, |file, event| {
                match event {
                    Event::Item(item) => seen.push(item),
                    Event::Panicked(error) => assert!(file == 70 && error.to_string().contains("bad decoder")),
                    Event::Finished => {}
                }
                ControlFlow::Continue(())
            });
            assert_eq!(seen, (0..500).filter(|&file| file != 70).collect::<Vec<_>>());
        }
    }

    #[test]
    fn files_that_fill_the_budget_run_one_at_a_time() {
        let (batch, running) = (Batch::on_threads(4), AtomicUsize::new(0));
        let work = |_, emit: &mut dyn FnMut(usize)| {
            let _held = batch.reserve(|| 2 * BUDGET_BYTES);
            emit(running.fetch_add(1, Ordering::SeqCst));
            std::thread::yield_now();
            running.fetch_sub(1, Ordering::SeqCst);
        };
        let mut alone = 0;
        batch.run(200, work, |_, event| {
            alone += usize::from(matches!(event, Event::Item(0)));
            ControlFlow::Continue(())
        });
        assert_eq!(alone, 200);
    }
}
