//! The table of a tournament: each entrant's results, overall and by role.

use indexmap::IndexMap;
use serde::Serialize;

use super::score::{CallTotals, GameScore, SeatScore};
use super::stats::{self, Estimate, HitCount};
use crate::werewolf::role::Role;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub entrant: usize,
    /// What the seat is: a file, a URL or a command.
    pub label: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// One entrant's results over some games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub score: f64,
    pub win_rate: Option<Estimate>,
    pub village_win_rate: Option<Estimate>,
    pub wolf_win_rate: Option<Estimate>,
    pub mean_score: Option<Estimate>,
    pub votes_on_wolves: Option<Estimate>,
    pub roles: IndexMap<Role, RoleTally>,
    pub faults: u32,
    pub calls: u64,
    /// Calls that a fallback answered for the model.
    pub fallbacks: u64,
    pub tokens: u64,
    /// To a tenth, so that a run with no model prints the same every time.
    pub mean_seconds: f64,
    #[serde(skip)]
    pub cost: CallTotals,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoleTally {
    pub games: usize,
    pub wins: usize,
    pub score: f64,
}

impl RoleTally {
    fn of<'s>(seats: impl Iterator<Item = &'s &'s SeatScore>) -> RoleTally {
        seats.fold(RoleTally { games: 0, wins: 0, score: 0.0 }, |sum, seat| RoleTally {
            games: sum.games + 1,
            wins: sum.wins + usize::from(seat.won),
            score: sum.score + seat.score,
        })
    }

    fn win_rate(&self) -> Option<Estimate> {
        stats::wilson(self.wins, self.games)
    }
}

impl Tally {
    pub fn of(seats: &[&SeatScore]) -> Tally {
        let when =
            |applies: &dyn Fn(Role) -> bool| RoleTally::of(seats.iter().filter(|seat| applies(seat.role)));
        let all = when(&|_| true);
        let by_role = Role::ALL.into_iter().map(|role| (role, when(&|held| held == role)));
        let cost: CallTotals = seats.iter().map(|seat| seat.cost).sum();
        Tally {
            games: all.games,
            wins: all.wins,
            score: all.score,
            win_rate: all.win_rate(),
            village_win_rate: when(&|role| !role.sides_with_wolves()).win_rate(),
            wolf_win_rate: when(&Role::sides_with_wolves).win_rate(),
            mean_score: stats::mean(&seats.iter().map(|seat| seat.score).collect::<Vec<_>>()),
            votes_on_wolves: stats::rate_by_game(&votes(seats)),
            roles: by_role.filter(|(_, tally)| tally.games > 0).collect(),
            faults: seats.iter().map(|seat| seat.faults).sum(),
            calls: cost.calls,
            fallbacks: cost.fallbacks,
            tokens: cost.tokens,
            mean_seconds: (cost.millis as f64 / cost.calls.max(1) as f64 / 100.0).round() / 10.0,
            cost,
        }
    }

    fn score_per_game(&self) -> f64 {
        self.score / self.games.max(1) as f64
    }
}

/// Each game's votes on wolves, and all its votes.
pub fn votes(seats: &[&SeatScore]) -> Vec<HitCount> {
    seats
        .iter()
        .map(|seat| HitCount { hits: seat.votes_on_wolves.into(), trials: seat.votes.into() })
        .collect()
}

/// Those who played, best first: by score per game, then wins, then the order of entry.
pub fn standings(games: &[GameScore], labels: &[String]) -> Vec<Standing> {
    let standing = |(entrant, label): (usize, &String)| {
        let seats: Vec<_> =
            games.iter().flat_map(|game| &game.seats).filter(|it| it.entrant == entrant).collect();
        (!seats.is_empty()).then(|| Standing { entrant, label: label.clone(), tally: Tally::of(&seats) })
    };
    let mut table: Vec<Standing> = labels.iter().enumerate().filter_map(standing).collect();
    table.sort_by(|a, b| {
        b.tally.score_per_game().total_cmp(&a.tally.score_per_game()).then(b.tally.wins.cmp(&a.tally.wins))
    });
    table
}
