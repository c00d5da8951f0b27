//! A call with its speech cut out, for the model that writes a reader.
//!
//! Two things keep an opponent's words from it. A text that a player may have said is cut whole. And of any other
//! sentence, only the listed `words` are shown.

mod familiar;
mod outline;
mod survey;
mod words;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde_json::Value;

pub use self::familiar::Familiar;
use self::survey::{FoundText, Setting, Survey};
use self::words::{GAP, Worded, is_token, keep_listed};
use super::guess::UncheckedGuess;
use super::keys::{CallKey, Topic};
use super::mentions::Mentions;

const PLACEHOLDER: &str = "〈speech〉";
/// The share of listed words below which the texts of one kind are taken for speech: where a player stands beside
/// them, and where nobody does.
const LISTED_IF_SIGNED: f64 = 0.9;
const LISTED_IF_UNSIGNED: f64 = 0.7;
/// Below this, no game master wrote it.
const LISTED_IF_SURELY_SPOKEN: f64 = 0.6;
/// Of a text that is quoted in an error.
const TELLING_CHARS: usize = 4;

pub struct Veil {
    /// The call, with its packed texts opened.
    call: Value,
    shown: HashMap<String, Shown>,
    names: HashSet<String>,
    pub(super) speeches: Vec<Speech>,
}

struct Shown {
    text: String,
    /// The same for texts from which a reader learns the same.
    form: String,
}

pub(super) struct Speech {
    pub words: String,
    /// Its place and its labels, or the head of its line.
    pub kind: String,
    pub codes: Vec<(String, String)>,
    pub signers: Vec<String>,
    pub is_private: bool,
    /// It can be no profile, reason or notice.
    pub is_sure: bool,
}

impl Veil {
    /// Who the players are is guessed, so that no draft of a reader has a say in what is shown.
    pub fn of(call: &Value, familiar: &mut Familiar) -> Veil {
        let UncheckedGuess { view, mut roster, .. } = UncheckedGuess::new(call, None, &[], None);
        familiar.complete(&mut roster, call, view.me.iter().chain(&view.targets));
        let speeches = view.talks.iter().chain(&view.whispers);
        let spoken = speeches.filter(|it| roster.knows(&it.speaker)).map(|it| it.text.trim()).collect();
        Veil::new(call, Mentions { roster: &roster, me: view.me.as_deref() }, &spoken, familiar)
    }

    /// `spoken` are the texts that are already taken for speech.
    pub(super) fn new(
        call: &Value,
        mentions: Mentions,
        spoken: &HashSet<&str>,
        familiar: &mut Familiar,
    ) -> Veil {
        let mut survey = Survey { mentions, texts: Vec::new() };
        let call = survey.open("", call, &Setting::default());
        let names = mentions.roster.members().map(|it| it.name.clone()).collect();
        let mut veil = Veil { call, shown: HashMap::new(), names, speeches: Vec::new() };
        let (names, texts): (Vec<_>, Vec<_>) =
            survey.texts.into_iter().partition(|it| mentions.is_player(&it.text));
        let kinds = texts
            .into_iter()
            .filter(|it| !it.text.trim().is_empty())
            .into_group_map_by(|it| kind_of(it, mentions));
        // Speech goes last, so that a text which is also a speech is cut wherever it stands.
        let kinds = kinds.into_iter().map(|(name, texts)| {
            let is_ours = |it: &FoundText| familiar.own_speeches.contains(bare(words_of(it)));
            if texts.iter().any(|it| !it.is_label && is_ours(it)) {
                familiar.speech_kinds.insert(name.clone());
            }
            let is_spoken = familiar.speech_kinds.contains(&name)
                || texts.iter().filter(|it| spoken.contains(bare(words_of(it)))).count() * 2 > texts.len();
            TextKind::new(name, texts, mentions, is_spoken)
        });
        for kind in
            kinds.sorted_by(|one, other| (one.is_speech, &one.name).cmp(&(other.is_speech, &other.name)))
        {
            veil.add(kind, mentions);
        }
        for FoundText { text, .. } in names {
            veil.shown.insert(text.clone(), Shown { text, form: String::new() });
        }
        veil
    }

