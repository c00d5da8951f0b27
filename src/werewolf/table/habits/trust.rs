//! How much weight each part of the regression has earned, by its forecasts of games that it had not yet seen.
//!
//! Each of a few weights is a hypothesis, and "none" starts far ahead. A game multiplies the belief in each by how
//! well it forecast that game. A little belief then goes back to the start, so that no record is ever too long to
//! be overturned by a few games (the fixed-share rule).

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LearnerPart {
    /// Claims and results, whoever makes them.
    Deeds,
    /// Wording, whoever uses it.
    Words,
    /// Both, for each name.
    Named,
}

impl LearnerPart {
    pub const ALL: [LearnerPart; 3] = [LearnerPart::Deeds, LearnerPart::Words, LearnerPart::Named];
}

/// In the order of [`LearnerPart::ALL`].
pub type ByPart<T> = [T; LearnerPart::ALL.len()];

pub const UNTRUSTED: ByPart<f32> = [0.0; LearnerPart::ALL.len()];

/// The weights that are tried, besides none.
pub const LEVELS: [f32; 4] = [0.3, 0.6, 1.0, 1.5];
/// The belief, before any game, that a part is of any use.
const HOPE: f32 = 0.15;
/// A part is not used until that belief has risen to this. By luck alone, it does so about once in 17 tables.
const CONVINCED: f32 = 0.75;
/// The share of all belief that goes back to the start after each game.
const DOUBT: f32 = 0.003;

/// For each part and level, the log-likelihood of one game less what it was without that part.
pub type Gains = ByPart<[f32; LEVELS.len()]>;

/// `record` is oldest first.
pub fn weights<'a>(record: impl Iterator<Item = &'a Gains> + Clone) -> ByPart<f32> {
    LearnerPart::ALL.map(|part| weight(record.clone().map(|gains| gains[part as usize])))
}

fn weight(record: impl Iterator<Item = [f32; LEVELS.len()]>) -> f32 {
    let start = HOPE / LEVELS.len() as f32;
    let mut beliefs = [start; LEVELS.len()];
    for gains in record {
        let in_none = 1.0 - beliefs.iter().sum::<f32>();
        let scored: [f32; LEVELS.len()] =
            std::array::from_fn(|at| beliefs[at] * gains[at].clamp(-20.0, 20.0).exp());
        let total = in_none + scored.iter().sum::<f32>();
        beliefs = scored.map(|belief| (1.0 - DOUBT) * belief / total + DOUBT * start);
    }
    if beliefs.iter().sum::<f32>() < CONVINCED {
        return 0.0;
    }
    beliefs.iter().zip(LEVELS).map(|(belief, level)| belief * level).sum()
}
