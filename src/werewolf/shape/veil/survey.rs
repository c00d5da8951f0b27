//! Finds every text of a call, with what its surroundings say of whose it is.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::words::{GAP, is_token};
use crate::text::hash;
use crate::werewolf::shape::clues::{is_announcement, is_narrator};
use crate::werewolf::shape::entry::ListEntry;
use crate::werewolf::shape::event::EventKind;
use crate::werewolf::shape::keys::{CallKey, Topic};
use crate::werewolf::shape::mentions::{PlayerMentions, may_hold_an_id};
use crate::werewolf::shape::path::Path;
use crate::werewolf::shape::slot::Slot;
use crate::werewolf::shape::{unpack, values};

/// The keys that stand around what a string holds. The prompt of `adapt` explains them.
const PACKED: &str = "$json";
const LINES: &str = "$lines";
const MOST_PACKINGS: usize = 3;
pub const LABELS: &str = "type subtype typename kind kbn code cd op channel ch visibility scope phase category event \
    action room audience 種類 種別 区分 タイプ チャンネル フェーズ 公開";
/// Outside any list, a text under one of these is the game master's.
const NOTICES: &str = "instruction guide prompt rule description 指示 ルール 説明";
const NAMES: &str = "name nick nickname 名前 氏名";
const LONGEST_ROW: usize = 20;
/// Lines that open with a name. A speech may forge one or two.
const FEWEST_IN_A_BLOCK: usize = 3;
/// The letters between a speaker's name and the colon, as in `ミナさんの遺言:`.
const LONGEST_TITLE: usize = 8;

#[derive(Clone, Default)]
pub struct Surroundings {
    pub place: Path,
    /// The values that say what kind of entry it is in.
    pub labels: Vec<String>,
    /// The keys of that entry.
    pub keys: u64,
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
    /// It is itself an item of a list.
    is_entry: bool,
    packings: usize,
}

pub struct FoundText {
    pub text: String,
    pub setting: Surroundings,
    pub is_under_a_text_key: bool,
    pub is_label: bool,
    pub is_a_name: bool,
    /// Were it a line such as `[1日目] ミナ: おはよう`: the speaker, if that is a known player, and where the words
    /// begin. Whether it is one shows only beside the other texts of its place.
    pub head: Option<(Option<String>, usize)>,
}

pub struct TextSurvey<'a> {
    pub mentions: PlayerMentions<'a>,
    pub texts: Vec<FoundText>,
}

