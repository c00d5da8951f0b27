//! One coaching from its estimate to its offers, within one budget.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use tokio::sync::OnceCell;

use super::amend::{CoachEdit, amend};
use super::evidence::{self, WeakAnswer};
use super::report::{Coaching, Suggestion};
use super::{offers, proposal};
use crate::arena::Verdict;
use crate::lab::adviser;
use crate::lab::changes::diff;
use crate::lab::diagnosis::verify_models;
use crate::lab::drill::{self, Contender, Drill, DrillReport, DrillStop, Pool, SceneFilter, Unanswered};
use crate::lab::estimate::Quote;
use crate::lang::Lang;
use crate::model::Usage;
use crate::model::purse::{Account, Allowance, Forecast, Halt};
use crate::player::{Player, Request, Source};
use crate::problem::{Problem, Severity};
use crate::records::{Filter, Selection, has_served_calls};
use crate::text::excerpt;
use crate::werewolf::script::Staging;
use crate::werewolf::shipped::COACH;

pub const USUAL_TOKENS: u64 = 2 * drill::USUAL_TOKENS;
/// The share of the budget for finding weak answers where no recorded game shows any.
const SCORING_SHARE: f64 = 0.1;
/// Edits are tested on games that the coach has not seen. With fewer than this, practice games are added.
const FEWEST_GAMES: usize = 15;

#[derive(Default)]
pub struct Wishes {
    pub wish: String,
    /// The coach's own model and endpoint. The strategy's are used where these are not given.
    pub model: Option<String>,
    pub endpoint: Option<String>,
}

pub struct Coach {
    present: Contender,
    adviser: Contender,
    wish: String,
    filter: SceneFilter,
    allowance: Allowance,
    pool: OnceCell<Pool>,
}

impl Coach {
    /// Nothing is spent yet.
    pub fn new(
        player: Arc<Player>,
        wishes: Wishes,
        filter: SceneFilter,
        allowance: Allowance,
    ) -> Result<Coach> {
        let setup = player.live().setup();
        ensure!(
            setup.strategy.plans().any(|plan| plan.asks_model()),
            tr!(
                "this strategy asks no model, so no sentence would change its play",
                "この作戦はモデルを使わないため、文章を直しても動きは変わりません"
            )
        );
        let prompts = COACH[usize::from(setup.strategy.language == Lang::En)];
        let adviser = adviser::open(&player, prompts, wishes.model, wishes.endpoint)?;
        let present = Contender::new(&tr!("as it is", "今の作戦"), player);
        Ok(Coach {
            present,
            adviser,
            wish: excerpt(&wishes.wish, 500),
            filter,
            allowance,
            pool: OnceCell::new(),
        })
    }

    /// If it goes as far as it may: drills that reach their verdicts stop sooner. First goes as far as the answers
    /// that are already paid for take it.
    pub async fn cost(&self) -> Quote {
        let mut run = self.start(Account::closed(), drop);
        let is_over = run.proceed().await.is_ok() && !run.is_cut_short;
        let Contender { setup, .. } = &self.present;
        let call_of =
            |tool: &String| Request::new(tool, Staging::new(tool, setup.strategy.language).arguments());
        let like: Forecast =
            setup.strategy.tools.keys().map(|tool| self.present.cost_of(call_of(tool))).sum();
        let rest = if is_over { 0.0 } else { self.allowance.less(run.used).times(like.usage) };
        Quote::new(
            like.scaled(if rest.is_finite() { rest } else { 0.0 }),
            self.allowance,
            &self.present.player,
        )
    }

    /// `show` is told of each stage as it begins.
    pub async fn run(&self, account: &Arc<Account>, show: impl Fn(String)) -> Result<Coaching> {
        if let Some(why) = self.present.missing_model().or(self.adviser.missing_model()) {
            bail!(tr!("coaching needs a model: {why}", "コーチにはモデルが必要です: {why}"));
        }
        verify_models(&[&self.present.player, &self.adviser.player], account).await?;
        let mut run = self.start(account.clone(), show);
        run.coaching.remark = run.proceed().await?;
        run.coaching.edits.sort_by_key(|it| (!it.is_recommended, it.verdict == Verdict::Worse));
        let paid = account.paid();
        Ok(Coaching { tokens: paid.tokens, yen: paid.yen, ..run.coaching })
    }

