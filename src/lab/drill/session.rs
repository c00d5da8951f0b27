//! One drill from its estimate to its report: draw scenes, ask, judge, and stop in time.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use futures::future::{join_all, try_join_all};
use itertools::Itertools;
use rand::RngExt;
use serde::Serialize;
use tokio_util::sync::CancellationToken;

use super::answers::{Answer, KeptAnswers};
use super::contender::{Contender, PlannedRequest};
use super::judge::{Method, USUAL_GAMES, judge};
use super::pool::Pool;
use super::queue::{NAMED_BOOST, QueuedScene, arrange};
use super::report::{DrillPart, DrillReport, DrillStop, SceneResult};
use super::sampling::{self, Stratum};
use super::scene::{DrillScene, SceneOrigin};
use crate::arena::{Allowance, FILLER, Verdict, is_mostly_fallbacks};
use crate::dice::dice;
use crate::files::Files;
use crate::lab::estimate;
use crate::model::Usage;
use crate::player::Mode;
use crate::problem::Problem;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::{authoring, lang, strategy};

pub const USUAL_TOKENS: u64 = 400_000;
/// Scenes asked together, few enough for a provider's rate limit.
const ROUND: usize = 4;
/// However cheap the answers, judging them takes time.
const MOST_SCENES: usize = 360;
/// The first this many scenes of a comparison get more simulated games. The usual budget buys about as many.
const CLOSELY_JUDGED: usize = 100;
const MOST_SCORED_SCENES: usize = 200;
/// After this many calls in a row with no reply, the endpoint is taken to be dead.
const MOST_UNHEARD: usize = 4;
/// What a request is taken to last, for the estimate.
const SECONDS_A_REQUEST: f64 = 5.0;
/// Room that is left in the budget for retries, and for a provider that counts tokens otherwise.
const HEADROOM: f64 = 1.5;
/// The shipped strategies that a single strategy is scored beside.
const YARDSTICKS: [&str; 2] = [FILLER, "random"];

pub struct Drill {
    contenders: Vec<Contender>,
    is_comparison: bool,
    /// By stratum, each in the order of asking.
    queue: Vec<Vec<Arc<QueuedScene>>>,
    ties: usize,
    kept: KeptAnswers,
    /// Raised, it lets the same drill go on from where it stopped.
    pub allowance: Allowance,
    seed: u64,
    /// How many edits are being tried against the same strategy.
    pub tried: usize,
    /// The kinds of scene that the edit is meant to mend, which are asked sooner.
    pub aims: Vec<(Role, Tool)>,
    /// Where the last run stopped.
    stopped_at: Option<DrillState>,
}

/// At most. A drill that reaches its verdict stops sooner.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillCost {
    pub scenes: usize,
    pub ties: usize,
    pub tokens: u64,
    pub yen: Option<f64>,
    pub minutes: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillProgress {
    pub scenes: usize,
    pub tokens: u64,
}

/// How far a drill has come.
#[derive(Default)]
struct DrillState {
    strata: Vec<Stratum>,
    /// Each with the index of its stratum.
    results: Vec<(usize, SceneResult)>,
    /// Counts cached answers too, so that the same drill always asks the same scenes, and is free the second time.
    used: Usage,
    estimated: Usage,
    paid: Usage,
    /// By contender: calls in a row with no reply.
    unheard: BTreeMap<usize, usize>,
    cause: Option<String>,
}

