//! Keeps a slow call from holding up the others.
//!
//! A call is about a millisecond of work, and all share one thread, since handing each to another would add
//! a quarter to that. A call that is large, or follows a slow one, gets a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use futures::FutureExt;
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, oneshot};

use crate::strategy::STACK_BYTES;

const SLOW: Duration = Duration::from_millis(10);
/// One slow poll may be chance. If another follows within this many calls, up to this many later calls
/// each get a thread of their own.
const CAUTION: u32 = 32;

/// One permit for each core.
static HELPERS: std::sync::LazyLock<Semaphore> =
    std::sync::LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)));

#[derive(Default)]
pub struct Isolation {
    /// Rises with each slow poll, and falls with each call.
    strain: Arc<AtomicU32>,
}

impl Isolation {
    /// Dropping the future abandons the call, wherever it runs.
    pub async fn run<T: Send + 'static>(
        &self,
        is_large: bool,
        call: impl Future<Output = T> + Send + 'static,
    ) -> T {
        let strain = self.strain.clone();
        let before =
            strain.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |strain| strain.checked_sub(1));
        let mut call = call.boxed();
        let timed = std::future::poll_fn(move |context| {
            let started = Instant::now();
            let poll = call.poll_unpin(context);
            if started.elapsed() > SLOW && !is_large {
                let raised = |strain: u32| Some((strain + CAUTION).min(2 * CAUTION));
                let _ = strain.fetch_update(Ordering::Relaxed, Ordering::Relaxed, raised);
            }
            poll
        });
        if is_large || before.is_ok_and(|strain| strain > CAUTION) {
            on_own_thread(timed).await
        } else {
            timed.await
        }
    }
}

async fn on_own_thread<T: Send + 'static>(call: impl Future<Output = T> + Send + 'static) -> T {
    let (mut sender, answer) = oneshot::channel();
    let here = Arc::new(Mutex::new(Some(call)));
    let there = here.clone();
    let runtime = Handle::current();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let call = there.lock().take()?;
        let answer = runtime.block_on(async {
            tokio::select! { answer = call => Some(answer), () = sender.closed() => None }
        });
        sender.send(answer?).ok()
    });
    // With no thread to be had, a slow answer is better than none.
    let unstarted = if thread.is_err() { here.lock().take() } else { None };
    match unstarted {
        Some(call) => call.await,
        None => answer.await.expect("a call's panics are caught where they happen"),
    }
}

/// Does `work` off the shared thread, with no more at once than there are cores.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let turn = HELPERS.acquire().await.ok()?;
    let working = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    working.await.ok()
}
