//! A veiled call, with each long list cut down to the entries that show something new.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use serde_json::Value;

use super::Veil;
use super::survey::{LABELS, is_row};
use crate::werewolf::role::Role;
use crate::werewolf::shape::keys::CallKey;

/// Of each form of entry, so that the model can see how days and nights are counted.
const EXAMPLES: usize = 3;
/// In the first call, a list of no more than this is shown whole, as the players always are.
const LARGEST_TABLE: usize = 20;
const MOST_ENTRIES: usize = 80;

/// Stands among the forms once a call has been shown.
const ANY_CALL: &str = "";

impl Veil {
    /// Each form of value that the call has.
    pub fn forms(&self) -> BTreeSet<String> {
        let mut forms = BTreeSet::from([ANY_CALL.to_owned()]);
        self.gather(&self.call, "", &mut forms);
        forms
    }

    /// Of the forms that are `known` from other calls, one example is enough.
    pub fn outline(&self, known: &BTreeSet<String>) -> Value {
        self.prune(&self.call, "", &mut known.iter().map(|form| (form.clone(), EXAMPLES - 1)).collect())
    }

    /// An entry of a list also has a form for its single values together, as their mix tells its kind.
    fn gather(&self, value: &Value, place: &str, forms: &mut BTreeSet<String>) {
        match value {
            Value::Array(cells) if place.ends_with("[]") && is_row(cells) => {
                forms.insert(format!(
                    "{place}={}",
                    cells.iter().filter_map(|cell| self.form_of(cell)).join(",")
                ));
            }
            Value::Array(items) => {
                items.iter().for_each(|item| self.gather(item, &format!("{place}[]"), forms))
            }
            Value::Object(fields) => {
                let mut singles = BTreeSet::new();
                for (key, field) in fields {
                    let place = self.under(place, key);
                    let label =
                        (field.is_number() && CallKey::new(key).has(LABELS)).then(|| field.to_string());
                    match label.or_else(|| self.form_of(field)) {
                        Some(form) => {
                            let is_a_role = field.as_str().is_some_and(|it| Role::parse(it).is_some());
                            singles.insert(if is_a_role { place.clone() } else { format!("{place}={form}") });
                            forms.insert(format!("{place}={form}"));
                        }
                        None => self.gather(field, &place, forms),
                    }
                }
                forms.extend(place.contains("[]").then(|| singles.into_iter().collect()));
            }
            single => _ = forms.insert(format!("{place}={}", self.form_of(single).unwrap_or_default())),
        }
    }

    fn under(&self, place: &str, key: &str) -> String {
        let is_name = self.names.contains(key) || self.shown.get(key).is_some_and(|it| it.form.is_empty());
        let is_day = key.contains(char::is_numeric) && CallKey::new(key).moment().is_whole;
        format!("{place}.{}", if is_name || is_day { "*" } else { key })
    }

    /// `None` for a list or a map.
    fn form_of(&self, value: &Value) -> Option<String> {
        Some(match value {
            Value::String(text) => format!("\"{}", self.shown.get(text).map_or("", |it| &it.form)),
            Value::Number(number) => {
                if number.as_i64().is_some_and(|it| it < 0) { "-" } else { "0" }.to_owned()
            }
            Value::Null | Value::Bool(_) => value.to_string(),
            Value::Array(_) | Value::Object(_) => return None,
        })
    }

    fn prune(&self, value: &Value, place: &str, counts: &mut HashMap<String, usize>) -> Value {
        match value {
            Value::Array(cells) if place.ends_with("[]") && is_row(cells) => self.cover(value),
            Value::Array(items) => self.prune_list(items, &format!("{place}[]"), counts),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, it)| (key.clone(), self.prune(it, &self.under(place, key), counts)))
                .collect(),
            single => self.cover(single),
        }
    }

    fn prune_list(&self, items: &[Value], place: &str, counts: &mut HashMap<String, usize>) -> Value {
        let is_first = counts.insert(place.to_owned(), 0).is_none();
        let forms_of = |item| {
            let mut forms = BTreeSet::new();
            self.gather(item, place, &mut forms);
            forms
        };
        let forms: Vec<_> = items.iter().map(forms_of).collect();
        let has_speech = forms.iter().flatten().any(|form| form.contains(super::PLACEHOLDER));
        let is_wanted =
            items.len() == self.names.len() || !counts.contains_key(ANY_CALL) && items.len() <= LARGEST_TABLE;
        let is_whole = is_first && is_wanted && !has_speech;
        let (mut kept, mut left_out) = (Vec::new(), 0);
        for (at, (item, forms)) in items.iter().zip(forms).enumerate() {
            let is_new = forms.iter().any(|form| counts.get(form).is_none_or(|count| *count < EXAMPLES));
            if !(is_whole || at == 0 || is_new && kept.len() < MOST_ENTRIES) {
                left_out += 1;
                continue;
            }
            kept.extend(gap(std::mem::take(&mut left_out)));
            kept.push(self.prune(item, place, counts));
            forms.into_iter().for_each(|form| *counts.entry(form).or_default() += 1);
        }
        kept.into_iter().chain(gap(left_out)).collect()
    }
}

fn gap(entries: usize) -> Option<Value> {
    (entries > 0).then(|| format!("(+{entries})").into())
}
