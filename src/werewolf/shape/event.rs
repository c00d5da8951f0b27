//! One thing that happened, and what its surroundings say of it.

use super::keys::{CallKey, Topic};
use crate::werewolf::role::Role;
use crate::werewolf::view::{Extra, Naming, NightResult, Talk, View, Vote};

/// The list of the view that an event belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Talk,
    Whisper,
    Vote,
    Exile,
    Attack,
    Divination,
    MediumResult,
    Guard,
}

impl EventKind {
    pub const ALL: [EventKind; 8] = {
        use EventKind::*;
        [Talk, Whisper, Vote, Exile, Attack, Divination, MediumResult, Guard]
    };

    pub fn field(self) -> &'static str {
        match self {
            EventKind::Talk => "talks",
            EventKind::Whisper => "whispers",
            EventKind::Vote => "votes",
            EventKind::Exile => "exiles",
            EventKind::Attack => "attacks",
            EventKind::Divination => "divinations",
            EventKind::MediumResult => "medium_results",
            EventKind::Guard => "guards",
        }
    }

    pub fn topic(self) -> Topic {
        match self {
            EventKind::Talk => Topic::Talks,
            EventKind::Whisper => Topic::Whispers,
            EventKind::Vote => Topic::Votes,
            EventKind::Exile => Topic::Exiles,
            EventKind::Attack => Topic::Attacks,
            EventKind::Divination => Topic::Divinations,
            EventKind::MediumResult => Topic::MediumResults,
            EventKind::Guard => Topic::Guards,
        }
    }

    pub fn is_speech(self) -> bool {
        matches!(self, EventKind::Talk | EventKind::Whisper)
    }

    pub fn is_death(self) -> bool {
        matches!(self, EventKind::Exile | EventKind::Attack)
    }

    /// The only role that has such a list of its own.
    pub fn owner(self) -> Option<Role> {
        match self {
            EventKind::Divination => Some(Role::Seer),
            EventKind::MediumResult => Some(Role::Medium),
            EventKind::Guard => Some(Role::Bodyguard),
            _ => None,
        }
    }

    /// The death that a word such as `executed` or `襲撃` names.
    pub fn of_death(word: &CallKey) -> Option<EventKind> {
        match word.topic()? {
            Topic::Exiles | Topic::Votes => Some(EventKind::Exile),
            Topic::Attacks | Topic::Allies => Some(EventKind::Attack),
            _ => None,
        }
    }

    pub fn of(topic: Topic) -> Option<EventKind> {
        let topic = if topic == Topic::LastWords { Topic::Talks } else { topic };
        EventKind::ALL.into_iter().find(|kind| kind.topic() == topic)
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

pub struct CallEvent {
    pub kind: EventKind,
    pub day: u32,
    pub fact: Fact,
    pub extra: Extra,
    /// Dated only by a word such as "last", which may be stale.
    pub is_relative: bool,
    /// Read from text that a player may have written. It counts only if the rest of the call bears it out.
    pub is_hearsay: bool,
}

impl CallEvent {
    pub fn new(kind: EventKind, fact: Fact, scope: EventScope) -> CallEvent {
        let (day, is_relative, is_hearsay) = (scope.day.unwrap_or(0), scope.is_past, scope.is_hearsay);
        CallEvent {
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
        let CallEvent { kind, day, fact, extra, .. } = self;
        match fact {
            Fact::Said { speaker, text } => {
                let list = if kind == EventKind::Whisper { &mut view.whispers } else { &mut view.talks };
                list.push(Talk { day, speaker, text, extra });
            }
            Fact::Voted { voter, target } => view.votes.push(Vote { day, voter, target, extra }),
            Fact::Named(name) => {
                let list = match kind {
                    EventKind::Exile => &mut view.exiles,
                    EventKind::Attack => &mut view.attacks,
                    _ => &mut view.guards,
                };
                list.push(Naming { day, name, extra });
            }
            Fact::Found { target, is_werewolf } => {
                let list = if kind == EventKind::Divination {
                    &mut view.divinations
                } else {
                    &mut view.medium_results
                };
                list.push(NightResult { day, target, is_werewolf, extra });
            }
        }
    }
}

/// What the keys and headings above a value say about the events in it.
#[derive(Clone, Copy, Default)]
pub struct EventScope {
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

impl EventScope {
    pub fn kind(self) -> Option<EventKind> {
        EventKind::of(self.topic?)
    }

    pub fn on(self, day: Option<u32>) -> EventScope {
        if day.is_some() { EventScope { day, is_past: false, ..self } } else { self }
    }

    /// The day before this scope's, or before today.
    pub fn yesterday(self, today: u32) -> EventScope {
        match self.is_past {
            true => self,
            false => EventScope { day: self.day.unwrap_or(today).checked_sub(1), is_past: true, ..self },
        }
    }
}
