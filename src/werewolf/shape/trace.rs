//! What is kept of a game's last call, to hold the next one against.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::werewolf::role::Role;
use crate::werewolf::view::{Talk, View};

#[derive(Clone, Debug)]
pub struct Trace {
    talks: usize,
    mark: u64,
    day: u32,
    pub role: Option<Role>,
    pub allies: Vec<String>,
    dead: Vec<String>,
    divinations: Vec<(String, bool)>,
}

impl Trace {
    pub fn of(view: &View) -> Trace {
        let dead = view.players.iter().filter(|it| !it.alive && !view.unsure.contains(&"alive"));
        Trace {
            talks: view.talks.len(),
            mark: mark(&view.talks),
            day: view.day,
            role: view.role,
            allies: view.allies.clone(),
            dead: dead.map(|it| it.name.clone()).collect(),
            divinations: view.divinations.iter().map(|it| (it.target.clone(), it.is_werewolf)).collect(),
        }
    }

    /// An id may be used again, so it is the talk that shows a call to be the same game, further on.
    pub fn leads_to(&self, view: &View) -> bool {
        let is_further = view.talks.len() > self.talks || view.day > self.day;
        self.talks > 0
            && is_further
            && view.talks.get(..self.talks).is_some_and(|talks| mark(talks) == self.mark)
    }

    /// The parts of a later view that go back on this one.
    pub fn broken_by(&self, view: &View) -> Vec<&'static str> {
        let is_turned = |(name, was_wolf): &(String, bool)| {
            view.divinations.iter().any(|it| it.target == *name && it.is_werewolf != *was_wolf)
        };
        let checks = [
            ("day", view.day > 0 && view.day < self.day),
            ("role", self.role.zip(view.role).is_some_and(|(was, is)| was != is)),
            ("alive", view.players.iter().any(|it| it.alive && self.dead.contains(&it.name))),
            ("divinations", self.divinations.iter().any(is_turned)),
        ];
        checks.into_iter().filter(|(_, is_broken)| *is_broken).map(|(part, _)| part).collect()
    }
}

fn mark(talks: &[Talk]) -> u64 {
    let mut hasher = DefaultHasher::new();
    talks.iter().for_each(|talk| talk.text.len().hash(&mut hasher));
    [talks.first(), talks.last()]
        .iter()
        .flatten()
        .for_each(|talk| (&talk.speaker, &talk.text).hash(&mut hasher));
    hasher.finish()
}
