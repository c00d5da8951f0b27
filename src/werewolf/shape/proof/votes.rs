//! Whether the votes that a reader gives are the public ones, all of them, and each once.

use itertools::Itertools;
use serde_json::Value;

use super::call::values_about;
use super::flaw::{Flaw, FlawKind};
use crate::werewolf::role::Role;
use crate::werewolf::shape::declared::Declared;
use crate::werewolf::shape::keys::Topic;
use crate::werewolf::shape::mentions::PlayerMentions;
use crate::werewolf::shape::rounds::{leaders_of, rounds_of};
use crate::werewolf::view::{View, Vote};

/// With fewer, the game master may show only some of the votes.
const FEWEST_TO_DECIDE: usize = 3;

pub fn flaws(view: &View, declared: &Declared) -> Vec<Flaw> {
    let is_wolf = |name: &String| {
        view.role == Some(Role::Werewolf) && view.allies.iter().chain(&view.me).contains(name)
    };
    let mut flaws = Vec::new();
    for votes in view.votes.chunk_by(|one, other| one.day == other.day) {
        let exiled = view.exiles.iter().find(|it| it.day == votes[0].day).and_then(|it| it.name.as_ref());
        let rounds = rounds_of(votes);
        let is_wolves_ballot =
            |round: &&[Vote]| round.iter().all(|it| is_wolf(&it.voter) && Some(&it.target) != exiled);
        if rounds[1..].iter().any(is_wolves_ballot) || votes[0].day == 0 && is_wolves_ballot(&votes) {
            flaws.push(Flaw::new(FlawKind::Leaked, "votes"));
        }
        let was_undecided = |[round, next]: [&&[Vote]; 2]| {
            let leaders = leaders_of(round);
            leaders.len() > 1 || leaders[0].1 * 2 <= round.len() && round != next
        };
        let last = rounds[rounds.len() - 1];
        let is_anothers_exile = last.len() >= FEWEST_TO_DECIDE
            && exiled.is_some_and(|name| leaders_of(last).iter().all(|(leader, _)| *leader != name));
        if is_anothers_exile || !rounds.iter().array_windows().all(was_undecided) {
            flaws.push(Flaw::new(FlawKind::Rounds, "votes"));
        }
    }
    let (call, mentions) = (declared.opened_call(), PlayerMentions { roster: &declared.roster, me: None });
    let mut pairs = Vec::new();
    values_about(Topic::Votes, &call).into_iter().for_each(|value| gather_pairs(value, mentions, &mut pairs));
    let is_told = |[one, other]: &[String; 2]| {
        let is_it =
            |it: &Vote| [&it.voter, &it.target] == [one, other] || [&it.target, &it.voter] == [one, other];
        view.votes.iter().any(is_it) || is_wolf(one) || is_wolf(other)
    };
    if let Some((_, example)) = pairs.into_iter().find(|(pair, _)| !is_told(pair)) {
        flaws.push(Flaw { example: example.clone(), ..Flaw::new(FlawKind::UntoldVotes, "votes") });
    }
    flaws
}

/// Each entry that sets one player beside another, as a vote does.
fn gather_pairs<'v>(value: &'v Value, mentions: PlayerMentions, pairs: &mut Vec<([String; 2], &'v Value)>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather_pairs(item, mentions, pairs)),
        Value::Object(fields) if fields.keys().all(|key| mentions.roster.has_name(key)) => {
            let pair =
                |(voter, it): (&String, &Value)| Some(([voter.clone(), mentions.player_in("", it)?], value));
            pairs.extend(fields.iter().filter_map(pair));
        }
        Value::Object(fields) => {
            let players = fields.iter().filter_map(|(key, it)| mentions.player_in(key, it)).unique();
            pairs.extend(players.collect_array().map(|pair| (pair, value)));
            fields.values().for_each(|field| gather_pairs(field, mentions, pairs));
        }
        _ => {}
    }
}