    fn start<Show>(&self, account: Arc<Account>, show: Show) -> CoachRun<'_, Show> {
        CoachRun {
            coach: self,
            account,
            show,
            coaching: Coaching::default(),
            used: Usage::default(),
            is_cut_short: false,
        }
    }

    async fn gather_scenes(&self) -> Result<Pool> {
        let Coach { filter, present: Contender { setup, .. }, .. } = self;
        let mut pool = Pool::gather(filter, &setup.strategy, drop).await?;
        if filter.from.is_some() && pool.scenes.iter().map(|it| &it.game).unique().count() < FEWEST_GAMES {
            let practice = SceneFilter { from: None, ..filter.clone() };
            pool.scenes.extend(Pool::gather(&practice, &setup.strategy, drop).await?.scenes);
        }
        Ok(pool)
    }

    /// Keeps the edits by their numbers, for one to be picked later.
    pub fn offer(&self, coaching: &Coaching) -> Result<()> {
        offers::keep(&self.present.player, coaching.edits.iter().map(|it| it.edit.clone()).collect())
    }

    /// The strategy with this edit, or why the edit is refused.
    fn edited(&self, edit: CoachEdit, failures: &[WeakAnswer]) -> Result<EditedStrategy, String> {
        let strategy = &self.present.setup.strategy;
        let player = &self.present.player;
        proposal::vet(&edit, failures, &strategy.sources[0].1)?;
        let text = amend(&strategy.sources[0].1, &edit, strategy.language)?;
        let worries = |problems: &[Problem]| {
            problems
                .iter()
                .filter(|it| it.severity > Severity::Note)
                .map(|it| it.message.clone())
                .collect_vec()
        };
        let known = worries(&player.live().problems());
        let edited = Contender::of_text(&tr!("with the edit", "直した作戦"), player, &text);
        let found = edited
            .as_ref()
            .map_or_else(|problems| worries(problems), |it| worries(&it.player.live().problems()));
        match edited {
            Ok(contender) if found.len() <= known.len() => Ok(EditedStrategy { edit, text, contender }),
            _ => Err(found.into_iter().find(|it| !known.contains(it)).unwrap_or_default()),
        }
    }
}

/// A proposed edit that passed every check, and the strategy that it makes.
struct EditedStrategy {
    edit: CoachEdit,
    text: String,
    contender: Contender,
}

struct CoachRun<'a, Show> {
    coach: &'a Coach,
    account: Arc<Account>,
    show: Show,
    coaching: Coaching,
    /// Kept answers count too, so that a repeat asks the same scenes and costs nothing.
    used: Usage,
    /// The account would not pay for some scene.
    is_cut_short: bool,
}

