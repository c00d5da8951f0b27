//! What an entry's fields say about it: who could hear it, whose it is, and how it came out.

use serde_json::Value;

use super::entry::ListEntry;
use super::event::{EventKind, EventScope};
use super::keys::{CallKey, Topic};
use super::slot::Slot;
use super::values;
use crate::werewolf::role::Role;

/// Notes in `scope` whatever an object's own fields say about who could hear it.
pub fn mark_secrecy(entry: &ListEntry, scope: &mut EventScope) {
    for channel in entry.all(Slot::Channel).filter_map(|(_, value)| value.as_str()).map(CallKey::new) {
        scope.is_night |= channel.is_about_night() || channel.has("whisper 囁 ささや 密談");
        scope.is_private |= channel.is_private() && !channel.has("role 役職 attack kill 襲撃");
    }
    let is_flagged = entry.peek(Slot::SecretFlag, values::flag) == Some(true);
    scope.is_night |= is_flagged || entry.peek(Slot::PublicFlag, values::flag) == Some(false);
}

pub fn is_marked_public(entry: &ListEntry) -> bool {
    entry
        .peek(Slot::Label, Value::as_str)
        .is_some_and(|label| values::is_one_of(label, "public day normal 公開 昼"))
}

/// The day in a field that says more, such as `"phase": "night 2"`.
pub fn stated_day(entry: &ListEntry) -> Option<u32> {
    let in_text = |value: &Value| Some(values::moment(value.as_str()?)).filter(|it| it.phase.is_some())?.day;
    entry.peek(Slot::Day, in_text).or_else(|| entry.peek(Slot::Channel, in_text))
}

pub fn is_foiled(entry: &ListEntry) -> bool {
    entry.peek(Slot::SuccessFlag, Value::as_bool) == Some(false)
        || entry.peek(Slot::BlockedFlag, Value::as_bool) == Some(true)
        || entry.peek(Slot::Ward, values::text).is_some_and(|ward| {
            [Slot::Casualty, Slot::Target]
                .iter()
                .any(|slot| entry.peek(*slot, values::text).as_ref() == Some(&ward))
        })
        || entry.all(Slot::Verdict).any(|(_, outcome)| {
            outcome.as_str().is_some_and(|outcome| {
                CallKey::new(outcome)
                    .has("fail failed failure blocked guarded protected survived saved 失敗 護衛 阻止 生存")
            })
        })
}

pub fn verdict(entry: &mut ListEntry, kind: EventKind) -> Option<bool> {
    let role = |value: &Value| value.as_str().and_then(Role::parse);
    // An exact role says more than "human", so it stays in the extra.
    let is_exact_role =
        |value: &Value| role(value).is_some_and(|it| !matches!(it, Role::Werewolf | Role::Villager));
    let word = |value: &Value| values::is_werewolf(value.as_str()?);
    let plain = |value: &Value| word(value).filter(|_| !is_exact_role(value));
    let by_value = |key: &CallKey, value: &Value| match value {
        Value::Bool(flag) if key.has("wolf werewolf black 人狼 黒") => {
            Some(*flag != key.has("not non ない"))
        }
        Value::Bool(flag) if key.has("human white villager innocent 人間 白") => {
            Some(*flag == key.has("not non ない"))
        }
        Value::Object(inner) => inner.values().filter_map(plain).next().filter(|_| inner.len() == 1),
        _ => plain(value).filter(|_| key.topic() != Some(Topic::Misleading)),
    };
    entry
        .take(Slot::WolfFlag, |value| values::flag(value).or(plain(value)))
        .or_else(|| entry.take(Slot::HumanFlag, values::flag).map(|is_human| !is_human))
        .or_else(|| entry.take(Slot::Verdict, plain))
        .or_else(|| entry.take_sole(by_value))
        .or_else(|| entry.peek(Slot::Verdict, |value| word(value).filter(|_| role(value) != kind.owner())))
}

/// Whether an entry is marked as the game master's own words.
pub fn is_announcement(entry: &ListEntry) -> bool {
    const MARKS: &str = "system gm gamemaster master announcement announce notice notification narration narrator \
        moderator システム 告知 アナウンス ゲームマスター 進行";
    entry
        .all(Slot::Channel)
        .chain(entry.all(Slot::Role))
        .any(|(_, mark)| mark.as_str().is_some_and(|mark| CallKey::new(mark).has(MARKS)))
        || entry.unread().any(|(key, value)| *value == true && key.has(MARKS))
}

pub fn is_narrator(speaker: &str) -> bool {
    values::is_one_of(
        speaker,
        "gm system gamemaster master moderator narrator host システム ゲームマスター 司会 進行 進行役 運営",
    )
}
