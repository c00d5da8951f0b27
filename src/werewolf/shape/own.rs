//! Our own game master's call: what a scene is written as, and what is read exactly, with no guessing.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::given::Given;
use super::keys::{CallKey, Topic};
use super::mentions::PlayerMentions;
use super::path::Path;
use super::roster::CallRoster;
use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Extra, Naming, NightResult, Outcome, Participant, Talk, View, Vote};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct OwnCall {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    available_targets: Vec<String>,
    common_state: CommonState,
    role_state: RoleState,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<GameResult>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct CommonState {
    game_id: Option<String>,
    me: Me,
    today_status: Today,
    role_counts: IndexMap<Role, usize>,
    players: Vec<Participant>,
    talks: Vec<Talk>,
    votes: Vec<Vote>,
    exiles: Vec<Naming>,
    attacks: Vec<Naming>,
}

/// A list that is not its role's is absent.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct RoleState {
    #[serde(skip_serializing_if = "Option::is_none")]
    divinations: Option<Vec<NightResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    medium_results: Option<Vec<NightResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guards: Option<Vec<Guard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allies: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whispers: Option<Vec<Talk>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Me {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Today {
    Day(u32),
    Text(String),
    Status {
        #[serde(default)]
        day: u32,
        phase: Option<String>,
    },
}

impl Default for Today {
    fn default() -> Today {
        Today::Day(0)
    }
}

/// A [`Naming`], under the key that a guard has in a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Guard {
    day: u32,
    #[serde(alias = "name")]
    target: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameResult {
    winner: String,
    roles: IndexMap<String, String>,
}

/// Where each part stands, by its name in `input:`.
#[rustfmt::skip]
pub const PLACES: [(&str, &str); 19] = [
    ("targets", "availableTargets"), ("me", "commonState.me.name"), ("role", "commonState.me.role"),
    ("day", "commonState.todayStatus.day"), ("phase", "commonState.todayStatus.phase"), ("game_id", "commonState.gameId"),
    ("profile", "commonState.me.profile"), ("players", "commonState.players"), ("alive", "commonState.players"),
    ("role_counts", "commonState.roleCounts"), ("talks", "commonState.talks"), ("votes", "commonState.votes"),
    ("exiles", "commonState.exiles"), ("attacks", "commonState.attacks"), ("divinations", "roleState.divinations"),
    ("medium_results", "roleState.mediumResults"), ("guards", "roleState.guards"), ("allies", "roleState.allies"),
    ("whispers", "roleState.whispers"),
];

pub fn read(call: &Value) -> Option<View> {
    OwnCall::deserialize(call.is_object().then_some(call)?).ok()?.into_view()
}

pub fn is_own(call: &Value) -> bool {
    read(call).is_some()
}

/// Our own shape with more keys, such as a request's id, that say nothing of the game. They become the rest.
pub fn read_among_extras(call: &Value) -> Option<View> {
    call.pointer("/commonState/me/name").and(call.pointer("/commonState/players/0/alive"))?;
    let mut own = call.as_object()?.clone();
    let rest = take_extras(&mut own, "");
    let view = View { rest, ..read(&own.into())? };
    let mut roster = CallRoster::default();
    view.players.iter().for_each(|player| roster.declare(player.name.clone(), None, None));
    let mentions = PlayerMentions { roster: &roster, me: None };
    let is_aside =
        |(key, value): (&String, &Value)| !mentions.in_field(key, value) && is_off_topic(key, value);
    view.rest.iter().all(is_aside).then_some(view)
}

/// `within` is the place of `object`, with a dot after it.
fn take_extras(object: &mut Extra, within: &str) -> Extra {
    let mut extras = Extra::new();
    object.retain(|key, value| {
        let place = format!("{within}{key}");
        let inside = format!("{place}.");
        let holds_parts = PLACES.iter().any(|(_, it)| it.starts_with(&inside));
        if let Some(inner) = value.as_object_mut().filter(|_| holds_parts) {
            let inner = take_extras(inner, &inside);
            extras.extend((!inner.is_empty()).then(|| (key.clone(), inner.into())));
        }
        let is_own = holds_parts || place == "result" || PLACES.iter().any(|(_, it)| *it == place);
        extras.extend((!is_own).then(|| (key.clone(), value.take())));
        is_own
    });
    extras
}

fn is_off_topic(key: &str, value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.iter().all(|(key, field)| is_off_topic(key, field)),
        _ => matches!(CallKey::new(key).topic(), None | Some(Topic::Misleading)),
    }
}

/// Whether a line of `input:` only says what is so in our own shape anyway.
pub fn is_usual(line: &Given) -> bool {
    if let Some((_, field)) = line.field.split_once('.') {
        return line.value.as_str().is_some_and(|key| values::fold(key) == values::fold(field));
    }
    let place = Path::of_expression(line.expression).to_string();
    PLACES.iter().any(|(part, usual)| *part == line.field && place.strip_prefix("input.") == Some(usual))
}

impl OwnCall {
    /// `None` when `todayStatus` is text that says more than the day and the phase.
    fn into_view(self) -> Option<View> {
        let OwnCall { available_targets, common_state: common, role_state: private, result } = self;
        let (day, phase) = match common.today_status {
            Today::Day(day) => (day, None),
            Today::Status { day, phase } => (day, phase),
            Today::Text(text) => {
                let moment = Some(values::moment(&text)).filter(|moment| moment.is_whole)?;
                (moment.day.unwrap_or(0), moment.phase)
            }
        };
        let guards = private.guards.into_iter().flatten();
        Some(View {
            game_id: common.game_id,
            me: common.me.name,
            role: common.me.role,
            profile: common.me.profile,
            day,
            phase,
            targets: available_targets,
            players: common.players,
            role_counts: common.role_counts.into_iter().collect(),
            talks: common.talks,
            votes: common.votes,
            exiles: common.exiles,
            attacks: common.attacks,
            divinations: private.divinations.unwrap_or_default(),
            medium_results: private.medium_results.unwrap_or_default(),
            guards: guards.map(|guard| Naming::new(guard.day, guard.target.as_deref())).collect(),
            allies: private.allies.unwrap_or_default(),
            whispers: private.whispers.unwrap_or_default(),
            outcome: result
                .map(|result| Outcome { winner: result.winner, roles: result.roles.into_iter().collect() }),
            ..View::default()
        })
    }
}

impl From<View> for OwnCall {
    fn from(view: View) -> OwnCall {
        let is = |role| view.role == Some(role);
        let guards = view.guards.into_iter().map(|guard| Guard { day: guard.day, target: guard.name });
        let role_state = RoleState {
            divinations: is(Role::Seer).then_some(view.divinations),
            medium_results: is(Role::Medium).then_some(view.medium_results),
            guards: is(Role::Bodyguard).then(|| guards.collect()),
            allies: is(Role::Werewolf).then_some(view.allies),
            whispers: is(Role::Werewolf).then_some(view.whispers),
        };
        let common_state = CommonState {
            game_id: view.game_id,
            me: Me { name: view.me, role: view.role, profile: view.profile },
            today_status: Today::Status { day: view.day, phase: view.phase },
            role_counts: view.role_counts.into_iter().collect(),
            players: view.players,
            talks: view.talks,
            votes: view.votes,
            exiles: view.exiles,
            attacks: view.attacks,
        };
        let result = view
            .outcome
            .map(|Outcome { winner, roles }| GameResult { winner, roles: roles.into_iter().collect() });
        OwnCall { available_targets: view.targets, common_state, role_state, result }
    }
}
