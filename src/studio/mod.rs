//! The web page.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use tokio_util::sync::CancellationToken;

use crate::player::Player;

/// The studio's routes and its link.
pub fn open(
    _player: Arc<Player>,
    address: SocketAddr,
    _has_mcp: bool,
    _closed: CancellationToken,
) -> (Router, String) {
    (Router::new(), crate::mcp::base_url(address))
}
