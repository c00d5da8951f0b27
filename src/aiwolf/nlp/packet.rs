//! The parts of a natural-language server's packets that a player needs.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::werewolf::view;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Info {
    pub game_id: Option<String>,
    pub day: u32,
    pub agent: Option<String>,
    pub profile: Option<String>,
    pub status_map: Option<IndexMap<String, String>>,
    pub role_map: Option<IndexMap<String, String>>,
    pub divine_result: Option<NlpJudge>,
    pub medium_result: Option<NlpJudge>,
    pub executed_agent: Option<String>,
    pub attacked_agent: Option<String>,
    pub vote_list: Option<Vec<NlpVote>>,
    pub remain_count: Option<i64>,
    pub remain_length: Option<i64>,
}

#[derive(Deserialize)]
pub struct NlpJudge {
    day: u32,
    target: String,
    result: String,
}

#[derive(Deserialize)]
pub struct NlpVote {
    day: u32,
    agent: String,
    target: String,
}

#[derive(Deserialize)]
pub struct NlpTalk {
    pub idx: u32,
    pub day: u32,
    pub agent: String,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Setting {
    pub role_num_map: IndexMap<String, usize>,
    pub talk: Option<Speaking>,
    pub whisper: Option<Speaking>,
    pub timeout: Timeout,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Speaking {
    pub max_count: MaxCount,
    pub max_length: MaxLength,
    /// Of a freeform phase, in milliseconds.
    pub duration: Option<u64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct MaxCount {
    pub per_agent: Option<i64>,
}

/// A negative length is no limit.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct MaxLength {
    pub count_in_word: Option<bool>,
    pub count_spaces: Option<bool>,
    pub base_length: Option<i64>,
    /// What the words after an `@name` may have, in place of `base_length`.
    pub mention_length: Option<i64>,
    pub per_talk: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Timeout {
    /// In milliseconds.
    pub action: Option<u64>,
}

impl From<NlpJudge> for view::NightResult {
    fn from(NlpJudge { day, target, result }: NlpJudge) -> Self {
        Self::new(day, &target, result == "WEREWOLF")
    }
}

impl From<NlpVote> for view::Vote {
    fn from(NlpVote { day, agent, target }: NlpVote) -> Self {
        Self::new(day, &agent, &target)
    }
}
