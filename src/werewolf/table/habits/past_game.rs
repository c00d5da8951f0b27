//! A finished game, as it is kept to learn from.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sighting::{DaysTalk, LAST_DAY, ShownDeed};
use super::talk_features::TalkFeatures;
use super::trust::Gains;
use crate::text::digest;
use crate::werewolf::role::{Role, Side};
use crate::werewolf::table::Table;
use crate::werewolf::table::odds::EvidenceWeights;
use crate::werewolf::view::{Outcome, TimeOfDay, View};

/// The roles that are learnt. The odds do the rest: to know the true seer is to know much about the wolves.
pub const ROLES: [Role; 3] = [Role::Werewolf, Role::Possessed, Role::Seer];
/// In the order of [`ROLES`].
pub type ByRole<T> = [T; ROLES.len()];

/// What a seat knows of a game once it has the result.
pub struct FinishedGame {
    pub view: Arc<View>,
    pub outcome: Outcome,
    weights: EvidenceWeights,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PastGame {
    pub id: String,
    pub players: Vec<PastPlayer>,
    pub opening: Option<Opening>,
    /// How its forecast did.
    pub gains: Gains,
}

/// How our own seat began, and what came of it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Opening {
    pub role: Role,
    pub as_seer: bool,
    pub won: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PastPlayer {
    pub name: String,
    pub is_ours: bool,
    pub role: Option<Role>,
    pub talk: Arc<Talked>,
    /// One for each vote that it lived to see.
    pub examples: Vec<Example>,
    /// How much better it was forecast than by the plain odds, as a log-likelihood.
    pub gain: f32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Talked {
    pub days: Vec<DaysTalk>,
    #[serde(skip)]
    wording: OnceLock<TalkFeatures>,
}

/// A player as the table saw it at one day's vote.
#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    pub day: u32,
    pub deeds: Vec<ShownDeed>,
    /// The plain odds of each role, as logits.
    pub plain: ByRole<f32>,
    /// Whether it has each role. `None` where the result did not reveal all who do.
    pub truth: ByRole<Option<bool>>,
    /// Its share in the regression's weights, which are a sum over all examples.
    pub pull: ByRole<f32>,
}

impl Talked {
    pub fn new(days: Vec<DaysTalk>) -> Talked {
        Talked { days, wording: OnceLock::new() }
    }

    pub fn wording(&self) -> &TalkFeatures {
        self.wording.get_or_init(|| TalkFeatures::of(&self.days))
    }

    pub fn speeches(&self) -> impl Iterator<Item = &String> {
        self.days.iter().flat_map(|day| &day.speeches)
    }
}

impl PastGame {
    pub fn opponents(&self) -> impl Iterator<Item = &PastPlayer> {
        self.players.iter().filter(|player| !player.is_ours)
    }

    pub fn bytes_of_talk(&self) -> usize {
        self.players.iter().flat_map(|player| player.talk.speeches()).map(String::len).sum()
    }
}

impl FinishedGame {
    /// `vars` are the strategy's, which hold the weights of its plain odds.
    pub fn new(view: Arc<View>, outcome: Outcome, vars: &serde_json::Value) -> FinishedGame {
        FinishedGame { view, outcome, weights: EvidenceWeights::new(&vars["weights"]) }
    }

    /// The same for every seat of the game, however early it left.
    pub(super) fn id(&self) -> String {
        let first_round = self.view.talks.iter().take(self.view.players.len());
        let opening = first_round.map(|talk| &talk.text).collect_vec();
        digest(format!("{:?} {:?} {opening:?}", self.view.game_id, self.outcome.cast()))
    }

    pub(super) fn has_won(&self, role: Role) -> Option<bool> {
        Side::parse(&self.outcome.winner).map(|winner| winner == Side::of(role))
    }

    /// The table as it stood at each of the first votes, with no secret but the seat's name.
    pub(super) fn votes(&self) -> Vec<Table> {
        let has_talk = |day: &u32| self.view.talks.iter().any(|talk| talk.day == *day);
        let table =
            |day| Table::with_weights(Arc::new(self.before_vote(day)), self.weights, crate::lang::current());
        (1..=LAST_DAY).filter(has_talk).map(table).collect()
    }

    fn before_vote(&self, day: u32) -> View {
        let View { game_id, me, players, role_counts, talks, votes, exiles, attacks, .. } =
            self.view.rewound(day, TimeOfDay::Vote);
        View { game_id, me, day, players, role_counts, talks, votes, exiles, attacks, ..View::default() }
    }
}
