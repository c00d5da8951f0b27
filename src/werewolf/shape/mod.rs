//! Finds the game in a call of any shape.
//!
//! Our own shape is read exactly (`own`), and so is any that a strategy has a reader for (`declared`). Any other is
//! guessed at in passes (`guess`), each of which needs the one before: the players (`roster`), the seat (`seat`), what
//! has happened (`history`) and when (`timeline`). They write what they recognise, and where, in a `provenance`.
//! Whatever fails the `checks` is given back, and with all the remainder becomes the view's `rest`. Over a game's
//! calls, `judge` says how it went.

mod announcement;
mod checks;
mod clues;
mod deal;
mod declared;
mod entry;
mod event;
mod explain;
mod extras;
mod fault;
mod form;
mod found;
mod given;
mod guess;
mod hearsay;
mod history;
mod inference;
mod judge;
mod keys;
mod lines;
mod mentions;
mod own;
mod path;
mod per_player;
pub mod proof;
mod provenance;
mod reader;
mod reading;
mod roster;
mod rounds;
mod seat;
mod slot;
mod survey;
#[cfg(test)]
mod tests;
mod tidy;
mod timeline;
mod trace;
mod unpack;
mod values;
mod veil;
mod verdict;
mod walk;

pub use self::given::{ENTRY_FIELDS, FIELDS, Given};
pub use self::judge::{Sample, judge};
pub use self::own::{OwnCall, is_own};
pub use self::reading::{Occasion, Reading, read, read_after};
pub use self::trace::Trace;
pub use self::veil::{Familiar, Veil};
pub use self::verdict::{FaultList, ReadingVerdict};