impl Drill {
    /// `contenders` is one strategy to score, or A and B. Nothing is spent yet.
    pub async fn new(mut contenders: Vec<Contender>, pool: Pool, allowance: Allowance) -> Result<Drill> {
        let is_comparison = contenders.len() == 2;
        let folder = contenders[0].player.folder().to_owned();
        let count = pool.scenes.len();
        let seed = pool.seed;
        let shared: Arc<[Contender]> = contenders.clone().into();
        let read = pool.scenes.into_iter().map(|scene| {
            let contenders = shared.clone();
            tokio::spawn(async move { QueuedScene::new(scene, &contenders) })
        });
        let queue = try_join_all(read).await?.into_iter().flatten().collect_vec();
        if !is_comparison {
            for name in YARDSTICKS {
                let origin = strategy::Origin::Shipped(name.to_owned());
                let player =
                    authoring::open(origin, Arc::new(Werewolf), Files::default(), &folder, Mode::Practice)
                        .map_err(|problems| anyhow!(Problem::list(&problems)))?;
                contenders.push(Contender::new(name, player));
            }
        }
        let ties = count - queue.len();
        let queue = arrange(queue, is_comparison, seed);
        Ok(Drill {
            contenders,
            is_comparison,
            queue,
            ties,
            kept: KeptAnswers::open(&folder),
            allowance,
            seed,
            tried: 1,
            aims: Vec::new(),
            stopped_at: None,
        })
    }

    pub fn cost(&self) -> DrillCost {
        let mut state = self.start();
        let mut unpaid = Vec::new();
        let mut scenes = 0;
        while let Ok(round) = self.draw(&mut state) {
            for (_, queued) in round {
                scenes += 1;
                state.used = state.used + queued.usage();
                state.estimated = state.estimated + queued.usage();
                let is_new = |request: &&PlannedRequest| {
                    request.usage.total() > 0 && self.kept.get(&request.key).is_none()
                };
                unpaid.extend(queued.planned.iter().filter(is_new).map(|request| request.usage));
            }
        }
        let at_once = ROUND * if self.is_comparison { 2 } else { 1 };
        let minutes =
            (unpaid.len() as f64 * SECONDS_A_REQUEST / at_once as f64 / 60.0).ceil().max(1.0) as u64;
        let usage: Usage = unpaid.into_iter().sum();
        DrillCost { scenes, ties: self.ties, tokens: usage.total(), yen: self.yen(usage), minutes }
    }

    /// Goes on from where it last stopped. The report counts all its runs.
    pub async fn run(
        &mut self,
        stop: &CancellationToken,
        show: impl Fn(DrillProgress),
    ) -> Result<DrillReport> {
        if let Some((label, why)) =
            self.contenders.iter().find_map(|it| Some((&it.label, it.missing_model()?)))
        {
            bail!(tr!(
                "{label} needs a model to be drilled: {why}",
                "{label} を採点するにはモデルが必要です: {why}"
            ));
        }
        let mut state = self.stopped_at.take().unwrap_or_else(|| self.start());
        let stopped = loop {
            let round = match self.draw(&mut state) {
                Ok(round) => round,
                Err(stopped) => break stopped,
            };
            let asked = round.iter().map(|(_, queued)| self.ask(queued, self.method(&state, &queued.scene)));
            let Some(judged) = stop.run_until_cancelled(try_join_all(asked)).await else {
                break DrillStop::Interrupted;
            };
            for ((at, queued), (answers, result)) in round.iter().zip(judged?) {
                state.add(*at, queued, &answers, result);
            }
            show(DrillProgress { scenes: state.results.len(), tokens: state.paid.total() });
            if state.unheard.values().any(|&calls| calls >= MOST_UNHEARD) {
                break DrillStop::DeadEndpoint;
            }
            let may_stop = self.is_comparison && self.typed_to_ask(&state).is_none();
            if may_stop && sampling::compare(&state.strata, false, self.tried).verdict != Verdict::NotKnownYet
            {
                break DrillStop::Verdict;
            }
        };
        let report = self.report(&state, stopped);
        self.stopped_at = Some(state);
        Ok(report)
    }

