//! Reads the table: who claims what, who suspects whom, and the odds that follow.
