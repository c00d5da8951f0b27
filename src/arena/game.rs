//! The rules in motion: a state machine that asks, takes the replies, and moves on.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::dice;
use super::rules::{Rules, Tie};
use super::turn::{Ask, Reply};
use crate::werewolf::event::{Act, Foul, GameEvent};
use crate::werewolf::history::{History, Member};
use crate::werewolf::role::{Role, Side};
use crate::werewolf::scene::Scene;
use crate::werewolf::tool::Tool;

/// With the replies, this decides a whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    /// The `gameId` that the seats are sent.
    pub game_id: String,
    pub seed: u64,
    pub rules: Rules,
    pub seats: Vec<DealtSeat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealtSeat {
    pub entrant: usize,
    pub name: String,
    pub role: Role,
}

/// One item of the agenda.
#[derive(Clone, Debug)]
enum AgendaItem {
    Dawn,
    Say(usize, Tool),
    /// A revote is among the tied.
    Vote {
        tied: Option<Vec<usize>>,
    },
    Judge,
    Dusk,
    NightActions,
    Announce,
}

#[derive(Clone, Debug)]
pub struct Engine {
    deal: Deal,
    day: u32,
    is_night: bool,
    alive: Vec<bool>,
    history: History,
    winner: Option<Side>,
    /// The first item is the one that is waiting for replies.
    agenda: VecDeque<AgendaItem>,
}

