//! One seat's game so far. Servers send each fact once, or over and over; a history has each exactly once.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde_json::Value;

use crate::werewolf::event::{Act, GameEvent, Seat};
use crate::werewolf::history::{Card, History, Member};
use crate::werewolf::role::{Role, Side};
use crate::werewolf::scene::Scene;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{NightResult, Talk, Vote};

/// Speeches past this many in one game are dropped.
const MAX_SPEECHES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    Talk,
    Whisper,
}

impl Channel {
    pub fn of(tool: Tool) -> Option<Channel> {
        [Channel::Talk, Channel::Whisper].into_iter().find(|channel| channel.tool() == tool)
    }

    pub fn tool(self) -> Tool {
        match self {
            Channel::Talk => Tool::Speak,
            Channel::Whisper => Tool::Whisper,
        }
    }
}

/// Whether these words are speech, and not a way to pass.
pub fn is_speech(text: &str) -> bool {
    !["Over", "Skip", "ForceSkip", ""].contains(&text)
}

/// A night has the number of the day that it follows.
#[derive(Default)]
pub struct Chronicle {
    pub game_id: Option<String>,
    pub me: String,
    pub profile: Option<String>,
    day: u32,
    role_counts: BTreeMap<Role, usize>,
    /// Each player, and whether it lives.
    players: IndexMap<String, bool>,
    /// The roles that this seat is shown, in the server's words.
    roles: IndexMap<String, String>,
    /// The channel, day and index of each speech so far.
    heard: HashSet<(Channel, u32, u32)>,
    talks: Vec<Talk>,
    whispers: Vec<Talk>,
    votes: BTreeMap<u32, Vec<Vote>>,
    exiles: BTreeMap<u32, String>,
    attacks: BTreeMap<u32, Option<String>>,
    guards: BTreeMap<u32, String>,
    divinations: BTreeMap<u32, NightResult>,
    medium_results: BTreeMap<u32, NightResult>,
}

impl Chronicle {
    /// Every other player, living or dead.
    pub fn others(&self) -> Vec<&str> {
        self.players.keys().filter(|name| **name != self.me && !name.is_empty()).map(String::as_str).collect()
    }

    pub fn deal(&mut self, counts: &IndexMap<String, usize>) {
        let dealt = counts.iter().filter(|(_, count)| **count > 0);
        self.role_counts = dealt.filter_map(|(role, &count)| Some((Role::parse(role)?, count))).collect();
    }

    pub fn reveal(&mut self, roles: impl IntoIterator<Item = (String, String)>) {
        self.roles.extend(roles);
    }

    /// Takes the day and who lives. Whoever dies within a day was exiled, which servers say only next morning.
    pub fn record_statuses(&mut self, day: u32, players: impl IntoIterator<Item = (String, bool)>) {
        for (name, is_alive) in players {
            let was_alive = self.players.insert(name.clone(), is_alive) == Some(true);
            if was_alive && !is_alive && day == self.day {
                self.exiles.entry(day).or_insert(name);
            }
        }
        self.day = day;
    }

    /// Takes yesterday's exile and last night's victim.
    pub fn record_deaths(&mut self, exiled: Option<String>, victim: Option<String>) {
        let Some(yesterday) = self.day.checked_sub(1) else { return };
        self.exiles.extend(exiled.map(|name| (yesterday, name)));
        if victim.is_some() {
            self.attacks.insert(yesterday, victim);
        } else if yesterday > 0 && self.winner().is_none() {
            // The wolves attack from day 1 on, unless the exile ended the game.
            self.attacks.entry(yesterday).or_default();
        }
    }

    pub fn hear(&mut self, channel: Channel, index: u32, talk: Talk) {
        let has_room = self.talks.len() + self.whispers.len() < MAX_SPEECHES;
        if is_speech(&talk.text) && has_room && self.heard.insert((channel, talk.day, index)) {
            match channel {
                Channel::Talk => self.talks.push(talk),
                Channel::Whisper => self.whispers.push(talk),
            }
        }
    }

    /// Call when the server restarts its numbering of whispers within a day, so that new ones are not dropped as
    /// repeats.
    pub fn renumber_whispers(&mut self) {
        self.heard.retain(|(channel, ..)| *channel != Channel::Whisper);
    }

    /// Takes one round of votes, which replaces any earlier round of its day.
    pub fn record_votes(&mut self, round: Vec<Vote>) {
        if let Some(first) = round.first() {
            self.votes.insert(first.day, round);
        }
    }

    pub fn record_results(&mut self, divination: Option<NightResult>, medium_result: Option<NightResult>) {
        self.divinations.extend(divination.map(|found| (found.day, found)));
        if let Some(found) = medium_result {
            if !self.exiles.values().any(|name| *name == found.target) {
                self.exiles.insert(found.day, found.target.clone());
            }
            self.medium_results.insert(found.day, found);
        }
    }

    /// A legal target: `answer` if it is one, else the first. A guard is noted, since no server repeats it.
    pub fn choose(&mut self, tool: Tool, answer: &str) -> String {
        let history = self.history(tool);
        let targets = self.scene(&history, tool).view().targets;
        let chosen =
            targets.iter().find(|&target| target == answer).or(targets.first()).unwrap_or(&self.me).clone();
        if tool == Tool::Guard {
            self.guards.insert(self.day, chosen.clone());
        }
        chosen
    }

    pub fn arguments(&self, tool: Tool) -> Value {
        self.scene(&self.history(tool), tool).arguments()
    }

    fn is_wolf(&self, name: &str) -> bool {
        self.roles.get(name).and_then(|role| Role::parse(role)) == Some(Role::Werewolf)
    }

