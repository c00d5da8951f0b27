//! One thing that happened, and what its surroundings say of it.

use super::keys::{Key, Topic};
use crate::werewolf::role::Role;
use crate::werewolf::view::{Extra, Finding, Naming, Talk, View, Vote};

/// The list of the view that an event belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Talk,
    Whisper,
    Vote,
    Exile,
    Attack,
    Divination,
    MediumResult,
    Guard,
}

impl Kind {
    pub const ALL: [Kind; 8] = {
        use Kind::*;
        [Talk, Whisper, Vote, Exile, Attack, Divination, MediumResult, Guard]
    };

    pub fn field(self) -> &'static str {
        match self {
            Kind::Talk => "talks",
            Kind::Whisper => "whispers",
            Kind::Vote => "votes",
            Kind::Exile => "exiles",
            Kind::Attack => "attacks",
            Kind::Divination => "divinations",
            Kind::MediumResult => "medium_results",
            Kind::Guard => "guards",
        }
    }

    pub fn topic(self) -> Topic {
        match self {
            Kind::Talk => Topic::Talks,
            Kind::Whisper => Topic::Whispers,
            Kind::Vote => Topic::Votes,
            Kind::Exile => Topic::Exiles,
            Kind::Attack => Topic::Attacks,
            Kind::Divination => Topic::Divinations,
            Kind::MediumResult => Topic::MediumResults,
            Kind::Guard => Topic::Guards,
        }
    }

    pub fn is_speech(self) -> bool {
        matches!(self, Kind::Talk | Kind::Whisper)
    }

    pub fn is_death(self) -> bool {
        matches!(self, Kind::Exile | Kind::Attack)
    }

    /// The only role that has such a list of its own.
    pub fn owner(self) -> Option<Role> {
        match self {
            Kind::Divination => Some(Role::Seer),
            Kind::MediumResult => Some(Role::Medium),
            Kind::Guard => Some(Role::Bodyguard),
            _ => None,
        }
    }

    /// The death that a word such as `executed` or `襲撃` names.
    pub fn of_death(word: &Key) -> Option<Kind> {
        match word.topic()? {
            Topic::Exiles | Topic::Votes => Some(Kind::Exile),
            Topic::Attacks | Topic::Allies => Some(Kind::Attack),
            _ => None,
        }
    }

    pub fn of(topic: Topic) -> Option<Kind> {
        let topic = if topic == Topic::LastWords { Topic::Talks } else { topic };
        Kind::ALL.into_iter().find(|kind| kind.topic() == topic)
    }
}

/// What an event says, apart from when.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Said { speaker: String, text: String },
    Voted { voter: String, target: String },
    Named(Option<String>),
    Found { target: String, is_werewolf: bool },
}

pub struct Event {
    pub kind: Kind,
    pub day: u32,
    pub fact: Fact,
    pub extra: Extra,
    /// Dated only by a word such as "last", which may be stale.
    pub is_relative: bool,
    /// Read from text that a player may have written. It counts only if the rest of the call bears it out.
    pub is_hearsay: bool,
}

impl Event {
    pub fn new(kind: Kind, fact: Fact, scope: Scope) -> Event {
        let (day, is_relative, is_hearsay) = (scope.day.unwrap_or(0), scope.is_past, scope.is_hearsay);
        Event {
            kind,
            day,
            fact,
            extra: Extra::new(),
            is_relative,
            is_hearsay: is_hearsay && !kind.is_speech(),
        }
    }

    /// Who died, was guarded or was looked at.
    pub fn name(&self) -> Option<&str> {
        match &self.fact {
            Fact::Named(name) => name.as_deref(),
            Fact::Found { target, .. } => Some(target),
            Fact::Said { .. } | Fact::Voted { .. } => None,
        }
    }

    pub fn add_to(self, view: &mut View) {
        let Event { kind, day, fact, extra, .. } = self;
        match fact {
            Fact::Said { speaker, text } => {
                let list = if kind == Kind::Whisper { &mut view.whispers } else { &mut view.talks };
                list.push(Talk { day, speaker, text, extra });
            }
            Fact::Voted { voter, target } => view.votes.push(Vote { day, voter, target, extra }),
            Fact::Named(name) => {
                let list = match kind {
                    Kind::Exile => &mut view.exiles,
                    Kind::Attack => &mut view.attacks,
                    _ => &mut view.guards,
                };
                list.push(Naming { day, name, extra });
            }
            Fact::Found { target, is_werewolf } => {
                let list =
                    if kind == Kind::Divination { &mut view.divinations } else { &mut view.medium_results };
                list.push(Finding { day, target, is_werewolf, extra });
            }
        }
    }
}

/// What the keys and headings above a value say about the events in it.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub topic: Option<Topic>,
    pub day: Option<u32>,
    pub is_night: bool,
    /// Not everyone is sent this part.
    pub is_private: bool,
    /// The strategy's `input:` says what this is.
    pub is_given: bool,
    /// `day` comes from a word such as "last".
    pub is_past: bool,
    pub is_hearsay: bool,
    /// The player whose entry this is, by its place in the roster.
    pub subject: Option<usize>,
}

impl Scope {
    pub fn kind(self) -> Option<Kind> {
        Kind::of(self.topic?)
    }

    pub fn on(self, day: Option<u32>) -> Scope {
        if day.is_some() { Scope { day, is_past: false, ..self } } else { self }
    }

    /// The day before this scope's, or before today.
    pub fn yesterday(self, today: u32) -> Scope {
        match self.is_past {
            true => self,
            false => Scope { day: self.day.unwrap_or(today).checked_sub(1), is_past: true, ..self },
        }
    }
}
