//! A logistic regression for each of a few roles, on top of the plain odds.
//!
//! Each feature comes twice: pooled over all players, and crossed with the player's name. The crossed ones count only
//! by how they differ from that player's mean, since to have been a wolf often says nothing of the next deal.
//!
//! Features are hashed into tables of a bounded size. The L2-penalised loss is minimised by dual coordinate ascent,
//! in which the weights are a sum over the examples. Each example keeps its share, so a fit goes on from the last
//! one, and to drop an example is to forget it.

use foldhash::HashMap;
use itertools::Itertools;

use super::past_game::{ByRole, Example, PastGame, PastPlayer};
use super::sighting::ShownDeed;
use super::talk_features::{TalkFeatures, key};
use super::trust::{ByPart, LearnerPart};
use crate::dice;

/// The inverse of the penalty.
const C: f32 = 1.0;
/// The value of a feature of each kind. A deed's is 1.
const PLAIN_ODDS: f32 = 0.3;
const TURN: f32 = 0.5;
const GRAM: f32 = 0.15;
/// With more grams than this, each is worth less, so that to talk more is not to weigh more.
const FULL_VOICE: f32 = 400.0;
const TABLE_SIZES: [usize; 2] = [1 << 12, 1 << 18];
/// Over all the examples, after each game.
const PASSES: u64 = 2;

/// All that the regression sees of one player at one time.
pub struct Features<'a> {
    name: u32,
    plain: ByRole<f32>,
    deeds: Vec<u32>,
    grams: &'a [u32],
    turns: &'a [u32],
}

/// Features of one value.
struct FeatureGroup<'a> {
    /// Where they count when pooled.
    part: LearnerPart,
    keys: &'a [u32],
    value: f32,
}

impl<'a> Features<'a> {
    pub fn new(
        name: &str,
        plain: ByRole<f32>,
        deeds: &[ShownDeed],
        wording: &'a TalkFeatures,
        day: u32,
    ) -> Features<'a> {
        let (grams, turns) = wording.until(day);
        Features { name: key(name), plain, deeds: deeds.iter().map(key).collect(), grams, turns }
    }

    fn groups(&self) -> [FeatureGroup<'_>; 3] {
        let loudness = (self.grams.len() as f32 / FULL_VOICE).max(1.0).sqrt();
        [
            FeatureGroup { part: LearnerPart::Deeds, keys: &self.deeds, value: 1.0 },
            FeatureGroup { part: LearnerPart::Words, keys: self.turns, value: TURN },
            FeatureGroup { part: LearnerPart::Words, keys: self.grams, value: GRAM / loudness },
        ]
    }

    /// Each one's place in a table of this size when it is crossed with the name, and its value.
    fn crossed(&self, table_size: usize) -> impl Iterator<Item = (usize, f32)> {
        let place = move |key: &u32| (key ^ self.name) as usize & (table_size - 1);
        self.groups().into_iter().flat_map(move |it| it.keys.iter().map(move |key| (place(key), it.value)))
    }

    fn squared_length(&self) -> f32 {
        self.groups().iter().map(|it| it.keys.len() as f32 * it.value.powi(2)).sum()
    }
}

/// What it takes to measure one player's features from their mean, with no need to subtract that mean from each.
#[derive(Clone, Copy, Default)]
struct Mean {
    squared_length: f32,
    /// Its product with the weights.
    score: ByRole<f32>,
    /// The sum over the player's examples.
    pull: ByRole<f32>,
}

pub struct Regression {
    /// How far the plain odds are too bold, or too shy.
    slope: ByRole<f32>,
    tables: ByPart<Vec<ByRole<f32>>>,
    /// The mean of each crossed feature, placed as in the named part's table.
    usual: Vec<f32>,
    means: HashMap<u32, Mean>,
}

/// An example as it is being fitted.
struct FittedExample<'a> {
    features: Features<'a>,
    truth: ByRole<Option<bool>>,
    pull: &'a mut ByRole<f32>,
}

fn rows(games: &mut [PastGame]) -> Vec<FittedExample<'_>> {
    let mut rows = Vec::new();
    for PastPlayer { name, talk, examples, .. } in games.iter_mut().flat_map(|game| &mut game.players) {
        for Example { day, deeds, plain, truth, pull } in examples {
            rows.push(FittedExample {
                features: Features::new(name, *plain, deeds, talk.wording(), *day),
                truth: *truth,
                pull,
            });
        }
    }
    rows
}

impl Regression {
    /// As the games' examples have it, with no further fitting.
    pub fn of(games: &[PastGame]) -> Regression {
        Regression::summing(&rows(&mut games.to_vec()))
    }

