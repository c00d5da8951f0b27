//! MCP over stdin and stdout, one message a line. Nothing else is ever written to stdout.

use std::io::{BufRead, Read};
use std::sync::Arc;

use futures::channel::mpsc;
use futures::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;

use super::batch;
use super::frame::{Frame, MAX_REQUEST_BYTES, too_large};
use super::handler::Handler;
use crate::player::Player;

/// Serves until stdin closes or `stop` comes, and then until the calls in flight are answered.
pub async fn serve_stdio(player: Arc<Player>, stop: impl Future<Output = ()>) {
    let (mut to_server, incoming) = mpsc::channel(16);
    let (mut outgoing, mut to_client) = mpsc::channel::<String>(16);
    let handler = Handler::new(player.clone());
    tokio::spawn(handler.clone().connect(incoming, outgoing.clone()));
    let writer = tokio::spawn(async move {
        let mut stdout = tokio::io::stdout();
        while let Some(line) = to_client.next().await {
            let _ = stdout.write_all((line + "\n").as_bytes()).await;
            let _ = stdout.flush().await;
        }
    });

    let mut lines = read_lines();
    let mut stop = std::pin::pin!(stop);
    while let Some(line) = tokio::select! { line = lines.recv() => line, () = &mut stop => None } {
        if batch::is_batch(&line) && line.len() <= MAX_REQUEST_BYTES {
            let handler = handler.clone();
            let mut outgoing = outgoing.clone();
            player
                .tasks()
                .spawn(async move { outgoing.send(batch::answer(handler, &line).await?).await.ok() });
            continue;
        }
        let frame =
            if line.len() > MAX_REQUEST_BYTES { Err(too_large()) } else { Frame::read(&line, &player) };
        let _ = match frame.and_then(Frame::into_message) {
            Ok(message) => to_server.send(message).await,
            Err(refusal) => outgoing.send(refusal.to_string()).await,
        };
    }
    player.finish().await;
    drop((to_server, outgoing));
    let _ = writer.await;
}

/// A plain thread, since a read that tokio is waiting on would keep the process from ending.
fn read_lines() -> tokio::sync::mpsc::Receiver<Vec<u8>> {
    let (sender, lines) = tokio::sync::mpsc::channel(4);
    std::thread::spawn(move || -> Option<()> {
        let mut stdin = std::io::stdin().lock();
        loop {
            let mut line = Vec::new();
            stdin
                .by_ref()
                .take(MAX_REQUEST_BYTES as u64 + 1)
                .read_until(b'\n', &mut line)
                .ok()
                .filter(|&read| read > 0)?;
            let is_cut = line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n");
            if !line.trim_ascii().is_empty() {
                sender.blocking_send(line).ok()?;
            }
            if is_cut {
                stdin.skip_until(b'\n').ok()?;
            }
        }
    });
    lines
}