    fn add(&mut self, kind: TextKind, mentions: Mentions) {
        let has_a_repeated_signer = !kind.texts.iter().map(|(it, _)| &it.setting.signers).all_unique();
        for (found, worded) in &kind.texts {
            let FoundText { text, setting, head, .. } = found;
            let lead = keep_listed(&text[..text.len() - words_of(found).len()], mentions.roster).shown;
            let is_strange = !setting.is_narrated && share_listed([worded]) < LISTED_IF_SURELY_SPOKEN;
            let body = match (kind.is_code, kind.is_speech || is_strange) {
                (true, _) => text.clone(),
                (_, true) => {
                    let closer = text.chars().last().filter(|c| head.is_some() && "」』\"”".contains(*c));
                    let space = if head.is_some() && words_of(found).starts_with(' ') { " " } else { "" };
                    format!("{space}{PLACEHOLDER}{}", String::from_iter(closer))
                }
                _ => worded.shown.clone(),
            };
            let shown = lead + &body;
            // An id or a time is new in every entry.
            let is_serial = kind.is_code && text.contains(|c: char| c.is_ascii_digit());
            let form = if is_serial { String::new() } else { form_of(&shown, mentions) };
            // A code that somebody has also said is still no secret.
            if !(kind.is_speech && self.shown.get(text).is_some_and(|it| it.text == *text && is_token(text)))
            {
                self.shown.insert(text.clone(), Shown { text: shown, form });
            }
            if kind.is_speech {
                let signers =
                    head.as_ref().map_or(setting.signers.clone(), |(name, _)| Vec::from_iter(name.clone()));
                let is_entry = setting.is_about_speech() || setting.topic.is_none() && has_a_repeated_signer;
                let is_anyones = setting.topic == Some(Topic::LastWords)
                    || head.as_ref().is_some_and(|(name, _)| name.is_some())
                    || is_entry && signers.len() == 1 && (setting.is_about_speech() || !setting.has_target);
                let is_private =
                    setting.is_private || head.is_some() && CallKey::new(&kind.name).is_private();
                self.speeches.push(Speech {
                    words: bare(words_of(found)).to_owned(),
                    codes: setting.codes.iter().filter(|(_, code)| code != text).cloned().collect(),
                    kind: kind.name.clone(),
                    signers,
                    is_private,
                    is_sure: is_anyones && is_strange,
                });
            }
        }
    }

    /// Any part of the call, with its speech cut out.
    pub fn cover(&self, value: &Value) -> Value {
        match value {
            Value::String(text) if text.trim().is_empty() => value.clone(),
            Value::String(text) => self.shown.get(text).map_or(GAP, |it| &it.text).into(),
            Value::Array(items) => items.iter().map(|item| self.cover(item)).collect(),
            Value::Object(fields) => {
                let key = |key: &String| {
                    if is_token(key) || self.shown.contains_key(key) { key.clone() } else { GAP.into() }
                };
                fields.iter().map(|(name, field)| (key(name), self.cover(field))).collect()
            }
            other => other.clone(),
        }
    }

    /// Whether a template's error repeats some of a speech, which the reader may have put there.
    pub fn is_quoted_in(&self, error: &str) -> bool {
        let letters = error.chars().collect_vec();
        let is_telling = |run: &&[char]| run.iter().all(|c| c.is_alphabetic());
        let length = if error.is_ascii() { 3 * TELLING_CHARS } else { TELLING_CHARS };
        let runs =
            letters.windows(length).filter(|run| error.is_ascii() || is_telling(run)).map(String::from_iter);
        let hidden = self
            .shown
            .iter()
            .filter(|(text, shown)| **text != shown.text)
            .map(|(text, _)| text)
            .collect_vec();
        runs.into_iter().any(|run| hidden.iter().any(|text| text.contains(&run)))
            || hidden.iter().any(|text| text.chars().count() > 1 && error.contains(&format!("\"{text}\"")))
    }
}

