//! What an answer is worth: the game is played on from it many times, and the seat's points are averaged.

mod casts;
mod loss;
mod players;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

pub use self::loss::Loss;
use self::players::CrowdPlayers;
use super::Table;
use super::crowd::RATES;
use super::ledger::as_last_words;
use super::odds::Grounds;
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

impl Move {
    pub fn of(table: &Table, tool: Tool, answer: &Speech) -> Move {
        let acts = || table.me().map(|me| table.acts_of(me, answer)).unwrap_or_default();
        match tool {
            Tool::Speak => Move::Says(acts()),
            Tool::LastWords => Move::Says(as_last_words(&acts()).into()),
            // The wolves are taken to attack whom the whisper names first.
            Tool::Whisper => Move::Chooses(table.victim_named_in(answer.text)),
            _ => Move::Chooses(table.roster().seat(answer.text.trim())),
        }
    }
}

/// A moment at which one seat is asked, with every role known or imagined.
pub struct Position<'t> {
    table: &'t Table,
    rules: Arc<Rules>,
    /// For each deal of the roles: the deaths, and the seat's own nights. The talk is in the table's ledger.
    histories: Vec<History>,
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
        let cast =
            table.roster().names.iter().map(|name| truth.cast.get(name).copied()).collect::<Option<_>>()?;
        Position::dealt(table, vec![cast], &truth.rules, tool)
    }

    /// Over what the seat could know: each of the games deals the hidden roles anew. Whether a guess happened to be
    /// right then counts for nothing. `None` unless the seat knows its own role.
    pub fn imagined(
        table: &'t Table,
        rules: &Arc<Rules>,
        tool: Tool,
        playouts: Playouts,
    ) -> Option<Position<'t>> {
        let weights = RATES.weights();
        Position::imagined_on(
            Grounds { weights: &weights, ..table.grounds_with(&[]) },
            table,
            rules,
            tool,
            playouts,
        )
    }

    /// The same, by the seat's own odds and not by those that suit the crowd.
    pub fn believed(
        table: &'t Table,
        rules: &Arc<Rules>,
        tool: Tool,
        playouts: Playouts,
    ) -> Option<Position<'t>> {
        Position::imagined_on(table.grounds(), table, rules, tool, playouts)
    }

    fn imagined_on(
        grounds: Grounds,
        table: &'t Table,
        rules: &Arc<Rules>,
        tool: Tool,
        playouts: Playouts,
    ) -> Option<Position<'t>> {
        table.view.role?;
        let casts = casts::imagine(table, grounds, playouts.games as usize, playouts.seed);
        Position::dealt(table, casts, rules, tool)
    }

    fn dealt(
        table: &'t Table,
        casts: Vec<Vec<Role>>,
        rules: &Arc<Rules>,
        tool: Tool,
    ) -> Option<Position<'t>> {
        let me = table.me()?;
        let history = |cast: Vec<Role>| {
            let members = table.roster().names.iter().zip(&cast).map(|(name, role)| Member::new(name, *role));
            let mut history = History::dealt(None, members.collect());
            add_own_nights(&mut history, table, me);
            add_deaths(&mut history, table);
            cast.contains(&Role::Werewolf).then_some(history)
        };
        let histories = casts.into_iter().map(history).collect::<Option<_>>()?;
        Some(Position { table, rules: rules.clone(), histories, me, tool })
    }

    /// What the seat earns from its answer onwards.
    pub fn mean_points(&self, answer: &Move, playouts: Playouts) -> f64 {
        self.points(answer, playouts).sum::<f64>() / f64::from(playouts.games)
    }

    /// The same, in each of the games.
    fn points(&self, answer: &Move, playouts: Playouts) -> impl Iterator<Item = f64> {
        let points = |history: &History| Earnings::of(history, self.me).points(self.rules.score);
        self.games(Some(answer), playouts).map(move |(start, game)| points(game.history()) - points(start))
    }

    /// That the seat's side wins, if from here on the seat too plays as one of the crowd.
    pub fn chance_of_winning(&self, playouts: Playouts) -> f64 {
        let games = self.games(None, playouts);
        let won = games.filter(|(_, game)| Earnings::of(game.history(), self.me).has_won).count();
        won as f64 / f64::from(playouts.games)
    }

    /// Each game's start, and the game played to its end.
    fn games(&self, answer: Option<&Move>, playouts: Playouts) -> impl Iterator<Item = (&History, Engine)> {
        (0..playouts.games).zip(self.histories.iter().cycle()).map(move |(number, start)| {
            let seed = playouts.seed.wrapping_add(number.into());
            (start, self.play(start, answer, playouts.chance_of_silence, seed))
        })
    }

    fn play(&self, start: &History, answer: Option<&Move>, chance_of_silence: f64, seed: u64) -> Engine {
        let mut history = start.clone();
        self.draw_divinations(&mut history, seed);
        let engine = Engine::resume(history, self.rules.clone(), seed, self.table.view.day, self.tool);
        CrowdPlayers::new(self, engine, seed, chance_of_silence).play(answer)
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
