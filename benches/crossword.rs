//! The crossword search on a full 5 × 5 grid: ten clues, each crossing five, with 50 random candidates.

#[allow(dead_code)]
#[path = "../examples/crossword/puzzle.rs"]
mod puzzle;
#[allow(dead_code)]
#[path = "../examples/crossword/search.rs"]
mod search;

use std::time::Instant;

use rand::{RngExt, SeedableRng};

fn main() {
    let lines = (0..5)
        .flat_map(|line| [(0..5).map(|at| (line, at)).collect(), (0..5).map(|at| (at, line)).collect()]);
    let lines: Vec<Vec<puzzle::Cell>> = lines.collect();
    println!("letters  slowest of 10  most steps  all complete");
    for letters in [2, 3, 4, 6, 10, 20, 46] {
        let runs = (0..10).map(|seed| {
            let mut dice = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
            let mut word = || (0..5).map(|_| char::from(dice.random_range(0..letters))).collect();
            let slots: Vec<_> = lines
                .iter()
                .map(|cells| search::Slot { cells, words: (0..50).map(|_| word()).collect() })
                .collect();
            let started = Instant::now();
            let found = search::search(&slots);
            (started.elapsed(), found.steps, found.is_complete())
        });
        let (time, steps, is_complete) =
            runs.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1), a.2 && b.2)).unwrap();
        println!("{letters:>7}  {time:>13.1?}  {steps:>10}  {is_complete}");
    }
}
