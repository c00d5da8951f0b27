//! How far a drill has come, and what it has found so far.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::answers::Answer;
use super::contender::Unanswered;
use super::judge::Method;
use super::queue::{Queue, QueuedScene};
use super::relevance::stake;
use super::report::SceneResult;
use super::weighing::{Observation, Observations};
use crate::model::Usage;

/// After this many outages in a row, an endpoint is taken to be dead: one that has not answered yet, and one that has.
const MOST_OUTAGES: [usize; 2] = [4, 12];
/// Of a scene's stake: the gap that a kind of scene may have in all its scenes, until one of them is asked.
const UNSEEN_GAP: f64 = 0.5;

/// A scene that is to be asked.
#[derive(Clone)]
pub struct Drawn {
    pub queued: Arc<QueuedScene>,
    pub method: Method,
}

#[derive(Clone, Default)]
pub struct DrillState {
    /// How many of the queue's scenes have been taken up.
    pub drawn: usize,
    /// The same, when the drill last could have looked for a verdict.
    pub looked_at: usize,
    pub results: Vec<(Arc<QueuedScene>, SceneResult)>,
    /// What is left of a round that the purse would not pay for.
    pub unasked: Vec<Drawn>,
    /// Those that met an outage.
    pub left_out: Vec<Drawn>,
    pub has_asked_again: bool,
    /// The latest outage.
    pub cause: Option<String>,
    /// With the answers that were kept, and how many scenes needed a model.
    pub used: Usage,
    pub priced_scenes: usize,
    pub paid: Usage,
    /// By contender.
    endpoints: BTreeMap<usize, EndpointHealth>,
}

#[derive(Clone, Default)]
struct EndpointHealth {
    has_answered: bool,
    outages_in_a_row: usize,
}

impl DrillState {
    pub fn add(&mut self, queued: Arc<QueuedScene>, answers: &[Answer], result: SceneResult) {
        self.priced_scenes += usize::from(!queued.is_free());
        self.used = self.used + answers.iter().map(|answer| answer.usage).sum();
        self.results.push((queued, result));
    }

    /// Gives a scene back if every contender answered it, and otherwise puts it aside.
    pub fn sort_out(
        &mut self,
        drawn: Drawn,
        outcomes: Vec<Result<Answer, Unanswered>>,
    ) -> Option<(Drawn, Vec<Answer>)> {
        for (contender, (outcome, planned)) in outcomes.iter().zip(&drawn.queued.planned).enumerate() {
            let endpoint = self.endpoints.entry(contender).or_default();
            match outcome {
                Ok(answer) if answer.is_fresh && !planned.is_free() => {
                    *endpoint = EndpointHealth { has_answered: true, outages_in_a_row: 0 }
                }
                Err(Unanswered::Outage(cause)) => {
                    endpoint.outages_in_a_row += 1;
                    self.cause = Some(cause.clone());
                }
                _ => {}
            }
        }
        match outcomes.into_iter().collect() {
            Ok(answers) => return Some((drawn, answers)),
            Err(Unanswered::Unpaid) => self.unasked.push(drawn),
            Err(Unanswered::Outage(_)) => self.left_out.push(drawn),
        }
        None
    }

    pub fn has_dead_endpoint(&self) -> bool {
        self.endpoints.values().any(|it| it.outages_in_a_row >= MOST_OUTAGES[usize::from(it.has_answered)])
    }

    /// Whether outages took most of the scenes of some role and tool. The rest cannot stand for those.
    pub fn has_lost_a_part(&self) -> bool {
        let kind = |queued: &QueuedScene| (queued.scene.role, queued.scene.tool);
        let lost = self.left_out.iter().map(|it| kind(&it.queued)).counts();
        let judged = self.results.iter().map(|(queued, _)| kind(queued)).counts();
        lost.iter().any(|(kind, &lost)| lost > 2 + 2 * judged.get(kind).unwrap_or(&0))
    }

    /// The `gap` of each scene that counts. The user's own scenes count only where there is no other.
    pub fn observe(&self, queue: &Queue, tried: usize, gap: fn(&SceneResult) -> f64) -> Observations<'_> {
        let is_all_typed = queue.is_all_typed();
        let counts = |queued: &QueuedScene| is_all_typed || !queued.is_typed();
        let judged = self.results.iter().filter(|(queued, _)| counts(queued)).collect_vec();
        // Scenes that have no answer are taken to be like those that have.
        let drawn = queue.0[..self.drawn].iter().filter(|it| counts(it)).count();
        let for_the_missing = drawn as f64 / judged.len() as f64;
        let all = judged.iter().map(|(queued, result)| Observation {
            game: &queued.scene.game,
            role: result.role,
            tool: result.tool,
            weight: queue.weight_of(queued, self.drawn) * for_the_missing,
            gap: gap(result),
        });
        let asked = judged.iter().map(|(_, result)| (result.role, result.tool)).counts();
        let parts =
            queue.0.iter().filter(|it| counts(it)).map(|it| ((it.scene.role, it.scene.tool), &it.scene));
        let doubts =
            parts.into_group_map().into_iter().sorted_by_key(|(kind, _)| *kind).map(|(kind, scenes)| {
                let asked = asked.get(&kind).copied().unwrap_or(0);
                let at_stake: f64 = scenes.iter().map(|it| it.weight * stake(it)).sum();
                if asked < scenes.len() { (UNSEEN_GAP * at_stake / (1 + asked) as f64).powi(2) } else { 0.0 }
            });
        Observations { all: all.collect(), doubt: doubts.sum(), tried }
    }
}
