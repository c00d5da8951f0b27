//! Laying a child over its parent, so that what the author wrote last takes effect.

use super::node::{Data, Node};
use super::passage::{Expanded, PassageKind};

const CANCELS_REPLY: [&str; 3] = ["prompt", "think", "auto"];

/// Maps merge; anything else replaces. A `null` is kept, so that it also removes the key in later merges.
pub fn overlay(parent: &mut Node, child: &Node) {
    match (parent.map_mut(), child.map()) {
        (Some(entries), Some(changes)) => {
            for (name, change) in changes {
                overlay(entries.entry(name.clone()).or_default(), change);
            }
        }
        _ => *parent = child.clone(),
    }
}

/// Lays one tool's entry over another. Any other way of answering cancels an inherited `reply`.
pub fn overlay_tool(parent: &mut Node, child: &Node) {
    if CANCELS_REPLY.iter().any(|key| child.get(key).is_some())
        && let Some(entries) = parent.map_mut()
    {
        entries.shift_remove("reply");
    }
    overlay(parent, child);
}

/// Lays one expanded file over its parents.
pub fn overlay_expanded(parent: &mut Expanded, child: &Expanded) {
    overlay_file(&mut parent.tree, &child.tree);
    parent.passages.retain(|old| !child.passages.iter().any(|new| new.replaces(old)));
    parent.passages.extend(child.passages.iter().filter(|new| new.kind != PassageKind::Main).cloned());
}

fn overlay_file(parent: &mut Node, child: &Node) {
    for (tool, entry) in child.get("tools").and_then(Node::map).into_iter().flatten() {
        let roles = descend(parent, &["roles"]).and_then(Node::map_mut).into_iter().flatten();
        for inherited in roles.filter_map(|(_, role)| descend(role, &["tools", tool])?.map_mut()) {
            let sets = |key: &str| entry.map().is_some_and(|entry| entry.contains_key(key));
            let answers = |key: &str| matches!(key, "prompt" | "think") && entry.get("reply").is_some();
            inherited.retain(|key, _| {
                let is_cancelled = key == "reply" && CANCELS_REPLY.into_iter().any(sets);
                !sets(key) && !answers(key) && !is_cancelled
            });
        }
        if let Some(inherited) = descend(parent, &["tools", tool]) {
            overlay_tool(inherited, entry);
        }
    }
    for (role, section) in child.entries("roles") {
        for (tool, entry) in section.entries("tools") {
            if let Some(inherited) = descend(parent, &["roles", role, "tools", tool]) {
                overlay_tool(inherited, entry);
            }
        }
    }
    if child.data != Data::Empty {
        overlay(parent, child);
    }
}

fn descend<'a>(node: &'a mut Node, path: &[&str]) -> Option<&'a mut Node> {
    path.iter().try_fold(node, |node, key| node.map_mut()?.get_mut(*key))
}
