//! A history from what one seat was told, for games that we did not run ourselves.

use std::collections::BTreeMap;

use super::event::{Act, GameEvent};
use super::history::{Card, History, Member};
use super::role::{Role, Side};
use super::view::{Outcome, View};

impl Outcome {
    /// Each revealed role that is one of our six.
    pub fn cast(&self) -> BTreeMap<String, Role> {
        self.roles.iter().filter_map(|(name, role)| Some((name.clone(), Role::parse(role)?))).collect()
    }
}

/// The order of events within a day and the night that follows it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DayStep {
    Talk,
    Vote,
    Exile,
    Whisper,
    NightAction,
    Attack,
}

impl DayStep {
    fn is_at_night(self) -> bool {
        self > DayStep::Exile
    }
}

impl History {
    /// Holds only what `view` does, and the roles that `outcome` revealed.
    pub fn recalled(view: &View, outcome: Option<&Outcome>) -> History {
        let mut history = History {
            game_id: view.game_id.clone(),
            role_counts: view.role_counts.clone(),
            ..History::default()
        };
        let revealed = outcome.iter().flat_map(|outcome| &outcome.roles);
        let names = view
            .players
            .iter()
            .map(|it| &it.name)
            .chain(&view.me)
            .chain(revealed.clone().map(|(name, _)| name));
        let mut members = indexmap::IndexSet::<&str>::from_iter(names.map(String::as_str));
        let mut seat = |name| members.insert_full(name).0;
        let me = seat(view.me.as_deref().unwrap_or("?"));

        let mut events = Vec::new();
        let mut add = |day, step: DayStep, act| events.push((day, step, act));
        for it in &view.talks {
            add(it.day, DayStep::Talk, Act::Talk { seat: seat(&it.speaker), text: it.text.clone() });
        }
        for it in &view.votes {
            add(
                it.day,
                DayStep::Vote,
                Act::Vote { seat: seat(&it.voter), target: seat(&it.target), is_revote: false },
            );
        }
        for it in &view.exiles {
            let is_werewolf = view
                .medium_results
                .iter()
                .find(|found| Some(&found.target) == it.name.as_ref())
                .map(|it| it.is_werewolf);
            add(
                it.day,
                DayStep::Exile,
                Act::Exile { target: it.name.as_deref().map(&mut seat), is_werewolf },
            );
        }
        for it in &view.whispers {
            add(it.day, DayStep::Whisper, Act::Whisper { seat: seat(&it.speaker), text: it.text.clone() });
        }
        for it in &view.divinations {
            add(
                it.day,
                DayStep::NightAction,
                Act::Divine { seat: me, target: seat(&it.target), is_werewolf: it.is_werewolf },
            );
        }
        for (day, name) in view.guards.iter().filter_map(|it| Some((it.day, it.name.as_deref()?))) {
            add(day, DayStep::NightAction, Act::Guard { seat: me, target: seat(name) });
        }
        for it in &view.attacks {
            let target = it.name.as_deref().map(&mut seat);
            add(it.day, DayStep::Attack, Act::Attack { target, is_blocked: target.is_none() });
        }
        events.sort_by_key(|&(day, step, _)| (day, step));
        history.events = events
            .into_iter()
            .map(|(day, step, act)| GameEvent { day, is_night: step.is_at_night(), act })
            .collect();
        if let Some(winner) = outcome.and_then(|outcome| Side::parse(&outcome.winner)) {
            let (day, is_night) =
                history.events.last().map_or((view.day, false), |event| (event.day, event.is_night));
            history.add(day, is_night, Act::End { winner: Some(winner) });
        }

        let card = |name: &str| match revealed.clone().find(|(revealed, _)| revealed == name) {
            Some((_, role)) => Card::named(role),
            None if view.allies.iter().any(|ally| ally == name) => Card::Role(Role::Werewolf),
            None if view.me.as_deref() == Some(name) => view.role.map_or(Card::FaceDown, Card::Role),
            None => Card::FaceDown,
        };
        history.members = members
            .iter()
            .map(|name| Member { name: name.to_string(), card: card(name), profile: None })
            .collect();
        history
    }
}