    fn living(&self) -> impl Iterator<Item = &String> {
        self.players.iter().filter(|(_, is_alive)| **is_alive).map(|(name, _)| name)
    }

    /// Servers name no winner. `None` until every role is shown, and for a game that was broken off.
    fn winner(&self) -> Option<Side> {
        if self.players.keys().any(|name| !self.roles.contains_key(name)) {
            return None;
        }
        match self.living().filter(|name| self.is_wolf(name)).count() {
            0 => Some(Side::Village),
            wolves => (2 * wolves >= self.living().count()).then_some(Side::Wolves),
        }
    }

    fn scene<'h>(&self, history: &'h History, tool: Tool) -> Scene<'h> {
        // If the server has not listed this seat among the players, it sits last.
        let me = self.seat(&self.me).unwrap_or(self.players.len());
        Scene::new(history, history.now(self.day, tool.is_at_night()), me, tool)
    }

    fn seat(&self, name: &str) -> Option<Seat> {
        self.players.get_index_of(name)
    }

    /// The game as it stands when `tool` is asked.
    fn history(&self, tool: Tool) -> History {
        let unlisted = self.seat(&self.me).is_none().then_some(&self.me);
        let member = |name: &String| Member {
            name: name.clone(),
            card: self.roles.get(name).map_or(Card::FaceDown, |role| Card::named(role)),
            profile: if *name == self.me { self.profile.clone() } else { None },
        };
        let mut history = History {
            game_id: self.game_id.clone(),
            role_counts: self.role_counts.clone(),
            members: self.players.keys().chain(unlisted).map(member).collect(),
            events: self.days().chain(self.nights()).collect(),
        };
        // The sort is stable, so each day and night keeps the order that it was put together in.
        history.events.sort_by_key(|event| (event.day, event.is_night));
        for (target, &is_alive) in self.players.values().enumerate() {
            if !is_alive && history.is_alive(target, history.now(self.day, false)) {
                history.add(self.day, false, Act::Gone { target });
            }
        }
        if tool == Tool::Result {
            history.add(self.day, false, Act::End { winner: self.winner() });
        }
        history
    }

    fn days(&self) -> impl Iterator<Item = GameEvent> {
        let talks = self.talks.iter().filter_map(|talk| {
            Some((talk.day, Act::Talk { seat: self.seat(&talk.speaker)?, text: talk.text.clone() }))
        });
        let votes = self.votes.values().flatten().filter_map(|vote| {
            let (seat, target) = self.seat(&vote.voter).zip(self.seat(&vote.target))?;
            Some((vote.day, Act::Vote { seat, target, is_revote: false }))
        });
        let exiles = self.exiles.iter().map(|(&day, name)| {
            let found = self.medium_results.values().find(|found| found.target == *name);
            (day, Act::Exile { target: self.seat(name), is_werewolf: found.map(|found| found.is_werewolf) })
        });
        talks.chain(votes).chain(exiles).map(|(day, act)| GameEvent { day, is_night: false, act })
    }

    fn nights(&self) -> impl Iterator<Item = GameEvent> {
        let me = self.seat(&self.me);
        let whispers = self.whispers.iter().filter_map(|talk| {
            Some((talk.day, Act::Whisper { seat: self.seat(&talk.speaker)?, text: talk.text.clone() }))
        });
        let divinations = self.divinations.values().filter_map(move |found| {
            let target = self.seat(&found.target)?;
            Some((found.day, Act::Divine { seat: me?, target, is_werewolf: found.is_werewolf }))
        });
        let guards = (self.guards.iter())
            .filter_map(move |(&day, name)| Some((day, Act::Guard { seat: me?, target: self.seat(name)? })));
        let attacks = self.attacks.iter().map(|(&day, victim)| {
            let target = victim.as_ref().and_then(|name| self.seat(name));
            (day, Act::Attack { target, is_blocked: target.is_none() })
        });
        let acts = whispers.chain(divinations).chain(guards).chain(attacks);
        acts.map(|(day, act)| GameEvent { day, is_night: true, act })
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::werewolf::secrecy::assert_keeps_secrets;

    /// Day 2 on a careless server, which tells every seat everything.
    fn told_everything(me: Role) -> Chronicle {
        let mut chronicle = Chronicle { me: me.english().to_owned(), ..Chronicle::default() };
        let names = Role::ALL.map(|role| role.english().to_owned());
        chronicle.reveal(names.clone().into_iter().zip(names.clone()));
        chronicle.record_statuses(2, names.map(|name| (name, true)));
        chronicle.record_statuses(2, [("exiled".to_owned(), false), ("vanished".to_owned(), false)]);
        chronicle.hear(Channel::Whisper, 0, Talk::new(1, "werewolf", "whispered"));
        chronicle.record_results(
            Some(NightResult::new(1, "werewolf", true)),
            Some(NightResult::new(1, "exiled", true)),
        );
        chronicle
    }

    #[test]
    fn a_seat_is_shown_only_its_own_secrets_whatever_the_server_sends() {
        for (role, tool) in iproduct!(Role::ALL, Tool::ALL) {
            let chronicle = told_everything(role);
            assert_keeps_secrets(&chronicle.scene(&chronicle.history(tool), tool), &["whispered"]);
        }
    }

    #[test]
    fn a_death_with_no_known_cause_is_still_a_death() {
        let chronicle = told_everything(Role::Medium);
        let view = chronicle.scene(&chronicle.history(Tool::Vote), Tool::Vote).view();
        assert_eq!(view.targets, ["villager", "seer", "bodyguard", "werewolf", "possessed"]);
        assert_eq!(view.medium_results, [NightResult::new(1, "exiled", true)]);
    }
}
