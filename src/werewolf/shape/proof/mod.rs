//! Holds what a reader tells against the calls that it read, and against the rules of the game.

mod call;
mod flaw;
mod game;
mod speech;
mod votes;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::Value;

pub use self::flaw::{Flaw, FlawKind};
pub use self::game::{flaws_between, flaws_of_ending};
use self::speech::Audiences;
use super::declared::Fate;
use super::fault::Why;
use super::reading::Reading;
use crate::werewolf::tool::Tool;

/// The places that a reader does not turn into facts.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LeftPlaces {
    /// They name no other player.
    pub unread: BTreeSet<String>,
    /// The reader has the model get them as they came.
    pub passed_on: BTreeSet<String>,
    /// The reader says that they add nothing.
    pub skipped: BTreeSet<String>,
}

/// `At` tells in which call a flaw was first seen.
pub struct Proof<At> {
    flaws: IndexMap<(FlawKind, String), (Flaw, At)>,
    audiences: Audiences<At>,
    pub left: LeftPlaces,
}

impl<At: Clone> Proof<At> {
    pub fn new() -> Proof<At> {
        Proof { flaws: IndexMap::new(), audiences: Audiences::new(), left: LeftPlaces::default() }
    }

    /// `reading` is of `call`, with the reader.
    pub fn add_call(&mut self, call: &Value, tool: Option<Tool>, reading: &Reading, at: &At) {
        let Some(declared) = reading.declared() else {
            let errors = reading
                .faults
                .iter()
                .filter_map(|it| if let Why::Failed(why) = &it.why { Some(why) } else { None });
            return self.add(errors.map(|error| Flaw::new(FlawKind::Failed, error)), at);
        };
        let view = &reading.view;
        let leftovers = declared.leftovers(view);
        for it in &leftovers {
            let places = match it.fate {
                Fate::Skipped => &mut self.left.skipped,
                Fate::PassedOn => &mut self.left.passed_on,
                Fate::Unseen | Fate::Seen | Fate::Told => &mut self.left.unread,
            };
            places.insert(it.place.pattern(|key| declared.roster.knows(key)));
        }
        self.add(call::flaws(call, tool, reading, declared, &leftovers), at);
        self.add(votes::flaws(view, declared), at);
        let flaws = speech::flaws(call, view, declared, &mut self.audiences, at);
        self.add(flaws, at);
    }

    pub fn add(&mut self, flaws: impl IntoIterator<Item = Flaw>, at: &At) {
        for flaw in flaws {
            self.flaws.entry((flaw.kind, flaw.about.clone())).or_insert_with(|| (flaw, at.clone()));
        }
    }

    /// Each once, the gravest first.
    pub fn flaws(&self) -> Vec<(Flaw, At)> {
        let mut flaws: Vec<_> = self.flaws.values().cloned().chain(self.audiences.leaks()).collect();
        flaws.sort_by_key(|(flaw, _)| flaw.kind);
        flaws
    }
}
