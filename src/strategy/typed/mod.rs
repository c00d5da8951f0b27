//! A strategy as people type it: what it means, and how to mend its syntax.
//!
//! A file gives what its author meant, or a message with the line and the cure. Mending happens in
//! memory, touches only syntax, and is always reported.

mod compare;
mod conditions;
mod lines;
mod mend;
mod scope;

mod pasted_key;
mod tags;

pub mod wording;

pub use compare::mend_comparisons;
pub use conditions::Conditions;
pub use lines::{TypedLine, split_comment};
pub use mend::mend;
pub use pasted_key::{find_secrets, without_keys};
pub use scope::{Aliases, TemplateScope};
pub use tags::mend_tags;
