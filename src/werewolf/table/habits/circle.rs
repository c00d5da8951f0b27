//! The games of one venue, what was learnt from them, and when to forget it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::forecast::RoleForecast;
use super::marking::{Hits, Marking};
use super::past_game::{ByRole, Example, FinishedGame, Opening, PastGame, PastPlayer, ROLES, Talked};
use super::regression::Regression;
use super::sighting::{ShownDeed, kept_name};
use super::trust::{self, ByPart, Gains, UNTRUSTED};
use super::venue::Venue;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::odds::Fit;
use crate::werewolf::table::roster::Seat;

const MOST_GAMES: usize = 300;
/// Of talk, for real games and for any others.
const MOST_BYTES: usize = 4 << 20;
const MOST_OTHER_BYTES: usize = 1 << 20;
/// Each vote is forecast many times over, which at a larger table would take too long.
const LARGEST_TABLE: usize = 20;
/// Several of our seats may be told the result of one game, within this many games of each other.
const RECENT_GAMES: usize = 16;
/// When a run of forecasts has lost this much log-likelihood, all that was learnt before it is dropped: of one
/// player, or of everyone. A true forecast loses `n` no more than once in `e^n` games.
const PLAYER_HAS_CHANGED: f32 = 5.0;
const TABLE_HAS_CHANGED: f32 = 7.0;
const WATCHED_GAMES: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Circle {
    pub venue: Venue,
    /// Oldest first.
    pub games: Vec<PastGame>,
    /// These two also count the games that have since been dropped.
    pub games_seen: u32,
    pub hits: Hits,
    #[serde(skip)]
    regression: OnceLock<Regression>,
}

impl Circle {
    pub fn new(venue: Venue) -> Circle {
        Circle { venue, games: Vec::new(), games_seen: 0, hits: Hits::default(), regression: OnceLock::new() }
    }

    pub fn regression(&self) -> &Regression {
        self.regression.get_or_init(|| Regression::of(&self.games))
    }

    pub fn fits(&self, table: &Table) -> Vec<(Seat, Fit)> {
        let weights = self.weights_at(table);
        if weights == UNTRUSTED || table.roster().len() > LARGEST_TABLE {
            return Vec::new();
        }
        RoleForecast::new(table, self.regression()).fits(weights)
    }

    fn weights_at(&self, table: &Table) -> ByPart<f32> {
        let others = table.roster().names.iter().filter(|name| table.view.me.as_ref() != Some(name));
        self.weights_against(&others.map(|name| kept_name(name)).collect_vec())
    }

    /// Weight that was earned against other players does not count. Where names do not last, nobody can tell.
    pub fn weights_against(&self, opponents: &[String]) -> ByPart<f32> {
        let mut met = HashMap::<&str, Vec<usize>>::new();
        for (at, game) in self.games.iter().enumerate() {
            game.opponents().for_each(|player| met.entry(&player.name).or_default().push(at));
        }
        let seats: usize = met.values().map(Vec::len).sum();
        let do_names_last = 2 * met.len() < seats;
        let first_met =
            opponents.iter().map(|name| met.get(name.as_str()).map_or(self.games.len(), |at| at[0]));
        let since_most_were_met = first_met.sorted().nth(opponents.len() / 2);
        self.weights_since(if do_names_last { since_most_were_met.unwrap_or(0) } else { 0 })
    }

    fn weights_since(&self, first_game: usize) -> ByPart<f32> {
        trust::weights(self.games[first_game..].iter().map(|game| &game.gains))
    }

    /// The most that each part has had in the last few games. A part loses its weight sooner than its losses prove
    /// a change, so it is watched for a while longer.
    fn weights_of_late(&self) -> ByPart<f32> {
        let ends = self.games.len().saturating_sub(WATCHED_GAMES)..=self.games.len();
        let weights = ends.map(|end| trust::weights(self.games[..end].iter().map(|game| &game.gains)));
        weights.fold(UNTRUSTED, |most, then| std::array::from_fn(|part| most[part].max(then[part])))
    }

