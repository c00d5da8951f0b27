//! Shifts how often the wolves' side opens as the seer, towards whatever has won here.

use super::past_game::{Opening, PastGame};
use crate::werewolf::role::Role;

/// Each opening is taken to have had this many games already, at the win rate of both together.
const PRIOR_GAMES: f64 = 2.0;
/// How far the logit of the chance moves for each standard error between the two win rates.
const BOLDNESS: f64 = 1.5;
/// Either opening is still tried this often, or nothing more could be learnt of it.
const RAREST: f64 = 0.08;

/// Our own games in this role, at tables of this size.
fn of(games: &[PastGame], seats: usize, role: Role) -> impl Iterator<Item = Opening> + Clone {
    let alike = games.iter().filter(move |game| game.players.len() == seats);
    alike.filter_map(|game| game.opening).filter(move |opening| opening.role == role)
}

pub fn chance(games: &[PastGame], seats: usize, role: Role, usual: f64) -> f64 {
    let played = of(games, seats, role);
    let wins = played.clone().filter(|it| it.won).count() as f64;
    let overall = (wins + 1.0) / (played.clone().count() as f64 + 2.0);
    let [(rate, games), (other_rate, other_games)] = [true, false].map(|as_seer| {
        let alike = played.clone().filter(|it| it.as_seer == as_seer);
        let games = alike.clone().count() as f64 + PRIOR_GAMES;
        ((alike.filter(|it| it.won).count() as f64 + PRIOR_GAMES * overall) / games, games)
    });
    let error = (overall * (1.0 - overall) * (1.0 / games + 1.0 / other_games)).sqrt();
    let odds = usual / (1.0 - usual) * (BOLDNESS * (rate - other_rate) / error).exp();
    (odds / (1.0 + odds)).clamp(RAREST.min(usual), (1.0 - RAREST).max(usual))
}
