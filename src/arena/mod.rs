//! The practice game master: rules, seats, tournaments and their statistics.
