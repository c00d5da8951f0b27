//! The sockets: WebSocket frames, or lines over TCP.

use std::io::ErrorKind;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use futures::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::http::header::AUTHORIZATION;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Bytes, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use super::address::ServerAddress;

const MAX_PACKET_BYTES: usize = 4 << 20;
const CONNECT_TIME: Duration = Duration::from_secs(15);

pub enum Wire {
    Frames(Box<WebSocketStream<MaybeTlsStream<TcpStream>>>),
    Lines(FramedRead<TcpStream, AnyDelimiterCodec>),
}

/// Why there is no connection.
pub enum NoWire {
    /// A server is there, but hung up or said that it is not ready.
    Closed,
    /// It said that it will not let this seat in. The number is the HTTP status.
    Refused(u16),
    /// Nothing that speaks the protocol was reached.
    Unreachable(anyhow::Error),
}

impl Wire {
    pub async fn connect(address: &ServerAddress, token: Option<&str>) -> Result<Wire, NoWire> {
        let connecting = async {
            if address.is_classic() {
                Wire::tcp(address).await
            } else {
                Wire::websocket(address, token).await
            }
        };
        let connected = tokio::time::timeout(CONNECT_TIME, connecting).await;
        connected
            .unwrap_or_else(|_| Err(anyhow!(tr!("no answer", "応答がありません"))))
            .map_err(|error| NoWire::of(&error, address))
    }

    async fn tcp(address: &ServerAddress) -> Result<Wire> {
        let stream = TcpStream::connect(address.host_and_port()).await?;
        stream.set_nodelay(true)?;
        let lines = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_PACKET_BYTES);
        Ok(Wire::Lines(FramedRead::new(stream, lines)))
    }

    async fn websocket(address: &ServerAddress, token: Option<&str>) -> Result<Wire> {
        crate::model::install_crypto();
        let mut request = address.url().into_client_request()?;
        if let Some(token) = token {
            let bearer = format!("Bearer {token}").parse().ok().with_context(|| {
                tr!(
                    "the token holds a character that cannot be sent",
                    "トークンに送信できない文字が含まれています"
                )
            })?;
            request.headers_mut().insert(AUTHORIZATION, bearer);
        }
        let limits = WebSocketConfig::default()
            .max_message_size(Some(MAX_PACKET_BYTES))
            .max_frame_size(Some(MAX_PACKET_BYTES));
        let (socket, _) = tokio_tungstenite::connect_async_with_config(request, Some(limits), true).await?;
        Ok(Wire::Frames(Box::new(socket)))
    }

    /// The next packet, or `None` once the server is gone. It leaves without a close frame, so any way of
    /// leaving is an ordinary end.
    pub async fn receive(&mut self) -> Result<Option<Bytes>> {
        let too_large = || {
            anyhow!(tr!(
                "The server sent a packet over the limit of 4 MiB.",
                "サーバーから上限の 4 MiB を超えるパケットが届きました。"
            ))
        };
        match self {
            Wire::Frames(socket) => loop {
                match socket.next().await {
                    Some(Ok(packet @ (Message::Text(_) | Message::Binary(_)))) => {
                        return Ok(Some(packet.into_data()));
                    }
                    Some(Ok(_)) => {}
                    Some(Err(tungstenite::Error::Capacity(_))) => return Err(too_large()),
                    Some(Err(_)) | None => return Ok(None),
                }
            },
            Wire::Lines(lines) => match lines.next().await {
                Some(Err(AnyDelimiterCodecError::MaxChunkLengthExceeded)) => Err(too_large()),
                line => Ok(line.and_then(Result::ok)),
            },
        }
    }

    /// A failure shows at the next `receive`, after any packets that had already arrived.
    pub async fn send(&mut self, text: String) {
        match self {
            Wire::Frames(socket) => drop(socket.send(Message::text(text)).await),
            Wire::Lines(lines) => drop(lines.get_mut().write_all((text + "\n").as_bytes()).await),
        }
    }
}

impl NoWire {
    fn of(error: &anyhow::Error, address: &ServerAddress) -> NoWire {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let is_hang_up =
            |kind| matches!(kind, BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof);
        match error.downcast_ref() {
            Some(tungstenite::Error::Http(response)) => match response.status().as_u16() {
                status @ (401 | 403) => return NoWire::Refused(status),
                429 | 500.. => return NoWire::Closed,
                _ => {}
            },
            Some(tungstenite::Error::Protocol(ProtocolError::HandshakeIncomplete)) => return NoWire::Closed,
            Some(tungstenite::Error::Io(error)) if is_hang_up(error.kind()) => return NoWire::Closed,
            _ => {}
        }
        NoWire::Unreachable(anyhow!(tr!(
            "Could not connect to {address} ({error}). Check the address, and that the server is running.",
            "{address} に接続できませんでした（{error}）。アドレスと、サーバーが起動しているかを確かめてください。"
        )))
    }
}
