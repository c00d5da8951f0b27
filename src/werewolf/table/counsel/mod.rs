//! What a seat with no model should do, as values. The words for it are in the strategy files.

mod announcements;
mod choices;
mod reasons;
mod story;

use std::sync::Arc;

use minijinja::value::{Enumerator, Object};
use minijinja::{Value, context};

pub use self::story::DANGER;
use self::story::FakeResult;
use super::Table;
use super::roster::Seat;
use crate::names::is_japanese;
use crate::text::hash;
use crate::werewolf::role::Role;

const TEMPERAMENTS: [&str; 4] = ["polite", "blunt", "cheerful", "careful"];

/// The `counsel` variable. Each field is worked out when it is used.
pub struct Counsel(pub Arc<Table>);

impl std::fmt::Debug for Counsel {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("counsel")
    }
}

impl Object for Counsel {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let table = &self.0;
        let names = |seats: Vec<Seat>| table.names(seats.into_iter());
        // In English whatever the strategy's language, so that one template serves both.
        let role = |role: Option<Role>| Value::from(role.map_or("", Role::english));
        let name = |seat: Option<Seat>| Value::from(seat.map_or("", |seat| table.name(seat)));
        Some(match key.as_str()? {
            "vote" => names(table.vote_order()),
            "divine" => names(table.divine_order()),
            "guard" => names(table.guard_order()),
            "attack" => names(table.attack_order()),
            "shown" => role(table.shown_role()),
            "to_show" => role(table.role_to_show()),
            "owed" => table.owed_result().map_or(Value::from(""), |FakeResult { target, is_werewolf }| {
                context! { target => table.name(target), is_werewolf }
            }),
            "has_votes" => table.has_the_votes().into(),
            "reasons" => table.reasons(),
            "trusted" => name(table.most_trusted()),
            "asked_by" => name(table.unanswered_question()),
            "accused_by" => name(table.unanswered_accuser()),
            "spoken" => table.speeches_today().into(),
            "language" => table.language_spoken().into(),
            "temperament" => TEMPERAMENTS[hash(&table.view.me) as usize % TEMPERAMENTS.len()].into(),
            _ => return None,
        })
    }

    #[rustfmt::skip]
    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&[
            "vote", "divine", "guard", "attack", "shown", "to_show", "owed", "has_votes", "reasons", "trusted", "asked_by",
            "accused_by", "spoken", "language", "temperament",
        ])
    }
}

impl Table {
    /// A pseudo-random number from 0 to 1. It depends only on the game, the seat and `purpose`, so every call of
    /// a game decides alike.
    pub(super) fn roll(&self, purpose: impl std::hash::Hash) -> f64 {
        let view = &self.view;
        // With no id, only its opening words tell one game from the next.
        let opening = if view.game_id.is_none() { view.talks.first().map(|talk| &talk.text) } else { None };
        crate::dice::roll((&view.game_id, opening, &view.me, purpose))
    }

    /// The table's language, guessed from the others' latest speeches or, before any, from the players' names.
    fn language_spoken(&self) -> &'static str {
        let others = self.view.talks.iter().rev().filter(|talk| self.view.me.as_ref() != Some(&talk.speaker));
        let mut texts: Vec<&String> = others.take(9).map(|talk| &talk.text).collect();
        if texts.is_empty() {
            texts.extend(
                self.roster()
                    .names
                    .iter()
                    .filter(|name| name.chars().all(char::is_alphabetic) && name.len() > 2),
            );
        }
        match texts.iter().filter(|text| text.contains(is_japanese)).count() {
            _ if texts.is_empty() => self.language.code(),
            japanese if 3 * japanese >= texts.len() => "ja",
            _ => "en",
        }
    }
}
