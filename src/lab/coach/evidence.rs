//! What the coach is shown: the strategy's texts, whole games, the costliest choices and the ignored lines.
//! Its prompt is `shipped::COACH`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::authoring::{Outline, PlanText};
use crate::game::Game;
use crate::lab::drill::{DrillReport, Pool, SceneResult};
use crate::lab::review::{IgnoredLine, Moment, Reviewed, Transcript, review, told_whole};
use crate::records::Selection;
use crate::strategy::{Strategy, keys};
use crate::text::{excerpt, fold};
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::table::mistakes::MomentKind;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

const MOST_FAILURES: usize = 6;
/// The most weak answers of one role and kind, so that one habit does not hide the others.
const MOST_ALIKE: usize = 2;
const SHOWN_TALKS: usize = 8;
const SHOWN_CHARS: usize = 200;

const MOST_GAMES: usize = 3;
/// Of all the speeches of one game.
const GAME_CHARS: usize = 12_000;
const MOST_IGNORED: usize = 5;

#[derive(Default)]
pub struct CoachEvidence {
    pub failures: Vec<WeakAnswer>,
    pub games: Vec<ShownGame>,
    pub ignored: Vec<IgnoredLine>,
}

pub struct ShownGame {
    id: String,
    role: Role,
    transcript: Transcript,
}

impl CoachEvidence {
    pub fn is_empty(&self) -> bool {
        self.failures.is_empty() && self.games.is_empty()
    }

    pub fn views(&self) -> Vec<&View> {
        let of_failures = self.failures.iter().map(|it| &*it.view);
        of_failures.chain(self.games.iter().map(|it| &*it.transcript.view)).collect()
    }

    pub fn shows_game(&self, id: &str) -> bool {
        self.failures.iter().any(|it| it.game == id) || self.games.iter().any(|it| it.id == id)
    }

    /// The kinds of scene that an edit is likely to be about.
    pub fn aims(&self) -> Vec<(Role, Tool)> {
        let of_games = self.games.iter().map(|it| it.role).cartesian_product([Tool::Speak, Tool::Vote]);
        let of_games = of_games.filter(|(role, _)| self.failures.iter().all(|it| it.role != *role));
        self.failures.iter().map(|it| (it.role, it.tool)).chain(of_games).collect()
    }
}

pub struct WeakAnswer {
    pub game: String,
    pub view: Arc<View>,
    pub role: Role,
    pub tool: Tool,
    pub cast: BTreeMap<String, Role>,
    pub answer: String,
    pub kinds: Vec<MomentKind>,
    /// An answer that earned more.
    pub better: Option<String>,
    pub points_lost: Option<f64>,
}

/// The roles that a wish speaks of, or else all.
pub fn roles_in(wish: &str) -> Vec<Role> {
    // 人狼ゲーム is the name of the game, not of the role. 陣営 (side) is dropped, and 狂人 is the possessed.
    let wish = fold(wish).replace("人狼ゲーム", "").replace("陣営", "").replace("狂人", " possessed ");
    let named = Role::ALL
        .into_iter()
        .filter(|role| [role.japanese(), role.english()].iter().any(|name| wish.contains(name)));
    let named = named.collect_vec();
    if named.is_empty() { Role::ALL.to_vec() } else { named }
}

/// From the recorded games of these roles. Those of the present version come first, then the costliest, then the
/// newest. A failing endpoint is no fault of the text.
pub fn recorded(selection: &Selection, strategy: &Strategy, roles: &[Role]) -> CoachEvidence {
    let Ok(all) = review(selection, Some(strategy)) else { return CoachEvidence::default() };
    let games = all.games.iter().rev().filter(|game| game.role.is_some_and(|role| roles.contains(&role)));
    let is_old = |game: &Reviewed| game.versions.iter().all(|it| it.version != strategy.version);
    let is_the_texts = |it: &&Moment| !matches!(it.kind, MomentKind::Fallback | MomentKind::LostAnswer);
    let hundredths = |moment: &Moment| (100.0 * moment.points_lost.unwrap_or(0.0)) as u64;

    let moments =
        games.clone().flat_map(|game| game.moments.iter().filter(is_the_texts).map(move |it| (game, it)));
    let worst = moments.sorted_by_key(|(game, it)| (is_old(game), Reverse(hundredths(it)), it.kind));
    let worst = varied(worst, |(game, it)| (game.role, it.kind));
    // An author who names a role wants its games read, however they ended.
    let is_shown = |game: &&Reviewed| game.won == Some(false) || roles.len() < Role::ALL.len();
    let cost = |game: &Reviewed| game.moments.iter().filter(is_the_texts).map(hundredths).sum::<u64>();
    let shown =
        games.filter(is_shown).sorted_by_key(|it| (it.won != Some(false), is_old(it), Reverse(cost(it))));
    let shown = shown.unique_by(|it| &it.game).take(MOST_GAMES).collect_vec();

    let wanted = worst.iter().map(|(game, _)| *game).chain(shown.iter().copied()).map(|it| it.game.clone());
    let mut told = told_whole(selection, Some(strategy), &wanted.collect_vec()).unwrap_or_default();
    let place = |told: &[Reviewed], game: &Reviewed| {
        told.iter().position(|it| (&it.game, &it.seat) == (&game.game, &game.seat))
    };
    let failures =
        worst.iter().filter_map(|(game, it)| weak_answer(&told[place(&told, game)?], it)).collect();
    let show = |game: &Reviewed| {
        let transcript = told.swap_remove(place(&told, game)?).whole?.transcript;
        Some(ShownGame { id: game.game.to_string(), role: game.role?, transcript })
    };
    let games = shown.into_iter().filter_map(show).collect();
    let still_stands = |it: &&IgnoredLine| {
        let words = it.line.text.trim_end_matches('…');
        it.roles.iter().any(|role| roles.contains(role))
            && strategy.sources.iter().any(|(_, text)| text.contains(words))
    };
    let ignored = all.ignored_lines.iter().filter(still_stands).take(MOST_IGNORED).cloned().collect();
    CoachEvidence { failures, games, ignored }
}

