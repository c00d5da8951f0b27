//! The names that Werewolf adds to the strategy format.

use minijinja::{Value, context};

use super::allow::Allow;
use super::role::{Role, Side};
use super::shipped::{CONDITIONS, STRATEGIES};
use super::tool::Tool;
use super::view::View;
use super::{orders, shape, table, variables};
use crate::game::{ClosedField, Group, Vocabulary};

/// Japanese names for template variables. The commonest come first, since an error message lists only those.
#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("日", "day"), ("盤面", "board"), ("人数", "player_count"), ("生存者", "alive"), ("生存者数", "alive_count"),
    ("自分", "me"), ("役職", "role"), ("候補", "targets"), ("参加者", "players"), ("仲間", "allies"), ("配役", "role_counts"),
    ("残り追放回数", "exiles_left"), ("会話", "transcript"), ("記録", "history"), ("分析", "analysis"), ("記憶", "memory"),
    ("メモ", "notes"), ("文字数", "max_chars"), ("自分の結果", "my_results"), ("投票候補", "best_vote"), ("占い候補", "best_divine"),
    ("護衛候補", "best_guard"), ("襲撃候補", "best_attack"),
];

/// Likely wrong guesses at a variable's name (in lower case, with no separators), and the name to suggest.
#[rustfmt::skip]
const MISNOMERS: &[(&str, &str)] = &[
    ("availabletargets", "targets"), ("candidates", "targets"), ("myname", "me"), ("playername", "me"), ("self", "me"),
    ("myrole", "role"), ("todaystatus", "day"), ("today", "day"), ("commonstate", "history"), ("gamestate", "history"),
    ("aliveplayers", "alive"), ("survivors", "alive"), ("wolves", "allies"), ("teammates", "allies"), ("chat", "transcript"),
    ("名前", "自分"), ("私", "自分"), ("日付", "日"), ("日数", "日"), ("日目", "日"), ("今日", "日"), ("生き残り", "生存者"),
    ("残り人数", "生存者数"), ("プレイヤー", "参加者"), ("履歴", "記録"), ("発言", "会話"), ("縄", "残り追放回数"),
];

#[rustfmt::skip]
const LISTS: &[&str] = &[
    "players", "alive", "allies", "talks", "votes", "exiles", "attacks", "divinations", "medium_results", "guards", "whispers",
    "days", "claims", "retractions", "reports", "contradictions", "stances", "seats", "unread",
];

pub fn vocabulary() -> Vocabulary {
    Vocabulary {
        roles: Role::ALL.map(Role::spellings).into(),
        tools: Tool::ALL.map(Tool::spellings).into(),
        variables: [variables::VARIABLES, table::VARIABLES].concat(),
        numbers: vec!["day", "exiles_left", "player_count", "alive_count"],
        state: vec!["history", "days", "talks", "transcript"],
        inputs: shape::FIELDS.into(),
        entry_fields: shape::ENTRY_FIELDS.into(),
        later_variables: table::LATER_VARIABLES.into(),
        role_fields: vec!["role", "claim"],
        closed_fields: vec![ClosedField {
            variable: "outcome",
            field: "winner",
            values: Side::ALL.map(Side::spellings).into(),
        }],
        groups: Side::ALL.map(group).into(),
        conditions: CONDITIONS,
        permissions: Allow::ALL.map(Allow::spellings).into(),
        read_order: Some(orders::read),
        aliases: ALIASES.into(),
        misnomers: MISNOMERS.into(),
        lists: LISTS.into(),
        words: vec!["me", "phase", "profile", "transcript"],
        shipped: STRATEGIES.iter().map(|(name, _)| *name).filter(|name| !name.starts_with("base")).collect(),
    }
}

fn group(side: Side) -> Group {
    let spellings: &[&str] = match side {
        Side::Village => {
            &["村人陣営", "village_side", "村陣営", "村人側", "村側", "市民陣営", "villager_side"]
        }
        Side::Wolves => &["人狼陣営", "wolf_side", "狼陣営", "人狼側", "狼側", "werewolf_side"],
    };
    Group {
        spellings,
        roles: Role::ALL
            .into_iter()
            .filter(|&role| Side::of(role) == side)
            .map(|role| role as usize)
            .collect(),
    }
}

/// Parts of a call, by their names in a strategy's `input:` section, and the variables computed from them.
#[rustfmt::skip]
const DEPENDENCIES: &[(&[&str], &[&str])] = &[
    (&["day"], &["day"]),
    (&["me"], &["me"]),
    (&["players"], &["players", "player_count"]),
    (&["players", "alive"], &["alive", "alive_count", "exiles_left"]),
    (&["talks"], &[
        "talks", "claims", "reports", "contested", "this_turn.seer_claims", "this_turn.medium_claims", "this_turn.bodyguard_claims",
        "this_turn.wolf_reported",
    ]),
    (&["talks", "me"], &["this_turn.called_wolf", "this_turn.cleared", "this_turn.has_claimed"]),
    (&["talks", "me", "role"], &["this_turn.has_rival"]),
    (&["talks", "me", "day"], &["this_turn.suspected", "this_turn.in_danger", "this_turn.speeches"]),
    (&["role", "divinations", "medium_results"], &["divinations", "medium_results", "this_turn.found_wolf"]),
    (&["role", "allies"], &["allies"]),
    (&["role", "allies", "alive"], &["this_turn.ally_dead"]),
    (&["role", "allies", "talks", "day"], &["this_turn.ally_called_wolf", "this_turn.ally_suspected", "this_turn.ally_in_danger"]),
    (&["day", "attacks"], &["this_turn.no_victim"]),
    (&["day", "attacks", "role", "guards"], &["this_turn.guard_worked"]),
    (&["me", "role", "players", "alive", "allies"], &["this_turn.has_votes"]),
];

/// The variables that cannot be trusted when these parts of a call were not read.
pub fn depending_on(unread: &[&str]) -> Vec<&'static str> {
    let affected = DEPENDENCIES.iter().filter(|(parts, _)| parts.iter().any(|part| unread.contains(part)));
    affected.flat_map(|(_, variables)| *variables).copied().collect()
}

/// Empty stand-ins for the variables that would mislead a model because part of the call could not be read.
pub fn withheld(view: &View) -> Vec<(&'static str, Value)> {
    let mut withheld = Vec::new();
    let mut withhold = |names: &[&'static str], stand_in: Value| {
        withheld.extend(names.iter().map(|name| (*name, stand_in.clone())));
    };
    if !view.has_odds() {
        withhold(&["best_vote", "best_divine", "best_guard", "best_attack"], Value::from(()));
        withhold(&["odds", "public_odds", "role_odds", "certain"], context! {});
    }
    if view.unsure.iter().any(|part| ["players", "alive"].contains(part)) {
        withhold(&["alive"], Vec::<Value>::new().into());
        withhold(&["alive_count", "exiles_left"], Value::from(()));
    }
    if view.unsure.contains(&"players") {
        withhold(&["players"], Vec::<Value>::new().into());
        withhold(&["player_count"], Value::from(()));
    }
    withheld
}
