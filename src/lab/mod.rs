//! What an author does with a strategy. Each gives a report as a value, for a face to show.

pub mod cases;
pub mod check;
pub mod compare;
pub mod drill;
pub mod estimate;
pub mod export;
pub mod reading;
pub mod replay;
pub mod review;
pub mod sittings;
