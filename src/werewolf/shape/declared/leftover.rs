//! What a reader did not turn into facts, and which of that the model still gets.

use serde_json::Value as Json;

use super::tracked::{Fate, PartContent, PartId, TrackedCall};
use crate::werewolf::shape::event::EventKind;
use crate::werewolf::shape::keys::CallKey;
use crate::werewolf::shape::mentions::PlayerMentions;
use crate::werewolf::shape::path::Path;
use crate::werewolf::shape::values;
use crate::werewolf::view::Extra;

/// A day's number or a kind of event is no longer than this.
const LABEL_BYTES: usize = 40;

pub struct Leftover {
    pub place: Path,
    /// `Unseen` or `Seen` for what is unread.
    pub fate: Fate,
    /// It names another player, or is a record that is kept on one.
    pub is_of_the_game: bool,
    pub value: Json,
    /// The single values beside it, which tell one kind of entry from another.
    pub beside: Extra,
}

impl Leftover {
    pub fn is_unread(&self) -> bool {
        matches!(self.fate, Fate::Unseen | Fate::Seen)
    }
}

pub struct Sweep<'a> {
    pub call: &'a TrackedCall,
    pub mentions: PlayerMentions<'a>,
    /// Otherwise only the leftovers that are unread and of the game are gathered.
    pub gathers_all: bool,
    pub found: Vec<Leftover>,
    /// From the call down to the part at hand: each list or map, and the index of the next in it.
    pub trail: Vec<(PartId, usize)>,
}

impl Sweep<'_> {
    /// What the model gets of this part.
    pub fn rest_of(&mut self, id: PartId) -> Option<Json> {
        let call = self.call;
        match (&call.parts[id].content, call.parts[id].fate) {
            (_, Fate::Skipped) if !self.gathers_all => None,
            (_, Fate::Unseen | Fate::Skipped | Fate::PassedOn) => self.leave(id),
            (PartContent::Opened(_, inside), _) => self.rest_of(*inside),
            (PartContent::Single(value), Fate::Seen)
                if value.as_str().is_some_and(|it| self.is_untold(it)) =>
            {
                self.leave(id)
            }
            (PartContent::Single(_), _) => None,
            (PartContent::List(items), _) => {
                let left: Vec<Json> =
                    (0..items.len()).filter_map(|at| self.rest_under(id, at, items[at])).collect();
                (!left.is_empty()).then(|| left.into())
            }
            (PartContent::Map(fields), _) => {
                let left = fields.iter().enumerate().filter_map(|(at, (key, field))| {
                    self.rest_under(id, at, *field).map(|rest| (key.to_string(), rest))
                });
                let left: Extra = left.collect();
                let labels = || if self.is_in_a_list() { self.labels_of(id) } else { Extra::new() };
                (!left.is_empty()).then(|| labels().into_iter().chain(left).collect())
            }
        }
    }

    fn rest_under(&mut self, parent: PartId, at: usize, id: PartId) -> Option<Json> {
        self.trail.push((parent, at));
        let rest = self.rest_of(id);
        self.trail.pop();
        rest
    }

    /// A list of names may be read by asking who is in it. To any other text about a player, a look is not enough.
    fn is_untold(&self, text: &str) -> bool {
        let is_item = self.trail.last().is_some_and(|(parent, _)| self.is_list(*parent));
        self.mentions.in_text(text) && !(is_item && self.mentions.is_player(text))
    }

    fn is_list(&self, id: PartId) -> bool {
        matches!(self.call.parts[id].content, PartContent::List(_))
    }

    fn is_in_a_list(&self) -> bool {
        self.trail.iter().any(|(parent, _)| self.is_list(*parent))
    }

    fn key_at(&self, (parent, at): (PartId, usize)) -> Option<&str> {
        if let PartContent::Map(fields) = &self.call.parts[parent].content {
            fields[at].0.as_str()
        } else {
            None
        }
    }

    /// Such as the nights on which a player was guarded, which name nobody.
    fn is_kept_on_a_player(&self, key: &str, value: &Json) -> bool {
        let is_of_an_event =
            || *value != false && CallKey::new(key).topic().and_then(EventKind::of).is_some();
        let is_a_players_entry = |(parent, _): &(PartId, usize)| match &self.call.parts[*parent].content {
            PartContent::Map(fields) => fields.iter().any(|(_, id)| self.call.seated.contains(id)),
            _ => false,
        };
        let is_under_a_name =
            |step: &(PartId, usize)| self.key_at(*step).is_some_and(|key| self.mentions.roster.has_name(key));
        let is_on_a_player = || {
            self.is_in_a_list() && self.trail.last().is_some_and(is_a_players_entry)
                || self.trail.iter().any(is_under_a_name)
        };
        (value.is_array() || value.is_object() || is_of_an_event()) && is_on_a_player()
    }

    fn labels_of(&self, id: PartId) -> Extra {
        let PartContent::Map(fields) = &self.call.parts[id].content else { return Extra::new() };
        let is_label = |id: PartId| {
            let part = &self.call.parts[id];
            let is_short = self.call.text(id).is_none_or(|text| text.len() <= LABEL_BYTES);
            matches!(&part.content, PartContent::Single(it) if !it.is_none())
                && part.fate != Fate::Unseen
                && is_short
        };
        let labels = fields.iter().filter(|(_, id)| is_label(*id));
        labels.map(|(key, id)| (key.to_string(), self.call.to_json(*id))).collect()
    }

    fn leave(&mut self, id: PartId) -> Option<Json> {
        let (fate, value) = (self.call.parts[id].fate, self.call.to_json(id));
        if values::is_empty(&value) {
            return None;
        }
        let key = self.trail.iter().rev().find_map(|step| self.key_at(*step)).unwrap_or_default();
        let is_of_the_game = self.mentions.in_field(key, &value) || self.is_kept_on_a_player(key, &value);
        let is_sent = match fate {
            Fate::Skipped => false,
            Fate::PassedOn => true,
            // A time or a number on each entry of a list would be most of the prompt.
            _ => is_of_the_game || !self.is_in_a_list(),
        };
        let sent = is_sent.then(|| value.clone());
        if self.gathers_all || is_of_the_game && fate != Fate::PassedOn {
            let step = |path: Path, step: &(PartId, usize)| match self.key_at(*step) {
                Some(key) => path.key(key),
                None => path.index(step.1),
            };
            let place = self.trail.iter().fold(Path::default(), step);
            let parent = self.trail.last().filter(|_| is_of_the_game && self.is_in_a_list());
            let beside = parent.map(|(parent, _)| self.labels_of(*parent)).unwrap_or_default();
            self.found.push(Leftover { place, fate, is_of_the_game, value, beside });
        }
        sent
    }
}
