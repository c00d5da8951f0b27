//! A scene that is worth asking, and its place in the queue.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;

use super::contender::{Contender, PlannedRequest};
use super::scene::{DrillScene, SceneOrigin};
use crate::dice::dice;
use crate::model::Usage;
use crate::prose::sentences;
use crate::text::fold;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// How much sooner a scene is asked when the changed sentences name its role, and again when they name its tool.
pub const NAMED: f64 = 8.0;

pub struct QueuedScene {
    pub scene: DrillScene,
    /// One for each contender.
    pub intents: Vec<PlannedRequest>,
    pub relevance: f64,
}

impl QueuedScene {
    /// `None` for a tie.
    pub fn new(scene: DrillScene, contenders: &[Contender]) -> Option<QueuedScene> {
        let (intents, texts): (Vec<_>, Vec<_>) =
            contenders.iter().map(|it| it.intent(scene.request())).unzip();
        let relevance = match &texts[..] {
            [_, _] if intents[0].key == intents[1].key => return None,
            [a, b] => relevance(a, b, scene.role, scene.tool),
            _ => 1.0,
        };
        Some(QueuedScene { scene, intents, relevance })
    }

    pub fn usage(&self) -> Usage {
        self.intents.iter().map(|intent| intent.usage).sum()
    }
}

fn relevance(a: &str, b: &str, role: Role, tool: Tool) -> f64 {
    let (a, b): (HashSet<_>, HashSet<_>) =
        (HashSet::from_iter(sentences(a)), HashSet::from_iter(sentences(b)));
    let changed = fold(&a.symmetric_difference(&b).join("\n"));
    let boost = |is_named: bool| if is_named { NAMED } else { 1.0 };
    let beside_roles = changed.replace(Role::Seer.japanese(), "");
    boost(role.spellings().iter().any(|name| changed.contains(&fold(name))))
        * boost(tool.spellings().iter().any(|name| beside_roles.contains(name)))
}

/// Sorts the queue into strata. In a comparison each comes as early as it is common, so that the first few are
/// a fair sample. For marks all have the same chance, which favours the turning points.
pub fn arrange(queue: Vec<QueuedScene>, is_comparison: bool, seed: u64) -> Vec<Vec<Arc<QueuedScene>>> {
    let mut strata = BTreeMap::<_, Vec<_>>::new();
    for queued in queue {
        let DrillScene { id, role, tool, origin, weight, .. } = &queued.scene;
        let wait = -dice(seed, id).random::<f64>().ln() / if is_comparison { *weight } else { 1.0 };
        strata.entry((*role, *tool)).or_default().push(((*origin, wait), Arc::new(queued)));
    }
    let in_order = |stratum: Vec<((SceneOrigin, f64), _)>| {
        stratum
            .into_iter()
            .sorted_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(_, it)| it)
            .collect()
    };
    strata.into_values().map(in_order).collect()
}
