//! One drill from its estimate to its report: draw scenes, ask, judge, and stop in time.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use futures::future::{join_all, try_join_all};
use itertools::Itertools;
use rand::RngExt;
use serde::Serialize;

use super::answers::{Answer, KeptAnswers};
use super::contender::{Contender, PlannedRequest};
use super::judge::{Method, USUAL_GAMES, judge};
use super::pool::Pool;
use super::queue::{NAMED_BOOST, QueuedScene, arrange};
use super::report::{DrillPart, DrillReport, DrillStop, SceneResult};
use super::sampling::{self, Stratum};
use super::scene::{DrillScene, SceneOrigin};
use crate::arena::{FILLER, Verdict, is_mostly_fallbacks};
use crate::dice::dice;
use crate::files::Files;
use crate::lab::diagnosis::verify_models;
use crate::lab::estimate::{self, Quote};
use crate::model::Usage;
use crate::model::purse::{Account, Allowance, Forecast, Halt};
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
/// Room that is left in a slice for scenes that cost more than those before them.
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
    /// How far to go, counting kept answers as if they were paid for, so that a repeat ends at the same scene.
    /// Raised, it lets the same drill go on. By default there is only the account's limit.
    pub slice: Allowance,
    seed: u64,
    /// How many edits are being tried against the same strategy.
    pub tried: usize,
    /// The kinds of scene that the edit is meant to mend, which are asked sooner.
    pub aims: Vec<(Role, Tool)>,
    /// Where the last run stopped.
    stopped_at: Option<DrillState>,
}

/// If it goes as far as it may. A drill that reaches its verdict stops sooner.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillCost {
    pub scenes: usize,
    pub ties: usize,
    #[serde(flatten)]
    pub quote: Quote,
    pub minutes: u64,
}

/// A scene that is to be asked.
#[derive(Clone)]
struct Drawn {
    stratum: usize,
    queued: Arc<QueuedScene>,
    method: Method,
}

/// How far a drill has come.
#[derive(Clone, Default)]
struct DrillState {
    strata: Vec<Stratum>,
    /// Each with the index of its stratum.
    results: Vec<(usize, SceneResult)>,
    /// What is left of a round that the purse would not pay for.
    unasked: Vec<Drawn>,
    /// With the answers that were kept, and how many scenes needed a model.
    used: Usage,
    priced_scenes: usize,
    paid: Usage,
    /// By contender: calls in a row with no reply.
    unheard: BTreeMap<usize, usize>,
    cause: Option<String>,
}

