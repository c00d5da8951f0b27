//! Marks the forecasts of a finished game against its true roles.

use serde::{Deserialize, Serialize};

use super::forecast::RoleForecast;
use super::trust::{ByPart, Gains, LEVELS, LearnerPart, UNTRUSTED};
use crate::werewolf::table::roster::Seat;

/// No forecast is charged for more than this much surprise.
const LEAST_CHANCE: f64 = 0.005;

/// At how many votes the likeliest wolf among the others was one. A tie counts in part.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hits {
    pub votes: u32,
    pub plain: f32,
    pub with_habits: f32,
}

pub struct Marking<'a> {
    /// One for each vote.
    pub forecasts: &'a [RoleForecast<'a>],
    pub wolves: Vec<Seat>,
}

impl Marking<'_> {
    /// Each part is tried at each level, while the others keep their `weights`.
    pub fn gains(&self, weights: ByPart<f32>) -> Gains {
        LearnerPart::ALL.map(|part| {
            let at_level = |level| {
                let mut weights = weights;
                weights[part as usize] = level;
                self.log_likelihood(weights)
            };
            let without = at_level(0.0);
            LEVELS.map(|level| at_level(level) - without)
        })
    }

    /// The votes of a game rise and fall together, so they count as one.
    fn log_likelihood(&self, weights: ByPart<f32>) -> f32 {
        let of_vote = |forecast: &RoleForecast| {
            let chances = forecast.chances(weights);
            self.wolves.iter().map(|&wolf| chances[wolf].max(LEAST_CHANCE).ln()).sum::<f64>()
        };
        (self.forecasts.iter().map(of_vote).sum::<f64>() / self.forecasts.len() as f64) as f32
    }

    /// For each seat, how much better these weights forecast it than the plain odds did.
    pub fn gain_by_seat(&self, weights: ByPart<f32>) -> Vec<f32> {
        let mut gains = vec![0.0; self.forecasts[0].sightings.len()];
        for forecast in self.forecasts {
            let plain = forecast.chances(UNTRUSTED);
            let learnt = forecast.chances(weights);
            for (seat, gain) in gains.iter_mut().enumerate() {
                let of_truth = |chance: f64| if self.wolves.contains(&seat) { chance } else { 1.0 - chance };
                let ratio =
                    of_truth(learnt[seat]).max(LEAST_CHANCE) / of_truth(plain[seat]).max(LEAST_CHANCE);
                *gain += ratio.ln() as f32 / self.forecasts.len() as f32;
            }
        }
        gains
    }

    pub fn count_hits(&self, weights: ByPart<f32>, hits: &mut Hits) {
        for forecast in self.forecasts {
            let others: Vec<Seat> = forecast.table.living_others().collect();
            if others.iter().any(|seat| self.wolves.contains(seat)) {
                hits.votes += 1;
                hits.plain += self.hit(&others, &forecast.chances(UNTRUSTED));
                hits.with_habits += self.hit(&others, &forecast.chances(weights));
            }
        }
    }

    fn hit(&self, seats: &[Seat], chances: &[f64]) -> f32 {
        let most = seats.iter().map(|&seat| chances[seat]).fold(0.0, f64::max);
        let likeliest: Vec<&Seat> = seats.iter().filter(|&&seat| chances[seat] > most - 1e-9).collect();
        likeliest.iter().filter(|seat| self.wolves.contains(seat)).count() as f32
            / likeliest.len().max(1) as f32
    }
}
