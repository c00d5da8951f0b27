//! Plays a game on from one answer, with every seat following its counsel, and with no words at all.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Table;
use super::ledger::{Ballot, Ledger};
use super::roster::Seat;
use super::speech::{Attitude, Basis, Judgement, SpeechAct, SpeechReader};
use crate::werewolf::role::{Role, Side};
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Naming, NightResult, Participant, View};

/// How often a player takes its second choice. Real ones waver, and so one vote is seldom sure to decide.
const WAVERING: f64 = 0.15;

/// What a seat earned from its answer onwards, averaged over the games played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Earnings {
    pub wins: f64,
    pub votes_on_wolves: f64,
    pub blocked_attacks: f64,
    pub wolves_found: f64,
}

/// An answer as the table takes it. Equal moves lead to equal games.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Says(Arc<[SpeechAct]>),
    Chooses(Option<Seat>),
}

/// A moment at which one seat is asked, with every role known.
pub struct Position<'t> {
    table: &'t Table,
    roles: Vec<Role>,
    me: Seat,
    tool: Tool,
}

impl<'t> Position<'t> {
    /// `None` unless `cast` gives every player's role.
    pub fn new(table: &'t Table, cast: &BTreeMap<String, Role>, tool: Tool) -> Option<Position<'t>> {
        let roles =
            table.roster().names.iter().map(|name| cast.get(name).copied()).collect::<Option<Vec<_>>>()?;
        Some(Position { me: table.me()?, table, roles, tool }).filter(|it| it.roles.contains(&Role::Werewolf))
    }

    pub fn read(&self, answer: &str) -> Move {
        let roster = self.table.roster();
        match self.tool {
            Tool::Speak | Tool::LastWords => {
                Move::Says(SpeechReader::new(&roster.names).read(self.me, answer))
            }
            // The pack is taken to attack whom the whisper names first.
            Tool::Whisper => {
                let prey = (0..roster.len())
                    .filter(|&seat| roster.alive[seat] && self.roles[seat] != Role::Werewolf);
                Move::Chooses(
                    prey.filter_map(|seat| Some((answer.find(&roster.names[seat])?, seat)))
                        .min()
                        .map(|it| it.1),
                )
            }
            _ => Move::Chooses(roster.seat(answer.trim())),
        }
    }

    /// The same `seed` throws the same dice, whatever the move. `reticence` is the chance that the seat keeps its claim
    /// and its results back on each later day.
    pub fn play_out(&self, answer: &Move, reticence: f64, games: u32, seed: u64) -> Earnings {
        let mut sum = Earnings::default();
        for number in 0..games {
            let mut game = Playout::new(self, seed.wrapping_add(number.into()));
            game.play(answer, reticence);
            sum.wins += game.earned.wins / f64::from(games);
            sum.votes_on_wolves += game.earned.votes_on_wolves / f64::from(games);
            sum.blocked_attacks += game.earned.blocked_attacks / f64::from(games);
            sum.wolves_found += game.earned.wolves_found / f64::from(games);
        }
        sum
    }
}

struct Playout<'p> {
    start: &'p Position<'p>,
    seed: u64,
    /// What everyone knows, less the talk and the votes, which are in the ledger.
    public: View,
    ledger: Arc<Ledger>,
    divinations: Vec<NightResult>,
    guards: Vec<Naming>,
    earned: Earnings,
}

