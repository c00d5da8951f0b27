//! What an edit changes, as it is written, and which of that no scene can show.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use crate::game::Game;
use crate::strategy::Strategy;
use crate::werewolf::Werewolf;

/// These tell only when a model fails, or from one call to the next.
const UNSEEN_KEYS: [&str; 7] =
    ["fallback", "backup_model", "retry", "correction", "remember_days", "learn", "learn_habits"];
/// In a scene these variables are empty.
const UNSEEN_VARIABLES: [&str; 3] = ["memory", "notes", "known_habits"];

/// One value of a strategy, under its keys.
type WrittenValue = (Vec<String>, String);

pub struct Edit(BTreeSet<WrittenValue>);

impl Edit {
    pub fn between(a: &Strategy, b: &Strategy) -> Edit {
        Edit(&settings(a) ^ &settings(b))
    }

    /// The two differ at most in their comments, their layout and their names.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of the keys and variables that it touches, and that a drill cannot test.
    pub fn unseen(&self) -> Vec<String> {
        let is_key = |key: &&str| self.0.iter().any(|(keys, _)| keys.iter().any(|it| it == key));
        let tags = self.0.iter().flat_map(|(_, text)| text.split('{').skip(1));
        let tags = tags.filter_map(|tag| Some(tag.split_once('}')?.0)).join(" ");
        let aliases = Werewolf.vocabulary().aliases;
        let is_read = |variable: &&str| {
            tags.contains(variable)
                || aliases.iter().any(|(alias, meant)| meant == variable && tags.contains(alias))
        };
        let keys = UNSEEN_KEYS.into_iter().filter(is_key);
        keys.chain(UNSEEN_VARIABLES.into_iter().filter(is_read)).map(str::to_owned).collect()
    }
}

fn settings(strategy: &Strategy) -> BTreeSet<WrittenValue> {
    let mut all = BTreeSet::new();
    gather(Vec::new(), &strategy.written.tree.to_json(), &mut all);
    all.retain(|(keys, _)| keys.first().is_none_or(|key| key != "name" && key != "extends"));
    for passage in &strategy.written.passages {
        let place = &passage.place;
        let conditions = place.conditions.iter().map(|it| it.meaning()).join(" ");
        let key = format!("{:?} {:?} {conditions}", place.audience, place.tool);
        gather(vec![key], &passage.node.to_json(), &mut all);
    }
    all
}

fn gather(keys: Vec<String>, value: &Value, all: &mut BTreeSet<WrittenValue>) {
    match value {
        Value::Object(fields) => {
            for (key, value) in fields {
                gather(keys.iter().chain([key]).cloned().collect(), value, all);
            }
        }
        _ => drop(all.insert((keys, value.to_string()))),
    }
}
