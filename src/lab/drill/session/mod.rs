//! One drill from its estimate to its report: draw scenes, ask, judge, and stop in time.

mod conclusion;

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use futures::future::{join_all, try_join_all};
use itertools::Itertools;
use rand::RngExt;
use serde::Serialize;
use tokio::task::JoinHandle;

use super::answers::{Answer, KeptAnswers};
use super::contender::{Contender, PlannedRequest, Unanswered};
use super::judge::{Method, USUAL_GAMES, judge};
use super::pool::Pool;
use super::progress::{Drawn, DrillState};
use super::queue::{Queue, QueuedScene};
use super::report::{DrillReport, DrillStop, SceneResult};
use super::scene::DrillScene;
use super::weighing::is_look_due;
use crate::arena::{FILLER, Verdict};
use crate::dice::dice;
use crate::files::Files;
use crate::lab::diagnosis::verify_models;
use crate::lab::estimate::Quote;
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
const MOST_SCENES: usize = 480;
/// The first this many scenes that are paid for get more simulated games, as those cost nothing.
const CLOSELY_JUDGED: usize = 150;
const CLOSE_GAMES: u32 = 4 * USUAL_GAMES;
const MOST_SCORED_SCENES: usize = 200;
/// What a request is taken to last, for the estimate.
const SECONDS_A_REQUEST: f64 = 5.0;
/// Room that is left in a slice for scenes that cost more than those before them.
const HEADROOM: f64 = 1.5;
/// The shipped strategies that a single strategy is scored beside.
const YARDSTICKS: [&str; 2] = [FILLER, "random"];

pub struct Drill {
    contenders: Vec<Contender>,
    is_comparison: bool,
    queue: Queue,
    ties: usize,
    kept: KeptAnswers,
    /// How far to go, counting kept answers as if they were paid for, so that a repeat ends at the same scene.
    /// Raised, it lets the same drill go on. By default there is only the account's limit.
    pub slice: Allowance,
    seed: u64,
    scope: (Option<Role>, Option<Tool>),
    /// How many edits are being tried against the same strategy.
    pub tried: usize,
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

impl Drill {
    /// `contenders` is one strategy to score, or A and B. Nothing is spent yet.
    pub async fn new(contenders: Vec<Contender>, pool: Pool) -> Result<Drill> {
        Drill::aimed(contenders, pool, &[]).await
    }

    /// `aims` are the kinds of scene that the edit is meant to mend, which are asked more.
    pub async fn aimed(mut contenders: Vec<Contender>, pool: Pool, aims: &[(Role, Tool)]) -> Result<Drill> {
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
        let queue =
            if is_comparison { Queue::to_compare(queue, aims, seed) } else { Queue::to_score(queue, seed) };
        Ok(Drill {
            contenders,
            is_comparison,
            queue,
            ties,
            kept: KeptAnswers::open(&folder),
            slice: Allowance::default(),
            seed,
            tried: 1,
            scope: (pool.role, pool.tool),
            stopped_at: None,
        })
    }

    /// First goes as far as the answers that are already paid for take it.
    pub async fn cost(&mut self, allowance: Allowance) -> Result<DrillCost> {
        let mut state = self.stopped_at.take().unwrap_or_default();
        let mut is_over = false;
        if self.uses_model() {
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
            let unpaid =
                queued.planned.iter().unique_by(|it| &it.key).filter(is_new).map(|it| it.cost).collect_vec();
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
        let mut state = self.stopped_at.take().unwrap_or_default();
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
            if state.has_dead_endpoint() {
                return Ok(DrillStop::DeadEndpoint);
            }
            if self.has_early_verdict(state) {
                return Ok(DrillStop::Verdict);
            }
            if account.halt() == Some(Halt::Stopped) {
                return Ok(DrillStop::Interrupted);
            }
            let round = match self.draw(state) {
                Ok(round) => round,
                Err(stopped) => return Ok(stopped),
            };
            let answered = join_all(round.iter().map(|drawn| self.ask(&drawn.queued, account))).await;
            let whole =
                round.into_iter().zip(answered).filter_map(|(drawn, answers)| state.sort_out(drawn, answers));
            for (queued, answers, result) in try_join_all(whole.map(judge_aside)).await? {
                state.add(queued, &answers, result);
            }
            show(state.results.len());
            if !state.unasked.is_empty() && account.halt().is_some_and(|halt| halt != Halt::Stopped) {
                return Ok(DrillStop::Budget);
            }
        }
    }