impl Drill {
    /// `contenders` is one strategy to score, or A and B. Nothing is spent yet.
    pub async fn new(mut contenders: Vec<Contender>, pool: Pool) -> Result<Drill> {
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
            slice: Allowance::default(),
            seed,
            tried: 1,
            aims: Vec::new(),
            stopped_at: None,
        })
    }

    /// First goes as far as the answers that are already paid for take it.
    pub async fn cost(&mut self, allowance: Allowance) -> Result<DrillCost> {
        let mut state = self.stopped_at.take().unwrap_or_else(|| self.start());
        let mut is_over = false;
        if self.contenders.iter().take(2).any(|it| it.setup.strategy.uses_model()) {
            is_over = self.advance(&mut state, &Account::closed(), drop).await? != DrillStop::Budget;
        }
        let mut ahead = self.stopped_at.insert(state).clone();
        let Contender { player, setup, .. } = &self.contenders[0];
        let today = Allowance::of_tokens(player.purse().left_for_practice(&setup.settings));
        let mut scenes = ahead.results.len();
        let mut requests = 0;
        let mut forecast = Forecast::default();
        let rounds = std::iter::from_fn(|| self.draw(&mut ahead).ok().filter(|_| !is_over));
        for Drawn { queued, .. } in rounds.flatten() {
            let is_new = |it: &&PlannedRequest| !it.is_free() && self.kept.get(&it.key).is_none();
            let unpaid = queued.planned.iter().filter(is_new).map(|it| it.cost).collect_vec();
            let with_scene = forecast + unpaid.iter().copied().sum();
            if !allowance.covers(with_scene.usage) || !today.covers(with_scene.usage) {
                // The last of the limit goes on part of this scene.
                let part = [allowance, today].map(|it| it.times(with_scene.usage));
                forecast = with_scene.scaled(part[0].min(part[1]));
                break;
            }
            forecast = with_scene;
            scenes += 1;
            requests += unpaid.len();
        }
        let at_once = ROUND * if self.is_comparison { 2 } else { 1 };
        let minutes = (requests as f64 * SECONDS_A_REQUEST / at_once as f64 / 60.0).ceil().max(1.0) as u64;
        Ok(DrillCost { scenes, ties: self.ties, quote: Quote::new(forecast, allowance, player), minutes })
    }

    /// Goes on from where it last stopped. The report counts all its runs. `show` is told how many scenes are judged.
    pub async fn run(&mut self, account: &Arc<Account>, show: impl Fn(usize)) -> Result<DrillReport> {
        if let Some((label, why)) =
            self.contenders.iter().find_map(|it| Some((&it.label, it.missing_model()?)))
        {
            bail!(tr!(
                "{label} needs a model to be drilled: {why}",
                "{label} を採点するにはモデルが必要です: {why}"
            ));
        }
        let paid_before = account.usage();
        verify_models(&self.contenders.iter().map(|it| &*it.player).collect_vec(), account).await?;
        let mut state = self.stopped_at.take().unwrap_or_else(|| self.start());
        let stopped = self.advance(&mut state, account, show).await?;
        state.paid = state.paid + account.usage().less(paid_before);
        let mut report = self.report(&state, stopped);
        if stopped == DrillStop::Budget {
            report.cause = account.halt().map(Halt::explain);
        }
        self.stopped_at = Some(state);
        Ok(report)
    }

    async fn advance(
        &self,
        state: &mut DrillState,
        account: &Arc<Account>,
        show: impl Fn(usize),
    ) -> Result<DrillStop> {
        loop {
            if state.unheard.values().any(|&calls| calls >= MOST_UNHEARD) {
                return Ok(DrillStop::DeadEndpoint);
            }
            let may_stop =
                self.is_comparison && state.unasked.is_empty() && self.typed_to_ask(state).is_none();
            if may_stop && sampling::compare(&state.strata, false, self.tried).verdict != Verdict::NotKnownYet
            {
                return Ok(DrillStop::Verdict);
            }
            if account.halt() == Some(Halt::Stopped) {
                return Ok(DrillStop::Interrupted);
            }
            let round = match self.draw(state) {
                Ok(round) => round,
                Err(stopped) => return Ok(stopped),
            };
            let judged = try_join_all(round.iter().map(|drawn| self.ask(drawn, account))).await?;
            for (drawn, judged) in round.into_iter().zip(judged) {
                match judged {
                    Some((answers, result)) => state.add(&drawn, &answers, result),
                    None => state.unasked.push(drawn),
                }
            }
            show(state.results.len());
            if !state.unasked.is_empty() && account.halt() != Some(Halt::Stopped) {
                return Ok(DrillStop::Budget);
            }
        }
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

    /// The next scenes, or why there are none.
    fn draw(&self, state: &mut DrillState) -> Result<Vec<Drawn>, DrillStop> {
        if !state.unasked.is_empty() {
            return Ok(std::mem::take(&mut state.unasked));
        }
        let most = if self.is_comparison { MOST_SCENES } else { MOST_SCORED_SCENES };
        let one_scene = state.used.scaled(HEADROOM / state.priced_scenes.max(1) as f64);
        let mut round = Vec::new();
        let mut wanted = state.used;
        let mut why = DrillStop::Scenes;
        while round.len() < ROUND && state.strata.iter().map(|it| it.drawn).sum::<usize>() < most {
            let unscored = || state.strata.iter().position(|it| it.drawn == 0 && !self.is_comparison);
            let Some(stratum) =
                self.typed_to_ask(state).or_else(unscored).or_else(|| sampling::next(&state.strata))
            else {
                break;
            };
            let queued = &self.queue[stratum][state.strata[stratum].drawn];
            wanted = wanted + one_scene;
            if !queued.is_free() && !self.slice.covers(wanted) {
                why = DrillStop::Budget;
                break;
            }
            state.strata[stratum].drawn += 1;
            round.push(Drawn { stratum, queued: queued.clone(), method: self.method(state, &queued.scene) });
            // Until one scene has been paid for, nothing is known of what one costs.
            if state.priced_scenes == 0 && !queued.is_free() {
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

    /// `None` if `account` will not pay for every answer.
    async fn ask(&self, drawn: &Drawn, account: &Arc<Account>) -> Result<Option<(Vec<Answer>, SceneResult)>> {
        let Drawn { queued, method, .. } = drawn.clone();
        let free = PlannedRequest::default();
        let asked = self.contenders.iter().enumerate().map(|(at, contender)| {
            contender.answer(
                || queued.scene.request(),
                queued.planned.get(at).unwrap_or(&free),
                &self.kept,
                account,
            )
        });
        let Some(answers) = join_all(asked).await.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let language = lang::current();
        let judging = move || {
            let result = lang::with(language, || judge(&queued.scene, &answers, &method));
            (answers, result)
        };
        Ok(Some(tokio::task::spawn_blocking(judging).await?))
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
            yen: estimate::yen(state.paid, &self.contenders[0].setup.settings),
            is_cut_short: !state.unasked.is_empty(),
            stopped,
            cause: state.cause.clone(),
            seed: self.seed,
        }
    }
}

impl DrillState {
    fn add(
        &mut self,
        &Drawn { stratum: at, ref queued, .. }: &Drawn,
        answers: &[Answer],
        result: SceneResult,
    ) {
        self.priced_scenes += usize::from(!queued.is_free());
        for (contender, (answer, request)) in answers.iter().zip(&queued.planned).enumerate() {
            self.used = self.used + answer.usage;
            if answer.is_unheard && !request.is_free() {
                *self.unheard.entry(contender).or_default() += 1;
                self.cause.clone_from(&answer.cause);
            } else if answer.is_fresh && !request.is_free() {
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
