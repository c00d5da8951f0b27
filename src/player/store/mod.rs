//! What a player keeps on disk. A failed write never fails a call.

mod declarations;
mod entries;
mod experience;
mod log;
mod memory;

pub use declarations::Declarations;
pub use entries::{Entries, experience_files};
pub use experience::Experiences;
pub use log::{CallLog, is_call_log, log_limit};
pub use memory::Memory;
