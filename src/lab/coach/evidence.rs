//! What the coach is shown: the strategy's texts, and its worst moments. Its prompt is `shipped::COACH`.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::authoring::Outline;
use crate::game::Game;
use crate::lab::drill::{DrillReport, Pool, SceneResult};
use crate::lab::review::{Moment, Reviewed, review};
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

/// The worst moments of recorded games, the newest first among equals. A failing endpoint is no fault of the text.
pub fn recorded(selection: &Selection, strategy: &Strategy, roles: &[Role]) -> Vec<WeakAnswer> {
    let games = review(selection, Some(strategy)).map(|it| it.games).unwrap_or_default();
    let of_roles = games.iter().rev().filter(|game| game.role.is_some_and(|role| roles.contains(&role)));
    let moments = of_roles.flat_map(|game| game.moments.iter().map(move |moment| (game, moment)));
    let moments = moments.filter(|(_, it)| !matches!(it.kind, MomentKind::Fallback | MomentKind::LostAnswer));
    let worst = moments.sorted_by_key(|(game, it)| (game.strategy_version != strategy.version, it.kind));
    let weak_answer = |(game, moment): (&Reviewed, &Moment)| {
        Some(WeakAnswer {
            game: game.game.to_string(),
            view: moment.view.clone(),
            role: game.role?,
            tool: moment.tool,
            cast: game.cast.clone(),
            answer: moment.answer.clone(),
            kinds: vec![moment.kind],
            better: None,
        })
    };
    varied(worst, |(game, it)| (game.role, it.kind)).into_iter().filter_map(weak_answer).collect()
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
pub fn briefing(strategy: &Strategy, failures: &[WeakAnswer], wish: &str) -> Value {
    let vocabulary = Werewolf.vocabulary();
    let language = strategy.language;
    let files = strategy
        .sources
        .iter()
        .enumerate()
        .filter(|(_, (origin, _))| origin.path().is_some() || !origin.label().contains("base."));
    let plan = files.flat_map(|(depth, (_, text))| {
        Outline::new(text, &vocabulary).texts().into_iter().map(move |it| {
            let role = it.audience.map(|spellings| keys::role_name(spellings, language).to_owned());
            let place = role.into_iter().chain(it.tool).chain(it.conditions).collect_vec();
            json!({"is_own": depth == 0, "place": place, "text": it.text})
        })
    });
    let name = |name: &str| excerpt(name, 40);
    let failure = |WeakAnswer { view, role, tool, cast, answer, kinds, better, .. }: &WeakAnswer| {
        let talks = view.talks.iter().tail(SHOWN_TALKS);
        json!({
            "day": view.day, "seat": view.me.as_deref().map(name), "role": role.name(language), "tool": tool,
            "cast": Value::from_iter(cast.iter().map(|(who, role)| (name(who), role.name(language)))),
            "results": view.divinations.iter().chain(&view.medium_results).collect_vec(),
            "talks": talks.map(|it| json!({"speaker": name(&it.speaker), "text": excerpt(&it.text, SHOWN_CHARS)})).collect_vec(),
            "answer": answer, "kinds": kinds, "better": better,
        })
    };
    json!({"plan": plan.collect_vec(), "failures": failures.iter().map(failure).collect_vec(), "wish": wish})
}
