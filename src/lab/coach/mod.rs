//! A model reads what went wrong and proposes edits. Each is drilled before it is offered.

mod amend;
mod evidence;
mod offers;
mod proposal;
mod report;
mod session;
#[cfg(test)]
mod tests;

pub use amend::{CoachEdit, amend};
pub use offers::{apply, last_coaching, undo};
pub use report::{Coaching, Suggestion};
pub use session::{Coach, USUAL_TOKENS, Wishes};