    fn start(&self) -> DrillState {
        let stratum = |queue: &Vec<Arc<QueuedScene>>| {
            // Each origin's weights already add up to a whole game's calls, so take the largest and not their sum.
            let by_origin =
                queue.iter().map(|it| (it.scene.origin, it.scene.weight)).into_grouping_map().sum();
            let weight = by_origin.into_values().fold(0.0, f64::max);
            let scenes = queue.len();
            let first = &queue[0].scene;
            let aim = if self.aims.contains(&(first.role, first.tool)) { NAMED_BOOST } else { 1.0 };
            let relevance = aim * queue.iter().map(|it| it.relevance).sum::<f64>() / scenes as f64;
            Stratum {
                role: first.role,
                tool: first.tool,
                weight,
                relevance,
                scenes,
                drawn: 0,
                gaps: Vec::new(),
            }
        };
        DrillState { strata: self.queue.iter().map(stratum).collect(), ..DrillState::default() }
    }

    fn typed_to_ask(&self, state: &DrillState) -> Option<usize> {
        let is_typed = |queued: &Arc<QueuedScene>| queued.scene.origin == SceneOrigin::Typed;
        self.queue.iter().zip(&state.strata).position(|(queue, it)| queue.get(it.drawn).is_some_and(is_typed))
    }

    /// The next scenes, each with its stratum, or why there are none.
    fn draw(&self, state: &mut DrillState) -> Result<Vec<(usize, Arc<QueuedScene>)>, DrillStop> {
        let most = if self.is_comparison { MOST_SCENES } else { MOST_SCORED_SCENES };
        // Until one scene has been paid for, the provider's count of its tokens is a guess.
        let is_first = state.estimated.total() == 0;
        let rate = if is_first { 1.0 } else { state.used.total() as f64 / state.estimated.total() as f64 };
        let mut round = Vec::new();
        let mut wanted = state.used;
        let mut why = DrillStop::Scenes;
        while round.len() < ROUND && state.strata.iter().map(|it| it.drawn).sum::<usize>() < most {
            let unscored = || state.strata.iter().position(|it| it.drawn == 0 && !self.is_comparison);
            let Some(at) =
                self.typed_to_ask(state).or_else(unscored).or_else(|| sampling::next(&state.strata))
            else {
                break;
            };
            let queued = &self.queue[at][state.strata[at].drawn];
            let scaled = |tokens: u64| (tokens as f64 * rate * HEADROOM) as u64;
            let Usage { prompt_tokens, completion_tokens, .. } = queued.usage();
            wanted = wanted
                + Usage {
                    prompt_tokens: scaled(prompt_tokens),
                    completion_tokens: scaled(completion_tokens),
                    cached_tokens: 0,
                };
            if prompt_tokens > 0 && !self.allowance.covers(wanted) {
                why = DrillStop::Budget;
                break;
            }
            state.strata[at].drawn += 1;
            round.push((at, queued.clone()));
            if is_first && prompt_tokens > 0 {
                break;
            }
        }
        if round.is_empty() { Err(why) } else { Ok(round) }
    }

    fn method(&self, state: &DrillState, scene: &DrillScene) -> Method {
        // Keeping a result back for a day may pay, but never telling it does not. So the simulated seat stays
        // silent as often as this strategy has in scenes after day 1.
        let chance_of_silence = |contender: usize| {
            let later = state
                .results
                .iter()
                .map(|(_, result)| result)
                .filter(|result| result.role == scene.role && result.day > 1);
            let kept_back = later.filter_map(|result| result.answers[contender].keeps_back).collect_vec();
            (kept_back.iter().filter(|it| **it).count() as f64 + 0.5) / (kept_back.len() as f64 + 1.0)
        };
        let is_close = self.is_comparison && state.results.len() < CLOSELY_JUDGED;
        Method {
            games: if is_close { 3 * USUAL_GAMES } else { USUAL_GAMES },
            seed: dice(self.seed, &format!("playout {}", scene.id)).random(),
            wants_scores: !self.is_comparison,
            chance_of_silence: (0..self.contenders.len()).map(chance_of_silence).collect(),
        }
    }

