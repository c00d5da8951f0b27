//! Plays on AIWolf servers: the natural-language division's WebSocket, and the protocol division's TCP.
//!
//! A `dialect` (`nlp` or `classic`) writes packets into a `chronicle`, which gives the same calls as our own
//! game master. `attendee` carries them between the `wire` and the player.

mod address;
mod attendee;
mod chronicle;
mod classic;
mod dialect;
mod nlp;
mod wire;

pub use address::Address;
pub use attendee::Attendee;
