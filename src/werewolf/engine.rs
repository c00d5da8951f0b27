//! The game as a state machine: it says whom to ask, takes the replies, and moves on. Practice games and
//! simulated ones (`table::playout`) both run on it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::event::{Act, Foul, GameEvent, Seat};
use super::history::History;
use super::role::Side;
use super::rules::{Rules, Tie};
use super::scene::Scene;
use super::tool::Tool;
use crate::dice;

/// One tool call that a seat must answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub seat: Seat,
    pub tool: Tool,
    pub targets: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Text(String),
    /// The seat returned an error, could not be reached, or crashed.
    Error(String),
    Late,
}

/// One step of the game that is still to come.
#[derive(Clone, Debug)]
enum AgendaItem {
    Dawn,
    Say(Seat, Tool),
    /// `tied` holds the candidates of a revote.
    Vote {
        tied: Option<Vec<Seat>>,
    },
    CheckWinner,
    Dusk,
    NightActions,
    Announce,
}

#[derive(Clone, Debug)]
pub struct Engine {
    rules: Arc<Rules>,
    /// Decides the order of speaking, and ties.
    seed: u64,
    day: u32,
    is_night: bool,
    alive: Vec<bool>,
    history: History,
    winner: Option<Side>,
    /// The first item is the one that is waiting for replies.
    agenda: VecDeque<AgendaItem>,
}

impl Engine {
    /// `history` has every player's role, and no event yet.
    pub fn new(history: History, rules: Arc<Rules>, seed: u64) -> Engine {
        let mut engine = Engine::idle(history, rules, seed, 0, true);
        engine.agenda.push_back(AgendaItem::Dusk);
        engine.run_until_asking();
        engine
    }

    /// Takes up a game at the stage of `day` in which `tool` is asked. Last words and whispers are taken as said.
    pub fn resume(history: History, mut rules: Arc<Rules>, seed: u64, day: u32, tool: Tool) -> Engine {
        use AgendaItem::{CheckWinner, Dawn, Dusk, NightActions, Vote};
        // That the tool was asked shows that this game has it on the first night.
        if day == 0 && tool.is_at_night() && !rules.first_night.contains(&tool) {
            Arc::make_mut(&mut rules).first_night.push(tool);
        }
        let mut engine = Engine::idle(history, rules, seed, day, tool.is_at_night());
        match tool {
            Tool::Speak => engine.plan_day(),
            Tool::Vote => engine.agenda.extend([Vote { tied: None }, CheckWinner, Dusk]),
            Tool::LastWords | Tool::Result => engine.agenda.extend([CheckWinner, Dusk]),
            Tool::Whisper | Tool::Divine | Tool::Guard | Tool::Attack => {
                engine.agenda.extend([NightActions, CheckWinner, Dawn])
            }
        }
        if let Some(winner) = engine.side_that_has_won() {
            engine.end(winner);
        }
        engine.run_until_asking();
        engine
    }

    fn idle(history: History, rules: Arc<Rules>, seed: u64, day: u32, is_night: bool) -> Engine {
        let alive = history.seats().map(|seat| history.is_alive(seat, history.now(day, is_night))).collect();
        Engine { rules, seed, day, is_night, alive, history, winner: None, agenda: VecDeque::new() }
    }

    pub fn day(&self) -> u32 {
        self.day
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.history.name(seat)
    }

    pub fn events(&self) -> &[GameEvent] {
        &self.history.events
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// What the seat is shown for one of `asks()`.
    pub fn scene(&self, ask: &Ask) -> Scene<'_> {
        let moment = self.history.now(self.day, self.is_night);
        Scene { history: &self.history, moment, seat: ask.seat, tool: ask.tool, targets: ask.targets.clone() }
    }

    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Everyone has been told the result.
    pub fn is_over(&self) -> bool {
        self.agenda.is_empty()
    }

