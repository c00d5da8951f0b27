//! What an answer is worth: the game is played on from it many times, and the seat's points are averaged.

mod players;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use self::players::CounselledPlayers;
use super::Table;
use super::ledger::as_last_words;
use super::speech::SpeechAct;
use crate::dice;
use crate::game::Speech;
use crate::werewolf::earnings::Earnings;
use crate::werewolf::engine::Engine;
use crate::werewolf::event::{Act, Seat};
use crate::werewolf::history::{History, Member};
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;
use crate::werewolf::tool::Tool;

/// What a simulation needs and a call does not give: the true roles, and the rules.
#[derive(Clone, Default)]
pub struct Truth {
    /// Each player's role, as far as it is known.
    pub cast: BTreeMap<String, Role>,
    /// The usual ones, unless we ran the game ourselves.
    pub rules: Arc<Rules>,
}

/// What an answer does, without its wording. Equal moves lead to equal games.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Says(Arc<[SpeechAct]>),
    Chooses(Option<Seat>),
}

/// A moment at which one seat is asked, with every role known.
pub struct Position<'t> {
    table: &'t Table,
    rules: Arc<Rules>,
    /// The deaths, and the seat's own nights. The talk and the votes are in the table's ledger.
    history: History,
    me: Seat,
    tool: Tool,
}

/// How the games are played on.
#[derive(Clone, Copy)]
pub struct Playouts {
    pub games: u32,
    /// The same seed gives the same random draws whatever the move, so that moves can be compared.
    pub seed: u64,
    /// The chance that the seat keeps its claim and its results back, on each later day.
    pub chance_of_silence: f64,
}

impl<'t> Position<'t> {
    /// `None` unless every player's role is known.
    pub fn new(table: &'t Table, truth: &Truth, tool: Tool) -> Option<Position<'t>> {
        let member = |name: &String| Some(Member::new(name, *truth.cast.get(name)?));
        let members = table.roster().names.iter().map(member).collect::<Option<_>>()?;
        let mut history = History::dealt(None, members);
        if !history.role_counts.contains_key(&Role::Werewolf) {
            return None;
        }
        let me = table.me()?;
        add_own_nights(&mut history, table, me);
        add_deaths(&mut history, table);
        Some(Position { table, rules: truth.rules.clone(), history, me, tool })
    }

    pub fn read(&self, speech: &Speech) -> Move {
        let answer = speech.text;
        let roster = self.table.roster();
        match self.tool {
            Tool::Speak => Move::Says(self.table.acts_of(self.me, speech)),
            Tool::LastWords => Move::Says(as_last_words(&self.table.acts_of(self.me, speech)).into()),
            // The wolves are taken to attack whom the whisper names first.
            Tool::Whisper => {
                let prey =
                    self.history.seats().filter(|&seat| roster.alive[seat] && !self.history.is_wolf(seat));
                let named = prey.filter_map(|seat| Some((answer.find(&roster.names[seat])?, seat)));
                Move::Chooses(named.min().map(|(_, seat)| seat))
            }
            _ => Move::Chooses(roster.seat(answer.trim())),
        }
    }

    /// What the seat earns from its answer onwards.
    pub fn mean_points(&self, answer: &Move, playouts: Playouts) -> f64 {
        let points = |history: &History| Earnings::of(history, self.me).points(self.rules.score);
        let seeds = (0..playouts.games).map(|number| playouts.seed.wrapping_add(number.into()));
        let total: f64 =
            seeds.map(|seed| points(self.play(answer, playouts.chance_of_silence, seed).history())).sum();
        total / f64::from(playouts.games) - points(&self.history)
    }

    /// One game, to its end.
    fn play(&self, answer: &Move, chance_of_silence: f64, seed: u64) -> Engine {
        // The players' random choices are seeded by the game's id (see `Table::roll`).
        let mut history = History { game_id: Some(seed.to_string()), ..self.history.clone() };
        self.draw_divinations(&mut history, seed);
        let engine = Engine::resume(history, self.rules.clone(), seed, self.table.view.day, self.tool);
        CounselledPlayers::new(self, engine, seed, chance_of_silence).play(answer)
    }

    /// Gives each other living seer a result for every past night: those that it told, then random ones.
    fn draw_divinations(&self, history: &mut History, seed: u64) {
        let alive = &self.table.roster().alive;
        let is_seer = |&seat: &Seat| history.role(seat) == Tool::Divine.owner();
        for seer in
            history.seats().filter(is_seer).filter(|&seat| alive[seat] && seat != self.me).collect_vec()
        {
            let told = self.table.ledger().reports_by(seer).map(|it| it.target);
            let drawn = dice::order(seed, "divined", alive.len())
                .into_iter()
                .filter(|&seat| alive[seat] && seat != seer);
            for (night, target) in (0..self.table.view.day).zip(told.chain(drawn).unique()) {
                history.add(
                    night,
                    true,
                    Act::Divine { seat: seer, target, is_werewolf: history.is_wolf(target) },
                );
            }
        }
    }
}

fn add_own_nights(history: &mut History, table: &Table, me: Seat) {
    for result in &table.view.divinations {
        if let Some(target) = table.roster().seat(&result.target) {
            history.add(result.day, true, Act::Divine { seat: me, target, is_werewolf: result.is_werewolf });
        }
    }
    for guard in &table.view.guards {
        if let Some(target) = guard.name.as_ref().and_then(|name| table.roster().seat(name)) {
            history.add(guard.day, true, Act::Guard { seat: me, target });
        }
    }
}

fn add_deaths(history: &mut History, table: &Table) {
    let roster = table.roster();
    for exile in &table.view.exiles {
        let target = exile.name.as_ref().and_then(|name| roster.seat(name));
        let is_werewolf = target.map(|seat| history.is_wolf(seat));
        history.add(exile.day, false, Act::Exile { target, is_werewolf });
    }
    for attack in &table.view.attacks {
        let target = attack.name.as_ref().and_then(|name| roster.seat(name));
        history.add(attack.day, true, Act::Attack { target, is_blocked: target.is_none() });
    }
    let day = table.view.day;
    for target in history.seats() {
        if !roster.alive[target] && history.is_alive(target, history.now(day, false)) {
            history.add(day, false, Act::Gone { target });
        }
    }
}