impl Engine {
    pub fn new(deal: Deal) -> Engine {
        let alive = vec![true; deal.seats.len()];
        let agenda = VecDeque::from([AgendaItem::Dusk]);
        let members = deal.seats.iter().map(|place| Member::new(&place.name, place.role)).collect();
        let history = History::dealt(Some(deal.game_id.clone()), members);
        let mut game = Engine { deal, day: 0, is_night: true, alive, history, winner: None, agenda };
        game.run_until_asking();
        game
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn day(&self) -> u32 {
        self.day
    }

    pub fn role(&self, seat: usize) -> Role {
        self.deal.seats[seat].role
    }

    pub fn name(&self, seat: usize) -> &str {
        &self.deal.seats[seat].name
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

    /// The questions of this stage, which may be put at the same time. None when the game is over.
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
                let action = |seat| match self.role(seat) {
                    Role::Seer => Some(ask(seat, Tool::Divine, self.others(seat).collect())),
                    Role::Bodyguard => Some(ask(seat, Tool::Guard, self.others(seat).collect())),
                    Role::Werewolf => Some(ask(seat, Tool::Attack, self.prey().collect())),
                    _ => None,
                };
                self.living().filter_map(action).filter(|ask| self.is_done_tonight(ask.tool)).collect()
            }
            Some(AgendaItem::Announce) => {
                (0..self.alive.len()).map(|seat| ask(seat, Tool::Result, Vec::new())).collect()
            }
            Some(AgendaItem::Dawn | AgendaItem::Judge | AgendaItem::Dusk) | None => Vec::new(),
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

    fn conclude(&mut self, choices: &[(Ask, usize)]) {
        match self.agenda.pop_front() {
            Some(AgendaItem::Dawn) => self.plan_day(),
            Some(AgendaItem::Vote { tied }) => self.count_votes(choices, tied),
            Some(AgendaItem::Judge) => self.judge(),
            Some(AgendaItem::Dusk) => self.plan_night(),
            Some(AgendaItem::NightActions) => self.resolve_night(choices),
            Some(AgendaItem::Say(..) | AgendaItem::Announce) | None => {}
        }
    }

    fn plan_day(&mut self) {
        (self.day, self.is_night) = (self.day + 1, false);
        let speakers: Vec<usize> = self.lot("talk").filter(|seat| self.alive[*seat]).collect();
        self.plan_rounds(&speakers, Tool::Speak, self.deal.rules.talk_rounds);
        self.agenda.extend([AgendaItem::Vote { tied: None }, AgendaItem::Judge, AgendaItem::Dusk]);
    }

    fn plan_night(&mut self) {
        self.is_night = true;
        let wolves: Vec<usize> = self.lot("whisper").filter(|seat| self.is_living_wolf(*seat)).collect();
        if wolves.len() > 1 && self.is_done_tonight(Tool::Whisper) {
            self.plan_rounds(&wolves, Tool::Whisper, self.deal.rules.whisper_rounds);
        }
        self.agenda.extend([AgendaItem::NightActions, AgendaItem::Judge, AgendaItem::Dawn]);
    }

    fn plan_rounds(&mut self, speakers: &[usize], tool: Tool, rounds: u32) {
        self.agenda.extend((0..rounds).flat_map(|_| speakers).map(|seat| AgendaItem::Say(*seat, tool)));
    }

    fn hear(&mut self, ask: &Ask, speech: &str) {
        let (seat, text): (_, String) = (ask.seat, speech.chars().take(self.deal.rules.max_chars).collect());
        let was_cut = text.len() < speech.len();
        match ask.tool {
            _ if text.is_empty() => {}
            Tool::Speak => self.note(Act::Talk { seat, text }),
            Tool::LastWords => self.note(Act::LastWords { seat, text }),
            Tool::Whisper => self.note(Act::Whisper { seat, text }),
            _ => return,
        }
        if was_cut {
            self.fault(ask, Foul::TooLong);
        }
    }

    fn count_votes(&mut self, votes: &[(Ask, usize)], tied: Option<Vec<usize>>) {
        let is_revote = tied.is_some();
        for &(Ask { seat, .. }, target) in votes {
            self.note(Act::Vote { seat, target, is_revote });
        }
        let candidates = tied.unwrap_or_else(|| self.living().collect());
        let leaders = self.leaders("exile", &candidates, votes.iter().map(|(_, target)| *target));
        match self.deal.rules.tie {
            Tie::Revote if leaders.len() > 1 && !is_revote => {
                self.agenda.push_front(AgendaItem::Vote { tied: Some(leaders) })
            }
            Tie::Nobody if leaders.len() > 1 => self.note(Act::Exile { target: None, is_werewolf: None }),
            _ => {
                self.alive[leaders[0]] = false;
                let is_werewolf = Some(self.history.is_wolf(leaders[0]));
                self.note(Act::Exile { target: Some(leaders[0]), is_werewolf });
                if self.deal.rules.last_words {
                    self.agenda.push_front(AgendaItem::Say(leaders[0], Tool::LastWords));
                }
            }
        }
    }

    fn resolve_night(&mut self, choices: &[(Ask, usize)]) {
        for &(Ask { seat, tool, .. }, target) in choices {
            self.note(match tool {
                Tool::Divine => Act::Divine { seat, target, is_werewolf: self.history.is_wolf(target) },
                Tool::Guard => Act::Guard { seat, target },
                _ => Act::AttackVote { seat, target },
            });
        }
        if self.is_done_tonight(Tool::Attack) {
            let chosen =
                |tool| choices.iter().filter(move |(ask, _)| ask.tool == tool).map(|(_, target)| *target);
            let target = self.leaders("attack", &self.prey().collect::<Vec<_>>(), chosen(Tool::Attack))[0];
            let is_blocked = chosen(Tool::Guard).any(|guarded| guarded == target);
            self.alive[target] = is_blocked;
            self.note(Act::Attack { target: Some(target), is_blocked });
        }
    }

    fn judge(&mut self) {
        let wolves = self.living().filter(|seat| self.is_living_wolf(*seat)).count();
        let winner = if wolves == 0 {
            Side::Village
        } else if wolves >= self.prey().count() || self.day >= self.deal.rules.max_days {
            Side::Wolves
        } else {
            return;
        };
        self.winner = Some(winner);
        self.note(Act::End { winner: Some(winner) });
        self.agenda = VecDeque::from([AgendaItem::Announce]);
    }

    /// The candidates with the most votes, in the order of a lot. With no votes, all of them.
    fn leaders(&self, purpose: &str, candidates: &[usize], votes: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut counts = vec![0; self.alive.len()];
        votes.for_each(|target| counts[target] += 1);
        let most = counts.iter().copied().max().unwrap_or(0);
        self.lot(purpose).filter(|seat| candidates.contains(seat) && counts[*seat] == most).collect()
    }

    fn lot(&self, purpose: &str) -> impl Iterator<Item = usize> + use<> {
        dice::order(self.deal.seed, &format!("{purpose} {}", self.day), self.alive.len()).into_iter()
    }

    fn is_done_tonight(&self, tool: Tool) -> bool {
        self.day > 0 || self.deal.rules.first_night.contains(&tool)
    }

    fn is_living_wolf(&self, seat: usize) -> bool {
        self.alive[seat] && self.role(seat) == Role::Werewolf
    }

    fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.alive.len()).filter(|seat| self.alive[*seat])
    }

    fn others(&self, seat: usize) -> impl Iterator<Item = usize> {
        self.living().filter(move |other| *other != seat)
    }

    fn prey(&self) -> impl Iterator<Item = usize> {
        self.living().filter(|seat| self.role(*seat) != Role::Werewolf)
    }

    fn fault(&mut self, ask: &Ask, fault: Foul) {
        self.note(Act::Fault { seat: ask.seat, tool: ask.tool, fault });
    }

    fn note(&mut self, act: Act) {
        self.history.add(self.day, self.is_night, act);
    }
}