    /// `None` if the game is here already, or does not show who the wolves were.
    pub fn after(&self, finished: &FinishedGame) -> Option<Circle> {
        let id = finished.id();
        let is_known = self.games.iter().rev().take(RECENT_GAMES).any(|game| game.id == id);
        if is_known || !finished.view.has_odds() {
            return None;
        }
        let votes = finished.votes();
        let first = votes.first().filter(|table| table.roster().len() <= LARGEST_TABLE)?;
        let revealed = finished.outcome.cast();
        let cast = first.roster().names.iter().map(|name| revealed.get(name).copied()).collect_vec();
        let wolves = cast.iter().positions(|role| *role == Some(Role::Werewolf)).collect_vec();
        if wolves.is_empty() || !is_revealed(first, &cast, Role::Werewolf) {
            return None;
        }

        let forecasts = votes.iter().map(|table| RoleForecast::new(table, self.regression())).collect_vec();
        let marking = Marking { forecasts: &forecasts, wolves };
        let mut hits = self.hits;
        marking.count_hits(self.weights_at(first), &mut hits);
        // With the weights of the whole record, so that what misleads at a new table is found out before it is used.
        let weights = self.weights_since(0);
        let player = |(seat, gain)| PastPlayer { gain, ..past_player(&forecasts, &cast, seat) };
        let players =
            marking.gain_by_seat(self.weights_of_late()).into_iter().enumerate().map(player).collect_vec();
        let opening = opening(finished, &players);

        let mut games = self.games.clone();
        games.push(PastGame { id, players, opening, gains: marking.gains(weights) });
        forget_what_misleads(&mut games);
        forget_the_oldest(&mut games, if self.venue == Venue::Real { MOST_BYTES } else { MOST_OTHER_BYTES });
        let regression = Regression::fit(&mut games).into();
        Some(Circle { venue: self.venue.clone(), games, games_seen: self.games_seen + 1, hits, regression })
    }
}

/// Whether `cast` shows all who have this role.
fn is_revealed(table: &Table, cast: &[Option<Role>], role: Role) -> bool {
    !cast.contains(&None) || cast.iter().filter(|it| **it == Some(role)).count() >= table.deal().count(role)
}

fn past_player(forecasts: &[RoleForecast], cast: &[Option<Role>], seat: Seat) -> PastPlayer {
    let first = forecasts[0].table;
    let example = |forecast: &RoleForecast| Example {
        day: forecast.table.view.day,
        deeds: forecast.sightings[seat].deeds.clone(),
        plain: forecast.plain[seat],
        truth: ROLES.map(|role| is_revealed(first, cast, role).then_some(cast[seat] == Some(role))),
        pull: ByRole::default(),
    };
    let lived = forecasts.iter().filter(|forecast| forecast.table.roster().alive[seat]);
    let talk = lived.clone().next_back().map(|last| last.sightings[seat].talk.clone());
    PastPlayer {
        name: kept_name(first.name(seat)),
        is_ours: first.me() == Some(seat),
        role: cast[seat],
        talk: Arc::new(Talked::new(talk.unwrap_or_default())),
        examples: lived.map(example).collect(),
        gain: 0.0,
    }
}

fn opening(finished: &FinishedGame, players: &[PastPlayer]) -> Option<Opening> {
    let ours = players.iter().find(|player| player.is_ours)?;
    let role = ours.role.or(finished.view.role)?;
    let as_seer = ours.examples.first()?.deeds.contains(&ShownDeed::Claim(Role::Seer));
    Some(Opening { role, as_seer, won: finished.has_won(role)? })
}

/// Follows an opponent who has changed, or planted a tell, and a table of other players under the same names.
fn forget_what_misleads(games: &mut Vec<PastGame>) {
    // A chance that is taken from one player is given to another, so the sum counts each gain twice.
    let of_game = |game: &PastGame| game.players.iter().map(|player| player.gain).sum::<f32>() / 2.0;
    if let Some(start) = start_of_losses(games.iter().map(of_game), TABLE_HAS_CHANGED) {
        games.drain(..start);
        for game in games.iter_mut() {
            game.gains = Gains::default();
            game.players.iter_mut().for_each(|player| player.gain = 0.0);
        }
    }
    let names =
        games.last().into_iter().flat_map(PastGame::opponents).map(|it| it.name.clone()).collect_vec();
    for name in names {
        let mut past =
            games.iter_mut().flat_map(|game| &mut game.players).filter(|it| it.name == name).collect_vec();
        if let Some(start) = start_of_losses(past.iter().map(|it| it.gain), PLAYER_HAS_CHANGED) {
            past.iter_mut().for_each(|player| player.gain = 0.0);
            for player in &mut past[..start] {
                player.examples.clear();
                player.talk = Arc::default();
            }
        }
    }
}

/// Where the latest run of gains begins that sums to a loss of more than `limit`.
fn start_of_losses(
    gains: impl DoubleEndedIterator<Item = f32> + ExactSizeIterator,
    limit: f32,
) -> Option<usize> {
    let mut sum = 0.0;
    gains.enumerate().rev().find_map(|(at, gain)| {
        sum += gain;
        (sum < -limit).then_some(at)
    })
}

fn forget_the_oldest(games: &mut Vec<PastGame>, most_bytes: usize) {
    let mut bytes = 0;
    let fits = |game: &&PastGame| {
        bytes += game.bytes_of_talk();
        bytes <= most_bytes
    };
    let kept = games.iter().rev().take(MOST_GAMES).take_while(fits).count();
    games.drain(..games.len() - kept);
}
