//! A strategy as people type it: mend, lint, explain.
//!
//! A file gives what its author meant, or a message with the line and the cure. Mending happens in
//! memory, touches only syntax, and is always reported.

mod compare;
mod lines;
mod lint;
mod mend;
mod pasted_key;
mod tags;
#[cfg(test)]
mod tests;

pub use compare::mend_comparisons;
pub use lint::{Scope, explain_template_error, lint_template};
pub use mend::mend;
pub use pasted_key::find_secrets;
pub use tags::mend_tags;
