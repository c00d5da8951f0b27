//! A strategy as people type it: mend, lint, explain.
//!
//! A file gives what its author meant, or a message with the line and the cure. Mending happens in
//! memory, touches only syntax, and is always reported.

mod compare;
mod conditions;
mod lines;
mod lint;
mod mend;
mod misuse;
mod overriding;
mod pasted_key;
mod tags;
#[cfg(test)]
mod tests;
pub mod wording;

pub use compare::mend_comparisons;
pub use conditions::Conditions;
pub use lines::{TypedLine, split_comment};
pub use lint::{TemplateScope, explain_template_error, lint_template};
pub use mend::mend;
pub use overriding::Override;
pub use pasted_key::find_secrets;
pub use tags::mend_tags;
