//! Whether a part of a call is about the players, and so a part of the game.

use serde_json::Value;

use super::keys::CallKey;
use super::roster::CallRoster;
use super::values;

/// Keys under which a number may be a player's id.
const HOLDS_A_PLAYER: &str = "player agent seat user actor speaker voter target victim from to by who \
    executed exiled attacked killed guarded ids 者 先 対象 プレイヤー";
const HOLDS_A_NUMBER: &str = "count num total day turn round 数";

/// The seat's own name counts for nothing: any notice may be addressed to it.
#[derive(Clone, Copy)]
pub struct PlayerMentions<'a> {
    pub roster: &'a CallRoster,
    pub me: Option<&'a str>,
}

impl PlayerMentions<'_> {
    pub fn is_player(self, name_or_id: &str) -> bool {
        self.roster.knows(name_or_id)
    }

    /// The player whose name or id is the whole of a field.
    pub fn player_in(self, key: &str, value: &Value) -> Option<String> {
        let text = values::text(value)?;
        let is_meant = text.parse::<u32>().is_err() || may_hold_an_id(&CallKey::new(key));
        self.roster.place_of(&text).filter(|_| is_meant).map(|place| self.roster.name_at(place))
    }

    fn is_another(self, name_or_id: &str) -> bool {
        let me = self.me.and_then(|me| self.roster.place_of(me));
        self.roster.place_of(name_or_id).is_some_and(|place| Some(place) != me)
    }

    pub fn in_text(self, text: &str) -> bool {
        // A single letter, or a number, is in any text.
        let is_telling =
            |name: &&str| name.len() > 2 && name.parse::<u32>().is_err() && Some(*name) != self.me;
        if self.is_player(text) {
            return self.is_another(text) && text.parse::<u32>().is_err();
        }
        self.roster.members().map(|it| it.name.as_str()).filter(is_telling).any(|name| text.contains(name))
    }

    pub fn in_field(self, key: &str, value: &Value) -> bool {
        let is_id = |id: &str| self.is_another(id) && may_hold_an_id(&CallKey::new(key));
        match value {
            _ if self.is_another(key) && key.parse::<u32>().is_err() => true,
            Value::String(text) => self.in_text(text) || is_id(text),
            Value::Number(number) => {
                number.as_u64().is_some_and(|it| it < 10_000) && is_id(&number.to_string())
            }
            Value::Array(items) => items.iter().any(|item| self.in_field(key, item)),
            Value::Object(fields) => fields.iter().any(|(key, field)| self.in_field(key, field)),
            Value::Null | Value::Bool(_) => false,
        }
    }
}

pub fn may_hold_an_id(key: &CallKey) -> bool {
    key.has(HOLDS_A_PLAYER) && !key.has(HOLDS_A_NUMBER)
}
