//! A call with its speech cut out, for the model that writes a reader.
//!
//! Two things keep an opponent's words from it. A text that a player may have said is cut whole. And of any other
//! sentence, only the listed `words` are shown.

mod familiar;
mod kinds;
mod outline;
mod survey;
mod words;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde_json::Value;

pub use self::familiar::Familiar;
use self::kinds::{Sorter, TextKind, form_of, names_in};
use self::survey::{FoundText, Surroundings, TextSurvey};
use self::words::{GAP, Worded, is_token, keep_listed};
use super::guess::UncheckedGuess;
use super::keys::{CallKey, Topic};
use super::mentions::PlayerMentions;
use crate::werewolf::role::Role;

const PLACEHOLDER: &str = "〈speech〉";
/// With a smaller share of listed words, no game master wrote a text.
const LISTED_IF_ANNOUNCED: f64 = 0.6;
/// Of a text that is quoted in an error.
const TELLING_CHARS: usize = 4;

pub struct Veil {
    /// The call, with its packed texts opened.
    call: Value,
    shown: HashMap<String, Shown>,
    names: HashSet<String>,
    pub(super) speeches: Vec<FoundSpeech>,
}

struct Shown {
    text: String,
    /// The same for texts from which a reader learns the same.
    form: String,
}

pub(super) struct FoundSpeech {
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
        Veil::new(call, PlayerMentions { roster: &roster, me: view.me.as_deref() }, &spoken, familiar)
    }

    /// `spoken` are the texts that are already taken for speech.
    pub(super) fn new(
        call: &Value,
        mentions: PlayerMentions,
        spoken: &HashSet<&str>,
        familiar: &mut Familiar,
    ) -> Veil {
        let mut survey = TextSurvey { mentions, texts: Vec::new() };
        let call = survey.open("", call, &Surroundings::default());
        let players = mentions.roster.members().map(|it| it.name.clone()).collect();
        let mut veil = Veil { call, shown: HashMap::new(), names: players, speeches: Vec::new() };
        let names = names_in(&survey.texts, mentions);
        let texts = survey.texts.into_iter().filter(|it| !it.text.trim().is_empty());
        let (players, texts): (Vec<_>, Vec<_>) = texts.partition(|it| mentions.is_player(&it.text));
        let mut sorter = Sorter { mentions, names, spoken, familiar };
        // Speech comes last, so that a text which is also a speech is cut wherever it stands.
        for kind in sorter.sort(texts) {
            kind.texts.iter().for_each(|(found, worded)| veil.show(found, worded, &kind, &sorter.names));
            veil.speeches.extend(speeches_in(&kind));
        }
        for FoundText { text, .. } in players {
            veil.shown.insert(text.clone(), Shown { text, form: String::new() });
        }
        veil
    }

    fn show(&mut self, found: &FoundText, worded: &Worded, kind: &TextKind, names: &[String]) {
        let FoundText { text, head, .. } = found;
        let words = if kind.is_code {
            text.clone()
        } else if kind.is_speech || is_strange(found, worded) {
            let closer = text.chars().last().filter(|c| head.is_some() && "」』\"”".contains(*c));
            let space = if head.is_some() && found.words().starts_with(' ') { " " } else { "" };
            format!("{space}{PLACEHOLDER}{}", String::from_iter(closer))
        } else {
            worded.shown.clone()
        };
        let shown = keep_listed(found.lead(), names).shown + &words;
        // An id or a time is new in every entry.
        let is_serial = kind.is_code
            && !found.is_label
            && (kind.is_various || text.contains(|c: char| c.is_ascii_digit()));
        let form = match kind.is_code {
            _ if is_serial || found.is_a_name && names.contains(text) && Role::parse(text).is_none() => {
                String::new()
            }
            true => shown.clone(),
            false => form_of(&shown, names),
        };
        // A code that somebody has also said is still no secret.
        let is_a_code = self.shown.get(text).is_some_and(|it| it.text == *text && is_token(text));
        if !(kind.is_speech && is_a_code) {
            self.shown.insert(text.clone(), Shown { text: shown, form });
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

fn is_strange(found: &FoundText, worded: &Worded) -> bool {
    !found.setting.is_narrated && worded.listed.is_below(LISTED_IF_ANNOUNCED)
}

fn speeches_in(kind: &TextKind) -> impl Iterator<Item = FoundSpeech> {
    // Each player has one profile, and many speeches.
    let has_a_repeated_signer = !kind.texts.iter().map(|(it, _)| &it.setting.signers).all_unique();
    kind.texts.iter().filter(|_| kind.is_speech).map(move |(found, worded)| {
        let FoundText { text, setting, head, .. } = found;
        let signers = head.as_ref().map_or(setting.signers.clone(), |(name, _)| Vec::from_iter(name.clone()));
        let is_entry = setting.is_about_speech()
            || setting.topic.is_none() && has_a_repeated_signer && !setting.has_target;
        let is_anyones =
            setting.topic == Some(Topic::LastWords) || (is_entry || head.is_some()) && signers.len() == 1;
        FoundSpeech {
            words: found.bare_words().to_owned(),
            codes: setting.codes.iter().filter(|(_, code)| code != text).cloned().collect(),
            kind: kind.name.clone(),
            signers,
            is_private: setting.is_private || head.is_some() && CallKey::new(&kind.name).is_private(),
            is_sure: is_anyones && is_strange(found, worded),
        }
    })
}
