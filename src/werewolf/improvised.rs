//! Short random games made of stock phrases, for finding a call in which a strategy's condition holds.

use std::collections::HashMap;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::event::{Act, Seat};
use super::history::History;
use super::role::Role;
use super::scene::Scene;
use super::script::{self, Staging};
use super::tool::Tool;

struct Improviser<'s> {
    staging: &'s Staging,
    history: History,
    dice: ChaCha8Rng,
    me: Seat,
    /// Who claims which role.
    claims: HashMap<Seat, Role>,
}

/// A call as `staging` describes it. `None` where the game is over before its day.
pub fn arguments(staging: &Staging, seed: u64) -> Option<Value> {
    let history = staging.table();
    let me = history.seats().find(|&seat| history.role(seat) == Some(staging.role))?;
    let mut game =
        Improviser { staging, history, dice: ChaCha8Rng::seed_from_u64(seed), me, claims: HashMap::new() };
    game.deal_claims();
    game.divine(0);
    for day in 1..=staging.day {
        game.talk(day);
        if day < staging.day || staging.tool.is_at_night() {
            let candidates = game.expendable();
            if candidates.is_empty() {
                return None;
            }
            game.exile(day, candidates);
        }
        if day < staging.day {
            game.pass_night(day)?;
        }
    }
    if staging.tool == Tool::LastWords {
        game.exile(staging.day, vec![me]);
    }
    let moment = game.history.now(staging.day, staging.tool.is_at_night());
    Some(Scene::new(&game.history, moment, me, staging.tool).arguments())
}

impl Improviser<'_> {
    fn living(&self) -> Vec<Seat> {
        self.history.seats().filter(|&seat| self.history.is_alive(seat, self.history.now(0, false))).collect()
    }

    /// The other players whose death would not end the game.
    fn expendable(&self) -> Vec<Seat> {
        let living = self.living();
        let wolves = living.iter().filter(|&&seat| self.history.is_wolf(seat)).count();
        let goes_on = |&seat: &Seat| {
            if self.history.is_wolf(seat) { wolves > 1 } else { living.len() > 2 * wolves + 1 }
        };
        living.iter().copied().filter(|seat| *seat != self.me && goes_on(seat)).collect()
    }

    fn deal_claims(&mut self) {
        for seat in self.history.seats() {
            let claim = match self.history.role(seat) {
                Some(Role::Villager) | None => None,
                Some(role) if role.sides_with_wolves() => {
                    [Role::Seer, Role::Seer, Role::Medium, Role::Bodyguard].choose(&mut self.dice).copied()
                }
                role => role,
            };
            if let Some(role) = claim
                && self.dice.random_bool(0.6)
            {
                self.claims.insert(seat, role);
            }
        }
    }

    fn talk(&mut self, day: u32) {
        let mut living = self.living();
        living.shuffle(&mut self.dice);
        // Talk gathers on one player, who is often ourselves or an ally.
        let wolf = living.iter().copied().find(|&seat| self.history.is_wolf(seat)).unwrap_or(self.me);
        let focus = [self.me, wolf, living[0]][self.dice.random_range(0..3)];
        let turns =
            if day < self.staging.day { living.len() } else { self.dice.random_range(0..3 * living.len()) };
        for (turn, &seat) in living.iter().cycle().take(turns).enumerate() {
            let anyone =
                living.iter().copied().filter(|&other| other != seat).choose(&mut self.dice).unwrap_or(seat);
            let target = if seat != focus && self.dice.random_bool(0.6) { focus } else { anyone };
            let is_first_round = turn < living.len();
            let claim = if is_first_round { self.claims.get(&seat) } else { None };
            let kinds: &[&str] = match claim {
                Some(Role::Seer) => &["seer_black", "seer_white"],
                Some(Role::Medium) => &["medium"],
                Some(_) => &["bodyguard"],
                None => &["vote", "vote", "suspect", "wait"],
            };
            let kind = kinds[self.dice.random_range(0..kinds.len())];
            let text =
                script::stock_phrase(kind, self.staging.language).replace("$who", self.history.name(target));
            self.history.add(day, false, Act::Talk { seat, text });
        }
    }

    fn exile(&mut self, day: u32, among: Vec<Seat>) {
        script::exile(&mut self.history, day, among[self.dice.random_range(0..among.len())]);
    }

    fn divine(&mut self, night: u32) {
        let seer = script::seat_of(Role::Seer);
        let living = self.living();
        let others = living.iter().copied().filter(|&seat| seat != seer);
        if let Some(target) = others.choose(&mut self.dice)
            && living.contains(&seer)
        {
            script::divine(&mut self.history, night, target);
        }
    }

    fn pass_night(&mut self, night: u32) -> Option<()> {
        self.divine(night);
        let humans = self.expendable().into_iter().filter(|&seat| !self.history.is_wolf(seat));
        let victim = humans.choose(&mut self.dice)?;
        let is_blocked = self.dice.random_bool(0.25);
        if self.staging.role == Role::Bodyguard {
            let others =
                self.living().into_iter().filter(|&seat| seat != self.me && (seat == victim) == is_blocked);
            self.history.add(
                night,
                true,
                Act::Guard { seat: self.me, target: others.choose(&mut self.dice)? },
            );
        }
        self.history.add(night, true, Act::Attack { target: Some(victim), is_blocked });
        Some(())
    }
}
