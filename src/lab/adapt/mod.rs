//! Has a model write a `reader` for the recorded calls, and offers it only once it is proved on all of them.

mod briefing;
mod calls;
mod coverage;
mod draft;
mod offer;
mod report;
mod retelling;
mod session;
mod trial;

pub use calls::RecordedCalls;
pub use offer::apply;
pub use report::Adaptation;
pub use session::{Adapter, USUAL_TOKENS};
