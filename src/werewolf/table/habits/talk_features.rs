//! A player's talk as hashed features.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;
use foldhash::quality::FixedState;
use itertools::Itertools;

use super::sighting::DaysTalk;

/// A speech is known by this many of its first characters.
const OPENING_CHARS: usize = 24;

pub fn key(feature: impl Hash) -> u32 {
    FixedState::default().hash_one(feature) as u32
}

/// The features of a player's talk, in the order in which they first came.
#[derive(Default)]
pub struct TalkFeatures {
    /// Its 2- and 3-character grams.
    grams: Vec<u32>,
    /// That it made an nth speech on a day, and how that began. This tells scripted players apart.
    turns: Vec<u32>,
    ends: Vec<EndOfDay>,
}

#[derive(Clone, Copy, Default)]
struct EndOfDay {
    day: u32,
    grams: usize,
    turns: usize,
}

impl TalkFeatures {
    pub fn of(talk: &[DaysTalk]) -> TalkFeatures {
        let mut wording = TalkFeatures::default();
        let mut seen = HashSet::default();
        for DaysTalk { day, speeches } in talk {
            for (turn, speech) in speeches.iter().enumerate() {
                let chars = speech.chars().collect_vec();
                let grams = chars.windows(2).chain(chars.windows(3)).map(key);
                wording.grams.extend(grams.filter(|gram| seen.insert(*gram)));
                wording
                    .turns
                    .extend([key((day, turn)), key((day, turn, &chars[..chars.len().min(OPENING_CHARS)]))]);
            }
            wording.ends.push(EndOfDay { day: *day, grams: wording.grams.len(), turns: wording.turns.len() });
        }
        wording.grams.shrink_to_fit();
        wording
    }

    /// The grams and the turns, up to the end of that day.
    pub fn until(&self, day: u32) -> (&[u32], &[u32]) {
        let end = self.ends.iter().rfind(|end| end.day <= day).copied().unwrap_or_default();
        (&self.grams[..end.grams], &self.turns[..end.turns])
    }
}
