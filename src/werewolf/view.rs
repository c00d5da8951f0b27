//! What one seat knows at one call, whatever shape the game master sent it in.
//!
//! The entries serialise as they stand in our own game master's call.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::role::Role;
use crate::game::Declaration;

/// Fields of an entry that were not recognised. They still reach the model.
pub type Extra = Map<String, Value>;

/// Lists are in the order things happened. A day that the call does not give is 0. A night has the
/// number of the day that it follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub game_id: Option<String>,
    pub me: Option<String>,
    pub role: Option<Role>,
    /// The character that this seat is asked to play.
    pub profile: Option<String>,
    pub day: u32,
    pub phase: Option<String>,
    /// The legal answers, without repeats. They are spelt as the game master spelt them, unless in `spellings`.
    pub targets: Vec<String>,
    /// Where a reader knows the targets by name and the game master wants ids: each name, and its id.
    pub spellings: Vec<(String, String)>,
    pub players: Vec<Participant>,
    /// Empty when the call does not say.
    pub role_counts: BTreeMap<Role, usize>,
    pub talks: Vec<Talk>,
    pub votes: Vec<Vote>,
    pub exiles: Vec<Naming>,
    pub attacks: Vec<Naming>,
    pub divinations: Vec<NightResult>,
    pub medium_results: Vec<NightResult>,
    pub guards: Vec<Naming>,
    /// The other wolves, for a seat that is told them.
    pub allies: Vec<String>,
    pub whispers: Vec<Talk>,
    pub outcome: Option<Outcome>,
    /// The fields of the call that were not recognised, nested as they came.
    pub rest: Extra,
    /// The expected parts of the call that could not be read, by their names in a strategy's `input:` section.
    pub unsure: Vec<&'static str>,
    /// What speakers have said that their speeches meant. It comes from our own memory, and never from the call.
    pub declared: Vec<Declaration>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Participant {
    pub name: String,
    pub alive: bool,
    #[serde(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talk {
    pub day: u32,
    pub speaker: String,
    pub text: String,
    #[serde(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vote {
    pub day: u32,
    pub voter: String,
    pub target: String,
    #[serde(skip)]
    pub extra: Extra,
}

/// An exile, an attack or a guard. `name` is `None` when it fell on nobody.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    pub day: u32,
    pub name: Option<String>,
    #[serde(skip)]
    pub extra: Extra,
}

/// A seer's or a medium's own result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NightResult {
    pub day: u32,
    pub target: String,
    pub is_werewolf: bool,
    #[serde(skip)]
    pub extra: Extra,
}

/// How the game ended, in the game master's words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub winner: String,
    /// Each player's name and true role.
    pub roles: Vec<(String, String)>,
}

/// A point in one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum TimeOfDay {
    /// Before anyone has spoken.
    Morning,
    /// After the talk.
    Vote,
    /// After the exile.
    Evening,
}

impl View {
    /// What the seat knew at an earlier point of the game.
    pub fn rewound(&self, day: u32, time: TimeOfDay) -> View {
        fn kept<T: Clone>(items: &[T], is_past: impl Fn(&T) -> bool) -> Vec<T> {
            items.iter().filter(|it| is_past(it)).cloned().collect()
        }
        let has_passed = |then: u32, by: TimeOfDay| (then, by) <= (day, time);
        let mut view = View {
            game_id: self.game_id.clone(),
            me: self.me.clone(),
            role: self.role,
            day,
            role_counts: self.role_counts.clone(),
            allies: self.allies.clone(),
            declared: self.declared.clone(),
            talks: kept(&self.talks, |it| has_passed(it.day, TimeOfDay::Vote)),
            votes: kept(&self.votes, |it| has_passed(it.day, TimeOfDay::Evening)),
            exiles: kept(&self.exiles, |it| has_passed(it.day, TimeOfDay::Evening)),
            attacks: kept(&self.attacks, |it| it.day < day),
            divinations: kept(&self.divinations, |it| it.day < day),
            medium_results: kept(&self.medium_results, |it| it.day < day),
            guards: kept(&self.guards, |it| it.day < day),
            ..View::default()
        };
        if time == TimeOfDay::Vote {
            // Last words come after the vote, and are not set apart in a call.
            let exiled = self.exiles.iter().filter(|it| it.day == day).find_map(|it| it.name.as_ref());
            view.talks.pop_if(|talk| exiled == Some(&talk.speaker));
        }
        let player = |it: &Participant| Participant::new(&it.name, !view.tells_death_of(&it.name));
        view.players = self.players.iter().map(player).collect();
        view
    }

    pub fn meant_by(&self, talk: &Talk) -> Option<&Value> {
        let own = self.declared.iter().rev().filter(|it| it.speaker == talk.speaker);
        let declared = own
            .clone()
            .find(|it| it.text == talk.text)
            .or_else(|| own.clone().find(|it| it.is_heard_as(&talk.text)))?;
        Some(&declared.meant)
    }

    pub fn deaths(&self) -> impl Iterator<Item = &Naming> {
        self.exiles.iter().chain(&self.attacks)
    }

    /// The seat's own results as a seer, then as a medium.
    pub fn night_results(&self) -> impl Iterator<Item = &NightResult> {
        self.divinations.iter().chain(&self.medium_results)
    }

    pub fn tells_death_of(&self, name: &str) -> bool {
        self.deaths().any(|it| it.name.as_deref() == Some(name))
    }
}

impl Participant {
    pub fn new(name: &str, alive: bool) -> Participant {
        Participant { name: name.to_owned(), alive, extra: Extra::new() }
    }
}

impl Talk {
    pub fn new(day: u32, speaker: &str, text: &str) -> Talk {
        Talk { day, speaker: speaker.to_owned(), text: text.to_owned(), extra: Extra::new() }
    }
}

impl Vote {
    pub fn new(day: u32, voter: &str, target: &str) -> Vote {
        Vote { day, voter: voter.to_owned(), target: target.to_owned(), extra: Extra::new() }
    }
}

impl Naming {
    pub fn new(day: u32, name: Option<&str>) -> Naming {
        Naming { day, name: name.map(str::to_owned), extra: Extra::new() }
    }
}

impl NightResult {
    pub fn new(day: u32, target: &str, is_werewolf: bool) -> NightResult {
        NightResult { day, target: target.to_owned(), is_werewolf, extra: Extra::new() }
    }
}
