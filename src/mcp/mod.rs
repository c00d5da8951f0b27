//! The player as an MCP server: stdio, streamable HTTP and legacy SSE.

mod batch;
mod body;
mod callers;
mod connections;
mod door;
mod frame;
mod handler;
mod http;
mod sse;
mod stdio;

pub use connections::serve_http;
pub use door::{Door, shows_token};
pub use http::{listen, routes};
pub use stdio::serve_stdio;
