//! The settings of a game: read from YAML, checked, and shipped as presets.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::role::Role;
use super::tool::Tool;
use crate::ime::mend_settings;

const PRESETS: [(&str, &str); 5] = [
    ("5", include_str!("presets/5.yaml")),
    ("9", include_str!("presets/9.yaml")),
    ("13", include_str!("presets/13.yaml")),
    ("15", include_str!("presets/15.yaml")),
    ("aiwolf", include_str!("presets/aiwolf.yaml")),
];
pub const MAX_NAME_CHARS: usize = 32;
const DEFAULT_PLAYERS: usize = 9;
const PLAYERS: RangeInclusive<usize> = 3..=30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    #[serde(deserialize_with = "each_role_once")]
    pub roles: BTreeMap<Role, usize>,
    pub talk_rounds: u32,
    pub whisper_rounds: u32,
    pub last_words: bool,
    pub tie: Tie,
    /// What is done on the night before day 1.
    pub first_night: Vec<Tool>,
    /// Seconds for one call.
    pub timeout: f64,
    pub max_chars: usize,
    pub max_days: u32,
    /// The entrants' names at the table. Those left over get built-in ones.
    pub names: Vec<String>,
    pub score: ScoreWeights,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tie {
    Random,
    /// One more ballot among the tied, and then one of them at random.
    Revote,
    #[serde(alias = "none")]
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScoreWeights {
    pub win: f64,
    pub vote_on_wolf: f64,
    pub blocked_attack: f64,
    pub wolf_found: f64,
    pub fault: f64,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            roles: BTreeMap::new(),
            talk_rounds: 2,
            whisper_rounds: 1,
            last_words: true,
            tie: Tie::Random,
            first_night: vec![Tool::Divine],
            timeout: 120.0,
            max_chars: 500,
            max_days: 30,
            names: Vec::new(),
            score: ScoreWeights::default(),
        }
    }
}

impl Default for ScoreWeights {
    fn default() -> ScoreWeights {
        ScoreWeights { win: 5.0, vote_on_wolf: 1.0, blocked_attack: 2.0, wolf_found: 1.0, fault: -2.0 }
    }
}

impl Rules {
    /// The text of a shipped preset.
    pub fn preset(name: &str) -> Option<&'static str> {
        PRESETS.iter().find(|(preset, _)| *preset == name).map(|(_, text)| *text)
    }

    /// The default settings, with the usual roles for a table of this size.
    pub fn for_players(players: usize) -> Result<Rules> {
        let text = Rules::preset(&players.to_string()).ok_or_else(|| {
            anyhow!(tr!(
                "there is no preset for {players} players: choose 5, 9, 13 or 15, or write `roles:` in a rules file",
                "{players}人用のプリセットはありません。5・9・13・15人から選ぶか、ルールファイルに roles: を書いてください"
            ))
        })?;
        Ok(serde_yaml::from_str(text)?)
    }

    /// Reads a rules file. One without `roles` takes the usual ones for `players`.
    pub fn parse(text: &str, players: Option<usize>) -> Result<Rules> {
        let typed = serde_yaml::from_str::<Option<Rules>>(&mend_settings(text)).map_err(|error| {
            anyhow!(tr!(
                "{error}\nThe settings and their values are listed in docs/arena.md.",
                "ルールを読み取れません。項目名のつづり、字下げ、値を確かめてください（一覧は docs/arena.md）。\n{error}"
            ))
        })?;
        let mut rules = typed.unwrap_or_default();
        for name in &mut rules.names {
            *name = name.nfkc().collect();
        }
        if rules.roles.is_empty() {
            rules.roles = Rules::for_players(players.unwrap_or(DEFAULT_PLAYERS))?.roles;
        }
        rules.check()?;
        let dealt = rules.players();
        if let Some(asked) = players.filter(|asked| *asked != dealt) {
            bail!(tr!(
                "the rules deal {dealt} roles, but {asked} players are asked for",
                "ルールの配役は{dealt}人分ですが、{asked}人が指定されています"
            ));
        }
        Ok(rules)
    }

    pub fn players(&self) -> usize {
        self.roles.values().fold(0, |sum, count| sum.saturating_add(*count))
    }

    /// One role for each seat.
    pub fn deck(&self) -> Vec<Role> {
        self.roles.iter().flat_map(|(role, count)| std::iter::repeat_n(*role, *count)).collect()
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.timeout)
    }

    pub fn check(&self) -> Result<()> {
        let players = self.players();
        let wolves = self.roles.get(&Role::Werewolf).copied().unwrap_or(0);
        within(&tr!("the sum of roles", "roles の合計"), players, PLAYERS)?;
        ensure!(wolves > 0, tr!("roles: there must be a werewolf", "roles: 人狼が1人以上必要です"));
        ensure!(
            wolves * 2 < players,
            tr!(
                "roles: {wolves} wolves among {players} players have won before the game begins",
                "roles: {players}人中{wolves}人が人狼では、始まる前に人狼の勝ちが決まってしまいます"
            )
        );
        within("talk_rounds", self.talk_rounds, 0..=20)?;
        within("whisper_rounds", self.whisper_rounds, 0..=20)?;
        within("timeout", self.timeout, 0.01..=3600.0)?;
        within("max_chars", self.max_chars, 1..=10_000)?;
        within("max_days", self.max_days, 1..=100)?;
        let ScoreWeights { win, vote_on_wolf, blocked_attack, wolf_found, fault } = self.score;
        for weight in [win, vote_on_wolf, blocked_attack, wolf_found, fault] {
            within("score", weight, -1e6..=1e6)?;
        }
        ensure!(
            self.first_night.iter().all(|tool| tool.is_at_night()),
            tr!(
                "first_night may list only whisper, divine, guard and attack",
                "first_night に書けるのは whisper, divine, guard, attack だけです"
            )
        );
        let mut seen = HashSet::new();
        let is_usable = |name: &str| {
            (1..=MAX_NAME_CHARS).contains(&name.chars().count())
                && name.trim() == name
                && !name.contains(char::is_control)
        };
        ensure!(
            self.names.iter().all(|name| is_usable(name) && seen.insert(name)),
            tr!(
                "names must differ, and each be 1 to 32 characters with no space at either end",
                "names は重複のない1〜32文字の名前にしてください（前後の空白は使えません）"
            )
        );
        Ok(())
    }
}