    /// The calls of this stage, which may be made at the same time. Empty when the game is over.
    pub fn asks(&self) -> Vec<Ask> {
        let ask = |seat, tool, targets| Ask { seat, tool, targets };
        match self.agenda.front() {
            Some(&AgendaItem::Say(seat, tool)) => vec![ask(seat, tool, Vec::new())],
            Some(AgendaItem::Vote { tied }) => {
                let is_candidate = |seat: &usize| tied.as_ref().is_none_or(|tied| tied.contains(seat));
                let ballot = |seat| ask(seat, Tool::Vote, self.others(seat).filter(is_candidate).collect());
                self.living().map(ballot).collect()
            }
            Some(AgendaItem::NightActions) => {
                let action = |seat| {
                    let tools = self.history.role(seat)?.facts().night_tools;
                    let tool =
                        *tools.iter().find(|tool| tool.takes_target() && self.is_done_tonight(**tool))?;
                    let targets = if tool == Tool::Attack {
                        self.living_humans().collect()
                    } else {
                        self.others(seat).collect()
                    };
                    Some(ask(seat, tool, targets))
                };
                self.living().filter_map(action).collect()
            }
            Some(AgendaItem::Announce) => {
                (0..self.alive.len()).map(|seat| ask(seat, Tool::Result, Vec::new())).collect()
            }
            Some(AgendaItem::Dawn | AgendaItem::CheckWinner | AgendaItem::Dusk) | None => Vec::new(),
        }
    }

