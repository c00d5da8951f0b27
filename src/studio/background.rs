//! Long work, kept off the threads that answer a game master, in the language of the page that asked.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

use crate::lang;
use crate::strategy::STACK_BYTES;

/// Runs `work` to its end on this thread, with a runtime of its own.
pub fn run_here<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

/// Starts `work` on a thread of its own, so that no real call waits behind it.
pub fn start(work: impl FnOnce() + Send + 'static) {
    let language = lang::current();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || lang::with(language, work)).expect("a thread can be started");
}

/// A panic becomes an error, so that the page is not left waiting for ever.
pub fn survive<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(anyhow!(tr!(
            "It stopped on an error inside jinro. The console has the details.",
            "jinro の内部エラーで止まりました。詳しくはコンソールに出ています。"
        )))
    })
}

/// Like `start`, and waits for what `work` gives.
pub async fn wait_for<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (send, outcome) = tokio::sync::oneshot::channel();
    start(move || drop(send.send(survive(work))));
    outcome.await?
}
