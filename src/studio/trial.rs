//! Drills and coaching: the cost first, then one at a time in the background.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Json;
use axum::extract::State;
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::task::block_in_place;

use super::edit::With;
use super::files::EditorText;
use super::replies::{TrialKind, TrialOutcome, TrialStatus};
use super::spending::Limit;
use super::{Refusal, RouteResult, Shared, Studio, background};
use crate::lab::coach::{self, Coach, Wishes};
use crate::lab::drill::{self, Contender, Drill, Pool, SceneFilter, previous};
use crate::lab::estimate::Quote;
use crate::model::purse::{Account, Allowance};
use crate::player::{Mode, Player};

const QUOTE_LASTS: Duration = Duration::from_secs(60);

pub struct Trial {
    pub account: Arc<Account>,
    pub status: Mutex<TrialStatus>,
}

#[derive(Deserialize)]
pub struct TrialOrder {
    #[serde(flatten)]
    limit: Limit,
    is_estimate: bool,
    #[serde(default)]
    wish: String,
    /// For the coaching alone.
    model: Option<String>,
}

impl Studio {
    /// The saved text and the draft. If those are the same, the version before and the saved text.
    fn before_and_after(&self, draft: &EditorText) -> Result<Vec<Contender>, Refusal> {
        let (file, path) = self.place(draft)?;
        let saved = self.current(file, &path);
        let edited = self.practice_player(draft)?;
        let before = if saved.text == draft.text {
            previous(&edited, &self.entry()).with_context(|| {
                tr!(
                    "Edit the strategy first: there is no other version to compare with.",
                    "比べる版がありません。先に作戦を書き変えてください。"
                )
            })?
        } else {
            // What is on disk may have an error. Then the last good version is what plays.
            let playing = || Player::new(self.player.live().clone(), self.player.folder(), Mode::Practice);
            let player = self
                .practice_player(&EditorText { text: saved.text, ..draft.clone() })
                .unwrap_or_else(|_| playing());
            Contender::new(&tr!("the saved version", "保存済みの版"), player)
        };
        Ok(vec![before, Contender::new(&tr!("the editor's text", "エディターの作戦"), edited)])
    }

    pub(super) fn begin(
        &self,
        kind: TrialKind,
        text: String,
        account: Arc<Account>,
        work: impl AsyncFnOnce(&Trial) -> Result<TrialOutcome> + Send + 'static,
    ) -> RouteResult<Option<Quote>> {
        let mut current = self.trial.lock();
        if current.as_ref().is_some_and(|trial| trial.status.lock().is_running) {
            Err(tr!("Stop the test that is going on first.", "先に、進行中の検証を止めてください。"))?;
        }
        let status =
            TrialStatus { id: rand::random(), kind, is_running: true, text, ..TrialStatus::default() };
        let trial = current.insert(Arc::new(Trial { account, status: Mutex::new(status) })).clone();
        background::start(move || {
            let outcome = background::survive(|| background::run_here(work(&trial)));
            let mut status = trial.status.lock();
            status.is_running = false;
            match outcome {
                Ok(outcome) => status.outcome = Some(Arc::new(outcome)),
                Err(error) => status.error = Some(format!("{error:#}")),
            }
        });
        Ok(Json(None))
    }
}

impl Trial {
    /// Its id, and whether it is running.
    pub fn progress(&self) -> (u32, bool) {
        let status = self.status.lock();
        (status.id, status.is_running)
    }

    pub fn show(&self, stage: String) {
        self.status.lock().stage = stage;
    }
}

/// The scenes of a drill whose cost has been shown, kept for a while so that starting it need not find them again.
pub struct QuotedPool {
    strategy_version: String,
    pool: Pool,
}

