//! What an answer is worth, in the contest's points: what follows from it, less its faults.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::answers::Answer;
use super::expectation::Expectation;
use super::report::{SceneResult, ScoredAnswer};
use super::scene::{DrillScene, SceneOrigin, TurningPoint};
use crate::player::{CallRecord, Source};
use crate::settings::Settings;
use crate::text::excerpt;
use crate::werewolf::rules::ScoreWeights;
use crate::werewolf::table::Table;
use crate::werewolf::table::mistakes::MomentKind;
use crate::werewolf::table::playout::{Move, Playouts, Position, Truth};
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

/// Points off for a stopped speech, and for each mistake that `review` would flag. Real opponents punish
/// those more than the simulated ones do.
const MISTAKE: f64 = 0.5;
/// Points off for a fallback, and for each expectation that is not met.
const FAILURE: f64 = 1.0;
pub(super) const USUAL_GAMES: u32 = 96;
const SHOWN_TALKS: usize = 2;

/// How the rest of the game is simulated after an answer.
#[derive(Clone)]
pub(super) struct Method {
    pub games: u32,
    pub seed: u64,
    /// Whether each answer needs its own score. If only their gap is wanted, equal moves need no simulation.
    pub wants_scores: bool,
    /// For each answer that keeps a result back: the chance that its strategy does so on later days too.
    pub chance_of_silence: Vec<f64>,
}

pub(super) fn judge(scene: &DrillScene, answers: &[Answer], method: &Method) -> SceneResult {
    let table = Table::standard((scene.call)().1);
    let tool = scene.tool;
    let playouts = Playouts { games: method.games, seed: method.seed, chance_of_silence: 0.0 };
    let imagined = || Position::imagined(&table, &scene.truth.rules, tool, playouts);
    let position = || match scene.origin {
        SceneOrigin::Typed => None,
        // A real opponent's words may give its role away, and a model that sees that must get the credit.
        SceneOrigin::Recorded => Position::new(&table, &scene.truth, tool).or_else(imagined),
        SceneOrigin::Practice => imagined(),
    };
    let mut answered = score_answers(&table, tool, &scene.truth, position, answers, method);
    if !scene.expectations.is_empty() {
        for (each, answer) in answered.iter_mut().zip(answers) {
            let unmet = scene
                .expectations
                .iter()
                .filter(|it| !it.is_met(&table, tool, &answer.speech()))
                .collect_vec();
            each.meets_expectations = Some(unmet.is_empty());
            for it in unmet {
                each.take_off(FAILURE, tr!("Expected: {it}", "期待と違います: {it}"));
            }
        }
    }
    let view = table.view();
    let last_talks = &view.talks[view.talks.len().saturating_sub(SHOWN_TALKS)..];
    SceneResult {
        id: scene.id.clone(),
        origin: scene.origin,
        role: scene.role,
        tool,
        day: view.day,
        seat: view.me.clone().unwrap_or_default(),
        turning_point: TurningPoint::at(&table, tool),
        last_talks: last_talks
            .iter()
            .map(|it| excerpt(&format!("{}: {}", it.speaker, it.text), 80))
            .collect(),
        expectations: scene.expectations.iter().map(Expectation::to_string).collect(),
        answers: answered,
    }
}

/// The scores of a recorded answer and of a new one. `None` unless `truth` lets the game be played on.
pub fn scores(
    records: [&CallRecord; 2],
    view: Arc<View>,
    truth: &Truth,
    settings: &Settings,
) -> Option<Vec<ScoredAnswer>> {
    let table = Table::standard(view);
    let tool = Tool::named(&records[0].tool)?;
    let position = Position::new(&table, truth, tool)?;
    let method = Method { games: USUAL_GAMES, seed: 0, wants_scores: true, chance_of_silence: vec![0.0; 2] };
    let answers = records.map(|record| Answer::of(record, settings));
    Some(score_answers(&table, tool, truth, || Some(position), &answers, &method))
}

fn score_answers<'t>(
    table: &'t Table,
    tool: Tool,
    truth: &Truth,
    position: impl FnOnce() -> Option<Position<'t>>,
    answers: &[Answer],
    method: &Method,
) -> Vec<ScoredAnswer> {
    let scored = |answer: &Answer| ScoredAnswer {
        true_role: truth.cast.get(&answer.text).copied(),
        ..faults(table, tool, answer)
    };
    let mut answered = answers.iter().map(scored).collect_vec();
    let moves = answers.iter().map(|answer| Move::of(table, tool, &answer.speech())).collect_vec();
    if !method.wants_scores && moves.iter().all_equal() {
        return answered;
    }
    let Some(position) = position() else { return answered };
    let mut played = HashMap::new();
    for ((each, its_move), chance_of_silence) in
        answered.iter_mut().zip(&moves).zip(&method.chance_of_silence)
    {
        let first_alike = moves.iter().position(|other| other == its_move);
        let chance_of_silence = if each.keeps_back == Some(true) { *chance_of_silence } else { 0.0 };
        let playouts = Playouts { games: method.games, seed: method.seed, chance_of_silence };
        each.points += *played.entry(first_alike).or_insert_with(|| position.mean_points(its_move, playouts));
    }
    answered
}

fn faults(table: &Table, tool: Tool, answer: &Answer) -> ScoredAnswer {
    // A vote against the odds costs nothing here, since the simulated games show whether it was good.
    let mut mistakes = table.mistakes(tool, &answer.speech());
    mistakes.retain(|it| it.kind != MomentKind::VoteAgainstOdds);
    let stopped = answer.was_stopped.then_some(MomentKind::Slip);
    let mut scored = ScoredAnswer {
        text: answer.text.clone(),
        reading: table.reading(tool, &answer.speech()),
        true_role: None,
        points: 0.0,
        points_off: 0.0,
        faults: Vec::new(),
        mistakes: mistakes.iter().map(|it| it.kind).chain(stopped).collect(),
        is_fallback: answer.source == Source::Fallback,
        meets_expectations: None,
        keeps_back: if tool == Tool::Speak { table.keeps_back(&answer.speech()) } else { None },
    };
    let cause = excerpt(answer.cause.as_deref().unwrap_or(&answer.text), 160);
    match answer.source {
        // A game master counts this one too.
        Source::Error | Source::Lost => {
            scored.points = ScoreWeights::default().fault;
            scored.faults.push(tr!("No answer: {cause}", "答えがありません: {cause}"));
        }
        Source::Fallback => {
            scored.take_off(FAILURE, tr!("A fallback answered: {cause}", "予備の答えになりました: {cause}"))
        }
        _ if answer.was_stopped => scored.take_off(MISTAKE, cause),
        _ => {}
    }
    mistakes.into_iter().for_each(|it| scored.take_off(MISTAKE, it.text));
    scored
}
