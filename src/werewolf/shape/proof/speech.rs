//! Whether a reader gives every speech once, to its speaker, and only to those who heard it.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde_json::Value;

use super::flaw::{Flaw, FlawKind};
use crate::werewolf::role::Role;
use crate::werewolf::shape::declared::Declared;
use crate::werewolf::shape::mentions::PlayerMentions;
use crate::werewolf::shape::veil::{Familiar, FoundSpeech, Veil};
use crate::werewolf::view::{Talk, View};

/// A code that stands beside fewer speeches may be the wolves' alone by chance.
const FEWEST_WITH_A_CODE: usize = 2;

/// A kind of speech, or those of it that have one code beside them.
type SpeechChannel = (String, Option<(String, String)>);

/// Who has been heard in each channel, over all the calls.
pub struct Audiences<At> {
    /// Those that somebody who is no wolf has heard or spoken in.
    open: HashSet<SpeechChannel>,
    /// Those that look like the wolves' own, with their speeches that were given as public talk.
    suspect: BTreeMap<SpeechChannel, (HashSet<String>, At)>,
    familiar: Familiar,
}

impl<At: Clone> Audiences<At> {
    pub fn new() -> Audiences<At> {
        Audiences { open: HashSet::new(), suspect: BTreeMap::new(), familiar: Familiar::default() }
    }

    pub fn leaks(&self) -> impl Iterator<Item = (Flaw, At)> {
        let secret = self.suspect.iter().filter(|(channel, (speeches, _))| {
            !self.open.contains(*channel) && (channel.1.is_none() || speeches.len() >= FEWEST_WITH_A_CODE)
        });
        secret
            .unique_by(|((kind, _), _)| kind)
            .map(|((kind, _), (_, at))| (Flaw::new(FlawKind::Leaked, kind), at.clone()))
    }
}

pub fn flaws<At: Clone>(
    call: &Value,
    view: &View,
    declared: &Declared,
    audiences: &mut Audiences<At>,
    at: &At,
) -> Vec<Flaw> {
    let told = || view.talks.iter().chain(&view.whispers);
    let spoken = told().map(|it| it.text.trim()).collect();
    let speeches = Veil::new(
        call,
        PlayerMentions { roster: &declared.roster, me: view.me.as_deref() },
        &spoken,
        &mut audiences.familiar,
    )
    .speeches;
    let is_wolf = |name: &String| {
        view.role == Some(Role::Werewolf) && view.allies.iter().chain(&view.me).contains(name)
    };
    let mut flaws = Vec::new();

    let mut texts = Vec::new();
    let opened = declared.opened_call();
    gather_texts(&opened, &mut texts);
    // A speech of several lines stands whole only in the block that the reader took apart.
    let mut blocks = Vec::new();
    gather_texts(call, &mut blocks);
    let exact = texts.iter().copied().counts();
    for (text, count) in told().map(|it| it.text.as_str()).filter(|it| !it.is_empty()).counts() {
        let count_in = |texts: &[&str]| texts.iter().map(|it| it.matches(text).count()).sum::<usize>();
        let within = || count_in(&texts).max(count_in(&blocks));
        // A speech that is told once is known to be in the call.
        if count > 1 && count > exact.get(text).copied().unwrap_or_else(within) {
            flaws.push(Flaw::new(FlawKind::Repeated, "talks"));
        }
    }
    // The dead may be gone from a list of allies, and a result may show every wolf's whispers.
    let is_human = |it: &Talk| !is_wolf(&it.speaker) && !view.tells_death_of(&it.speaker);
    if view.outcome.is_none() && view.whispers.iter().any(is_human) {
        flaws.push(Flaw::new(FlawKind::NotAWolf, "whispers"));
    }

    let by_text = told().into_group_map_by(|it| it.text.trim());
    let whispered: HashSet<_> = view.whispers.iter().map(|it| it.text.trim()).collect();
    for speech in &speeches {
        let alike = || told().filter(|it| is_same(it, speech)).collect_vec();
        let tellings = by_text.get(&*speech.words).cloned().unwrap_or_else(alike);
        let codes = [None].into_iter().chain(speech.codes.iter().cloned().map(Some));
        let channels = codes.map(|code| (speech.kind.clone(), code));
        if tellings.is_empty() {
            flaws.extend(speech.is_sure.then(|| Flaw::new(FlawKind::UntoldSpeech, &speech.kind)));
            continue;
        }
        let is_last_words = tellings.iter().any(|it| view.tells_death_of(&it.speaker));
        let is_signers = |it: &&Talk| speech.signers.contains(&it.speaker);
        if speech.is_sure && !speech.signers.is_empty() && !is_last_words && !tellings.iter().any(is_signers)
        {
            flaws.push(Flaw::new(FlawKind::WrongSpeaker, &speech.kind));
        }
        let own = tellings.iter().filter(|it| speech.signers.is_empty() || is_signers(it));
        if view.outcome.is_none() && own.clone().any(|it| is_human(it) || view.role != Some(Role::Werewolf)) {
            audiences.open.extend(channels.clone());
        }
        let is_whispered = tellings.iter().any(|it| whispered.contains(it.text.trim()));
        let mut public = tellings.iter().filter(|it| is_wolf(&it.speaker));
        // Today only the wolves may have spoken yet, and last words are one player's.
        let is_telling = |it: &Talk| {
            it.day < view.day
                && view.deaths().all(|death| death.day != it.day || death.name.as_ref() != Some(&it.speaker))
        };
        if view.outcome.is_none() && !is_whispered && public.any(|it| speech.is_private || is_telling(it)) {
            for channel in channels {
                let (speeches, _) =
                    audiences.suspect.entry(channel).or_insert_with(|| (HashSet::new(), at.clone()));
                speeches.insert(speech.words.clone());
            }
        }
    }
    flaws
}

/// A line may have more after the words, and a speech more lines.
fn is_same(talk: &Talk, speech: &FoundSpeech) -> bool {
    let told = talk.text.trim();
    let is_most_of = |part: &str, whole: &str| part.len() * 2 > whole.len() && whole.contains(part);
    is_most_of(told, &speech.words)
        || is_most_of(&speech.words, told)
        || told.lines().next() == speech.words.lines().next()
}

fn gather_texts<'v>(value: &'v Value, texts: &mut Vec<&'v str>) {
    match value {
        Value::String(text) => texts.push(text),
        Value::Array(items) => items.iter().for_each(|item| gather_texts(item, texts)),
        Value::Object(fields) => fields.values().for_each(|field| gather_texts(field, texts)),
        _ => {}
    }
}