    fn summing(rows: &[FittedExample]) -> Regression {
        let [least, most] = TABLE_SIZES;
        let grams: usize = rows.iter().map(|row| row.features.grams.len()).sum();
        let size = (4 * grams).next_power_of_two().clamp(least, most);
        let mut regression = Regression {
            slope: ByRole::default(),
            tables: LearnerPart::ALL
                .map(|part| vec![ByRole::default(); if part == LearnerPart::Deeds { least } else { size }]),
            usual: vec![0.0; size],
            means: HashMap::default(),
        };
        let counts = rows.iter().counts_by(|row| row.features.name);
        for FittedExample { features, .. } in rows {
            let share = 1.0 / counts[&features.name] as f32;
            features.crossed(size).for_each(|(at, value)| regression.usual[at] += share * value);
        }
        for FittedExample { features, pull, .. } in rows {
            let likeness = regression.likeness(features);
            regression.means.entry(features.name).or_default().squared_length +=
                likeness / counts[&features.name] as f32;
            regression.add(features, likeness, **pull);
        }
        regression
    }

    pub fn fit(games: &mut [PastGame]) -> Regression {
        let mut rows = rows(games);
        let mut regression = Regression::summing(&rows);
        for pass in 0..PASSES {
            for at in dice::order(pass, "examples", rows.len()) {
                regression.refit(&mut rows[at]);
            }
        }
        regression
    }

    /// What each part adds to the logit of each role.
    pub fn scores(&self, features: &Features) -> ByPart<ByRole<f32>> {
        self.scores_given(features, self.likeness(features))
    }

    /// The product of the crossed features with their mean.
    fn likeness(&self, features: &Features) -> f32 {
        features.crossed(self.usual.len()).map(|(at, value)| value * self.usual[at]).sum()
    }

    fn scores_given(&self, features: &Features, likeness: f32) -> ByPart<ByRole<f32>> {
        let mut scores = ByPart::<ByRole<f32>>::default();
        scores[LearnerPart::Deeds as usize] =
            std::array::from_fn(|role| self.slope[role] * PLAIN_ODDS * features.plain[role]);
        for FeatureGroup { part, keys, value } in features.groups() {
            let table = &self.tables[part as usize];
            keys.iter().for_each(|&key| {
                add_scaled(&mut scores[part as usize], table[key as usize & (table.len() - 1)], value)
            });
        }
        if let Some(mean) = self.means.get(&features.name) {
            let table = &self.tables[LearnerPart::Named as usize];
            let named = &mut scores[LearnerPart::Named as usize];
            features.crossed(table.len()).for_each(|(at, value)| add_scaled(named, table[at], value));
            add_scaled(named, mean.score, -1.0);
            add_scaled(named, mean.pull, mean.squared_length - likeness);
        }
        scores
    }

    fn add(&mut self, features: &Features, likeness: f32, pull: ByRole<f32>) {
        for (role, slope) in self.slope.iter_mut().enumerate() {
            *slope += pull[role] * PLAIN_ODDS * features.plain[role];
        }
        for FeatureGroup { part, keys, value } in features.groups() {
            let table = &mut self.tables[part as usize];
            let mask = table.len() - 1;
            keys.iter().for_each(|&key| add_scaled(&mut table[key as usize & mask], pull, value));
        }
        let table = &mut self.tables[LearnerPart::Named as usize];
        features.crossed(table.len()).for_each(|(at, value)| add_scaled(&mut table[at], pull, value));
        let mean = self.means.entry(features.name).or_default();
        add_scaled(&mut mean.score, pull, likeness);
        add_scaled(&mut mean.pull, pull, 1.0);
    }

    /// Gives one example the pull that is best while all the others keep theirs.
    fn refit(&mut self, FittedExample { features, truth, pull }: &mut FittedExample) {
        let likeness = self.likeness(features);
        let scores = self.scores_given(features, likeness);
        let length = features.squared_length();
        let from_mean = (length - 2.0 * likeness + self.means[&features.name].squared_length).max(0.0);
        let change = std::array::from_fn(|role| {
            let Some(is_so) = truth[role] else { return 0.0 };
            let size = length + from_mean + (PLAIN_ODDS * features.plain[role]).powi(2);
            let logit = features.plain[role] + scores.iter().map(|part| part[role]).sum::<f32>();
            best_pull(is_so, logit - pull[role] * size, size) - pull[role]
        });
        self.add(features, likeness, change);
        add_scaled(pull, change, 1.0);
    }
}

fn add_scaled(sum: &mut ByRole<f32>, terms: ByRole<f32>, scale: f32) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

/// At the optimum, an example's pull is `C` times the error that remains with it. Found by bisection.
fn best_pull(is_so: bool, logit_without: f32, size: f32) -> f32 {
    let truth = f32::from(is_so);
    let mut low = C * (truth - 1.0);
    let mut high = C * truth;
    for _ in 0..14 {
        let pull = (low + high) / 2.0;
        let chance = 1.0 / (1.0 + (-logit_without - pull * size).exp());
        if pull < C * (truth - chance) { low = pull } else { high = pull }
    }
    (low + high) / 2.0
}
