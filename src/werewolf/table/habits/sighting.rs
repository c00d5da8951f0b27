//! What a player has shown of itself in one game: its deeds and its words.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::excerpt;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::roster::Seat;
use crate::werewolf::table::speech::SpeechReader;

/// Later days hold few players, and little that the first days have not shown.
pub const LAST_DAY: u32 = 4;
/// Of one player on one day.
const MOST_SPEECHES: usize = 12;
pub const MOST_CHARS: usize = 800;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShownDeed {
    NoClaim,
    Claim(Role),
    /// Another player claims the same role.
    ContestedClaim,
    WolfResult,
    HumanResult,
    BrokenPromise,
}

/// One player's speeches of one day, with every name masked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DaysTalk {
    pub day: u32,
    pub speeches: Vec<String>,
}

pub struct Sighting {
    pub name: String,
    pub deeds: Vec<ShownDeed>,
    pub talk: Vec<DaysTalk>,
}

/// The name that a player is remembered under.
pub fn kept_name(name: &str) -> String {
    excerpt(name, LONGEST_NAME)
}

impl Table {
    /// One for each seat.
    pub(super) fn sightings(&self) -> Vec<Sighting> {
        let names = &self.roster().names;
        let reader = SpeechReader::new(names);
        let sighting = |(seat, name): (Seat, &String)| Sighting {
            name: kept_name(name),
            deeds: self.deeds_of(seat),
            talk: (0..=LAST_DAY).filter_map(|day| self.talk_of(seat, day, &reader)).collect(),
        };
        names.iter().enumerate().map(sighting).collect()
    }

    fn deeds_of(&self, seat: Seat) -> Vec<ShownDeed> {
        let ledger = self.ledger();
        let claim = ledger.role_claimed(seat);
        let mut deeds = vec![claim.map_or(ShownDeed::NoClaim, ShownDeed::Claim)];
        if claim.is_some_and(|role| role.has_power() && self.claimants(role).count() > 1) {
            deeds.push(ShownDeed::ContestedClaim);
        }
        let results = ledger.reports_by(seat).map(|it| it.is_werewolf).unique();
        deeds.extend(
            results
                .map(|is_werewolf| if is_werewolf { ShownDeed::WolfResult } else { ShownDeed::HumanResult }),
        );
        if ledger.broken_promises().any(|it| it.seat == seat) {
            deeds.push(ShownDeed::BrokenPromise);
        }
        deeds
    }

    fn talk_of(&self, seat: Seat, day: u32, reader: &SpeechReader) -> Option<DaysTalk> {
        let own = self.view.talks.iter().filter(|talk| talk.day == day && talk.speaker == self.name(seat));
        let mut speeches = Vec::new();
        let mut room = MOST_CHARS;
        for talk in own.take(MOST_SPEECHES) {
            let speech: String = reader.masked(seat, &talk.text).trim().chars().take(room).collect();
            room -= speech.chars().count();
            speeches.push(speech);
            if room == 0 {
                break;
            }
        }
        (!speeches.is_empty()).then_some(DaysTalk { day, speeches })
    }
}
