//! What a player keeps on disk. A failed write never fails a call.

mod budget;
mod log;
mod memory;

pub use budget::Budget;
pub use log::{CallLog, read_records, record_files};
pub use memory::Memory;
