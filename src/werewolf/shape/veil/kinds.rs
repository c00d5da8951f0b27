//! Sorts a call's texts into kinds, and judges each kind as a whole, over all the calls so far.
//!
//! One speech may read like an announcement, or like a line with a speaker at its head. All the speeches of a place
//! do not.

use std::collections::HashSet;

use itertools::Itertools;

use super::familiar::{Familiar, Share};
use super::survey::{FoundText, Surroundings};
use super::words::{Worded, is_token, keep_listed};
use crate::werewolf::shape::keys::Topic;
use crate::werewolf::shape::mentions::PlayerMentions;

/// The share of listed words below which a kind is speech: where a player stands beside it, and where nobody does.
const LISTED_IF_SIGNED: f64 = 0.9;
const LISTED_IF_UNSIGNED: f64 = 0.8;
/// The share of a place's sentences that must open with a speaker for them to be lines of a log.
const HEADED_IN_A_LOG: f64 = 0.3;
const MOST_CODES: usize = 8;
const MOST_NAMES: usize = 300;

/// The texts of one place and one kind of entry. They are all speech, or none is.
pub struct TextKind {
    pub name: String,
    pub texts: Vec<(FoundText, Worded)>,
    pub is_code: bool,
    /// Its codes are too many to be kinds of anything.
    pub is_various: bool,
    pub is_speech: bool,
}

pub struct Sorter<'a> {
    pub mentions: PlayerMentions<'a>,
    /// Names and ids, the longest first.
    pub names: Vec<String>,
    /// The texts that are already taken for speech.
    pub spoken: &'a HashSet<&'a str>,
    pub familiar: &'a mut Familiar,
}

/// The players' names, and whatever else the call uses as a name or an id.
pub fn names_in(texts: &[FoundText], mentions: PlayerMentions) -> Vec<String> {
    let is_an_id = |it: &&FoundText| {
        let has = |test: fn(&u8) -> bool| it.text.as_bytes().iter().any(test);
        !it.is_under_a_text_key
            && is_token(&it.text)
            && has(u8::is_ascii_digit)
            && has(u8::is_ascii_alphabetic)
    };
    let ids = texts.iter().filter(is_an_id).map(|it| &it.text).duplicates();
    let named = texts.iter().filter(|it| it.is_a_name && !it.text.is_empty()).map(|it| &it.text);
    let all = mentions.roster.members().map(|it| &it.name).chain(named).chain(ids).unique().take(MOST_NAMES);
    all.cloned().sorted_by_key(|name| usize::MAX - name.len()).collect()
}

