//! What the recorded calls have shown. Of anything else, a reader can only have guessed.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::lang;
use crate::werewolf::role::{Role, Side};
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

#[derive(Default)]
pub struct Coverage {
    roles: BTreeSet<Role>,
    tools: BTreeSet<Tool>,
    /// By their places in [`facts`].
    facts: BTreeSet<usize>,
    /// Some target was spelt by its id.
    pub answers_by_id: bool,
}

/// The facts that a few games may not have, and whether this view does.
fn facts(view: &View) -> [(String, bool); 8] {
    let has_won = |side| view.outcome.as_ref().is_some_and(|it| Side::parse(&it.winner) == Some(side));
    let has_a_revote = !view.votes.iter().map(|it| (it.day, &it.voter)).all_unique();
    [
        (tr!("a result of wolf", "「人狼」という判定"), view.night_results().any(|it| it.is_werewolf)),
        (tr!("a result of human", "「人間」という判定"), view.night_results().any(|it| !it.is_werewolf)),
        (tr!("a past guard", "護衛の記録"), !view.guards.is_empty()),
        (tr!("the wolves' whispers", "密談の記録"), !view.whispers.is_empty()),
        (tr!("a re-vote", "再投票"), has_a_revote),
        (tr!("a peaceful night", "犠牲者のいない夜"), view.attacks.iter().any(|it| it.name.is_none())),
        (tr!("a win for the village", "村人陣営の勝利"), has_won(Side::Village)),
        (tr!("a win for the wolves", "人狼陣営の勝利"), has_won(Side::Wolves)),
    ]
}

impl Coverage {
    pub fn add(&mut self, tool: Tool, view: &View) {
        self.tools.insert(tool);
        self.answers_by_id |= !view.spellings.is_empty();
        self.roles.extend(view.role);
        self.facts.extend(facts(view).iter().positions(|(_, is_there)| *is_there));
    }

    pub fn unseen_roles(&self) -> Vec<String> {
        let unseen = Role::ALL.into_iter().filter(|role| !self.roles.contains(role));
        unseen.map(|role| role.name(lang::current()).to_owned()).collect()
    }

    pub fn unseen_tools(&self) -> Vec<String> {
        Tool::ALL
            .into_iter()
            .filter(|tool| !self.tools.contains(tool))
            .map(|tool| tool.label().to_owned())
            .collect()
    }

    pub fn unseen_facts(&self) -> Vec<String> {
        let all = facts(&View::default()).into_iter().enumerate();
        all.filter(|(at, _)| !self.facts.contains(at)).map(|(_, (name, _))| name).collect()
    }
}
