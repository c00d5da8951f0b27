//! Plays on AIWolf servers: the natural-language division's WebSocket, and the protocol division's TCP.
//!
//! A `dialect` (`nlp` or `classic`) writes packets into a `chronicle`, which makes a history of them.
//! `attendee` carries its scenes between the `wire` and the player. `log` reads a server's finished games.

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