impl Sorter<'_> {
    /// Speech comes last.
    pub fn sort(&mut self, mut texts: Vec<FoundText>) -> Vec<TextKind> {
        let places = texts.iter().map(|it| self.place_of(&it.setting)).collect_vec();
        for (found, place) in
            texts.iter().zip(&places).filter(|(it, _)| !is_token(&it.text) || it.head.is_some())
        {
            let is_headed = found.head.as_ref().is_some_and(|(name, _)| name.is_some());
            self.familiar
                .headed
                .entry(place.clone())
                .or_default()
                .add(Share { part: is_headed.into(), whole: 1 });
        }
        for (found, place) in texts.iter_mut().zip(&places) {
            found.head.take_if(|_| self.familiar.headed[place].is_below(HEADED_IN_A_LOG));
        }
        let kinds = texts
            .into_iter()
            .zip(places)
            .map(|(it, place)| ((place + &self.head_of(&it), it.setting.keys), it));
        let kinds =
            kinds.into_group_map().into_iter().sorted_by(|one, other| one.0.cmp(&other.0)).collect_vec();
        kinds
            .into_iter()
            .map(|((name, keys), texts)| self.judge(name, keys, texts))
            .sorted_by_key(|it| it.is_speech)
            .collect()
    }

    fn judge(&mut self, name: String, keys: u64, texts: Vec<FoundText>) -> TextKind {
        let FoundText { setting, is_under_a_text_key, is_label, head, .. } = &texts[0];
        let id = format!("{name} {keys}");
        if !is_label && texts.iter().any(|it| self.familiar.own_speeches.contains(it.bare_words())) {
            self.familiar.speech_kinds.insert(id.clone());
        }
        let is_signed = setting.is_signed || head.is_some();
        let is_named_as_speech = match setting.topic {
            Some(Topic::LastWords) => *is_under_a_text_key || !is_token(&texts[0].text),
            _ => {
                setting.is_signed
                    && *is_under_a_text_key
                    && (setting.is_about_speech() || setting.topic.is_none())
            }
        };
        let is_known_speech = !is_label
            && !setting.is_narrated
            && (is_named_as_speech
                || self.familiar.speech_kinds.contains(&id)
                || texts.iter().filter(|it| self.spoken.contains(it.bare_words())).count() * 2 > texts.len());
        let is_code = |it: &FoundText| {
            let has_kana = it.text.contains(|c| ('ぁ'..='ん').contains(&c));
            is_token(&it.text) && (it.is_label || it.is_a_name || !is_signed || !has_kana)
        };
        let is_code = !is_known_speech && head.is_none() && texts.iter().all(is_code);
        let least = match (setting.is_narrated && head.is_none(), is_signed) {
            (true, _) => 0.0,
            (_, true) => LISTED_IF_SIGNED,
            _ => LISTED_IF_UNSIGNED,
        };
        let listed = self.familiar.listed.entry(id).or_default();
        let worded = |it: FoundText| {
            let worded = keep_listed(if is_code { "" } else { it.words() }, &self.names);
            listed.add(worded.listed);
            (it, worded)
        };
        let texts = texts.into_iter().map(worded).collect_vec();
        let is_speech = is_known_speech || listed.is_below(least);
        let is_various = texts.iter().map(|(it, _)| &it.text).unique().nth(MOST_CODES).is_some();
        TextKind { is_various, name, texts, is_code: is_code && !is_speech, is_speech }
    }

    fn place_of(&self, Surroundings { place, labels, is_signed, is_narrated, .. }: &Surroundings) -> String {
        let by = [(*is_signed, "(signed)"), (*is_narrated, "(narrated)")]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1);
        let place = place.pattern(|key| self.mentions.is_player(key));
        [&place].into_iter().chain(labels).map(String::as_str).chain(by).join(" ")
    }

    fn head_of(&self, found: &FoundText) -> String {
        let mut head = form_of(&keep_listed(found.lead(), &self.names).shown, &self.names);
        // In a log, a line with no speaker may carry on a speech. The game master's have their own bullet.
        let place = self.familiar.headed.get(&self.place_of(&found.setting));
        if head.is_empty() && place.is_some_and(|it| !it.is_below(HEADED_IN_A_LOG)) {
            head.extend(found.text.chars().take(1).filter(|c| !c.is_alphanumeric()));
        }
        if head.is_empty() { head } else { format!(" {head}") }
    }
}

impl FoundText {
    /// The head of its line, if it is one.
    pub fn lead(&self) -> &str {
        &self.text[..self.head.as_ref().map_or(0, |(_, start)| *start)]
    }

    pub fn words(&self) -> &str {
        &self.text[self.lead().len()..]
    }

    pub fn bare_words(&self) -> &str {
        self.words().trim().trim_matches(['「', '」', '『', '』', '"', '“', '”'])
    }
}

/// A sentence with `@` for each name and no numbers, however many of them it lists.
pub fn form_of(shown: &str, names: &[String]) -> String {
    let nameless = names.iter().fold(shown.to_owned(), |text, name| text.replace(name, "@"));
    let pieces = nameless.split_inclusive([',', '、', '\n']).map(|it| it.replace(char::is_numeric, ""));
    pieces.unique().collect()
}