/// The texts of one place and one kind of entry. They are all speech, or none is.
struct TextKind {
    name: String,
    texts: Vec<(FoundText, Worded)>,
    is_code: bool,
    is_speech: bool,
}

impl TextKind {
    fn new(name: String, texts: Vec<FoundText>, mentions: Mentions, is_spoken: bool) -> TextKind {
        let FoundText { setting, is_under_a_text_key, is_label, head, .. } = &texts[0];
        let is_signed = setting.is_signed || head.is_some();
        let is_known_speech = !is_label
            && !setting.is_narrated
            && (setting.topic == Some(Topic::LastWords)
                && (*is_under_a_text_key || !is_token(&texts[0].text))
                || setting.is_signed
                    && *is_under_a_text_key
                    && head.is_none()
                    && (setting.is_about_speech() || setting.topic.is_none())
                || is_spoken);
        let has_kana = |it: &FoundText| it.text.contains(|c| ('ぁ'..='ん').contains(&c));
        let is_code = !is_known_speech
            && head.is_none()
            && texts.iter().all(|it| is_token(&it.text) && (*is_label || !is_signed || !has_kana(it)));
        let least = match (setting.is_narrated && head.is_none(), is_signed) {
            (true, _) => 0.0,
            (_, true) => LISTED_IF_SIGNED,
            _ => LISTED_IF_UNSIGNED,
        };
        let worded = |it: FoundText| {
            let worded = keep_listed(if is_code { "" } else { words_of(&it) }, mentions.roster);
            (it, worded)
        };
        let texts = texts.into_iter().map(worded).collect_vec();
        let is_speech = is_known_speech || share_listed(texts.iter().map(|(_, it)| it)) < least;
        TextKind { name, texts, is_code, is_speech }
    }
}

fn share_listed<'w>(texts: impl IntoIterator<Item = &'w Worded>) -> f64 {
    let (listed, all) =
        texts.into_iter().fold((0, 0), |(listed, all), it| (listed + it.listed_chars, all + it.chars));
    if all == 0 { 1.0 } else { listed as f64 / all as f64 }
}

fn words_of(found: &FoundText) -> &str {
    &found.text[found.head.as_ref().map_or(0, |(_, start)| *start)..]
}

fn bare(words: &str) -> &str {
    words.trim().trim_matches(['「', '」', '『', '』', '"', '“', '”'])
}

fn kind_of(found: &FoundText, mentions: Mentions) -> String {
    let Setting { place, labels, is_signed, is_narrated, .. } = &found.setting;
    let head = &found.text[..found.text.len() - words_of(found).len()];
    let head = form_of(&keep_listed(head, mentions.roster).shown, mentions);
    let by =
        [(*is_signed, "(signed)"), (*is_narrated, "(narrated)")].into_iter().filter(|it| it.0).map(|it| it.1);
    let place = place.pattern(|key| mentions.is_player(key));
    [&place]
        .into_iter()
        .chain(labels)
        .map(String::as_str)
        .chain(by)
        .chain([&*head])
        .join(" ")
        .trim()
        .to_owned()
}

/// A sentence less its names and numbers, and however many of them it lists.
fn form_of(shown: &str, mentions: Mentions) -> String {
    let names = mentions.roster.members().map(|it| &it.name).sorted_by_key(|name| usize::MAX - name.len());
    let nameless = names.fold(shown.to_owned(), |text, name| text.replace(name, "@"));
    let pieces = nameless.split_inclusive([',', '、']).map(|it| it.replace(char::is_numeric, ""));
    pieces.unique().collect()
}