impl<'p> Playout<'p> {
    fn new(start: &'p Position<'p>, seed: u64) -> Playout<'p> {
        let (table, view) = (start.table, &start.table.view);
        let roster = table.roster();
        let public = View {
            game_id: Some(seed.to_string()),
            day: view.day,
            players: roster
                .names
                .iter()
                .zip(&roster.alive)
                .map(|(name, &alive)| Participant::new(name, alive))
                .collect(),
            role_counts: start.roles.iter().copied().counts().into_iter().collect(),
            exiles: view.exiles.clone(),
            attacks: view.attacks.clone(),
            ..View::default()
        };
        let (ledger, divinations, guards) =
            (Arc::new(table.ledger().clone()), view.divinations.clone(), view.guards.clone());
        let mut game =
            Playout { start, seed, public, ledger, divinations, guards, earned: Earnings::default() };
        if let Some(seer) = game.holder(Role::Seer).filter(|&seer| seer != start.me) {
            // What the true seer has found but not told is not on record, so it is drawn.
            let told = table.ledger().reports_by(seer).map(|it| it.target).collect_vec();
            let untold = game.shuffled(0).into_iter().filter(|&seat| seat != seer && !told.contains(&seat));
            let found = told.iter().copied().chain(untold).take(view.day as usize);
            game.divinations = found.map(|seat| game.finding(seat)).collect();
        }
        game
    }

    /// Each purpose has its own dice on each day, so that two games stay paired after they part.
    fn dice(&self, purpose: u64) -> ChaCha8Rng {
        let mut dice = ChaCha8Rng::seed_from_u64(self.seed);
        dice.set_stream(u64::from(self.public.day) << 32 | purpose);
        dice
    }

    fn is_alive(&self, seat: Seat) -> bool {
        self.public.players[seat].alive
    }

    fn is_wolf(&self, seat: Seat) -> bool {
        self.start.roles[seat] == Role::Werewolf
    }

    fn name(&self, seat: Seat) -> &str {
        &self.public.players[seat].name
    }

    fn finding(&self, seat: Seat) -> NightResult {
        NightResult::new(self.public.day, self.name(seat), self.is_wolf(seat))
    }

    fn holder(&self, role: Role) -> Option<Seat> {
        (0..self.start.roles.len()).find(|&seat| self.start.roles[seat] == role && self.is_alive(seat))
    }

    fn shuffled(&self, purpose: u64) -> Vec<Seat> {
        let mut seats = (0..self.start.roles.len()).collect_vec();
        seats.shuffle(&mut self.dice(purpose));
        seats.retain(|&seat| self.is_alive(seat));
        seats
    }

    fn table_of(&self, seat: Seat) -> Table {
        let role = self.start.roles[seat];
        let mut view = View { me: Some(self.name(seat).to_owned()), role: Some(role), ..self.public.clone() };
        match role {
            Role::Seer => view.divinations.clone_from(&self.divinations),
            Role::Bodyguard => view.guards.clone_from(&self.guards),
            Role::Medium => {
                let exiled =
                    view.exiles.iter().filter_map(|it| self.start.table.roster().seat(it.name.as_ref()?));
                view.medium_results = exiled.map(|seat| self.finding(seat)).collect();
            }
            Role::Werewolf => {
                let allies =
                    (0..self.start.roles.len()).filter(|&other| other != seat && self.is_wolf(other));
                view.allies = allies.map(|ally| self.name(ally).to_owned()).collect();
            }
            Role::Villager | Role::Possessed => {}
        }
        let table = Table::weighing(Arc::new(view), self.start.table.weights, self.start.table.language);
        table.ledger.get_or_init(|| self.ledger.clone());
        table
    }

    fn hear(&mut self, seat: Seat, acts: &[SpeechAct]) {
        let roster = super::roster::Roster::new(&self.public);
        Arc::make_mut(&mut self.ledger).hear(seat, self.public.day, acts, &roster);
    }

    fn choose(&self, seat: Seat, order: impl Fn(&Table) -> Vec<Seat>) -> Option<Seat> {
        let order = order(&self.table_of(seat));
        let wavers = seat != self.start.me && self.dice(100 + seat as u64).random_bool(WAVERING);
        let second = order.get(1).filter(|&&it| wavers && !(self.is_wolf(seat) && self.is_wolf(it)));
        second.or(order.first()).copied()
    }

    fn play(&mut self, answer: &Move, reticence: f64) {
        let Position { me, tool, .. } = *self.start;
        let mut chosen = None;
        match *answer {
            Move::Says(ref acts) => self.hear(me, acts),
            Move::Chooses(target) => chosen = target,
        }
        match tool {
            // The answer stands as the seat's last word of the day.
            Tool::Speak => {
                self.announce(Some(me));
                self.vote(None, false);
            }
            Tool::Vote => self.vote(chosen.take(), true),
            _ => {}
        }
        for _ in 0..self.start.roles.len() * 2 {
            if self.has_ended() {
                return;
            }
            self.night(chosen.take());
            if self.has_ended() {
                return;
            }
            self.public.day += 1;
            self.announce(self.dice(4).random_bool(reticence).then_some(me));
            self.vote(None, false);
        }
    }

    /// Claims and results.
    fn announce(&mut self, silent: Option<Seat>) {
        for seat in self.shuffled(1).into_iter().filter(|&seat| Some(seat) != silent) {
            let acts = self.table_of(seat).announcements();
            self.hear(seat, &acts);
        }
    }

    /// Each names its vote in turn, unless the talk is over.
    fn vote(&mut self, mine: Option<Seat>, is_talk_over: bool) {
        let me = self.start.me;
        let mut ballots = Vec::new();
        for seat in self.shuffled(2) {
            let Some(target) = mine.filter(|_| seat == me).or_else(|| self.choose(seat, Table::vote_order))
            else {
                continue;
            };
            if !is_talk_over {
                self.hear(seat, &[SpeechAct::Stance(Attitude::Vote, target)]);
            }
            if seat == me && self.is_wolf(target) && !self.start.roles[me].sides_with_wolves() {
                self.earned.votes_on_wolves += 1.0;
            }
            ballots.push(Ballot { seat, day: self.public.day, target });
        }
        let votes = |seat: &Seat| ballots.iter().filter(|it| it.target == *seat).count();
        if let Some(exiled) = self.shuffled(3).into_iter().max_by_key(votes) {
            self.public.exiles.push(Naming::new(self.public.day, Some(self.name(exiled))));
            self.public.players[exiled].alive = false;
        }
        Arc::make_mut(&mut self.ledger).ballots.extend(ballots);
    }

    fn night(&mut self, mine: Option<Seat>) {
        let (me, day) = (self.start.me, self.public.day);
        let choice = |role, order: fn(&Table) -> Vec<Seat>| {
            mine.filter(|_| self.start.roles[me] == role).or_else(|| self.choose(self.holder(role)?, order))
        };
        let divined = choice(Role::Seer, Table::divine_order);
        let guarded = choice(Role::Bodyguard, Table::guard_order).filter(|_| day > 0);
        let attacked = choice(Role::Werewolf, Table::attack_order).filter(|_| day > 0);
        if let Some(target) = divined {
            let is_new = self.divinations.iter().all(|it| it.target != self.name(target));
            self.earned.wolves_found +=
                f64::from(is_new && self.is_wolf(target) && self.start.roles[me] == Role::Seer);
            self.divinations.push(self.finding(target));
        }
        if let Some(target) = guarded {
            self.earned.blocked_attacks +=
                f64::from(guarded == attacked && self.start.roles[me] == Role::Bodyguard);
            self.guards.push(Naming::new(day, Some(self.name(target))));
        }
        if let Some(target) = attacked {
            let is_blocked = guarded == attacked;
            self.public.attacks.push(Naming::new(day, (!is_blocked).then(|| self.name(target))));
            self.public.players[target].alive = is_blocked;
        }
    }

    fn has_ended(&mut self) -> bool {
        let living = (0..self.start.roles.len()).filter(|&seat| self.is_alive(seat));
        let (wolves, all) = (living.clone().filter(|&seat| self.is_wolf(seat)).count(), living.count());
        let winner = match wolves {
            0 => Side::Village,
            _ if 2 * wolves >= all => Side::Wolves,
            _ => return false,
        };
        self.earned.wins = f64::from(winner == Side::of(self.start.roles[self.start.me]));
        true
    }
}

