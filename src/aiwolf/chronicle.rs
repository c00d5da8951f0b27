//! One seat's game so far. Servers send each fact once, or over and over; a call needs each exactly once.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde_json::Value;

use crate::werewolf::role::Role;
use crate::werewolf::shape::own::{
    Call, CommonState, Finding, GameResult, Guard, Me, Naming, Player, RoleState, Talk, Today, Vote,
};

/// Speeches past this many in one game are dropped.
const MAX_SPEECHES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    Talk,
    Whisper,
}

/// What a server asks for, as one of the strategy's tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Say(Channel),
    Vote,
    Divine,
    Guard,
    Attack,
    Result,
}

impl Action {
    /// Both protocols name these requests alike.
    pub fn requested_by(request: &str) -> Option<Action> {
        Some(match request {
            "TALK" => Action::Say(Channel::Talk),
            "WHISPER" => Action::Say(Channel::Whisper),
            "VOTE" => Action::Vote,
            "DIVINE" => Action::Divine,
            "GUARD" => Action::Guard,
            "ATTACK" => Action::Attack,
            "FINISH" => Action::Result,
            _ => return None,
        })
    }

    pub fn tool(self) -> &'static str {
        match self {
            Action::Say(Channel::Talk) => "speak",
            Action::Say(Channel::Whisper) => "whisper",
            Action::Vote => "vote",
            Action::Divine => "divine",
            Action::Guard => "guard",
            Action::Attack => "attack",
            Action::Result => "result",
        }
    }
}

/// A night has the number of the day that it follows.
#[derive(Default)]
pub struct Chronicle {
    pub game_id: Option<String>,
    pub me: String,
    pub profile: Option<String>,
    day: u32,
    role_counts: IndexMap<Role, usize>,
    /// Each player, and whether it lives.
    players: IndexMap<String, bool>,
    /// The roles that this seat is shown, in the server's words.
    roles: IndexMap<String, String>,
    heard: HashSet<(Channel, u32, u32)>,
    talks: Vec<Talk>,
    whispers: Vec<Talk>,
    votes: BTreeMap<u32, Vec<Vote>>,
    exiles: BTreeMap<u32, String>,
    attacks: BTreeMap<u32, Option<String>>,
    guards: BTreeMap<u32, String>,
    divinations: BTreeMap<u32, Finding>,
    medium_results: BTreeMap<u32, Finding>,
}

impl Chronicle {
    pub fn deal(&mut self, counts: &IndexMap<String, usize>) {
        let dealt = counts.iter().filter(|(_, count)| **count > 0);
        self.role_counts = dealt.filter_map(|(role, &count)| Some((Role::parse(role)?, count))).collect();
    }

    pub fn reveal(&mut self, roles: impl IntoIterator<Item = (String, String)>) {
        self.roles.extend(roles);
    }

    /// Takes the day and who lives. Whoever dies within a day was exiled, which servers say only next morning.
    pub fn roll_call(&mut self, day: u32, players: impl IntoIterator<Item = (String, bool)>) {
        for (name, is_alive) in players {
            let was_alive = self.players.insert(name.clone(), is_alive) == Some(true);
            if was_alive && !is_alive && day == self.day {
                self.exiles.entry(day).or_insert(name);
            }
        }
        self.day = day;
    }

    /// Takes yesterday's exile and last night's victim.
    pub fn mourn(&mut self, exiled: Option<String>, victim: Option<String>) {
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
        let is_speech = !["Over", "Skip", "ForceSkip", ""].contains(&talk.text.as_str());
        let has_room = self.talks.len() + self.whispers.len() < MAX_SPEECHES;
        if is_speech && has_room && self.heard.insert((channel, talk.day, index)) {
            match channel {
                Channel::Talk => self.talks.push(talk),
                Channel::Whisper => self.whispers.push(talk),
            }
        }
    }

    /// Whispers are numbered from 0 again, within the same day.
    pub fn renumber_whispers(&mut self) {
        self.heard.retain(|(channel, ..)| *channel != Channel::Whisper);
    }

    /// Takes one round of votes, which replaces any earlier round of its day.
    pub fn count(&mut self, round: Vec<Vote>) {
        if let Some(first) = round.first() {
            self.votes.insert(first.day, round);
        }
    }

