//! Seeded chance. Each draw has its own stream, so two games on one seed stay paired after they diverge.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use sha2::{Digest, Sha256};

pub fn dice(seed: u64, purpose: &str) -> ChaCha8Rng {
    ChaCha8Rng::from_seed(
        Sha256::new().chain_update(seed.to_le_bytes()).chain_update(purpose).finalize().into(),
    )
}

/// A number from 0 up to 1 that `key` decides. It is far quicker than [`dice`], but may change with Rust's release.
pub fn roll(key: impl std::hash::Hash) -> f64 {
    (crate::text::hash(key) >> 11) as f64 / (1_u64 << 53) as f64
}

/// The numbers below `count`, in an order fixed by the seed and the purpose.
pub fn order(seed: u64, purpose: &str, count: usize) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    numbers.shuffle(&mut dice(seed, purpose));
    numbers
}

#[cfg(test)]
mod tests {
    /// Records are replayed from their seeds, so a change here needs a new `record::VERSION`.
    #[test]
    fn the_order_never_changes() {
        assert_eq!(super::order(1, "talk 1", 6), [5, 4, 2, 0, 1, 3]);
    }
}
