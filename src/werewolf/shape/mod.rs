//! Finds the game in a call of any shape.
//!
//! Our own shape is read exactly (`own`). Any other is read in three passes, each of which needs the
//! one before: the players (`roster`), the seat (`seat`), and what has happened (`history`). They
//! write what they recognise, and where, in a `provenance`, and all the remainder becomes the view's `rest`.

mod entry;
mod event;
mod explain;
mod history;
mod keys;
mod lines;
mod own;
mod path;
mod provenance;
mod roster;
mod seat;
mod survey;
#[cfg(test)]
mod tests;
mod unpack;
mod values;
mod walk;

use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::Value;

use self::event::EventReader;
pub use self::own::OwnCall;
use self::provenance::Provenance;
use self::roster::Roster;
use self::seat::SeatReader;
use self::survey::Survey;
use super::view::View;

/// The names that a strategy's `input:` may set.
#[rustfmt::skip]
pub const FIELDS: &[&str] = &[
    "targets", "me", "role", "day", "phase", "game_id", "profile", "players", "alive", "role_counts", "talks",
    "votes", "exiles", "attacks", "divinations", "medium_results", "guards", "allies", "whispers",
];

/// One line of a strategy's `input:`, evaluated on this call.
pub struct Given<'a> {
    pub field: &'a str,
    pub expression: &'a str,
    pub value: &'a Value,
}

pub struct Reading {
    pub view: View,
    /// `None` for our own shape, in which nothing is guessed.
    provenance: Option<Provenance>,
}

impl Reading {
    /// Our own game master's call needs no explaining.
    pub fn is_own_shape(&self) -> bool {
        self.provenance.is_none()
    }

    /// The parts of the game that this call does not give.
    pub fn unread(&self) -> Vec<&'static str> {
        let view = &self.view;
        let has_no_talk = view.talks.is_empty() && (view.day != 1 || !view.rest.is_empty());
        let parts = [
            ("day", view.day == 0),
            ("me", view.me.is_none()),
            ("role", view.role.is_none()),
            ("players", view.players.is_empty()),
            ("talks", has_no_talk),
            ("attacks", view.attacks.is_empty()),
        ];
        parts.into_iter().filter(|(_, is_unread)| *is_unread).map(|(part, _)| part).collect()
    }

    /// Equal for calls that were read in the same way, so that each shape is explained once.
    pub fn fingerprint(&self) -> u64 {
        // Targets and lists come and go with the tool, the role and the day; these stay.
        const STEADY: [&str; 6] = ["me", "role", "day", "game_id", "players", "alive"];
        let mut hasher = DefaultHasher::new();
        if let Some(provenance) = &self.provenance {
            let steady: Vec<_> =
                provenance.sources.iter().filter(|source| STEADY.contains(&source.field)).collect();
            (&steady, &provenance.doubts).hash(&mut hasher);
            if steady.is_empty() {
                self.view.rest.keys().for_each(|key| key.hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    /// What was found where, what was not, and the `input:` lines to paste.
    pub fn explain(&self) -> String {
        match &self.provenance {
            Some(provenance) => explain::explain(provenance, &self.view.rest),
            None => explain::own_shape(&self.view),
        }
    }
}

pub fn read(call: &Value, given: &[Given]) -> Reading {
    let exact = || OwnCall::deserialize(call).ok()?.into_view();
    let mut reading = match (given.is_empty() && call.is_object()).then(exact).flatten() {
        Some(view) => Reading { view, provenance: None },
        None => guess(call, given),
    };
    tidy(&mut reading.view);
    reading
}

fn guess(sent: &Value, given: &[Given]) -> Reading {
    let call = unpack::unpack(sent);
    let values: Vec<_> = given.iter().map(|line| unpack::unpack(line.value)).collect();
    let given: Vec<_> = given.iter().zip(&values).map(|(line, value)| Given { value, ..*line }).collect();

    let mut provenance = Provenance::default();
    let survey = Survey::new(&call, &given);
    let roster = Roster::read(&survey, &mut provenance);
    let mut view = SeatReader { survey: &survey, roster: &roster, provenance: &mut provenance }.read();
    for event in history::read(EventReader { roster: &roster, seat: &view }, &call, &given, &mut provenance) {
        event.add_to(&mut view);
    }
    view.players = roster.into_players(view.me.as_deref());
    view.rest = provenance.rest(sent);
    for source in &mut provenance.sources {
        source.is_direct &= source.path.is_reachable_in(sent);
    }
    Reading { view, provenance: Some(provenance) }
}

/// What holds of every view, whatever the game master sent.
fn tidy(view: &mut View) {
    let distinct = |names: &mut Vec<String>, unwanted: Option<&String>| {
        let kept = names.drain(..).filter(|name| !name.trim().is_empty() && Some(name) != unwanted);
        *names = kept.collect::<IndexSet<_>>().into_iter().collect();
    };
    distinct(&mut view.targets, None);
    distinct(&mut view.allies, view.me.as_ref());
    view.role_counts.retain(|_, count| *count > 0);
    let dead: IndexSet<_> =
        view.exiles.iter().chain(&view.attacks).filter_map(|it| it.name.as_ref()).collect();
    for player in &mut view.players {
        player.alive &= !dead.contains(&player.name);
    }
}
