//! How large a gap a scene is likely to show, going by the scene and the edit's words, and never by any answer.

use std::collections::HashSet;

use itertools::Itertools;

use super::scene::DrillScene;
use crate::pattern::Pattern;
use crate::prose::sentences;
use crate::text::fold;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// How much larger a gap is taken to be where the changed sentences name the seat's role, again where they name its
/// tool, and again where what else they name is at the table.
pub const NAMED_BOOST: f64 = 3.0;

static RIVALS: Pattern = Pattern::new("[2二]人?co|対抗|占い師?が[2二]人|two seers|counter-?claim|rival");

/// About what two different answers differ by, in points.
pub fn stake(scene: &DrillScene) -> f64 {
    match scene.tool {
        Tool::Vote | Tool::Divine | Tool::Guard => 0.3,
        Tool::Speak if scene.role.gets_results() || scene.role.sides_with_wolves() => 0.3,
        Tool::Speak | Tool::Attack | Tool::Whisper => 0.15,
        Tool::LastWords | Tool::Result => 0.05,
    }
}

/// For the change from prompt `a` to prompt `b`. It is 1 where that names nothing of the scene.
pub fn relevance(a: &str, b: &str, scene: &DrillScene) -> f64 {
    let a: HashSet<_> = HashSet::from_iter(sentences(a));
    let b: HashSet<_> = HashSet::from_iter(sentences(b));
    let changed = fold(&a.symmetric_difference(&b).join("\n"));
    let is_named = |role: Role| role.spellings().iter().any(|name| changed.contains(&fold(name)));
    let beside_roles = changed.replace(Role::Seer.japanese(), "");
    let claimed = &scene.claimed;
    let named = [
        is_named(scene.role),
        scene.tool.spellings().iter().any(|name| beside_roles.contains(name)),
        claimed.iter().any(|&role| is_named(role)),
        RIVALS.is_match(&changed) && !claimed.iter().all_unique(),
    ];
    named.iter().filter(|&&is_named| is_named).map(|_| NAMED_BOOST).product()
}
