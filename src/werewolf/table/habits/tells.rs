//! Finds the wording that a player uses far more as a wolf than otherwise, where chance cannot explain that.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::sighting::MOST_CHARS;
use crate::text::excerpt;
use crate::werewolf::role::Role;
use crate::werewolf::table::roster::Roster;
use crate::werewolf::table::speech::{SpeechReader, unmasked};
use crate::werewolf::view::View;

const GRAM_CHARS: usize = 3;
const LONGEST_PHRASE: usize = 30;
const MOST_TELLS: usize = 3;
const LATEST_OWN_GAMES: usize = 200;
/// The chance of reporting any tell of a player who has none is at most this.
const FALSE_ALARM: f64 = 0.05;

/// A phrase or a deed, and in how many games it came up.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WolfTell {
    pub text: String,
    pub as_wolf: usize,
    pub wolf_games: usize,
    pub otherwise: usize,
    pub other_games: usize,
}

/// What one player showed in one game. Only the first day is compared, since wolves live longer, and so say more.
#[derive(Serialize, Deserialize)]
pub struct FirstDay {
    pub is_wolf: bool,
    /// With names masked, a speech on each line.
    pub said: String,
    /// In words for the user.
    pub deeds: Vec<String>,
}

/// Our own seat's first day in one game.
#[derive(Serialize, Deserialize)]
pub struct OwnSpeech(FirstDay);

impl OwnSpeech {
    /// `None` unless the seat knew its role, and spoke.
    pub fn of(view: &View, role: Option<Role>) -> Option<OwnSpeech> {
        let roster = Roster::new(view);
        let me = view.me.as_ref()?;
        let seat = roster.seat(me)?;
        let reader = SpeechReader::new(&roster.names);
        let own = view.talks.iter().filter(|talk| talk.day <= 1 && talk.speaker == *me);
        let said = own.map(|talk| reader.masked(seat, &talk.text)).join("\n");
        let said: String = said.chars().take(MOST_CHARS).collect();
        let is_wolf = role? == Role::Werewolf;
        (!said.is_empty()).then_some(OwnSpeech(FirstDay { is_wolf, said, deeds: Vec::new() }))
    }
}

/// `games` are oldest first. Only the latest count, so that a tell which was mended fades from the report.
pub fn own_tells(games: &[&OwnSpeech]) -> Vec<WolfTell> {
    find(&games.iter().rev().take(LATEST_OWN_GAMES).map(|it| &it.0).collect_vec())
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mannerism<'a> {
    Deed(&'a str),
    Gram(&'a str),
}

/// The surest first.
pub fn find(games: &[&FirstDay]) -> Vec<WolfTell> {
    let mut seen_in = HashMap::<Mannerism, Vec<usize>>::new();
    for (at, game) in games.iter().enumerate() {
        let signs =
            grams(&game.said).map(Mannerism::Gram).chain(game.deeds.iter().map(|deed| Mannerism::Deed(deed)));
        signs.unique().for_each(|sign| seen_in.entry(sign).or_default().push(at));
    }
    let wolf_games = games.iter().filter(|game| game.is_wolf).count();
    let tell = |seen: &[usize]| {
        let as_wolf = seen.iter().filter(|&&at| games[at].is_wolf).count();
        let other_games = games.len() - wolf_games;
        WolfTell { text: String::new(), as_wolf, wolf_games, otherwise: seen.len() - as_wolf, other_games }
    };
    // Signs that come in the same games are one test, and so is none that is too rare ever to pass.
    let could_pass = |seen: &&Vec<usize>| {
        let as_wolf = seen.len().min(wolf_games);
        WolfTell { as_wolf, otherwise: seen.len() - as_wolf, ..tell(seen) }.chance_by_luck() < FALSE_ALARM
    };
    let tests = seen_in.values().unique().filter(could_pass).count();
    let found = seen_in.iter().map(|(sign, seen)| (tell(seen).chance_by_luck(), sign, seen));
    let sure = found.filter(|(luck, ..)| luck * (tests.max(1) as f64) < FALSE_ALARM);

    let mut tells: Vec<WolfTell> = Vec::new();
    let mut told: Vec<(&Mannerism, &Vec<usize>, String)> = Vec::new();
    for (_, sign, seen) in sure.sorted_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1))) {
        let is_told = |(_, games, phrase): &(&Mannerism, &Vec<usize>, String)| {
            *games == seen || matches!(sign, Mannerism::Gram(gram) if overlaps(phrase, gram))
        };
        if told.iter().any(is_told) {
            continue;
        }
        let (phrase, text) = match sign {
            Mannerism::Deed(deed) => (String::new(), deed.to_string()),
            Mannerism::Gram(gram) => {
                let phrase = widest(gram, &seen.iter().map(|&at| games[at].said.as_str()).collect_vec());
                let text = excerpt(&unmasked(&phrase), usize::MAX);
                (phrase, tr!("says \"{text}\"", "「{text}」と言う"))
            }
        };
        tells.push(WolfTell { text, ..tell(seen) });
        told.push((sign, seen, phrase));
        if tells.len() == MOST_TELLS {
            break;
        }
    }
    tells
}

fn grams(said: &str) -> impl Iterator<Item = &str> {
    said.lines().flat_map(|line| {
        let starts = line.char_indices().map(|(at, _)| at).chain([line.len()]);
        starts.clone().zip(starts.skip(GRAM_CHARS)).map(|(start, end)| &line[start..end])
    })
}

/// Whether the gram is in the phrase, or hangs over an end of it by one character.
fn overlaps(phrase: &str, gram: &str) -> bool {
    let chars = gram.chars().collect_vec();
    chars.windows(GRAM_CHARS - 1).any(|pair| phrase.contains(&String::from_iter(pair)))
}

/// The longest phrase around `gram` that all of `texts` hold.
fn widest(gram: &str, texts: &[&str]) -> String {
    let first = texts[0];
    let is_shared = |phrase: &str| {
        !phrase.contains('\n')
            && phrase.chars().count() <= LONGEST_PHRASE
            && texts.iter().all(|text| text.contains(phrase))
    };
    let around = |(at, _): (usize, &str)| {
        let ends =
            first[at + gram.len()..].char_indices().map(|(end, c)| at + gram.len() + end + c.len_utf8());
        let end = ends.take_while(|&end| is_shared(&first[at..end])).last().unwrap_or(at + gram.len());
        let starts = first[..at].char_indices().rev().map(|(start, _)| start);
        &first[starts.take_while(|&start| is_shared(&first[start..end])).last().unwrap_or(at)..end]
    };
    first.match_indices(gram).map(around).max_by_key(|phrase| phrase.len()).unwrap_or(gram).to_owned()
}

impl WolfTell {
    /// That it would fall in so many of the wolf's games, or more, if the role made no difference (Fisher's test).
    fn chance_by_luck(&self) -> f64 {
        let ways = |from: usize, taken: usize| -> f64 {
            (0..taken).map(|at| ((from - at) as f64 / (at + 1) as f64).ln()).sum()
        };
        let seen = self.as_wolf + self.otherwise;
        let all_ways = ways(self.wolf_games + self.other_games, seen);
        let exactly = |as_wolf| {
            (ways(self.wolf_games, as_wolf) + ways(self.other_games, seen - as_wolf) - all_ways).exp()
        };
        (self.as_wolf..=seen.min(self.wolf_games)).map(exactly).sum()
    }
}
