//! The player as an MCP server: stdio, streamable HTTP and legacy SSE.

mod body;
mod door;
mod frame;
mod handler;
mod http;
mod sse;
mod stdio;

pub use door::{Door, shows_token};
pub use http::{DEFAULT_ADDRESS, base_url, full_address, listen, routes, serve_http, shutdown_signal};
pub use stdio::serve_stdio;
