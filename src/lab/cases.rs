//! Finds a scene in which a strategy's condition holds.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::authoring::{holds, preview};
use crate::dice::dice;
use crate::game::Game;
use crate::player::Request;
use crate::strategy::{AnswerKind, DeclaredTool, Passage, RenderError, Strategy};
use crate::werewolf::role::Role;
use crate::werewolf::script::Staging;
use crate::werewolf::tool::Tool;
use crate::werewolf::{Werewolf, improvised};

/// Random scenes to try: enough to meet three conditions at once, yet quick to give up on an impossible one.
const TRIES: u64 = 1500;
/// Table sizes and days to draw from. The common ones are repeated, to be drawn more often.
const SIZES: [usize; 16] = [9, 13, 9, 13, 9, 13, 9, 13, 5, 6, 7, 8, 10, 11, 12, 15];
const DAYS: [u32; 14] = [1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7];

/// What the user asks of the scene. The rest is drawn at random.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub tool: Option<&'a str>,
    pub role: Option<Role>,
    pub day: Option<u32>,
    pub players: Option<usize>,
}

/// One text under conditions, in a file of the user's.
pub struct CaseCheck {
    pub file: String,
    pub line: usize,
    /// The conditions that jinro decides, and those that it leaves to the model.
    pub decided: Vec<String>,
    pub left_to_model: Vec<String>,
    /// Whether a scene was found in which it holds.
    pub can_hold: bool,
    /// It holds only in scenes that `auto` answers.
    pub is_passed_over: bool,
}

impl CaseCheck {
    pub fn describe(&self) -> String {
        let decided = self.decided.join(" + ");
        let left = self.left_to_model.join(" + ");
        let never = tr!(
            "warning: no scene was found in which `{decided}` holds here, so this may never be sent",
            "注意: ここで「{decided}」が成り立つ場面が見つかりません。この文章は一度も送られないかもしれません"
        );
        match (decided.is_empty(), left.is_empty()) {
            (true, _) if !self.can_hold => tr!(
                "warning: this role is never asked this tool, so this is never sent",
                "注意: この役職にこの場面はないため、この文章は送られません"
            ),
            _ if !self.can_hold => never,
            _ if self.is_passed_over => tr!(
                "warning: `{decided}` holds only where jinro answers with no model, so this is not sent. Write it under the tool that it is for",
                "注意: 「{decided}」が成り立つ場面では jinro がモデルを使わずに答えるため、この文章は送られません。「投票:」や「占い:」など、使う場面の下に書いてください"
            ),
            (_, true) => tr!(
                "`{decided}`: jinro decides, and sends it only then",
                "「{decided}」は jinro が判定し、そのときだけ送ります"
            ),
            (true, _) => tr!(
                "`{left}`: sent as a sentence, for the model to judge",
                "「{left}」は文章のまま送り、モデルが判断します"
            ),
            _ => tr!(
                "`{decided}`: jinro decides. `{left}`: sent as a sentence, for the model to judge",
                "「{decided}」は jinro が判定し、「{left}」は文章のまま送ってモデルが判断します"
            ),
        }
    }
}

/// Renders each conditional text in a scene where its conditions hold, or in the default scene if none is found.
pub fn check(strategy: &Arc<Strategy>) -> (Vec<CaseCheck>, Vec<RenderError>) {
    let mut checks = Vec::new();
    let mut failures = Vec::new();
    let is_own = |passage: &&Passage| passage.file == 0 || strategy.sources[passage.file].0.path().is_some();
    for passage in strategy.passages.iter().filter(is_own).filter(|it| !it.conditions.is_empty()) {
        let found = find(strategy, passage, Wanted::default()).unwrap_or_else(|failure| {
            failures.push(failure);
            None
        });
        let (decided, left): (Vec<_>, Vec<_>) = passage.conditions.iter().partition(|it| it.test.is_some());
        let can_hold = found.is_some();
        let request = found
            .unwrap_or_else(|| Request::new("speak", Staging::new("speak", strategy.language).arguments()));
        let seen = preview(&Werewolf, strategy, request).unwrap_or_default();
        checks.push(CaseCheck {
            file: strategy.sources[passage.file].0.label(),
            line: passage.line,
            decided: decided.iter().map(|it| it.typed.clone()).collect(),
            left_to_model: left.iter().map(|it| it.typed.clone()).collect(),
            can_hold,
            is_passed_over: seen.is_auto,
        });
        failures.extend(seen.failure_of(&passage.text));
    }
    (checks, failures)
}

