//! What each named opponent tends to say in each role, counted over finished games.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use itertools::Itertools;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::odds::Fit;
use super::roster::{Roster, Seat};
use super::speech::{SpeechAct, SpeechReader};
use crate::stored;
use crate::text::{digest, excerpt, regex};
use crate::werewolf::role::Role;
use crate::werewolf::view::{Outcome, View};

/// With fewer games than this, nothing is concluded of an opponent.
const FEWEST_GAMES: f64 = 6.0;
/// At this many, the counts are halved, so that an opponent who has changed is learnt anew.
const MOST_GAMES: f64 = 200.0;
const MAX_OPPONENTS: usize = 128;
const MAX_BEHAVIOURS: usize = 16;
/// Several of our seats may be told the result of one game.
const REMEMBERED_GAMES: usize = 16;
/// How many of a player's speeches are looked at, on each of the first days.
const SPEECHES: [usize; 2] = [4, 3];
/// Smoothing: each role's counts start with this many games of the opponent's average behaviour.
const PRIOR_GAMES: f64 = 1.5;
/// One player's speeches are far from independent, so together they count for this share of their sum.
const TRUST: f64 = 0.6;

/// Games, in the order of `Role::ALL`.
type GamesByRole = [f64; Role::ALL.len()];

/// One thing that a player did in one game.
struct HabitSample {
    /// Such as "1.0" for its first speech of day 1, or "1" for how much it spoke on that day.
    occasion: String,
    /// What it did then, such as "seer white".
    behaviour: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Opponent {
    games: f64,
    recent: Vec<String>,
    /// By occasion, then by behaviour, as in [`HabitSample`].
    seen: BTreeMap<String, BTreeMap<String, GamesByRole>>,
}

/// `experience` with one more game in it. `None` if the view reveals no role, or the game is in it already.
pub fn learn(experience: &Value, view: &View) -> Result<Option<Value>, String> {
    let Some(Outcome { roles, .. }) = &view.outcome else { return Ok(None) };
    let roster = Roster::new(view);
    let game = digest(format!("{:?} {roles:?} {:?}", view.game_id, view.talks));
    let known =
        Option::<IndexMap<String, Opponent>>::deserialize(experience).map_err(|_| stored::damaged())?;
    let mut opponents = known.unwrap_or_default();
    let mut has_learnt = false;
    for (name, role) in roles {
        let Some((seat, role)) = roster.seat(name).zip(Role::parse(role)) else { continue };
        let key = key(view, name);
        let mut opponent = opponents.shift_remove(&key).unwrap_or_default();
        if !opponent.recent.contains(&game) {
            opponent.count(role, samples_of(view, &roster, seat));
            opponent.recent.insert(0, game.clone());
            opponent.recent.truncate(REMEMBERED_GAMES);
            has_learnt = true;
        }
        opponents.insert(key, opponent);
    }
    opponents.drain(..opponents.len().saturating_sub(MAX_OPPONENTS));
    Ok(has_learnt.then(|| json!(opponents)))
}

impl Opponent {
    fn count(&mut self, role: Role, samples: Vec<HabitSample>) {
        if self.games >= MOST_GAMES {
            self.games /= 2.0;
            self.seen.values_mut().flat_map(BTreeMap::values_mut).flatten().for_each(|count| *count /= 2.0);
        }
        self.games += 1.0;
        for HabitSample { occasion, behaviour } in samples {
            let behaviours = self.seen.entry(occasion).or_default();
            if behaviours.len() < MAX_BEHAVIOURS || behaviours.contains_key(&behaviour) {
                behaviours.entry(behaviour).or_default()[role as usize] += 1.0;
            }
        }
    }