    async fn ask(
        &self,
        queued: &Arc<QueuedScene>,
        method: Method,
    ) -> Result<(Vec<(Answer, Usage)>, SceneResult)> {
        let free = PlannedRequest { key: String::new(), usage: Usage::default() };
        let asked = self.contenders.iter().enumerate().map(|(at, contender)| {
            contender.answer(|| queued.scene.request(), queued.planned.get(at).unwrap_or(&free), &self.kept)
        });
        let answers = join_all(asked).await;
        let queued = queued.clone();
        let given = answers.iter().map(|(answer, _)| answer.clone()).collect_vec();
        let language = lang::current();
        let judging = move || lang::with(language, || judge(&queued.scene, &given, &method));
        Ok((answers, tokio::task::spawn_blocking(judging).await?))
    }

    fn yen(&self, usage: Usage) -> Option<f64> {
        estimate::yen(usage, &self.contenders[0].setup.settings)
    }

    fn report(&self, state: &DrillState, stopped: DrillStop) -> DrillReport {
        let mut comparison = sampling::compare(
            &state.strata,
            matches!(stopped, DrillStop::Scenes | DrillStop::Budget),
            self.tried,
        );
        let fell_back = |(_, result): &&(usize, SceneResult)| result.answers.iter().all(|it| it.is_fallback);
        if stopped == DrillStop::DeadEndpoint
            || is_mostly_fallbacks(
                state.results.iter().filter(fell_back).count() as u64,
                state.results.len() as u64,
            )
        {
            comparison.verdict = Verdict::NotKnownYet;
        }
        let part = |(at, stratum): (usize, &Stratum)| {
            let results =
                state.results.iter().filter(|(of, _)| *of == at).map(|(_, result)| result).collect_vec();
            let score = |which: usize| {
                results.iter().map(|result| result.answers[which].points).sum::<f64>() / results.len() as f64
            };
            Some(DrillPart {
                role: results.first()?.role,
                tool: results[0].tool,
                scenes: results.len(),
                scores: if self.is_comparison {
                    Vec::new()
                } else {
                    (0..self.contenders.len()).map(score).collect()
                },
                gap: self.is_comparison.then(|| stratum.share()),
            })
        };
        let parts = state.strata.iter().enumerate().filter_map(part).collect();
        // A strategy's worst answers are those that `rules` beats by the most.
        let interest =
            |result: &SceneResult| if self.is_comparison { result.gap().abs() } else { result.gap() };
        DrillReport {
            labels: self.contenders.iter().map(|it| it.label.clone()).collect(),
            comparison: self.is_comparison.then_some(comparison),
            parts,
            scenes: state
                .results
                .iter()
                .map(|(_, result)| result.clone())
                .sorted_by(|a, b| interest(b).total_cmp(&interest(a)))
                .collect(),
            ties: self.ties,
            used: state.used,
            tokens: state.paid.total(),
            yen: self.yen(state.paid),
            stopped,
            cause: state.cause.clone(),
            seed: self.seed,
        }
    }
}

impl DrillState {
    fn add(&mut self, at: usize, queued: &QueuedScene, answers: &[(Answer, Usage)], result: SceneResult) {
        self.estimated = self.estimated + queued.usage();
        for (contender, ((answer, paid), request)) in answers.iter().zip(&queued.planned).enumerate() {
            self.used = self.used + answer.usage;
            self.paid = self.paid + *paid;
            if answer.is_unheard && request.usage.total() > 0 {
                *self.unheard.entry(contender).or_default() += 1;
                self.cause.clone_from(&answer.cause);
            } else if paid.total() > 0 {
                self.unheard.remove(&contender);
            }
        }
        // Gaps steer which scenes come next. When one strategy is scored by itself, there are none.
        if queued.planned.len() > 1 {
            self.strata[at].gaps.push((queued.scene.game.clone(), result.gap()));
        }
        self.results.push((at, result));
    }
}