/// A call in which the strategy's text under the condition `typed` is sent.
pub fn scene_when(strategy: &Arc<Strategy>, typed: &str, wanted: Wanted) -> Result<Request, String> {
    let meaning = strategy.meaning_of(typed, &Werewolf.vocabulary());
    let uses = |passage: &&Passage| passage.conditions.iter().any(|it| Some(&it.meaning) == meaning.as_ref());
    // The strategy's own file first, and in it the least nested.
    let passages = strategy
        .passages
        .iter()
        .filter(uses)
        .sorted_by_key(|it| (it.file, it.conditions.len()))
        .collect_vec();
    if passages.is_empty() {
        let all =
            strategy.passages.iter().flat_map(|it| &it.conditions).map(|it| &it.typed).unique().join(", ");
        return Err(tr!(
            "this strategy has no condition `{typed}`. It has: {all}",
            "この作戦に「{typed}」という条件はありません。あるのは: {all}"
        ));
    }
    for passage in passages {
        if let Some(request) = find(strategy, passage, wanted).map_err(|failure| failure.message)? {
            return Ok(request);
        }
    }
    Err(tr!(
        "no scene was found in which `{typed}` holds, for this role, tool, day and table",
        "この役職、場面、日付、人数では、「{typed}」が成り立つ場面を作れませんでした"
    ))
}

/// A scene in which `passage` holds: one that a model is asked in, if there is any.
fn find(strategy: &Arc<Strategy>, passage: &Passage, wanted: Wanted) -> Result<Option<Request>, RenderError> {
    let roles = Role::ALL
        .into_iter()
        .filter(|&role| passage.is_for(role as usize) && wanted.role.is_none_or(|it| it == role));
    let roles = roles.collect_vec();
    let named = wanted.tool.or(passage.tool.as_deref());
    let mut unasked = None;
    for seed in 0..TRIES {
        let mut dice = dice(seed, "case");
        // Speeches are tried first, and then any tool, since some conditions hold only at night.
        let any_tool = Tool::ALL.choose(&mut dice).unwrap_or(&Tool::Speak);
        let tool = named.unwrap_or(if seed > TRIES / 2 { any_tool.name() } else { Tool::Speak.name() });
        let Some(&role) = roles.choose(&mut dice) else { break };
        let day = wanted.day.or(DAYS.choose(&mut dice).copied()).unwrap_or_default();
        // The contest's two sizes are tried first.
        let sizes = if seed < TRIES / 3 { &SIZES[..2] } else { &SIZES[..] };
        let players = wanted.players.or(sizes.choose(&mut dice).copied());
        let staging = Staging {
            role,
            day,
            players: players.unwrap_or_default(),
            ..Staging::new(tool, strategy.language)
        };
        // Nothing is asked at the end of a game, unless for notes.
        let is_silent = |it: &DeclaredTool| {
            let plan = it.plan(Some(role as usize));
            plan.answer == AnswerKind::None && plan.learn.is_none() && named.is_none()
        };
        if !staging.can_happen() || strategy.tools.get(tool).is_none_or(is_silent) {
            continue;
        }
        let Some(arguments) = improvised::arguments(&staging, seed) else { continue };
        let request = Request::new(tool, arguments);
        if !holds(&Werewolf, strategy, request.clone(), passage)? {
            continue;
        }
        if !preview(&Werewolf, strategy, request.clone()).unwrap_or_default().is_auto {
            return Ok(Some(request));
        }
        unasked.get_or_insert(request);
    }
    Ok(unasked)
}