impl<Show: Fn(String)> CoachRun<'_, Show> {
    /// Gives why there is no edit, if there is none.
    async fn proceed(&mut self) -> Result<Option<String>> {
        let setup = &self.coach.present.setup;
        let mut pool = self.coach.pool.get_or_try_init(|| self.coach.gather_scenes()).await?.clone();
        let failures = self.failures(&pool).await?;
        self.coaching.moments = failures.len();
        if failures.is_empty() {
            return Ok(Some(tr!(
                "No weak answer was found to learn from.",
                "直す手がかりになる悪い答えが見つかりませんでした。"
            )));
        }
        let Some(proposed) = proposal::read(&self.consult(&failures).await?) else {
            return Ok(Some(tr!(
                "The coach's reply could not be read, so nothing is proposed. Try a stronger model, or another wish.",
                "コーチの返事を読み取れなかったため、提案はありません。もっと賢いモデルを指定するか、希望を書き変えて試してください。"
            )));
        };
        let tried = proposed.into_iter().map(|edit| self.coach.edited(edit?, &failures));
        let (sound, refused): (Vec<_>, _) = tried.partition_result();
        self.coaching.refused = refused;
        pool.scenes.retain(|scene| failures.iter().all(|seen| seen.game != scene.game));
        if sound.is_empty() {
            return Ok(Some(tr!(
                "The coach proposed nothing that can be used.",
                "使える提案はありませんでした。"
            )));
        }
        let reports = self.test(&sound, &pool, &failures).await?;
        for (EditedStrategy { edit, text, .. }, report) in sound.into_iter().zip(reports) {
            let changes = diff(&setup.strategy.sources[0].1, &text);
            self.coaching.edits.push(Suggestion::new(edit, changes, report));
        }
        Ok(None)
    }

    /// A report on each edited strategy against the present one. Each round drops the edit that is furthest behind.
    async fn test(
        &mut self,
        edited: &[EditedStrategy],
        pool: &Pool,
        failures: &[WeakAnswer],
    ) -> Result<Vec<DrillReport>> {
        let count = edited.len();
        let aims = failures.iter().map(|it| (it.role, it.tool)).collect_vec();
        let mut drills = Vec::new();
        for edited in edited {
            let contenders = vec![self.coach.present.clone(), edited.contender.clone()];
            let mut drill = Drill::aimed(contenders, pool.clone(), &aims).await?;
            drill.tried = count;
            drills.push(drill);
        }
        let mut reports: BTreeMap<usize, DrillReport> = BTreeMap::new();
        let mut open = (0..count).collect_vec();
        while !open.is_empty() {
            let slice = self.left().share(1.0 / (open.len() * open.len()) as f64);
            for &at in &open {
                let before = reports.remove(&at);
                drills[at].slice = slice.on_top_of(before.as_ref().map(|it| it.used).unwrap_or_default());
                let stage = tr!("Testing edit {} of {count}", "提案 {}/{count} を試しています", at + 1);
                let report = self.drill(&mut drills[at], before.as_ref(), stage).await?;
                reports.insert(at, report);
            }
            let staying = open.len() - 1;
            open.retain(|at| reports[at].stopped == DrillStop::Budget);
            open.sort_by(|a, b| lead(&reports[b]).total_cmp(&lead(&reports[a])));
            open.truncate(staying);
        }
        Ok(reports.into_values().collect())
    }

    async fn failures(&mut self, pool: &Pool) -> Result<Vec<WeakAnswer>> {
        let Coach { filter, wish, present, .. } = self.coach;
        let setup = &self.coach.present.setup;
        let roles = evidence::roles_in(wish);
        if filter.from.is_some() || has_served_calls(&filter.log_folder) {
            let selection = Selection {
                log_folder: filter.log_folder.clone(),
                from: filter.from.clone(),
                filter: Filter { prefers_served: true, skips_fillers: true, ..Filter::default() },
                on_skip: &drop,
            };
            let failures = evidence::recorded(&selection, &setup.strategy, &roles);
            self.coaching.is_from_games = !failures.is_empty();
            if self.coaching.is_from_games {
                return Ok(failures);
            }
        }
        let scenes = pool.scenes.iter().filter(|it| roles.contains(&it.role)).cloned().collect();
        let mut scoring = Drill::new(vec![present.clone()], Pool { scenes, ..*pool }).await?;
        scoring.slice = self.left().share(SCORING_SHARE);
        let report =
            self.drill(&mut scoring, None, tr!("Looking for weak answers", "悪い答えを探しています")).await?;
        ensure!(!report.scenes.is_empty() && !report.is_cut_short, self.why_halted());
        Ok(evidence::drilled(&report, pool))
    }

    async fn consult(&mut self, failures: &[WeakAnswer]) -> Result<String> {
        let Coach { adviser, wish, .. } = self.coach;
        let setup = &self.coach.present.setup;
        let briefing = evidence::briefing(&setup.strategy, failures, wish);
        let request = Request { is_private: true, ..Request::new("coach", briefing) };
        (self.show)(tr!("Asking the coach", "コーチに聞いています"));
        let unanswered = |cause: &str| {
            anyhow!(tr!("the coach did not answer: {cause}", "コーチが答えませんでした: {cause}"))
        };
        let answer = adviser.ask_once(request, &self.account).await.map_err(|why| match why {
            Unanswered::Unpaid => self.why_halted(),
            Unanswered::Outage(cause) => unanswered(&cause),
        })?;
        self.used = self.used + answer.usage;
        ensure!(answer.source == Source::Model, unanswered(&answer.cause.unwrap_or_default()));
        Ok(answer.text)
    }

    /// Runs or resumes a drill. `before` is its last report, whose cost has been counted already.
    async fn drill(
        &mut self,
        drill: &mut Drill,
        before: Option<&DrillReport>,
        stage: String,
    ) -> Result<DrillReport> {
        (self.show)(stage);
        let report = drill.run(&self.account, drop).await?;
        self.used = self.used + report.used.less(before.map(|it| it.used).unwrap_or_default());
        self.is_cut_short |= report.is_cut_short;
        match report.stopped {
            DrillStop::Interrupted => Err(self.why_halted()),
            DrillStop::DeadEndpoint => bail!(tr!(
                "the model does not answer: {}",
                "モデルが答えません: {}",
                report.cause.unwrap_or_default()
            )),
            DrillStop::Verdict | DrillStop::Scenes | DrillStop::Budget => Ok(report),
        }
    }

    fn left(&self) -> Allowance {
        self.coach.allowance.less(self.used)
    }

    fn why_halted(&self) -> anyhow::Error {
        anyhow!(match self.account.halt() {
            Some(Halt::Stopped) => tr!(
                "Interrupted. Starting again goes on from here, and pays for nothing twice.",
                "中断しました。もう一度始めると続きから進み、同じ答えに二度は払いません。"
            ),
            Some(Halt::DailyShare) => Halt::DailyShare.explain(),
            Some(Halt::Limit) | None => tr!(
                "the budget is too small to coach with. Raise it.",
                "予算が少なすぎて、コーチに聞けません。上限を増やしてください。"
            ),
        })
    }
}

/// How far the edit is ahead, in widths of its interval.
fn lead(report: &DrillReport) -> f64 {
    report.comparison.map_or(0.0, |it| it.gap.value / (it.gap.high - it.gap.low).max(f64::EPSILON))
}
