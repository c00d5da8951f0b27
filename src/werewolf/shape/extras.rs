//! What the guesser did not recognise: which of it is only bookkeeping, and which is a part of the game.

use indexmap::IndexSet;
use serde_json::Value;

use super::keys::{CallKey, Topic};
use super::mentions::PlayerMentions;
use super::path::Path;
use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Extra, View};

const BOOKKEEPING: &str = "id uuid idx index no number order seq sequence turn time timestamp ts at date datetime \
    created 時刻 日時 番号 連番 ターン";
/// A list that is shorter may be alike by chance.
const FEWEST_ALIKE: usize = 4;

/// An entry's extras are printed with it, so what says nothing of the game would be most of the prompt.
pub fn drop_bookkeeping(view: &mut View) {
    let View { talks, whispers, votes, exiles, attacks, guards, divinations, medium_results, .. } = view;
    [talks, whispers].into_iter().for_each(|list| thin(list.iter_mut().map(|it| &mut it.extra).collect()));
    thin(votes.iter_mut().map(|it| &mut it.extra).collect());
    [exiles, attacks, guards]
        .into_iter()
        .for_each(|list| thin(list.iter_mut().map(|it| &mut it.extra).collect()));
    [divinations, medium_results]
        .into_iter()
        .for_each(|list| thin(list.iter_mut().map(|it| &mut it.extra).collect()));
}

fn thin(mut extras: Vec<&mut Extra>) {
    for extra in extras.iter_mut().filter(|extra| !extra.is_empty()) {
        extra.retain(|key, value| !is_bookkeeping(key, value));
    }
    // What every entry says is said once.
    if extras.len() >= FEWEST_ALIKE
        && let [first, others @ ..] = &mut extras[..]
    {
        for (key, value) in first.iter() {
            if others.iter().all(|extra| extra.get(key) == Some(value)) {
                others.iter_mut().for_each(|extra| _ = extra.shift_remove(key));
            }
        }
    }
}

fn is_bookkeeping(key: &str, value: &Value) -> bool {
    let key = CallKey::new(key);
    let is_serial = || match value {
        Value::String(text) => text.is_ascii() && text.contains(|c: char| c.is_ascii_digit()),
        other => other.is_number(),
    };
    let is_a_time = || {
        value.as_str().is_some_and(|it| {
            it.contains(':') && !it.contains(|c: char| c.is_alphabetic() && !"TZ".contains(c))
        })
    };
    values::is_empty(value)
        || *value == false && key.has("is has")
        || key.has(BOOKKEEPING) && !super::mentions::may_hold_an_id(&key) && is_serial()
        || is_a_time()
}

/// The places that tell of the players and were not read.
pub fn unread_places(view: &View, mentions: PlayerMentions) -> IndexSet<String> {
    let mut search = UnreadSearch { view, mentions, places: IndexSet::new() };
    view.rest.iter().for_each(|(key, value)| search.field(key, value, &Path::default().key(key)));
    for (key, value) in view.players.iter().flat_map(|it| &it.extra) {
        let is_untold_role = view.outcome.as_ref().is_some_and(|it| it.roles.is_empty())
            && value.as_str().is_some_and(|it| Role::parse(it).is_some());
        if is_untold_role || !key.eq_ignore_ascii_case("id") && search.tells(key, value) {
            search.places.insert(format!("players[].{}", crate::text::excerpt(key, 60)));
        }
    }
    search.places
}

struct UnreadSearch<'a> {
    view: &'a View,
    mentions: PlayerMentions<'a>,
    places: IndexSet<String>,
}

impl UnreadSearch<'_> {
    fn field(&mut self, key: &str, value: &Value, path: &Path) {
        match value {
            _ if !self.tells(key, value) => {}
            Value::Object(fields) if !fields.keys().any(|key| self.mentions.is_player(key)) => {
                fields.iter().for_each(|(key, field)| self.field(key, field, &path.key(key)));
            }
            Value::Array(items) if items.iter().any(holds_a_list) => {
                items.iter().for_each(|item| self.field(key, item, &path.index(0)));
            }
            _ => _ = self.places.insert(path.pattern(|key| self.mentions.is_player(key))),
        }
    }

    /// The order of speaking, and a tally of the votes that were read, add nothing.
    fn tells(&self, key: &str, value: &Value) -> bool {
        let label = CallKey::new(key);
        let is_tally = label.has("tally count total 票数 集計 得票") && !self.view.votes.is_empty();
        let is_order = label.topic() == Some(Topic::Misleading) && label.has("order 順");
        !is_tally && !is_order && self.mentions.in_field(key, value)
    }
}

fn holds_a_list(item: &Value) -> bool {
    item.as_object().is_some_and(|fields| fields.values().any(|it| it.is_array() || it.is_object()))
}
