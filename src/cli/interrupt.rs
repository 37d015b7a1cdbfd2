//! Ctrl-C in a long run: the work stops at the next file or page, so that it can say how far it came.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

/// A wrapper such as `timeout` sends one Ctrl-C twice, so a second one counts only after this long.
const ECHO: Duration = Duration::from_millis(200);

static CAUGHT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on the first Ctrl-C is only noted. A second one kills.
pub fn catch() {
    CAUGHT.get_or_init(|| {
        let [caught, is_fatal] = [(); 2].map(|()| Arc::<AtomicBool>::default());
        let arm = {
            let is_fatal = is_fatal.clone();
            move || {
                while !is_caught() {
                    thread::sleep(ECHO);
                }
                thread::sleep(ECHO);
                is_fatal.store(true, Ordering::Relaxed);
            }
        };
        // Without a handler, the first one kills.
        let _ = thread::Builder::new()
            .spawn(arm)
            .and_then(|_| flag::register(SIGINT, caught.clone()))
            .and_then(|_| flag::register_conditional_default(SIGINT, is_fatal));
        caught
    });
}

pub fn is_caught() -> bool {
    CAUGHT.get().is_some_and(|caught| caught.load(Ordering::Relaxed))
}

/// Dies of a Ctrl-C that was caught, which is how a shell knows to stop its own loop too.
pub fn pass_on() {
    if is_caught() {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
