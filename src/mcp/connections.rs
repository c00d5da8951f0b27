//! Accepts connections, and closes idle ones when needed, so that they can never lock out a new caller.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::descriptors::SHARES;
use crate::player::Player;

/// After the last call has ended, how long its answer gets to leave.
const LAST_ANSWERS: Duration = Duration::from_secs(2);
/// Up to this many connections that have sent no valid message are not closed first: the game master's new
/// connections look the same until they have been read.
const NEWCOMERS: usize = 32;
/// A connection that was active this recently is not closed: a request or an answer may be on its way.
const GRACE: Duration = Duration::from_millis(250);
const PAUSE: Duration = Duration::from_millis(5);

/// One connection. Each of its requests carries this as an extension.
pub struct Connection {
    pub peer: IpAddr,
    closed: CancellationToken,
    usage: Mutex<Activity>,
}

struct Activity {
    calls_in_flight: usize,
    /// Whether it has delivered a whole message that passed the access checks.
    is_known: bool,
    last: Instant,
}

/// While this lives, its connection is not closed to make room.
pub struct InUse(Arc<Connection>);

impl Connection {
    pub fn hold(self: &Arc<Self>) -> InUse {
        let mut usage = self.usage.lock();
        *usage =
            Activity { calls_in_flight: usage.calls_in_flight + 1, is_known: true, last: Instant::now() };
        InUse(self.clone())
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        let mut usage = self.0.usage.lock();
        usage.calls_in_flight -= 1;
        usage.last = Instant::now();
    }
}

/// Closes the connection that has been idle longest. Unknown ones go first if there are more than
/// `NEWCOMERS` of them, and last otherwise.
fn make_room(open: &[Arc<Connection>]) {
    let unknown = open.iter().filter(|it| !it.usage.lock().is_known).count();
    let idle = open.iter().filter(|it| it.usage.lock().calls_in_flight == 0);
    let first_to_go = idle.min_by_key(|it| {
        let usage = it.usage.lock();
        (usage.is_known == (unknown > NEWCOMERS), usage.last)
    });
    if let Some(connection) = first_to_go
        && connection.usage.lock().last.elapsed() > GRACE
    {
        connection.closed.cancel();
    }
}

async fn accept(listener: TcpListener, router: Router, tasks: TaskTracker, stopping: CancellationToken) {
    let mut open: Vec<Arc<Connection>> = Vec::new();
    loop {
        open.retain(|connection| !connection.closed.is_cancelled());
        if open.len() >= SHARES.incoming {
            make_room(&open);
        }
        // Lets the tasks of closed connections end, and those of new ones start reading.
        tokio::task::yield_now().await;
        let accepted = if tasks.len() > SHARES.incoming { None } else { listener.accept().await.ok() };
        let Some((stream, peer)) = accepted else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        let usage = Mutex::new(Activity { calls_in_flight: 0, is_known: false, last: Instant::now() });
        let connection =
            Arc::new(Connection { peer: peer.ip().to_canonical(), closed: CancellationToken::new(), usage });
        open.push(connection.clone());
        tasks.spawn(serve_connection(stream, connection, router.clone(), stopping.clone()));
    }
}

async fn serve_connection(
    stream: TcpStream,
    connection: Arc<Connection>,
    router: Router,
    stopping: CancellationToken,
) {
    // Without this, each call waits some 40 ms for a delayed acknowledgement.
    let _ = stream.set_nodelay(true);
    let closed = connection.closed.clone();
    let _ends = closed.clone().drop_guard();
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let mut served = std::pin::pin!(
        hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service)
    );
    tokio::select! {
        _ = &mut served => {}
        () = closed.cancelled() => {}
        () = stopping.cancelled() => {
            served.as_mut().graceful_shutdown();
            let _ = served.await;
        }
    }
}

/// Serves until `stop` comes, and then until the calls in flight are answered.
pub async fn serve_http(
    listener: TcpListener,
    router: Router,
    player: &Player,
    closed: CancellationToken,
    stop: impl Future<Output = ()>,
) {
    let stopping = CancellationToken::new();
    let tasks = TaskTracker::new();
    let accepting = tokio::spawn(accept(listener, router, tasks.clone(), stopping.clone()));
    stop.await;
    accepting.abort();
    stopping.cancel();
    player.finish().await;
    closed.cancel();
    tasks.close();
    let _ = tokio::time::timeout(LAST_ANSWERS, tasks.wait()).await;
    player.finish().await;
}