pub fn within<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let least = range.start();
    let most = range.end();
    ensure!(
        range.contains(&value),
        tr!(
            "{what} must be from {least} to {most}, not {value}",
            "{what} は {least}〜{most} にしてください（現在は {value}）"
        )
    );
    Ok(())
}

/// `狩人` and `騎士` are one role, so a second count would silently replace the first.
fn each_role_once<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<Role, usize>, D::Error> {
    use serde::de::Error;
    let mut roles = BTreeMap::new();
    let serde_yaml::Value::Mapping(typed) = serde_yaml::Value::deserialize(input)? else {
        return Err(D::Error::custom(tr!(
            "write roles as `role: count`",
            "roles は「役職: 人数」の形で書いてください"
        )));
    };
    let counts: IndexMap<String, usize> = serde_yaml::from_value(typed.into()).map_err(D::Error::custom)?;
    for (name, count) in counts {
        let role = Role::try_from(name.clone()).map_err(D::Error::custom)?;
        if roles.insert(role, count).is_some() {
            return Err(D::Error::custom(tr!("{name} is listed twice", "{name} が2回書かれています")));
        }
    }
    Ok(roles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presets_seat_their_number_and_nine_shows_the_defaults() {
        for (name, text) in PRESETS {
            assert_eq!(Rules::parse(text, None).unwrap().players(), name.parse().unwrap_or(15));
        }
        assert_eq!(Rules::for_players(9).unwrap(), Rules::parse("", None).unwrap());
    }

    #[test]
    fn impossible_settings_are_named() {
        for (text, expected) in [
            ("talk_round: 1", "unknown field `talk_round`"),
            ("roles: {妖狐: 1}", "no role named 妖狐"),
            ("roles: {村人: 5}", "must be a werewolf"),
            ("roles: {村人: 2, 人狼: 2}", "won before"),
            ("roles: {村人: 3, 人狼: 1, wolf: 1}", "listed twice"),
            ("roles: {村人: 18446744073709551615, 人狼: 1}", "from 3 to 30"),
            ("roles: {村人: 3, 人狼: 1}", "deal 4 roles, but 9"),
            ("timeout: .nan", "timeout must be"),
            ("first_night: [vote]", "first_night may"),
            ("names: [A, A]", "names must differ"),
        ] {
            let error = Rules::parse(text, Some(9)).unwrap_err().to_string();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}
