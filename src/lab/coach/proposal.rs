//! The coach's reply is untrusted text: what it proposes is read strictly, and refused unless it is plain words.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::amend::CoachEdit;
use crate::copying::{CopyLength, Wording, letters};
use crate::lab::adviser::json_values;
use crate::names::{Lexicon, Names};
use crate::secrets::holds_key;
use crate::text::{fold, is_unprintable};
use crate::werewolf::view::View;

const MOST_EDITS: usize = 3;
const MAX_CHARS: usize = 200;
const MAX_CONDITION_CHARS: usize = 30;
/// A match this long with an opponent's words counts as copying: 14 Japanese letters, or some eight English words.
const COPIED: CopyLength = CopyLength { run: 42, sentence: 18 };

/// The first few edits in a reply, each as it was read or with why it could not be. `None` if there is no list.
pub fn read(reply: &str) -> Option<Vec<Result<CoachEdit, String>>> {
    let values = json_values(reply);
    let wrapped = values.iter().filter_map(|value| value.get("edits"));
    // Brackets in prose may happen to be a list.
    let bare =
        values.iter().filter(|value| value.as_array().is_some_and(|it| !it.is_empty() || values.len() == 1));
    let list =
        wrapped.chain(bare).find_map(|list| Vec::<serde_json::Map<String, Value>>::deserialize(list).ok())?;
    let edit = |mut fields: serde_json::Map<String, Value>| {
        fields.retain(|_, value| !value.is_null());
        let edit = CoachEdit::deserialize(Value::Object(fields));
        let edit =
            edit.map_err(|_| tr!("it is not in the form that was asked for", "頼んだ形になっていません"))?;
        Ok(CoachEdit { old: edit.old.trim().to_owned(), new: edit.new.trim().to_owned(), ..edit })
    };
    Some(list.into_iter().unique().take(MOST_EDITS).map(edit).collect())
}

/// Fails with why the edit may not go into a strategy that now reads `present`. The coach has `seen` those games.
pub fn vet(edit: &CoachEdit, seen: &[&View], present: &str) -> Result<(), String> {
    let written = format!("{}。{}", edit.condition, edit.new);
    if edit.old == edit.new {
        return Err(tr!("it changes nothing", "何も変えていません"));
    }
    if edit.new.chars().count() > MAX_CHARS || edit.condition.chars().count() > MAX_CONDITION_CHARS {
        return Err(tr!("it is too long", "長すぎます"));
    }
    if !is_plain(&written) || fold(&edit.old).contains(['{', '}']) {
        return Err(tr!(
            "it is not plain text",
            "ふつうの文ではないもの（Jinja、記号、改行、URL など）が入っています"
        ));
    }
    if seen.iter().any(|view| echoes(&written, view, present)) {
        return Err(tr!(
            "it repeats an opponent's words, or names a player",
            "対戦相手の言葉か、プレイヤーの名前が入っています"
        ));
    }
    Ok(())
}

/// Full-width symbols are refused too, since loading a strategy may turn them into ASCII.
fn is_plain(text: &str) -> bool {
    let has_syntax = fold(text).contains(['{', '}', '<', '>', '\\', '`', '|']) || fold(text).contains("://");
    !has_syntax && !text.contains(|c: char| is_unprintable(c) || c.is_control()) && !holds_key(text)
}

/// Whether `written` has words or a name from that game which the strategy does not have already.
fn echoes(written: &str, view: &View, present: &str) -> bool {
    let heard = view.talks.iter().chain(&view.whispers).filter(|it| view.me.as_ref() != Some(&it.speaker));
    let heard = heard.map(|it| letters(&it.text)).join("\n");
    let own = letters(present);
    let is_copied = Wording::new(written, COPIED).found_in(&heard).any(|copied| !own.contains(copied));

    let names = view.players.iter().map(|it| it.name.clone());
    let new_names = names.filter(|name| name.chars().count() > 1 && !present.contains(name)).collect_vec();
    is_copied
        || !Names::new(&new_names, Lexicon::default()).find(&written.nfkc().collect::<String>()).is_empty()
}