    pub fn learn(&mut self, divination: Option<Finding>, medium_result: Option<Finding>) {
        self.divinations.extend(divination.map(|found| (found.day, found)));
        self.medium_results.extend(medium_result.map(|found| (found.day, found)));
    }

    /// A legal target: `answer` if it is one, else the first. A guard is noted, since no server repeats it.
    pub fn choose(&mut self, action: Action, answer: &str) -> String {
        let targets = self.targets(action);
        let chosen =
            targets.iter().find(|&target| target == answer).or(targets.first()).unwrap_or(&self.me).clone();
        if action == Action::Guard {
            self.guards.insert(self.day, chosen.clone());
        }
        chosen
    }

    fn role_of(&self, name: &str) -> Option<Role> {
        Role::parse(self.roles.get(name)?)
    }

    fn is_wolf(&self, name: &str) -> bool {
        self.role_of(name) == Some(Role::Werewolf)
    }

    fn living(&self) -> impl Iterator<Item = &String> {
        self.players.iter().filter(|(_, is_alive)| **is_alive).map(|(name, _)| name)
    }

    fn targets(&self, action: Action) -> Vec<String> {
        let others = self.living().filter(|&name| *name != self.me);
        match action {
            Action::Say(_) | Action::Result => Vec::new(),
            Action::Attack => others.filter(|name| !self.is_wolf(name)).cloned().collect(),
            Action::Vote | Action::Divine | Action::Guard => others.cloned().collect(),
        }
    }

    /// Servers name no winner. `None` until every role is shown, and for a game that was broken off.
    pub fn winner(&self) -> Option<Role> {
        if self.players.keys().any(|name| !self.roles.contains_key(name)) {
            return None;
        }
        match self.living().filter(|name| self.is_wolf(name)).count() {
            0 => Some(Role::Villager),
            wolves => (2 * wolves >= self.living().count()).then_some(Role::Werewolf),
        }
    }

    /// The arguments of the tool call, in our own game master's shape.
    pub fn call(&self, action: Action) -> Value {
        let phase = match action {
            Action::Say(Channel::Talk) | Action::Vote | Action::Result => "day",
            Action::Say(Channel::Whisper) | Action::Divine | Action::Guard | Action::Attack => "night",
        };
        let naming = |(&day, name): (&u32, Option<&String>)| Naming { day, name: name.cloned() };
        let common_state = CommonState {
            game_id: self.game_id.clone(),
            me: Me {
                name: Some(self.me.clone()),
                role: self.role_of(&self.me),
                profile: self.profile.clone(),
            },
            today_status: Today::Status { day: self.day, phase: Some(phase.to_owned()) },
            role_counts: self.role_counts.clone(),
            players: self.players.iter().map(|(name, &alive)| Player { name: name.clone(), alive }).collect(),
            talks: self.talks.clone(),
            votes: self.votes.values().flatten().cloned().collect(),
            exiles: self.exiles.iter().map(|(day, name)| (day, Some(name))).map(naming).collect(),
            attacks: self.attacks.iter().map(|(day, name)| (day, name.as_ref())).map(naming).collect(),
        };
        let result = (action == Action::Result).then(|| self.result());
        let call = Call {
            available_targets: self.targets(action),
            common_state,
            role_state: self.secrets(),
            result,
        };
        serde_json::to_value(call).unwrap_or_default()
    }

    fn secrets(&self) -> RoleState {
        let is = |role| self.role_of(&self.me) == Some(role);
        let allies = self.roles.keys().filter(|&name| *name != self.me && self.is_wolf(name));
        let guards = self.guards.iter().map(|(&day, name)| Guard { day, target: Some(name.clone()) });
        RoleState {
            divinations: is(Role::Seer).then(|| self.divinations.values().cloned().collect()),
            medium_results: is(Role::Medium).then(|| self.medium_results.values().cloned().collect()),
            guards: is(Role::Bodyguard).then(|| guards.collect()),
            allies: is(Role::Werewolf).then(|| allies.cloned().collect()),
            whispers: is(Role::Werewolf).then(|| self.whispers.clone()),
        }
    }

    fn result(&self) -> GameResult {
        let spelt =
            |role: &String| Role::parse(role).map_or(role.as_str(), |known| known.japanese()).to_owned();
        GameResult {
            winner: self.winner().map_or("", Role::japanese).to_owned(),
            roles: self.roles.iter().map(|(name, role)| (name.clone(), spelt(role))).collect(),
        }
    }
}