/// `game` is told whole, and `moment` is from an earlier look at it.
fn weak_answer(game: &Reviewed, moment: &Moment) -> Option<WeakAnswer> {
    Some(WeakAnswer {
        game: game.game.to_string(),
        view: game.moments.iter().find(|it| it.call == moment.call)?.view.clone()?,
        role: game.role?,
        tool: moment.tool,
        cast: game.whole.as_ref()?.cast.clone(),
        answer: moment.answer.clone(),
        kinds: vec![moment.kind],
        better: moment.better.clone(),
        points_lost: moment.points_lost,
    })
}

/// The answers of a scoring drill that `rules` beats by the most.
pub fn drilled(report: &DrillReport, pool: &Pool) -> Vec<WeakAnswer> {
    let is_poor = |result: &&SceneResult| {
        !result.answers[0].mistakes.is_empty() || result.gap() > 0.0 && !result.answers[0].is_fallback
    };
    let failure = |result: &SceneResult| {
        let scene = pool.scenes.iter().find(|it| it.id == result.id)?;
        let ours = &result.answers[0];
        Some(WeakAnswer {
            game: scene.game.clone(),
            view: (scene.call)().1,
            role: result.role,
            tool: result.tool,
            cast: scene.truth.cast.clone(),
            answer: ours.text.clone(),
            kinds: ours.mistakes.iter().copied().unique().collect(),
            better: (result.gap() > 0.0).then(|| result.answers[1].text.clone()),
            points_lost: None,
        })
    };
    let worst =
        report.scenes.iter().filter(is_poor).sorted_by_key(|result| result.answers[0].mistakes.is_empty());
    varied(worst, |result| (result.role, result.tool)).into_iter().filter_map(failure).collect()
}

/// The first few, with only so many of any one kind.
fn varied<T, Kind: PartialEq>(worst_first: impl Iterator<Item = T>, kind: impl Fn(&T) -> Kind) -> Vec<T> {
    let mut chosen: Vec<T> = Vec::new();
    for item in worst_first {
        if chosen.len() < MOST_FAILURES
            && chosen.iter().filter(|it| kind(it) == kind(&item)).count() < MOST_ALIKE
        {
            chosen.push(item);
        }
    }
    chosen
}

/// The `input` of the coach's prompt.
pub fn briefing(strategy: &Strategy, evidence: &CoachEvidence, wish: &str) -> Value {
    let vocabulary = Werewolf.vocabulary();
    let language = strategy.language;
    let files = strategy
        .sources
        .iter()
        .enumerate()
        .filter(|(_, (origin, _))| origin.path().is_some() || !origin.label().contains("base."));
    let roles = &evidence.aims().into_iter().map(|(role, _)| role as usize).collect_vec();
    let vocabulary = &vocabulary;
    let plan = files.flat_map(|(depth, (_, text))| {
        let bears_on_evidence = move |it: &PlanText| {
            let audience = it.audience.and_then(|spellings| keys::audience(vocabulary, spellings[0]));
            depth == 0 || audience.is_none_or(|it| it.roles.iter().any(|role| roles.contains(role)))
        };
        Outline::new(text, vocabulary).texts().into_iter().filter(bears_on_evidence).map(move |it| {
            let role = it.audience.map(|spellings| keys::role_name(spellings, language).to_owned());
            let place = role.into_iter().chain(it.tool).chain(it.conditions).collect_vec();
            json!({"is_own": depth == 0, "place": place, "text": it.text})
        })
    });
    let name = |name: &str| excerpt(name, 40);
    let failure =
        |WeakAnswer { game, view, role, tool, cast, answer, kinds, better, points_lost }: &WeakAnswer| {
            let talks = view.talks.iter().tail(SHOWN_TALKS);
            json!({
                "game": evidence.games.iter().position(|it| it.id == *game).map(|at| at + 1),
            "day": view.day, "seat": view.me.as_deref().map(name), "role": role.name(language), "tool": tool,
                "cast": Value::from_iter(cast.iter().map(|(who, role)| (name(who), role.name(language)))),
                "results": view.divinations.iter().chain(&view.medium_results).collect_vec(),
                "talks": talks.map(|it| json!({"speaker": name(&it.speaker), "text": excerpt(&it.text, SHOWN_CHARS)})).collect_vec(),
                "answer": answer, "kinds": kinds, "better": better, "points_lost": points_lost,
            })
        };
    json!({
        "plan": plan.collect_vec(),
        "games": evidence.games.iter().map(|it| it.transcript.to_json(language, GAME_CHARS)).collect_vec(),
        "failures": evidence.failures.iter().map(failure).collect_vec(),
        "ignored": evidence.ignored,
        "wish": wish,
    })
}
