//! Finds every text of a call, with what its surroundings say of whose it is.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::words::{GAP, is_token};
use crate::werewolf::shape::clues::{is_announcement, is_narrator};
use crate::werewolf::shape::entry::ListEntry;
use crate::werewolf::shape::event::EventKind;
use crate::werewolf::shape::keys::{CallKey, Topic};
use crate::werewolf::shape::mentions::{Mentions, may_hold_an_id};
use crate::werewolf::shape::path::Path;
use crate::werewolf::shape::slot::Slot;
use crate::werewolf::shape::unpack;

/// The keys that stand around what a string holds. The prompt of `adapt` explains them.
const PACKED: &str = "$json";
const LINES: &str = "$lines";
const MOST_PACKINGS: usize = 3;
const LABELS: &str = "type kind channel visibility scope phase category event action room audience \
    種類 種別 区分 タイプ チャンネル フェーズ 公開";
/// Between a speaker's name and the colon, as in `ミナさんの遺言:`.
const LONGEST_TITLE: usize = 8;

#[derive(Clone, Default)]
pub struct Setting {
    pub place: Path,
    /// The values that say what kind of entry it is in.
    pub labels: Vec<String>,
    /// Each code beside it and its key, whatever they may mean.
    pub codes: Vec<(String, String)>,
    /// The players beside it who may have said it.
    pub signers: Vec<String>,
    /// Somebody signs it, be it no player that is known.
    pub is_signed: bool,
    /// Its entry also has a target.
    pub has_target: bool,
    pub is_narrated: bool,
    /// The nearest key or label that names a kind of event.
    pub topic: Option<Topic>,
    pub is_private: bool,
    pub is_in_a_list: bool,
    packings: usize,
}

pub struct FoundText {
    pub text: String,
    pub setting: Setting,
    pub is_under_a_text_key: bool,
    pub is_label: bool,
    /// For a line such as `[1日目] ミナ: おはよう`: the speaker, if that is a known player, and where the words begin.
    pub head: Option<(Option<String>, usize)>,
}

pub struct Survey<'a> {
    pub mentions: Mentions<'a>,
    pub texts: Vec<FoundText>,
}