impl TextSurvey<'_> {
    /// Gives `value` with its packed texts opened. `key` is the nearest one above it.
    pub fn open(&mut self, key: &str, value: &Value, setting: &Surroundings) -> Value {
        match value {
            Value::Object(fields) => self.object(fields, setting),
            Value::Array(items) => self.list(key, items, setting),
            Value::String(text) => self.text(key, text, setting, false),
            other => other.clone(),
        }
    }

    fn object(&mut self, fields: &Map<String, Value>, outer: &Surroundings) -> Value {
        let setting = self.within(fields, outer);
        let field = |(key, value): (&String, &Value)| {
            let (word, is_player) = (CallKey::new(key), self.mentions.is_player(key));
            let mut inner =
                Surroundings { place: setting.place.key(key), is_entry: false, ..setting.clone() };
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

    fn within(&self, fields: &Map<String, Value>, outer: &Surroundings) -> Surroundings {
        let mut setting = Surroundings { keys: hash(fields.keys().collect_vec()), ..outer.clone() };
        if fields.keys().any(|key| self.mentions.is_player(key)) {
            setting.keys = outer.keys;
        }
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
            match self.mentions.player_in(keys[1], value).filter(|name| !is_narrator(name)) {
                Some(_) if fills(Slot::Target) || fills(Slot::Casualty) => setting.has_target = true,
                Some(player) if outer.is_in_a_list || Some(&*player) != self.mentions.me => {
                    signers.push(player)
                }
                Some(_) => {}
                None if is_narrator(text) && !fills(Slot::Text) => setting.is_narrated = true,
                None if words[1].has(LABELS) && (value.is_number() || !text.is_empty() && is_token(text)) => {
                    setting.note(&CallKey::new(text));
                    setting.labels.push(format!("{}={}", keys[1], values::text(value).unwrap_or_default()));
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

    fn list(&mut self, key: &str, items: &[Value], outer: &Surroundings) -> Value {
        let mut setting = Surroundings {
            place: outer.place.index(0),
            is_in_a_list: true,
            has_target: false,
            is_entry: true,
            ..outer.clone()
        };
        // A name that is no player's may be a channel's, and signs nothing in it.
        setting.is_signed = !setting.signers.is_empty();
        if outer.is_entry && is_row(items) {
            return self.row(key, items, Surroundings { place: outer.place.clone(), ..setting });
        }
        let packed = items.iter().map(|it| unpack::embedded(it.as_str()?)).collect::<Option<Vec<_>>>();
        if let Some(entries) = packed.filter(|_| !setting.is_signed && setting.packings < MOST_PACKINGS) {
            setting.packings += 1;
            return entries.iter().map(|entry| json!({PACKED: self.open(key, entry, &setting)})).collect();
        }
        let item = |item: &Value| match item {
            Value::String(text) => self.text(key, text, &setting, true),
            other => self.open(key, other, &setting),
        };
        items.iter().map(item).collect()
    }

    /// `[1, "ミナ", "おはよう"]`: an entry whose fields have numbers for keys.
    fn row(&mut self, key: &str, cells: &[Value], mut setting: Surroundings) -> Value {
        let named =
            cells.iter().filter_map(|it| self.mentions.player_in("player", it).filter(|_| it.is_string()));
        let named = named.collect_vec();
        if !named.is_empty() {
            setting.sign(named);
        }
        let codes =
            cells.iter().enumerate().filter_map(|(at, it)| Some((at.to_string(), it.as_str()?.to_owned())));
        setting.codes.extend(codes.filter(|(_, it)| is_token(it) && !self.mentions.is_player(it)));
        let cell = |(at, cell): (usize, &Value)| {
            let setting = Surroundings { place: setting.place.key(&format!("#{at}")), ..setting.clone() };
            cell.as_str().map_or(cell.clone(), |text| self.text(key, text, &setting, true))
        };
        cells.iter().enumerate().map(cell).collect()
    }

    /// An item of a list is one entry, whatever it holds.
    fn text(&mut self, key: &str, text: &str, setting: &Surroundings, is_item: bool) -> Value {
        let word = CallKey::new(key);
        let is_under_a_text_key = word.fills(Slot::Text);
        let is_spoken_whole = setting.topic == Some(Topic::LastWords) && !is_item
            || setting.is_signed && (setting.is_in_a_list || is_under_a_text_key);
        // In an entry, any text may be a player's, and its JSON or its lines only the player's invention.
        if !is_item
            && !is_spoken_whole
            && (!setting.is_in_a_list
                || setting.is_narrated
                || !is_under_a_text_key && setting.topic.is_none())
        {
            let is_unpacked = setting.packings < MOST_PACKINGS
                && (!setting.is_in_a_list || word.fills(Slot::Payload) || word.has("json"));
            if let Some(inner) = unpack::embedded(text).filter(|_| is_unpacked) {
                let setting = Surroundings { packings: setting.packings + 1, ..setting.clone() };
                return json!({PACKED: self.open(key, &inner, &setting)});
            }
            if text.lines().filter(|line| self.head_of(line).is_some()).nth(FEWEST_IN_A_BLOCK - 1).is_some() {
                let setting = Surroundings { place: setting.place.index(0), ..setting.clone() };
                return json!({LINES: entries_in(text).iter().map(|it| self.text(key, it, &setting, true)).collect_vec()});
            }
        }
        let by_anyone = || opening_in(text).map(|at| (None, at));
        let head = self.head_of(text).map(|(name, at)| (Some(name), at)).or_else(by_anyone);
        let head = head.filter(|(_, at)| !text[..*at].contains(['。', '！', '？', '!', '?', '\n']));
        let mut setting = setting.clone();
        setting.is_narrated |= !setting.is_in_a_list && !setting.is_about_speech() && word.has(NOTICES);
        self.texts.push(FoundText {
            text: text.to_owned(),
            setting,
            is_under_a_text_key,
            is_label: word.has(LABELS) && !is_under_a_text_key,
            is_a_name: word.has(NAMES) && is_token(text),
            head: head.filter(|_| !is_spoken_whole || is_item),
        });
        text.into()
    }

    fn head_of(&self, line: &str) -> Option<(String, usize)> {
        let first_line = line.lines().next()?;
        let places =
            self.mentions.roster.members().filter_map(|it| Some((first_line.find(&it.name)?, &it.name)));
        let (at, name) = places.min_by_key(|(at, name)| (*at, usize::MAX - name.len()))?;
        let after = at + name.len();
        let title = &first_line[after..];
        let opens_speech = |&(gap, c): &(usize, char)| {
            ":：「『\"“".contains(c) && !is_in_a_time(title, gap) || gap == 0 && ">＞]】".contains(c)
        };
        let (gap, sign) = title.char_indices().find(opens_speech)?;
        title[..gap].matches(char::is_alphabetic).nth(LONGEST_TITLE).is_none().then_some(())?;
        Some((name.clone(), after + gap + sign.len_utf8()))
    }
}

/// Whether a list in a list is the fields of one entry, and not several lines.
pub fn is_row(items: &[Value]) -> bool {
    let is_a_sentence = |it: &&Value| it.as_str().is_some_and(|text| !is_token(text));
    (2..=LONGEST_ROW).contains(&items.len())
        && items.iter().all(|it| !it.is_array() && !it.is_object())
        && items.iter().filter(is_a_sentence).count() * 2 <= items.len()
}

/// Each line of a block, with the indented lines that carry it on.
fn entries_in(block: &str) -> Vec<String> {
    let is_indented = |line: &str| line.starts_with(char::is_whitespace);
    let lines = block.lines().collect_vec();
    let carries_on = |_: &&str, next: &&str| is_indented(next) && !is_indented(block);
    lines.chunk_by(carries_on).map(|entry| entry.join("\n")).collect()
}

/// Whether the sign at `at` stands between two digits.
fn is_in_a_time(text: &str, at: usize) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text[..at].ends_with(is_digit) && text[at..].chars().nth(1).is_some_and(is_digit)
}

/// Where speech would begin, if the line's speaker is one whom jinro does not know.
fn opening_in(text: &str) -> Option<usize> {
    let signs = text.match_indices([':', '：', '「', '『', '"', '“']);
    let mut openings = signs.filter(|(at, _)| !is_in_a_time(text, *at));
    openings.next().map(|(at, sign)| at + sign.len()).filter(|_| !text.is_ascii() || text.contains(' '))
}

impl Surroundings {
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