impl Table {
    /// Whether `text` leaves out a claim or a result that counsel would tell now. `None` if it has none to tell.
    pub fn keeps_back(&self, text: &str) -> Option<bool> {
        let (me, role) =
            (self.me()?, self.role_to_show().filter(|role| matches!(role, Role::Seer | Role::Medium))?);
        let has_news = self.announcements().iter().any(|act| matches!(act, SpeechAct::Verdict(_)));
        let after = self.after(me, text);
        let told_none = after.reports_by(me).count() == self.ledger().reports_by(me).count();
        has_news.then(|| after.role_claimed(me) != Some(role) || told_none)
    }

    /// The claim and the results that this seat's counsel has it make now.
    fn announcements(&self) -> Vec<SpeechAct> {
        let Some((me, shown)) = self.me().zip(self.role_to_show()) else { return Vec::new() };
        let results = if self.view.role == Some(shown) {
            let found = self.view.divinations.iter().chain(&self.view.medium_results);
            let found = found.filter_map(|it| Some((self.roster().seat(&it.target)?, it.is_werewolf)));
            found.filter(|&(target, _)| self.ledger().reports_by(me).all(|it| it.target != target)).collect()
        } else if matches!(shown, Role::Seer | Role::Medium) {
            Vec::from_iter(self.owed_result())
        } else {
            Vec::new()
        };
        let tell = |(target, is_werewolf)| {
            SpeechAct::Verdict(Judgement { target, is_werewolf, power: Some(shown), basis: Basis::FirstHand })
        };
        [SpeechAct::Claim(shown)].into_iter().chain(results.into_iter().map(tell)).collect()
    }
}
