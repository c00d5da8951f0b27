//! What an author does with a strategy. Each gives a report as a value, for the CLI or the studio to show.

pub mod adapt;
pub mod adviser;
pub mod audition;
pub mod cases;
pub mod changes;
pub mod check;
pub mod coach;
pub mod compare;
pub mod diagnosis;
pub mod drill;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod health;
pub mod palette;
pub mod reading;
pub mod ready;
pub mod relearning;
pub mod replay;
pub mod review;
pub mod saving;
pub mod stand_in;
pub mod telling;
pub mod unsaved;