    fn uses_model(&self) -> bool {
        self.contenders.iter().any(|it| it.setup.strategy.uses_model())
    }

    /// A drill that costs nothing goes on to its end, for the narrowest interval.
    fn has_early_verdict(&self, state: &mut DrillState) -> bool {
        let has_typed_left = self.queue.0.get(state.drawn).is_some_and(|it| it.is_typed());
        if !self.is_comparison || !self.uses_model() || has_typed_left || !state.unasked.is_empty() {
            return false;
        }
        let is_clear = is_look_due(state.looked_at, state.drawn)
            && self.comparison(state, false).verdict != Verdict::NotKnownYet;
        if !is_clear {
            state.looked_at = state.drawn;
        }
        is_clear
    }

    /// The next scenes, or why there are none.
    fn draw(&self, state: &mut DrillState) -> Result<Vec<Drawn>, DrillStop> {
        if !state.unasked.is_empty() {
            return Ok(state.unasked.drain(..ROUND.min(state.unasked.len())).collect());
        }
        let most = if self.is_comparison { MOST_SCENES } else { MOST_SCORED_SCENES };
        let one_scene = state.used.scaled(HEADROOM / state.priced_scenes.max(1) as f64);
        let mut round = Vec::new();
        let mut wanted = state.used;
        let mut why = DrillStop::Scenes;
        for queued in self.queue.0.iter().take(most + self.typed_scenes()).skip(state.drawn).take(ROUND) {
            wanted = wanted + one_scene;
            if !queued.is_free() && !self.slice.covers(wanted) {
                why = DrillStop::Budget;
                break;
            }
            state.drawn += 1;
            round.push(Drawn { queued: queued.clone(), method: self.method(state, &queued.scene) });
            // Until one scene has been paid for, nothing is known of what one costs.
            if state.priced_scenes == 0 && !queued.is_free() {
                break;
            }
        }
        if round.is_empty()
            && why == DrillStop::Scenes
            && !std::mem::replace(&mut state.has_asked_again, true)
        {
            state.unasked = std::mem::take(&mut state.left_out);
            return self.draw(state);
        }
        if round.is_empty() { Err(why) } else { Ok(round) }
    }

    fn typed_scenes(&self) -> usize {
        self.queue.0.iter().take_while(|it| it.is_typed()).count()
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
        let is_close = self.uses_model() && state.results.len() < CLOSELY_JUDGED;
        Method {
            games: if is_close { CLOSE_GAMES } else { USUAL_GAMES },
            seed: dice(self.seed, &format!("playout {}", scene.id)).random(),
            wants_scores: !self.is_comparison,
            chance_of_silence: (0..self.contenders.len()).map(chance_of_silence).collect(),
        }
    }

    /// One outcome for each contender.
    async fn ask(&self, queued: &QueuedScene, account: &Arc<Account>) -> Vec<Result<Answer, Unanswered>> {
        let free = PlannedRequest::default();
        let answer = |at: usize| {
            let planned = queued.planned.get(at).unwrap_or(&free);
            self.contenders[at].answer(|| queued.scene.request(), planned, &self.kept, account)
        };
        if queued.is_tie() {
            // In turn, so that the second finds the first's answer kept.
            return vec![answer(0).await, answer(1).await];
        }
        join_all((0..self.contenders.len()).map(answer)).await
    }
}

/// On a thread of its own, as it takes a while.
fn judge_aside(
    (Drawn { queued, method }, answers): (Drawn, Vec<Answer>),
) -> JoinHandle<(Arc<QueuedScene>, Vec<Answer>, SceneResult)> {
    let language = lang::current();
    tokio::task::spawn_blocking(move || {
        let result = lang::with(language, || judge(&queued.scene, &answers, &method));
        (queued, answers, result)
    })
}
