//! Our own game master's call: what the arena writes, and what is read exactly, with no guessing.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::{self, Extra, View};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Call {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub available_targets: Vec<String>,
    pub common_state: CommonState,
    pub role_state: RoleState,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CommonState {
    pub game_id: Option<String>,
    pub me: Me,
    pub today_status: Today,
    pub role_counts: IndexMap<Role, usize>,
    pub players: Vec<Player>,
    pub talks: Vec<Talk>,
    pub votes: Vec<Vote>,
    pub exiles: Vec<Naming>,
    pub attacks: Vec<Naming>,
}

/// Holds only what the seat may know: a list that is not its role's is absent.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct RoleState {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divinations: Option<Vec<Finding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub medium_results: Option<Vec<Finding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guards: Option<Vec<Guard>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allies: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whispers: Option<Vec<Talk>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Me {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Today {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    pub alive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talk {
    pub day: u32,
    pub speaker: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vote {
    pub day: u32,
    pub voter: String,
    pub target: String,
}

/// An exile or an attack. `name` is null when nobody died.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    pub day: u32,
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub day: u32,
    #[serde(alias = "name")]
    pub target: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Finding {
    pub day: u32,
    pub target: String,
    pub is_werewolf: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameResult {
    pub winner: String,
    pub roles: IndexMap<String, String>,
}

impl Call {
    /// `None` when `todayStatus` is text that says more than the day and the phase.
    pub fn into_view(self) -> Option<View> {
        let Call { available_targets, common_state: common, role_state: private, result } = self;
        let (day, phase) = match common.today_status {
            Today::Day(day) => (day, None),
            Today::Status { day, phase } => (day, phase),
            Today::Text(text) => {
                let moment = Some(values::moment(&text)).filter(|moment| moment.is_whole)?;
                (moment.day.unwrap_or(0), moment.phase)
            }
        };
        Some(View {
            game_id: common.game_id,
            me: common.me.name,
            role: common.me.role,
            profile: common.me.profile,
            day,
            phase,
            targets: available_targets,
            players: convert(common.players),
            role_counts: common.role_counts.into_iter().collect(),
            talks: convert(common.talks),
            votes: convert(common.votes),
            exiles: convert(common.exiles),
            attacks: convert(common.attacks),
            divinations: convert(private.divinations.unwrap_or_default()),
            medium_results: convert(private.medium_results.unwrap_or_default()),
            guards: convert(private.guards.unwrap_or_default()),
            allies: private.allies.unwrap_or_default(),
            whispers: convert(private.whispers.unwrap_or_default()),
            outcome: result.map(|result| view::Outcome {
                winner: result.winner,
                roles: result.roles.into_iter().collect(),
            }),
            rest: Extra::new(),
        })
    }
}

fn convert<T, U: From<T>>(entries: Vec<T>) -> Vec<U> {
    entries.into_iter().map(U::from).collect()
}

impl From<Player> for view::Player {
    fn from(Player { name, alive }: Player) -> Self {
        Self { name, alive, extra: Extra::new() }
    }
}

impl From<Talk> for view::Talk {
    fn from(Talk { day, speaker, text }: Talk) -> Self {
        Self { day, speaker, text, extra: Extra::new() }
    }
}

impl From<Vote> for view::Vote {
    fn from(Vote { day, voter, target }: Vote) -> Self {
        Self { day, voter, target, extra: Extra::new() }
    }
}

impl From<Naming> for view::Naming {
    fn from(Naming { day, name }: Naming) -> Self {
        Self { day, name, extra: Extra::new() }
    }
}

impl From<Guard> for view::Naming {
    fn from(Guard { day, target }: Guard) -> Self {
        Self { day, name: target, extra: Extra::new() }
    }
}

impl From<Finding> for view::Finding {
    fn from(Finding { day, target, is_werewolf }: Finding) -> Self {
        Self { day, target, is_werewolf, extra: Extra::new() }
    }
}