    fn fit(&self, samples: &[HabitSample]) -> Fit {
        let mut fit = Fit::default();
        for HabitSample { occasion, behaviour } in samples {
            let Some((behaviours, counts)) =
                self.seen.get(occasion).and_then(|behaviours| Some((behaviours, behaviours.get(behaviour)?)))
            else {
                continue;
            };
            let in_role = |role: usize| behaviours.values().map(|counts| counts[role]).sum::<f64>();
            let usual = counts.iter().sum::<f64>() / (0..fit.len()).map(in_role).sum::<f64>();
            for (role, fit) in fit.iter_mut().enumerate() {
                let likelihood = (counts[role] + PRIOR_GAMES * usual) / (in_role(role) + PRIOR_GAMES);
                *fit += TRUST * (likelihood / usual).ln();
            }
        }
        fit.map(|fit| if fit.is_finite() { fit } else { 0.0 })
    }
}

/// For each other player with enough past games, how well its behaviour in this game fits each role.
pub(super) fn fits(experience: &Value, view: &View, roster: &Roster) -> Vec<(Seat, Fit)> {
    let fit = |(seat, name): (Seat, &String)| {
        let opponent = Opponent::deserialize(experience.get(key(view, name))?).ok()?;
        (opponent.games >= FEWEST_GAMES).then(|| (seat, opponent.fit(&samples_of(view, roster, seat))))
    };
    roster
        .names
        .iter()
        .enumerate()
        .filter(|(_, name)| view.me.as_ref() != Some(name))
        .filter_map(fit)
        .collect()
}

/// The key that an opponent is stored under. Practice games, and each set of AIWolf protocol games, reuse the
/// same names for different players, so those names get a prefix.
fn key(view: &View, name: &str) -> String {
    static PRACTICE: LazyLock<Regex> = LazyLock::new(|| regex("^(?:g|p|final|r[0-9][a-z])[0-9]+-s[0-9]+$"));
    static SET: LazyLock<Regex> = LazyLock::new(|| regex("^([0-9a-f]{8})-[0-9]+$"));
    let id = view.game_id.as_deref().unwrap_or_default();
    let prefix = match SET.captures(id) {
        Some(set) if name.starts_with("Agent[") => set[1].to_owned(),
        _ if PRACTICE.is_match(id) => "practice".to_owned(),
        _ => String::new(),
    };
    format!("{prefix}/{}", excerpt(name, 60))
}

/// What the player has done in the first days of this game.
fn samples_of(view: &View, roster: &Roster, seat: Seat) -> Vec<HabitSample> {
    let reader = SpeechReader::new(&roster.names);
    let mut samples = Vec::new();
    for (day, looked_at) in (1..=view.day).zip(SPEECHES) {
        if roster.death(seat).is_some_and(|death| death.day < day)
            || !view.talks.iter().any(|talk| talk.day == day)
        {
            break;
        }
        let speeches = view
            .talks
            .iter()
            .filter(|talk| talk.day == day && talk.speaker == roster.names[seat])
            .collect_vec();
        for (at, talk) in speeches.iter().take(looked_at).enumerate() {
            let behaviour = behaviour_of(&talk.text, &reader.read(seat, &talk.text));
            samples.push(HabitSample { occasion: format!("{day}.{at}"), behaviour });
        }
        let is_over = day < view.day || !view.targets.is_empty() || view.outcome.is_some();
        if is_over {
            let behaviour = (speeches.len() + 1).ilog2().to_string();
            samples.push(HabitSample { occasion: day.to_string(), behaviour });
        }
    }
    samples
}

/// What a speech does, leaving out whom it is about.
fn behaviour_of(text: &str, acts: &[SpeechAct]) -> String {
    // AIWolf's formal language, such as `VOTE Agent[01]`, is summed up by its keywords.
    if !text.contains(|c: char| !c.is_ascii())
        && !text.replace("Agent", "").contains(|c: char| c.is_ascii_lowercase())
    {
        let words =
            text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1 && *word != "Agent");
        return excerpt(&words.take(4).join(" "), 60);
    }
    let kinds = acts.iter().filter_map(|act| match act {
        SpeechAct::Claim(role) => Some(role.english().to_owned()),
        SpeechAct::Verdict(verdict) => Some(if verdict.is_werewolf { "black" } else { "white" }.to_owned()),
        SpeechAct::Stance(attitude, _) => Some(format!("{attitude:?}")),
        _ => None,
    });
    kinds.sorted().dedup().join(" ")
}