impl Studio {
    async fn quote_drill(self: Arc<Self>, contenders: Vec<Contender>, allowance: Allowance) -> Result<Quote> {
        let strategy_version = contenders[1].setup.strategy.version.clone();
        let (cost, pool) = background::wait_for(move || {
            background::run_here(async {
                let pool = gather_scenes(&contenders[1]).await?;
                Ok((Drill::new(contenders, pool.clone()).await?.cost(allowance).await?.quote, pool))
            })
        })
        .await?;
        *self.quoted_pool.lock() = Some(QuotedPool { strategy_version, pool });
        tokio::spawn(async move {
            tokio::time::sleep(QUOTE_LASTS).await;
            *self.quoted_pool.lock() = None;
        });
        Ok(cost)
    }
}

async fn gather_scenes(edited: &Contender) -> Result<Pool> {
    Pool::gather(&SceneFilter::all_for(&edited.player), &edited.setup.strategy, drop).await
}

/// Gives the cost for an estimate, and otherwise starts.
pub async fn drill(
    State(studio): Shared,
    Json(With { draft, more }): Json<With<TrialOrder>>,
) -> RouteResult<Option<Quote>> {
    let contenders = block_in_place(|| studio.before_and_after(&draft))?;
    let allowance = studio.allowance(&more.limit)?.or_usual(drill::USUAL_TOKENS);
    if more.is_estimate {
        return Ok(Json(Some(studio.quote_drill(contenders, allowance).await?)));
    }
    let quoted = studio
        .quoted_pool
        .lock()
        .take()
        .filter(|it| it.strategy_version == contenders[1].setup.strategy.version);
    studio.begin(TrialKind::Drill, draft.text, more.limit.account(allowance), async move |trial| {
        let pool = match quoted {
            Some(quoted) => quoted.pool,
            None => gather_scenes(&contenders[1]).await?,
        };
        let show = |scenes| trial.show(tr!("{scenes} scenes judged", "{scenes} 場面を採点しました"));
        let report = Drill::new(contenders, pool).await?.run(&trial.account, show).await?;
        Ok(TrialOutcome::Drill(Box::new(report)))
    })
}

/// Gives the cost for an estimate, and otherwise starts.
pub async fn coach(
    State(studio): Shared,
    Json(With { draft, more }): Json<With<TrialOrder>>,
) -> RouteResult<Option<Quote>> {
    if studio.place(&draft)?.0 > 0 {
        Err(tr!(
            "The coach edits the first file of the list. Choose that one.",
            "コーチが直すのは、一覧の最初のファイルです。そちらを選んでください。"
        ))?;
    }
    let allowance = studio.allowance(&more.limit)?.or_usual(coach::USUAL_TOKENS);
    let wishes = Wishes { wish: more.wish, model: more.model, endpoint: None };
    let coach = block_in_place(|| {
        let player = studio.practice_player(&draft)?;
        Ok::<_, Refusal>(Coach::new(player.clone(), wishes, SceneFilter::all_for(&player), allowance)?)
    })?;
    if more.is_estimate {
        let quote = background::wait_for(move || background::run_here(async { Ok(coach.cost().await) }));
        return Ok(Json(Some(quote.await?)));
    }
    studio.begin(TrialKind::Coach, draft.text, more.limit.account(allowance), async move |trial| {
        let coaching = coach.run(&trial.account, |stage| trial.show(stage)).await?;
        // With no disk, the page still has it for as long as this server runs.
        let _ = coach.offer(&coaching);
        Ok(TrialOutcome::Coach(coaching))
    })
}

/// The last coaching of this strategy, from the page or from the command.
pub async fn offers(State(studio): Shared) -> RouteResult<Option<serde_json::Value>> {
    Ok(Json(block_in_place(|| coach::last_coaching(&studio.player))))
}

pub async fn status(State(studio): Shared) -> RouteResult<Option<TrialStatus>> {
    let status = |trial: &Arc<Trial>| {
        // The cost is read last, so that an ended trial never shows less than it paid.
        let status = trial.status.lock().clone();
        TrialStatus { paid: trial.account.paid(), ..status }
    };
    Ok(Json(studio.trial.lock().as_ref().map(status)))
}

pub async fn stop(State(studio): Shared) -> RouteResult<()> {
    if let Some(trial) = &*studio.trial.lock() {
        trial.account.stop();
    }
    Ok(Json(()))
}
