//! Plays on AIWolf servers: the natural-language division's WebSocket, and the protocol division's TCP.
//!
//! `wire` owns the socket. A `dialect` (`nlp` or `classic`) decodes its packets into a `chronicle`, which builds
//! the game's history. `attendee` runs the loop between these and the player. `log` reads a server's game logs.

mod address;
mod attendee;
mod chronicle;
mod classic;
mod dialect;
mod log;
mod nlp;
mod wire;

pub use address::ServerAddress;
pub use attendee::Attendee;
pub use log::GameLog;
