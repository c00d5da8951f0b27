//! What each signal does to a running player.

use futures::{Stream, StreamExt, stream};
#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use crate::console;

/// Makes a write past `ulimit -f` fail like any other, where it would kill the process.
pub fn outlive_full_files() {
    #[cfg(unix)]
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())));
}

/// Completes on Ctrl-C or SIGTERM. A second one ends the process at once. SIGHUP is only reported.
pub fn shutdown() -> impl Future<Output = ()> {
    #[cfg(unix)]
    if let Ok(mut hangups) = signal(SignalKind::hangup()) {
        tokio::spawn(async move {
            while hangups.recv().await.is_some() {
                let id = std::process::id();
                console::say(tr!(
                    "The terminal hung up. Play goes on. To stop: kill {id}",
                    "端末との接続が切れましたが、対戦は続けます。止めるには kill {id} を実行します。"
                ));
            }
        });
    }
    let stop = CancellationToken::new();
    let first = stop.clone();
    let mut requests = requests_to_stop();
    tokio::spawn(async move {
        requests.next().await;
        console::say(tr!(
            "Stopping once the calls in flight are answered. Ctrl-C again stops at once.",
            "処理中の呼び出しに答えてから終了します。もう一度 Ctrl-C を押すとすぐに止まります。"
        ));
        first.cancel();
        requests.next().await;
        std::process::exit(130);
    });
    stop.cancelled_owned()
}

fn requests_to_stop() -> impl Stream<Item = ()> + Unpin {
    #[cfg(unix)]
    let signals = [SignalKind::terminate(), SignalKind::interrupt()].map(signal);
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()];
    let streams = signals
        .into_iter()
        .flatten()
        .map(|mut signal| stream::poll_fn(move |context| signal.poll_recv(context)));
    stream::select_all(streams).chain(stream::pending())
}
