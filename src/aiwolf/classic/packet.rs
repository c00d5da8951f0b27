//! The parts of a classic server's packets that a player needs.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::werewolf::view;

/// A player's number, from 1. Anything less is nobody.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct Agent(i32);

impl Agent {
    /// As the formal language writes it.
    pub fn name(self) -> String {
        format!("Agent[{:02}]", self.0)
    }

    pub fn name_if_any(self) -> Option<String> {
        (self.0 > 0).then(|| self.name())
    }

    pub fn number_in(name: &str) -> Option<i32> {
        name.strip_prefix("Agent[")?.strip_suffix(']')?.parse().ok()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GameInfo {
    pub day: u32,
    pub agent: Agent,
    pub role_map: BTreeMap<Agent, String>,
    pub status_map: BTreeMap<Agent, String>,
    pub divine_result: Option<ClassicJudge>,
    pub medium_result: Option<ClassicJudge>,
    pub executed_agent: Agent,
    /// Who died in the night. `attackedAgent` is whom the wolves chose, guarded or not.
    pub last_dead_agent_list: Option<Vec<Agent>>,
    pub vote_list: Option<Vec<ClassicVote>>,
    pub latest_vote_list: Option<Vec<ClassicVote>>,
    pub talk_list: Option<Vec<ClassicTalk>>,
    pub whisper_list: Option<Vec<ClassicTalk>>,
}

#[derive(Deserialize)]
pub struct ClassicJudge {
    /// The morning on which it is delivered.
    day: u32,
    target: Agent,
    result: String,
}

#[derive(Deserialize)]
pub struct ClassicVote {
    day: u32,
    agent: Agent,
    target: Agent,
}

#[derive(Deserialize)]
pub struct ClassicTalk {
    pub idx: u32,
    pub day: u32,
    pub agent: Agent,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GameSetting {
    pub role_num_map: IndexMap<String, usize>,
    /// In milliseconds, or -1 for the server's default.
    pub time_limit: i64,
}

impl From<ClassicJudge> for view::NightResult {
    fn from(ClassicJudge { day, target, result }: ClassicJudge) -> Self {
        Self::new(day.saturating_sub(1), &target.name(), result == "WEREWOLF")
    }
}

impl From<ClassicVote> for view::Vote {
    fn from(ClassicVote { day, agent, target }: ClassicVote) -> Self {
        Self::new(day, &agent.name(), &target.name())
    }
}
