//! The server's end of an AIWolf connection, on loopback, and a `jinro join` to sit at it.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_util::codec::{Framed, LinesCodec};

use super::{Folder, Output};

/// It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(30);

pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Transport for T {}

pub struct Lobby {
    listener: TcpListener,
    pub url: String,
}

impl Lobby {
    pub async fn open(scheme: &str) -> Lobby {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        Lobby { url: format!("{scheme}://{}", listener.local_addr().unwrap()), listener }
    }

    /// Starts `jinro join` here. It is killed when the runtime ends.
    pub fn invite(&self, folder: &Folder, args: &[&str]) -> JoinHandle<Output> {
        let mut command =
            tokio::process::Command::from(folder.command(&[&["join", &self.url], args].concat()));
        // The only certificate that the player trusts is one that a test writes here.
        command.env("SSL_CERT_FILE", folder.path("certificate.pem")).kill_on_drop(true);
        tokio::spawn(async move {
            let output = command.output().await.unwrap();
            let text = |bytes| String::from_utf8(bytes).unwrap();
            Output {
                is_success: output.status.success(),
                stdout: text(output.stdout),
                stderr: text(output.stderr),
            }
        })
    }

    pub async fn next_stream(&self) -> TcpStream {
        let (stream, _) = tokio::time::timeout(PATIENCE, self.listener.accept()).await.unwrap().unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub async fn accept(&self) -> Connection {
        let stream = self.next_stream().await;
        if self.url.starts_with("tcp") {
            Connection::Lines(Framed::new(stream, LinesCodec::new()))
        } else {
            Connection::upgrade(stream).await.0
        }
    }
}

/// Dropping it closes the socket with no close frame, as the real server does.
pub enum Connection {
    Frames(Box<WebSocketStream<Box<dyn Transport>>>),
    Lines(Framed<TcpStream, LinesCodec>),
}

impl Connection {
    /// With the request that opened it.
    pub async fn upgrade(stream: impl Transport + 'static) -> (Connection, Request) {
        let mut opening = Request::default();
        let keep = |request: &Request, response: Response| {
            opening = request.clone();
            Ok(response)
        };
        let stream: Box<dyn Transport> = Box::new(stream);
        let socket = tokio_tungstenite::accept_hdr_async(stream, keep).await.unwrap();
        (Connection::Frames(Box::new(socket)), opening)
    }

    pub async fn tell(&mut self, packet: &Value) {
        match self {
            Connection::Frames(socket) => socket.send(Message::text(packet.to_string())).await.unwrap(),
            Connection::Lines(lines) => lines.send(packet.to_string()).await.unwrap(),
        }
    }

    /// The player's next frame, or `None` once it has left.
    pub async fn hear(&mut self) -> Option<String> {
        let next = async {
            match self {
                Connection::Frames(socket) => Some(socket.next().await?.ok()?.into_text().ok()?.to_string()),
                Connection::Lines(lines) => lines.next().await?.ok(),
            }
        };
        tokio::time::timeout(PATIENCE, next).await.expect("the player neither answered nor left")
    }

    pub async fn ask(&mut self, packet: &Value) -> String {
        self.tell(packet).await;
        self.hear().await.expect("the player left")
    }
}