    /// Takes one reply for each of `asks()`, in order. A faulty reply counts as no action.
    pub fn answer<'r>(&mut self, replies: impl IntoIterator<Item = &'r Reply>) {
        let mut choices = Vec::new();
        for (ask, reply) in self.asks().into_iter().zip(replies) {
            match reply {
                Reply::Text(text) if ask.targets.is_empty() => self.hear(&ask, text.trim()),
                Reply::Text(text) => match ask.targets.iter().find(|seat| self.name(**seat) == text.trim()) {
                    Some(&target) => choices.push((ask, target)),
                    None => self.fault(&ask, Foul::IllegalTarget(text.chars().take(60).collect())),
                },
                Reply::Error(cause) => self.fault(&ask, Foul::Error(cause.clone())),
                Reply::Late => self.fault(&ask, Foul::Late),
            }
        }
        self.conclude(&choices);
        self.run_until_asking();
    }

    fn run_until_asking(&mut self) {
        while !self.is_over() && self.asks().is_empty() {
            self.conclude(&[]);
        }
    }

    fn conclude(&mut self, choices: &[(Ask, Seat)]) {
        match self.agenda.pop_front() {
            Some(AgendaItem::Dawn) => {
                self.day += 1;
                self.is_night = false;
                self.plan_day();
            }
            Some(AgendaItem::Vote { tied }) => self.count_votes(choices, tied),
            Some(AgendaItem::CheckWinner) => self.check_winner(),
            Some(AgendaItem::Dusk) => self.plan_night(),
            Some(AgendaItem::NightActions) => self.resolve_night(choices),
            Some(AgendaItem::Say(..) | AgendaItem::Announce) | None => {}
        }
    }

    fn plan_day(&mut self) {
        let speakers: Vec<Seat> = self.shuffled_seats("talk").filter(|seat| self.alive[*seat]).collect();
        self.plan_rounds(&speakers, Tool::Speak, self.rules.talk_rounds);
        self.agenda.extend([AgendaItem::Vote { tied: None }, AgendaItem::CheckWinner, AgendaItem::Dusk]);
    }

    fn plan_night(&mut self) {
        self.is_night = true;
        let wolves: Vec<Seat> =
            self.shuffled_seats("whisper").filter(|seat| self.is_living_wolf(*seat)).collect();
        if wolves.len() > 1 && self.is_done_tonight(Tool::Whisper) {
            self.plan_rounds(&wolves, Tool::Whisper, self.rules.whisper_rounds);
        }
        self.agenda.extend([AgendaItem::NightActions, AgendaItem::CheckWinner, AgendaItem::Dawn]);
    }

    fn plan_rounds(&mut self, speakers: &[Seat], tool: Tool, rounds: u32) {
        self.agenda.extend((0..rounds).flat_map(|_| speakers).map(|seat| AgendaItem::Say(*seat, tool)));
    }

    fn hear(&mut self, ask: &Ask, speech: &str) {
        let seat = ask.seat;
        let text: String = speech.chars().take(self.rules.max_chars).collect();
        let was_cut = text.len() < speech.len();
        match ask.tool {
            _ if text.is_empty() => {}
            Tool::Speak => self.record(Act::Talk { seat, text }),
            Tool::LastWords => self.record(Act::LastWords { seat, text }),
            Tool::Whisper => self.record(Act::Whisper { seat, text }),
            _ => return,
        }
        if was_cut {
            self.fault(ask, Foul::TooLong);
        }
    }

    fn count_votes(&mut self, votes: &[(Ask, Seat)], tied: Option<Vec<Seat>>) {
        let is_revote = tied.is_some();
        for &(Ask { seat, .. }, target) in votes {
            self.record(Act::Vote { seat, target, is_revote });
        }
        let candidates = tied.unwrap_or_else(|| self.living().collect());
        let leaders = self.leaders("exile", &candidates, votes.iter().map(|(_, target)| *target));
        match self.rules.tie {
            Tie::Revote if leaders.len() > 1 && !is_revote => {
                self.agenda.push_front(AgendaItem::Vote { tied: Some(leaders) })
            }
            Tie::Nobody if leaders.len() > 1 => self.record(Act::Exile { target: None, is_werewolf: None }),
            _ => {
                self.alive[leaders[0]] = false;
                let is_werewolf = Some(self.history.is_wolf(leaders[0]));
                self.record(Act::Exile { target: Some(leaders[0]), is_werewolf });
                if self.rules.last_words {
                    self.agenda.push_front(AgendaItem::Say(leaders[0], Tool::LastWords));
                }
            }
        }
    }

    fn resolve_night(&mut self, choices: &[(Ask, Seat)]) {
        for &(Ask { seat, tool, .. }, target) in choices {
            self.record(match tool {
                Tool::Divine => Act::Divine { seat, target, is_werewolf: self.history.is_wolf(target) },
                Tool::Guard => Act::Guard { seat, target },
                _ => Act::AttackVote { seat, target },
            });
        }
        if self.is_done_tonight(Tool::Attack) {
            let chosen =
                |tool| choices.iter().filter(move |(ask, _)| ask.tool == tool).map(|(_, target)| *target);
            let target =
                self.leaders("attack", &self.living_humans().collect::<Vec<_>>(), chosen(Tool::Attack))[0];
            let is_blocked = chosen(Tool::Guard).any(|guarded| guarded == target);
            self.alive[target] = is_blocked;
            self.record(Act::Attack { target: Some(target), is_blocked });
        }
    }

    fn check_winner(&mut self) {
        if let Some(winner) = self.side_that_has_won() {
            self.end(winner);
        } else if self.day >= self.rules.max_days {
            self.end(Side::Wolves);
        }
    }

    fn side_that_has_won(&self) -> Option<Side> {
        match self.living().filter(|seat| self.is_living_wolf(*seat)).count() {
            0 => Some(Side::Village),
            wolves if wolves >= self.living_humans().count() => Some(Side::Wolves),
            _ => None,
        }
    }

    fn end(&mut self, winner: Side) {
        self.winner = Some(winner);
        self.record(Act::End { winner: Some(winner) });
        self.agenda = VecDeque::from([AgendaItem::Announce]);
    }

    /// The candidates with the most votes, in a random order. With no votes, all of them.
    fn leaders(&self, purpose: &str, candidates: &[Seat], votes: impl Iterator<Item = Seat>) -> Vec<Seat> {
        let mut counts = vec![0; self.alive.len()];
        votes.for_each(|target| counts[target] += 1);
        let most = counts.iter().copied().max().unwrap_or(0);
        self.shuffled_seats(purpose)
            .filter(|seat| candidates.contains(seat) && counts[*seat] == most)
            .collect()
    }

    fn shuffled_seats(&self, purpose: &str) -> impl Iterator<Item = Seat> + use<> {
        dice::order(self.seed, &format!("{purpose} {}", self.day), self.alive.len()).into_iter()
    }

    fn is_done_tonight(&self, tool: Tool) -> bool {
        self.day > 0 || self.rules.first_night.contains(&tool)
    }

    fn is_living_wolf(&self, seat: Seat) -> bool {
        self.alive[seat] && self.history.is_wolf(seat)
    }

    fn living(&self) -> impl Iterator<Item = Seat> {
        (0..self.alive.len()).filter(|seat| self.alive[*seat])
    }

    fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.living().filter(move |other| *other != seat)
    }

    fn living_humans(&self) -> impl Iterator<Item = Seat> {
        self.living().filter(|seat| !self.history.is_wolf(*seat))
    }

    fn fault(&mut self, ask: &Ask, fault: Foul) {
        self.record(Act::Fault { seat: ask.seat, tool: ask.tool, fault });
    }

    fn record(&mut self, act: Act) {
        self.history.add(self.day, self.is_night, act);
    }
}
