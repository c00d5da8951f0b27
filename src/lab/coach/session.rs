//! One coaching from its estimate to its offers, within one budget.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use tokio::sync::OnceCell;

use super::amend::{CoachEdit, amend};
use super::evidence::{self, CoachEvidence};
use super::report::{Coaching, Suggestion};
use super::{offers, proposal};
use crate::arena::Verdict;
use crate::lab::adviser;
use crate::lab::changes::diff;
use crate::lab::diagnosis::verify_models;
use crate::lab::drill::{self, Contender, Drill, DrillReport, DrillStop, Pool, SceneFilter};
use crate::lab::estimate::Quote;
use crate::model::Usage;
use crate::model::purse::{Account, Allowance, Forecast};
use crate::player::{Player, Request};
use crate::problem::{Problem, Severity};
use crate::records::{Filter, Selection, has_served_calls};
use crate::text::excerpt;
use crate::werewolf::script::Staging;

pub const USUAL_TOKENS: u64 = 2 * drill::USUAL_TOKENS;
/// The share of the budget for finding weak answers where no recorded game shows any.
const SCORING_SHARE: f64 = 0.1;
/// Edits are tested on games that the coach has not seen. With fewer than this, practice games are added.
const FEWEST_GAMES: usize = 15;
/// Whole games are left out of the coach's prompt until it takes no more than this share of the budget.
const BRIEFING_SHARE: f64 = 0.15;
/// The share of what is left that the edits split evenly, before any is preferred.
const EVEN_SHARE: f64 = 0.8;
/// An edit that is this far ahead, about one standard error, is tested further.
const PROMISING: f64 = 0.15;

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
        let adviser =
            adviser::open(&player, adviser::coaching_prompts(&player), wishes.model, wishes.endpoint)?;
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
        offers::keep(&self.present.player, coaching)
    }

    /// The strategy with this edit, or why the edit is refused.
    fn edited(&self, edit: CoachEdit, evidence: &CoachEvidence) -> Result<EditedStrategy, String> {
        let strategy = &self.present.setup.strategy;
        let player = &self.present.player;
        proposal::vet(&edit, &evidence.views(), &strategy.sources[0].1)?;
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
        let mut evidence = self.evidence(&pool).await?;
        if evidence.is_empty() {
            return Ok(Some(tr!(
                "No weak answer was found to learn from.",
                "直す手がかりになる悪い答えが見つかりませんでした。"
            )));
        }
        let Some(proposed) = self.consult(&mut evidence).await? else {
            return Ok(Some(tr!(
                "The coach's reply could not be read, so nothing is proposed. Try again, or with a stronger model.",
                "コーチの返事を読み取れなかったため、提案はありません。もう一度試すか、もっと賢いモデルを指定してください。"
            )));
        };
        let tried = proposed.into_iter().map(|edit| self.coach.edited(edit?, &evidence));
        let (sound, refused): (Vec<_>, _) = tried.partition_result();
        self.coaching.refused = refused;
        pool.scenes.retain(|scene| !evidence.shows_game(&scene.game));
        if sound.is_empty() {
            return Ok(Some(tr!(
                "The coach proposed nothing that can be used.",
                "使える提案はありませんでした。"
            )));
        }
        let reports = self.test(&sound, &pool, &evidence).await?;
        for (EditedStrategy { edit, text, .. }, report) in sound.into_iter().zip(reports) {
            let changes = diff(&setup.strategy.sources[0].1, &text);
            self.coaching.edits.push(Suggestion::new(edit, changes, report));
        }
        Ok(None)
    }

    /// A report on each edited strategy against the present one. A few scenes cannot tell a good edit from a useless
    /// one, so none is dropped before it has had an even share.
    async fn test(
        &mut self,
        edited: &[EditedStrategy],
        pool: &Pool,
        evidence: &CoachEvidence,
    ) -> Result<Vec<DrillReport>> {
        let count = edited.len();
        let aims = evidence.aims();
        let mut drills = Vec::new();
        for edited in edited {
            let contenders = vec![self.coach.present.clone(), edited.contender.clone()];
            let mut drill = Drill::aimed(contenders, pool.clone(), &aims).await?;
            drill.tried = count;
            drills.push(drill);
        }
        let stage = |at: usize| tr!("Testing edit {} of {count}", "提案 {}/{count} を試しています", at + 1);
        let even_share = self.left().share(EVEN_SHARE / count as f64);
        let mut reports = Vec::new();
        for (at, drill) in drills.iter_mut().enumerate() {
            drill.slice = even_share;
            reports.push(self.drill(drill, None, stage(at)).await?);
        }
        let is_promising = |it: &DrillReport| it.stopped == DrillStop::Budget && lead(it) >= PROMISING;
        let promising = reports.iter().positions(is_promising).collect_vec();
        let further_share = self.left().share(1.0 / promising.len().max(2).min(count) as f64);
        for at in promising {
            drills[at].slice = further_share.on_top_of(reports[at].used);
            reports[at] = self.drill(&mut drills[at], Some(&reports[at]), stage(at)).await?;
        }
        Ok(reports)
    }

    async fn evidence(&mut self, pool: &Pool) -> Result<CoachEvidence> {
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
            let evidence = evidence::recorded(&selection, &setup.strategy, &roles);
            self.coaching.is_from_games = !evidence.is_empty();
            if self.coaching.is_from_games {
                return Ok(evidence);
            }
        }
        let scenes = pool.scenes.iter().filter(|it| roles.contains(&it.role)).cloned().collect();
        let mut scoring = Drill::new(vec![present.clone()], Pool { scenes, ..*pool }).await?;
        scoring.slice = self.left().share(SCORING_SHARE);
        let report =
            self.drill(&mut scoring, None, tr!("Looking for weak answers", "悪い答えを探しています")).await?;
        ensure!(!report.scenes.is_empty() && !report.is_cut_short, adviser::why_halted(&self.account));
        Ok(CoachEvidence { failures: evidence::drilled(&report, pool), ..CoachEvidence::default() })
    }

    /// `None` if its reply cannot be read.
    async fn consult(
        &mut self,
        evidence: &mut CoachEvidence,
    ) -> Result<Option<Vec<Result<CoachEdit, String>>>> {
        let Coach { adviser, wish, present, allowance, .. } = self.coach;
        let request = |evidence: &CoachEvidence| {
            let briefing = evidence::briefing(&present.setup.strategy, evidence, wish);
            Request { is_private: true, ..Request::new("coach", briefing) }
        };
        let fits = |request| allowance.share(BRIEFING_SHARE).covers(Usage::of(adviser.tokens_of(request), 0));
        while evidence.games.len() > 1 && !fits(request(evidence)) {
            evidence.games.pop();
        }
        self.coaching.moments = evidence.failures.len();
        self.coaching.games = evidence.games.len();
        (self.show)(tr!("Asking the coach", "コーチに聞いています"));
        let (proposed, used) =
            adviser::consult(adviser, request(evidence), &self.account, proposal::read).await?;
        self.used = self.used + used;
        Ok(proposed)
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
            DrillStop::Interrupted => bail!(adviser::why_halted(&self.account)),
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
}

/// How far the edit is ahead, in widths of its interval.
fn lead(report: &DrillReport) -> f64 {
    report.comparison.map_or(0.0, |it| it.gap.value / (it.gap.high - it.gap.low).max(f64::EPSILON))
}
