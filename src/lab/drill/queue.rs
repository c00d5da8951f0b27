//! The scenes that are worth asking, in an order that is fixed before any is answered.
//!
//! A comparison's order is a priority sample (Duffield, Lund and Thorup): wherever it is cut, each scene's chance of
//! having been reached is known. Dividing by that chance leaves the estimate unbiased, whichever scenes are favoured.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;

use super::contender::{Contender, PlannedRequest};
use super::relevance::{NAMED_BOOST, relevance, stake};
use super::scene::{DrillScene, SceneOrigin};
use crate::dice::dice;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// A recorded scene is judged by its true roles, whose luck makes its gap vary about this many times as widely.
const RECORDED_SPREAD: f64 = 2.0;

pub struct QueuedScene {
    pub scene: DrillScene,
    /// One for each contender.
    pub planned: Vec<PlannedRequest>,
    relevance: f64,
    /// What it can show for what it costs.
    priority: f64,
    /// A uniform draw over the priority. The lowest is asked first.
    wait: f64,
}

/// The user's own scenes come first.
pub struct Queue(pub Vec<Arc<QueuedScene>>);

impl QueuedScene {
    /// `None` if both strategies would send the same, unless the user wrote the scene.
    pub fn new(scene: DrillScene, contenders: &[Contender]) -> Option<QueuedScene> {
        let (planned, texts): (Vec<_>, Vec<_>) =
            contenders.iter().map(|it| it.plan_request(scene.request())).unzip();
        let relevance = if let [a, b] = &texts[..] { relevance(a, b, &scene) } else { 1.0 };
        let queued = QueuedScene { scene, planned, relevance, priority: 1.0, wait: 0.0 };
        (queued.is_typed() || !queued.is_tie()).then_some(queued)
    }

    pub fn is_free(&self) -> bool {
        self.planned.iter().all(PlannedRequest::is_free)
    }

    pub fn is_tie(&self) -> bool {
        matches!(&self.planned[..], [a, b] if a.key == b.key)
    }

    pub fn is_typed(&self) -> bool {
        self.scene.origin == SceneOrigin::Typed
    }

    fn cost(&self) -> f64 {
        self.planned.iter().map(|it| it.tokens).sum::<u64>().max(1) as f64
    }

    fn spread(&self) -> f64 {
        if self.scene.origin == SceneOrigin::Recorded { RECORDED_SPREAD } else { 1.0 }
    }
}

impl Queue {
    /// `aims` are the kinds of scene that the edit is meant to mend.
    pub fn to_compare(mut scenes: Vec<QueuedScene>, aims: &[(Role, Tool)], seed: u64) -> Queue {
        let shares = shares_of_origins(&scenes);
        // In a drill that asks a model, a scene that needs none is cheap, but its judging is not free.
        let least_cost = scenes.iter().map(QueuedScene::cost).fold(0.0, f64::max) / 100.0;
        for queued in scenes.iter_mut().filter(|it| !it.is_typed()) {
            queued.scene.weight *= shares[&queued.scene.origin];
            let scene = &queued.scene;
            let aim = if aims.contains(&(scene.role, scene.tool)) { NAMED_BOOST } else { 1.0 };
            let likely_gap = stake(scene) * queued.spread() * queued.relevance * aim;
            queued.priority = scene.weight * likely_gap / queued.cost().max(least_cost).sqrt();
            queued.wait = dice(seed, &scene.id).random::<f64>() / queued.priority;
        }
        Queue::by_wait(scenes)
    }

    /// One scene of each role and tool, and then more of the common ones. Within each the weights are ignored, which
    /// brings up the rare turning points more often.
    pub fn to_score(scenes: Vec<QueuedScene>, seed: u64) -> Queue {
        let (mut ordered, drawn): (Vec<_>, Vec<_>) = scenes.into_iter().partition(QueuedScene::is_typed);
        let parts = drawn.into_iter().into_group_map_by(|it| (it.scene.role, it.scene.tool));
        for (_, mut part) in parts.into_iter().sorted_by_key(|(kind, _)| *kind) {
            let weight: f64 = part.iter().map(|it| it.scene.weight).sum();
            part.sort_by_cached_key(|it| (it.scene.origin, dice(seed, &it.scene.id).random::<u64>()));
            let waiting = |(rank, queued)| QueuedScene { wait: f64::from(rank) / weight.sqrt(), ..queued };
            ordered.extend((0..).zip(part).map(waiting));
        }
        Queue::by_wait(ordered)
    }

