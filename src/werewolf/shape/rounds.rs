//! The rounds of one day's vote.

use itertools::Itertools;

use crate::werewolf::view::Vote;

/// A round ends where somebody votes again.
pub fn rounds_of(mut votes: &[Vote]) -> Vec<&[Vote]> {
    let mut rounds = Vec::new();
    while !votes.is_empty() {
        let again = (1..votes.len()).find(|&at| votes[..at].iter().any(|it| it.voter == votes[at].voter));
        let round;
        (round, votes) = votes.split_at(again.unwrap_or(votes.len()));
        rounds.push(round);
    }
    rounds
}

/// Those with the most votes, and how many.
pub fn leaders_of(round: &[Vote]) -> Vec<(&String, usize)> {
    round.iter().map(|it| &it.target).counts().into_iter().max_set_by_key(|(_, count)| *count)
}
