//! Files as people type them: decode, mend, lint, explain.
//!
//! A file gives what its author meant, or a message with the line and the cure. Mending happens in
//! memory, touches only syntax, and is always reported.

mod compare;
mod env_file;
mod files;
mod lines;
mod lint;
mod mend;
mod problem;
mod schema;
mod secrets;
mod tags;
#[cfg(test)]
mod tests;
mod yaml_error;

pub use compare::mend_comparisons;
pub use env_file::{number, read_env, with_settings};
pub use files::{Files, decode, read_text};
pub use lint::{Scope, explain_template_error, lint_template};
pub use mend::mend;
pub use problem::{Finding, Problem, Severity};
pub use schema::json_schema;
pub use secrets::{find_secrets, mask};
pub use tags::{fold_syntax, mend_tags};
pub use yaml_error::explain_yaml_error;
