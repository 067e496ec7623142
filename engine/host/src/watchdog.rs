//! Drives a plugin's call on the caller's thread and abandons it when its time is up.
//!
//! Guest code yields at every tick and whenever it waits, so one deadline covers both a loop and a sleep.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use wasmtime::Engine;

const TICK: Duration = Duration::from_millis(50);

/// The thread ends with the engine.
pub(crate) fn start_ticking(engine: &Engine) -> std::io::Result<()> {
    let engine = engine.weak();
    let tick = move || {
        while engine.upgrade().map(|engine| engine.increment_epoch()).is_some() {
            thread::sleep(TICK);
        }
    };
    thread::Builder::new().name("plugin-clock".to_owned()).spawn(tick).map(drop)
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// `None` when the time ran out. `serve` runs whenever the call waits, and its time is not counted.
pub(crate) fn run<T>(call: impl Future<Output = T>, limit: Duration, mut serve: impl FnMut()) -> Option<T> {
    // Tokio's fairness budget would hold the call up for a scheduler that this thread is not running.
    let mut call = pin!(tokio::task::unconstrained(call));
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    let started = Instant::now();
    let mut allowed = limit;
    loop {
        if let Poll::Ready(outcome) = call.as_mut().poll(&mut Context::from_waker(&waker)) {
            return Some(outcome);
        }
        let serving = Instant::now();
        serve();
        allowed = allowed.saturating_add(serving.elapsed());
        // Whatever `serve` blocked on may have used up the wake-up, so never wait past a tick.
        thread::park_timeout(allowed.checked_sub(started.elapsed())?.min(TICK));
    }
}
