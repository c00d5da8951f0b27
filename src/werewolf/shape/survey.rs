//! Lists the places in a call that may hold the seat, the day and the players.

use serde_json::{Map, Value};

use super::entry::ListEntry;
use super::given::Given;
use super::keys::{CallKey, Topic};
use super::path::Path;
use super::slot::Slot;
use super::values;
use crate::werewolf::role::Role;

/// How surely a value speaks of this seat and this moment. Only the surest readings compete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// Inside something else, such as a vote or another player.
    Stray,
    /// Under a key that says nothing known.
    Unfamiliar,
    /// At the top, or under keys that only wrap.
    Plain,
    /// Called the seat's own: `myRole`, `me.name`, `availableTargets`.
    Explicit,
    /// Named by the strategy's `input:`.
    Given,
}

pub struct Spot<'v> {
    pub topic: Topic,
    pub trust: Trust,
    pub path: Path,
    pub value: &'v Value,
    pub siblings: Option<&'v Map<String, Value>>,
}

pub struct Survey<'v> {
    spots: Vec<Spot<'v>>,
    /// Each part that only one role is sent, such as `seerState`, and whether it holds anything.
    pub role_states: Vec<(Role, Path, bool)>,
}

/// The `input:` fields that are read from a survey.
const TOPICS: [(&str, Topic); 11] = [
    ("targets", Topic::Targets),
    ("me", Topic::Me),
    ("role", Topic::Role),
    ("day", Topic::Day),
    ("phase", Topic::Phase),
    ("game_id", Topic::GameId),
    ("profile", Topic::Profile),
    ("players", Topic::Players),
    ("alive", Topic::Alive),
    ("role_counts", Topic::Roles),
    ("allies", Topic::Allies),
];

impl<'v> Survey<'v> {
    pub fn new(call: &'v Value, given: &[Given<'v>]) -> Survey<'v> {
        let mut survey = Survey { spots: Vec::new(), role_states: Vec::new() };
        if let Value::Object(object) = call {
            survey.visit(call, object, &Path::default(), &CallKey::new(""), None, Trust::Plain);
        }
        for line in given {
            if let Some(&(_, topic)) = TOPICS.iter().find(|(field, _)| *field == line.field) {
                let path = Path::of_expression(line.expression);
                survey.spots.push(Spot {
                    topic,
                    trust: Trust::Given,
                    path,
                    value: line.value,
                    siblings: None,
                });
            }
        }
        survey
    }

    pub fn is_given(&self, topic: Topic) -> bool {
        self.guessed_or_given(topic).any(|spot| spot.trust == Trust::Given)
    }

    /// The places for `topic`: only the given one, if the strategy gives one.
    pub fn of(&self, topic: Topic) -> impl Iterator<Item = &Spot<'v>> {
        let least = if self.is_given(topic) { Trust::Given } else { Trust::Stray };
        self.guessed_or_given(topic).filter(move |spot| spot.trust >= least)
    }

    pub fn guessed_or_given(&self, topic: Topic) -> impl Iterator<Item = &Spot<'v>> {
        self.spots.iter().filter(move |spot| spot.topic == topic)
    }

    fn visit(
        &mut self,
        whole: &'v Value,
        object: &'v Map<String, Value>,
        path: &Path,
        outer: &CallKey,
        parent: Option<Topic>,
        trust: Trust,
    ) {
        let mut counted_roles = 0;
        for (name, value) in object {
            let key = CallKey::new(name);
            counted_roles += usize::from(value.is_number() && key.role().is_some());
            let mut topic = topic_within(parent, &key, value);
            // The rules may tell how many of each role there are.
            let is_misleading = topic == Some(Topic::Misleading) && !key.has("rule ルール");
            // What stands under a day's key is that day's, and not the present.
            if is_misleading || key.moment().day.is_some() || key.is_past() {
                continue;
            }
            let is_explicit = trust > Trust::Stray && key.is_own() || key.is_exactly("availabletargets");
            let mut trust = if is_explicit { Trust::Explicit } else { trust };
            if outer.is_about_wolves() && matches!(topic, Some(Topic::Players | Topic::Allies)) {
                (topic, trust) = (Some(Topic::Allies), trust.max(Trust::Unfamiliar));
            }
            let path = path.key(name);
            if let Value::Object(inner) = value {
                let is_state = key.has("state info data status 情報 状態") || outer.is_private();
                if let Some(role) = key.role().filter(|_| is_state && trust > Trust::Stray) {
                    self.role_states.push((role, path.clone(), holds_anything(value)));
                }
                self.visit(value, inner, &path, &key, topic, trust_within(topic, &key, trust));
            }
            if let Some(topic) = topic {
                self.spots.push(Spot { topic, trust, path, value, siblings: Some(object) });
            }
        }
        // One number may be the wolves that are left. Several are the deal.
        if counted_roles > 1 && trust > Trust::Stray && parent != Some(Topic::Roles) {
            self.spots.push(Spot {
                topic: Topic::Roles,
                trust,
                path: path.clone(),
                value: whole,
                siblings: None,
            });
        }
    }
}

fn holds_anything(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().any(holds_anything),
        Value::Bool(flag) => *flag,
        other => !values::is_empty(other),
    }
}

fn topic_within(parent: Option<Topic>, key: &CallKey, value: &Value) -> Option<Topic> {
    let names_a_role = || value.as_str().and_then(Role::parse).is_some();
    match parent {
        Some(Topic::Role) if key.is_exactly("name type id kind label value 名前 名称") && names_a_role() => {
            parent
        }
        Some(Topic::Me) if key.is_exactly("id") => parent,
        Some(Topic::Day) if key.is_exactly("number count value") => parent,
        _ => match key.topic() {
            Some(Topic::Me | Topic::Role | Topic::Day) | None if lists_players(value) => Some(Topic::Players),
            Some(Topic::Me | Topic::Role) if value.is_array() && key.has("role 役職") => Some(Topic::Roles),
            Some(Topic::Me) if value.is_array() && !key.is_own() => Some(Topic::Players),
            topic => topic,
        },
    }
}

fn trust_within(topic: Option<Topic>, key: &CallKey, outer: Trust) -> Trust {
    match topic {
        Some(Topic::Me | Topic::Role | Topic::Day | Topic::Profile) => outer,
        None | Some(Topic::Events)
            if key.is_wrapper() && !key.has("result history log past previous 結果 履歴") =>
        {
            outer
        }
        None | Some(Topic::Players | Topic::Events) => outer.min(Trust::Unfamiliar),
        Some(_) => Trust::Stray,
    }
}

/// Whether a value is a list of players by its structure alone: every name comes with life or death.
fn lists_players(value: &Value) -> bool {
    let is_status = |value: &Value| value.as_str().and_then(values::is_alive).is_some();
    let is_player = |item: &Value| {
        item.as_object().map(ListEntry::new).is_some_and(|entry| {
            entry.has(Slot::Name)
                && (entry.has(Slot::AliveFlag)
                    || entry.all(Slot::Status).any(|(_, status)| is_status(status)))
        })
    };
    match value {
        Value::Array(items) => items.len() > 1 && items.iter().all(is_player),
        Value::Object(fields) => fields.len() > 1 && fields.values().all(is_status),
        _ => false,
    }
}