impl Survey<'_> {
    /// Gives `value` with its packed texts opened. `key` is the nearest one above it.
    pub fn open(&mut self, key: &str, value: &Value, setting: &Setting) -> Value {
        match value {
            Value::Object(fields) => self.object(fields, setting),
            Value::Array(items) => self.list(key, items, setting),
            Value::String(text) => self.text(key, text, setting, false),
            other => other.clone(),
        }
    }

    fn object(&mut self, fields: &Map<String, Value>, outer: &Setting) -> Value {
        let setting = self.within(fields, outer);
        let field = |(key, value): (&String, &Value)| {
            let (word, is_player) = (CallKey::new(key), self.mentions.is_player(key));
            let mut inner = Setting { place: setting.place.key(key), ..setting.clone() };
            inner.note(&word);
            if is_player {
                inner.sign(vec![self.mentions.roster.resolve(key.clone())]);
            } else if !setting.is_in_a_list && !value.is_string() {
                inner.sign(Vec::new());
            }
            let shown = if is_player || is_token(key) { key.clone() } else { GAP.to_owned() };
            (shown, self.open(key, value, &inner))
        };
        fields.iter().map(field).collect()
    }

    fn within(&self, fields: &Map<String, Value>, outer: &Setting) -> Setting {
        let mut setting = outer.clone();
        let inner =
            fields.iter().filter(|_| outer.is_in_a_list).filter_map(|(key, it)| Some((key, it.as_object()?)));
        // A name may come as an object, and an entry's fields in a payload.
        let nested =
            inner.flat_map(|(outer_key, inner)| inner.iter().map(move |(key, it)| ([outer_key, key], it)));
        let (mut signers, mut is_signed) = (Vec::new(), false);
        for (keys, value) in fields.iter().map(|(key, it)| ([key, key], it)).chain(nested) {
            let words = keys.map(|key| CallKey::new(key));
            let fills = |slot| words.iter().any(|word| word.fills(slot));
            let text = value.as_str().unwrap_or_default();
            match self.mentions.player_in(keys[1], value) {
                Some(_) if fills(Slot::Target) || fills(Slot::Casualty) => setting.has_target = true,
                Some(player) if outer.is_in_a_list || Some(&*player) != self.mentions.me => {
                    signers.push(player)
                }
                Some(_) => {}
                None if is_narrator(text) && !fills(Slot::Text) => setting.is_narrated = true,
                None if words[1].has(LABELS) && !text.is_empty() && is_token(text) => {
                    setting.note(&CallKey::new(text));
                    setting.labels.push(format!("{}={text}", keys[1]));
                }
                None if *value == true => {
                    setting.note(&words[1]);
                    setting.codes.push((keys[1].clone(), value.to_string()));
                }
                None if fills(Slot::Speaker) || fills(Slot::Name) || words[1].has("player agent seat") => {
                    is_signed |= !fills(Slot::Target)
                        && (!text.is_empty() && outer.is_in_a_list
                            || value.is_number() && may_hold_an_id(&words[1]));
                }
                None if is_token(text) && !text.is_empty() && !text.contains(char::is_numeric) => {
                    setting.codes.push((keys[1].clone(), text.to_owned()));
                }
                None => {}
            }
        }
        // Outside a list they are of the whole call, such as a room's name or the present phase.
        if !outer.is_in_a_list {
            setting.labels.clear();
            setting.codes.clear();
        }
        if !signers.is_empty() || is_signed {
            setting.sign(signers.into_iter().unique().collect());
            setting.is_signed = true;
            setting.is_narrated = false;
        } else if setting.is_narrated || is_announcement(&ListEntry::new(fields)) {
            setting.sign(Vec::new());
            setting.is_narrated = true;
        }
        setting
    }

    fn list(&mut self, key: &str, items: &[Value], outer: &Setting) -> Value {
        let mut setting =
            Setting { place: outer.place.index(0), is_in_a_list: true, has_target: false, ..outer.clone() };
        // `["ミナ", "おはよう"]`
        let named =
            items.iter().filter(|it| it.is_string()).filter_map(|it| self.mentions.player_in(key, it));
        let named = named.collect_vec();
        if !named.is_empty() {
            setting.sign(named);
        }
        let is_packed = items.iter().all(|it| it.as_str().and_then(unpack::embedded).is_some());
        let item = |item: &Value| match item {
            Value::String(text) if !is_packed => self.text(key, text, &setting, true),
            other => self.open(key, other, &setting),
        };
        items.iter().map(item).collect()
    }

    /// An item of a list is one entry, whatever it holds.
    fn text(&mut self, key: &str, text: &str, setting: &Setting, is_item: bool) -> Value {
        let word = CallKey::new(key);
        let is_under_a_text_key = word.fills(Slot::Text);
        let may_be_speech = setting.topic == Some(Topic::LastWords)
            || setting.is_signed && (setting.is_in_a_list || is_under_a_text_key);
        if !is_item && !may_be_speech {
            if let Some(inner) = unpack::embedded(text).filter(|_| setting.packings < MOST_PACKINGS) {
                let setting = Setting { packings: setting.packings + 1, ..setting.clone() };
                return json!({PACKED: self.open(key, &inner, &setting)});
            }
            if text.lines().filter(|line| self.head_of(line).is_some()).nth(1).is_some() {
                let setting = Setting { place: setting.place.index(0), ..setting.clone() };
                return json!({LINES: text.lines().map(|line| self.text(key, line, &setting, true)).collect_vec()});
            }
        }
        // In a text that may be all speech, what stands before a colon is speech too.
        let is_a_line = !setting.is_signed && (is_item || !may_be_speech)
            || is_item && setting.topic.is_none() && self.head_of(text).is_some();
        let by_anyone = || opening_in(text).filter(|_| is_item && !setting.is_narrated).map(|at| (None, at));
        let head = self.head_of(text).map(|(name, at)| (Some(name), at)).or_else(by_anyone);
        let head =
            head.filter(|(_, at)| is_a_line && !text[..*at].contains(['。', '！', '？', '!', '?', '\n']));
        let is_label = word.has(LABELS) && !is_under_a_text_key;
        self.texts.push(FoundText {
            text: text.to_owned(),
            setting: setting.clone(),
            is_under_a_text_key,
            is_label,
            head,
        });
        text.into()
    }

    fn head_of(&self, line: &str) -> Option<(String, usize)> {
        let first_line = line.lines().next()?;
        let places =
            self.mentions.roster.members().filter_map(|it| Some((first_line.find(&it.name)?, &it.name)));
        let (at, name) = places.min_by_key(|(at, name)| (*at, usize::MAX - name.len()))?;
        let after = at + name.len();
        let mut title = first_line[after..].char_indices().take(LONGEST_TITLE + 1);
        let opens_speech =
            |&(gap, c): &(usize, char)| ":：「『\"“".contains(c) || gap == 0 && ">＞]】".contains(c);
        let (gap, sign) = title.find(opens_speech)?;
        Some((name.clone(), after + gap + sign.len_utf8()))
    }
}

/// Where speech would begin, if the line's speaker is one whom jinro does not know.
fn opening_in(text: &str) -> Option<usize> {
    let is_a_time = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at..].chars().nth(1).is_some_and(|c| c.is_ascii_digit())
    };
    let mut openings =
        text.match_indices([':', '：', '「', '『', '"', '“']).filter(|(at, _)| !is_a_time(*at));
    openings.next().map(|(at, sign)| at + sign.len()).filter(|_| !text.is_ascii() || text.contains(' '))
}

impl Setting {
    fn sign(&mut self, signers: Vec<String>) {
        self.is_signed = !signers.is_empty();
        self.signers = signers;
    }

    fn note(&mut self, word: &CallKey) {
        let topic = word.topic().filter(|topic| EventKind::of(*topic).is_some());
        // `message` under an execution is only the key of its text.
        let is_text_key = topic == Some(Topic::Talks) && word.fills(Slot::Text) && self.topic.is_some();
        self.topic = topic.filter(|_| !is_text_key).or(self.topic);
        self.is_private |= topic == Some(Topic::Whispers) || word.is_private();
    }

    pub fn is_about_speech(&self) -> bool {
        self.topic.and_then(EventKind::of).is_some_and(EventKind::is_speech)
    }
}
