//! The coach's reply is untrusted text: what it proposes is read strictly, and refused unless it is plain words.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::amend::CoachEdit;
use super::evidence::WeakAnswer;
use crate::prose::sentences;
use crate::secrets::holds_key;
use crate::text::{fold, is_unprintable};

const MOST_EDITS: usize = 3;
const MAX_CHARS: usize = 200;
const MAX_CONDITION_CHARS: usize = 30;
/// A run this long that an opponent also wrote was copied: 14 Japanese letters, or some eight English words.
const COPIED_BYTES: usize = 42;
/// A whole sentence counts as copied from this length on.
const SENTENCE_BYTES: usize = 18;

/// The first few edits in a reply, each as it was read or with why it could not be. `None` if there is no list.
pub fn read(reply: &str) -> Option<Vec<Result<CoachEdit, String>>> {
    let list_at = |(start, _)| {
        let mut value: Value =
            serde_json::Deserializer::from_str(&reply[start..]).into_iter().next()?.ok()?;
        let list = if value.is_array() { value } else { value.get_mut("edits")?.take() };
        serde_json::from_value::<Vec<serde_json::Map<String, Value>>>(list).ok()
    };
    // Only the first value counts: one further in may be a quotation.
    let list = reply.match_indices(['{', '[']).next().and_then(list_at)?;
    let edit = |mut fields: serde_json::Map<String, Value>| {
        fields.retain(|_, value| !value.is_null());
        let edit = CoachEdit::deserialize(Value::Object(fields));
        let edit =
            edit.map_err(|_| tr!("it is not in the form that was asked for", "頼んだ形になっていません"))?;
        Ok(CoachEdit { old: edit.old.trim().to_owned(), new: edit.new.trim().to_owned(), ..edit })
    };
    Some(list.into_iter().unique().take(MOST_EDITS).map(edit).collect())
}

/// Fails with why the edit may not go into a strategy that now reads `present`.
pub fn vet(edit: &CoachEdit, failures: &[WeakAnswer], present: &str) -> Result<(), String> {
    let written = format!("{}。{}", edit.condition, edit.new);
    let refusals = [
        (edit.old == edit.new, tr!("it changes nothing", "何も変えていません")),
        (
            edit.new.chars().count() > MAX_CHARS || edit.condition.chars().count() > MAX_CONDITION_CHARS,
            tr!("it is too long", "長すぎます"),
        ),
        (
            !is_plain(&written) || fold(&edit.old).contains(['{', '}']),
            tr!(
                "it is not plain text",
                "ふつうの文ではないもの（Jinja、記号、改行、URL など）が入っています"
            ),
        ),
        (
            failures.iter().any(|failure| echoes(&written, failure, present)),
            tr!(
                "it repeats an opponent's words, or names a player",
                "対戦相手の言葉か、プレイヤーの名前が入っています"
            ),
        ),
    ];
    refusals.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, why)| Err(why))
}

/// Full-width marks count too, since a strategy is read as people type it.
fn is_plain(text: &str) -> bool {
    let has_mark = fold(text).contains(['{', '}', '<', '>', '\\', '`', '|']) || fold(text).contains("://");
    !has_mark && !text.contains(|c: char| is_unprintable(c) || c.is_control()) && !holds_key(text)
}

fn letters(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn echoes(written: &str, failure: &WeakAnswer, present: &str) -> bool {
    let (view, own, all) = (&failure.view, letters(present), letters(written));
    let heard = view.talks.iter().chain(&view.whispers).filter(|it| view.me.as_ref() != Some(&it.speaker));
    let heard = heard.map(|it| letters(&it.text)).join("\n");
    let runs = all.char_indices().filter(|(at, _)| at + COPIED_BYTES <= all.len());
    let runs = runs.map(|(at, _)| all[at..all.ceil_char_boundary(at + COPIED_BYTES)].to_owned());
    let whole = sentences(written).into_iter().map(letters).filter(|it| it.len() >= SENTENCE_BYTES);
    let is_word = |name: &str| match name.is_ascii() {
        true => written.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == name),
        false => written.contains(name),
    };
    runs.chain(whole).any(|run| heard.contains(&run) && !own.contains(&run))
        || view
            .players
            .iter()
            .any(|it| it.name.chars().count() > 1 && is_word(&it.name) && !present.contains(&it.name))
}
