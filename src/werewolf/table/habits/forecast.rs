//! The regression's view of one table, and the odds that follow once each of its parts is given a weight.

use super::past_game::{ByRole, ROLES};
use super::regression::{Features, Regression};
use super::sighting::Sighting;
use super::talk_features::TalkFeatures;
use super::trust::{ByPart, UNTRUSTED};
use crate::werewolf::table::Table;
use crate::werewolf::table::odds::{Facts, Fit, Odds};
use crate::werewolf::table::roster::Seat;

/// The plain odds are taken to be no surer than this logit, and the regression moves none by more.
const SUREST: f32 = 4.0;

pub struct RoleForecast<'t> {
    pub table: &'t Table,
    /// These three have an item for each seat.
    pub sightings: Vec<Sighting>,
    pub plain: Vec<ByRole<f32>>,
    scores: Vec<ByPart<ByRole<f32>>>,
}

impl<'t> RoleForecast<'t> {
    pub fn new(table: &'t Table, regression: &Regression) -> RoleForecast<'t> {
        let sightings = table.sightings();
        let plain = plain_logits(table);
        let score = |(Sighting { name, deeds, talk }, plain): (&Sighting, &ByRole<f32>)| {
            regression.scores(&Features::new(name, *plain, deeds, &TalkFeatures::of(talk), table.view.day))
        };
        RoleForecast { table, scores: sightings.iter().zip(&plain).map(score).collect(), sightings, plain }
    }

    /// For each other player who has spoken. To have had no turn yet is not to have kept quiet.
    pub fn fits(&self, weights: ByPart<f32>) -> Vec<(Seat, Fit)> {
        let fit = |seat: Seat| {
            let mut fit = Fit::default();
            for (at, role) in ROLES.into_iter().enumerate() {
                let score: f32 =
                    self.scores[seat].iter().zip(weights).map(|(part, weight)| weight * part[at]).sum();
                fit[role as usize] = score.clamp(-SUREST, SUREST).into();
            }
            (seat, fit)
        };
        let is_voting = !self.table.view.targets.is_empty() || self.table.view.role.is_none();
        let is_seen = |seat: Seat| is_voting || !self.sightings[seat].talk.is_empty();
        (0..self.scores.len())
            .filter(|&seat| Some(seat) != self.table.me() && is_seen(seat))
            .map(fit)
            .collect()
    }

    /// Each player's chance of being a wolf, in an onlooker's eyes.
    pub fn chances(&self, weights: ByPart<f32>) -> Vec<f64> {
        let fits = if weights == UNTRUSTED { Vec::new() } else { self.fits(weights) };
        let grounds = self.table.grounds_with(&fits);
        Odds::new(grounds, Facts::public(&self.table.view, self.table.roster())).wolf
    }
}

fn plain_logits(table: &Table) -> Vec<ByRole<f32>> {
    let grounds = table.grounds_with(&[]);
    let chances = Odds::new(grounds, Facts::public(&table.view, table.roster())).roles(grounds);
    let logit = |role, seat: Seat| {
        let chance =
            chances.iter().find(|(held, _)| *held == role).map_or(0.0, |(_, of_seats)| of_seats[seat]);
        let chance = chance.clamp(0.0, 1.0);
        ((chance / (1.0 - chance)).ln() as f32).clamp(-SUREST, SUREST)
    };
    (0..table.roster().len()).map(|seat| ROLES.map(|role| logit(role, seat))).collect()
}