    fn by_wait(scenes: Vec<QueuedScene>) -> Queue {
        Queue(scenes.into_iter().sorted_by(|a, b| a.wait.total_cmp(&b.wait)).map(Arc::new).collect())
    }

    pub fn is_all_typed(&self) -> bool {
        self.0.iter().all(|it| it.is_typed())
    }

    /// How many of a game's calls `queued` stands for, once this many scenes have been drawn.
    pub fn weight_of(&self, queued: &QueuedScene, drawn: usize) -> f64 {
        let next = self.0.get(drawn).filter(|_| !queued.is_typed());
        queued.scene.weight / next.map_or(1.0, |next| (queued.priority * next.wait).min(1.0))
    }
}

/// Recorded games and practice games each stand for a whole game. Each counts in proportion to how much its scenes
/// can show for a token, so a contest's long scenes do not eat the budget.
fn shares_of_origins(scenes: &[QueuedScene]) -> HashMap<SceneOrigin, f64> {
    let origins = scenes.iter().filter(|it| !it.is_typed()).into_group_map_by(|it| it.scene.origin);
    let worth = |(origin, all): (SceneOrigin, Vec<&QueuedScene>)| {
        (origin, all.len() as f64 / all.iter().map(|it| it.cost() * it.spread().powi(2)).sum::<f64>())
    };
    let worths: HashMap<_, _> = origins.into_iter().map(worth).collect();
    let total: f64 = worths.values().sum();
    worths.into_iter().map(|(origin, worth)| (origin, worth / total)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Scene `number` has these tokens, and stands for a hundredth of a game's calls.
    fn queued(number: u64, origin: SceneOrigin, tokens: u64) -> QueuedScene {
        let scene = DrillScene {
            id: format!("{origin:?} {number}"),
            game: number.to_string(),
            origin,
            role: Role::Villager,
            tool: Tool::Vote,
            claimed: Vec::new(),
            truth: Arc::default(),
            expectations: Vec::new(),
            weight: 0.01,
            call: Arc::new(Default::default),
        };
        let mut planned = PlannedRequest::default();
        planned.tokens = tokens;
        let relevance = if number.is_multiple_of(4) { 9.0 } else { 1.0 };
        QueuedScene { scene, planned: vec![planned], relevance, priority: 1.0, wait: 0.0 }
    }

    #[test]
    fn the_estimate_is_unbiased_wherever_the_queue_is_cut_and_whatever_it_favours() {
        // The favoured quarter gains 1 and the rest lose 0.5, which makes -0.125.
        let estimate = |seed, drawn| {
            let scenes = (0..100).map(|number| queued(number, SceneOrigin::Practice, 1000 + 50 * number));
            let queue = Queue::to_compare(scenes.collect(), &[], seed);
            let gap = |it: &QueuedScene| if it.relevance > 1.0 { 1.0 } else { -0.5 };
            queue.0[..drawn].iter().map(|it| gap(it) * queue.weight_of(it, drawn)).sum::<f64>()
        };
        for drawn in [10, 40, 100] {
            let mean = (0..500).map(|seed| estimate(seed, drawn)).sum::<f64>() / 500.0;
            assert!((mean + 0.125).abs() < 0.04, "{mean} from {drawn}");
        }
    }

    #[test]
    fn long_recorded_scenes_do_not_eat_the_budget_and_short_ones_get_a_share() {
        let recorded_in_60 = |tokens| {
            let both = |number| {
                [queued(number, SceneOrigin::Practice, 5000), queued(number, SceneOrigin::Recorded, tokens)]
            };
            let queue = Queue::to_compare((0..200).flat_map(both).collect(), &[], 1);
            queue.0[..60].iter().filter(|it| it.scene.origin == SceneOrigin::Recorded).count()
        };
        assert!(recorded_in_60(50_000) <= 3 && recorded_in_60(5000) >= 12);
    }
}
