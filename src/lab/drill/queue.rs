//! A scene that is worth asking, and its place in the queue.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;

use super::contender::{Contender, PlannedRequest};
use super::scene::{DrillScene, SceneOrigin};
use crate::dice::dice;
use crate::prose::sentences;
use crate::text::fold;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// How much sooner a scene is asked when the changed sentences name its role, and again when they name its tool.
pub const NAMED_BOOST: f64 = 8.0;

pub struct QueuedScene {
    pub scene: DrillScene,
    /// One for each contender.
    pub planned: Vec<PlannedRequest>,
    pub relevance: f64,
}

impl QueuedScene {
    /// `None` if both strategies would send the same, so that asking could show no difference.
    pub fn new(scene: DrillScene, contenders: &[Contender]) -> Option<QueuedScene> {
        let (planned, texts): (Vec<_>, Vec<_>) =
            contenders.iter().map(|it| it.plan_request(scene.request())).unzip();
        let relevance = match &texts[..] {
            [_, _] if planned[0].key == planned[1].key => return None,
            [a, b] => relevance(a, b, scene.role, scene.tool),
            _ => 1.0,
        };
        Some(QueuedScene { scene, planned, relevance })
    }

    pub fn is_free(&self) -> bool {
        self.planned.iter().all(PlannedRequest::is_free)
    }
}

/// How likely it is that the change from prompt `a` to prompt `b` matters to this role and tool.
fn relevance(a: &str, b: &str, role: Role, tool: Tool) -> f64 {
    let a: HashSet<_> = HashSet::from_iter(sentences(a));
    let b: HashSet<_> = HashSet::from_iter(sentences(b));
    let changed = fold(&a.symmetric_difference(&b).join("\n"));
    let boost = |is_named: bool| if is_named { NAMED_BOOST } else { 1.0 };
    let beside_roles = changed.replace(Role::Seer.japanese(), "");
    boost(role.spellings().iter().any(|name| changed.contains(&fold(name))))
        * boost(tool.spellings().iter().any(|name| beside_roles.contains(name)))
}

/// Groups the scenes by role and tool, and shuffles each group within each origin. A comparison shuffles by
/// weight, so that the first few are a fair sample. Scoring one strategy ignores the weights, which brings up
/// the rare turning points more often.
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
