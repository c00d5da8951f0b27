//! What an author can start from and put in: the shipped strategies, the conditions and the variables.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::game::Game;
use crate::lang::{self, Lang};
use crate::text::regex;
use crate::werewolf::Werewolf;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Palette {
    /// Each one's name and text.
    pub shipped: Vec<(&'static str, &'static str)>,
    /// One wording of each, in the language of messages.
    pub conditions: Vec<String>,
    /// Each one's name in that language, and in English.
    pub variables: Vec<(&'static str, &'static str)>,
}

pub fn palette() -> Palette {
    let vocabulary = Werewolf.vocabulary();
    let is_japanese = lang::current() == Lang::Ja;
    let defined: Value = serde_yaml::from_str(vocabulary.conditions).unwrap_or_default();
    let first_choice = regex(r"\(([^|)]*)[^)]*\)");
    let wording = |(name, definition): (&String, &Value)| {
        let others = definition["also"].as_array()?.iter().filter_map(Value::as_str);
        let typed = [name.as_str()]
            .into_iter()
            .chain(others)
            .find(|it| is_japanese || it.is_ascii() && it.contains(char::is_lowercase))?;
        let usual = [("player_count", "9"), ("alive_count", "3")]
            .into_iter()
            .find(|(counted, _)| definition["if"].to_string().contains(counted));
        let words =
            first_choice.replace_all(typed, "$1").replace('N', usual.map_or("2", |(_, number)| number));
        Some(words.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    Palette {
        shipped: vocabulary
            .shipped
            .iter()
            .sorted_by_key(|name| (!name.starts_with("starter"), **name == "random"))
            .filter_map(|name| Some((*name, Werewolf.shipped(name)?)))
            .collect(),
        conditions: defined["conditions"].as_object().into_iter().flatten().filter_map(wording).collect(),
        variables: vocabulary
            .aliases
            .iter()
            .map(|(alias, name)| (if is_japanese { *alias } else { *name }, *name))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authoring::load;
    use crate::files::Files;
    use crate::strategy::Origin;

    #[test]
    fn every_offered_condition_is_one_that_jinro_decides() {
        let (strategy, _) = load(&Origin::Shipped("simple".to_owned()), &Werewolf, &mut Files::default());
        for language in [Lang::Ja, Lang::En] {
            let conditions = lang::with(language, palette).conditions;
            let is_unknown =
                |it: &&String| strategy.as_ref().unwrap().meaning_of(it, &Werewolf.vocabulary()).is_none();
            assert!(conditions.len() > 30);
            assert_eq!(conditions.iter().filter(is_unknown).collect::<Vec<_>>(), [""; 0]);
        }
    }
}
