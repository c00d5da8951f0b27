//! Practice games and comparisons. Seats are strategies in this process: the page starts no command.

use std::path::PathBuf;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tokio::task::block_in_place;

use super::files::EditorText;
use super::replies::{CurrentRun, ListedRun, Ordered, PracticeStatus, RunDetail};
use super::spending::Limit;
use super::watch::Id;
use super::{Refusal, RouteResult, Shared, Studio, background};
use crate::arena::{Entrant, Format, Options, Run, RunPlan, RunStop, Store, store};
use crate::game::Game;
use crate::lab::changes::is_same;
use crate::lab::compare::Matchup;
use crate::lab::diagnosis::verify_models;
use crate::lab::estimate;
use crate::lab::telling::GameStory;
use crate::lang;
use crate::stored::{self, Versioned};
use crate::text::excerpt;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;

const ORDER_FILE: &str = "order.json";

/// An ended `Run` is dropped and only its status kept, since its lock would stop the run from being resumed.
pub enum Practice {
    Running(Arc<Run>),
    Ended(CurrentRun),
}

impl Practice {
    fn status(&self) -> CurrentRun {
        match self {
            Practice::Running(run) => {
                CurrentRun { id: run.id(), progress: run.progress(), is_running: true, error: None }
            }
            Practice::Ended(status) => status.clone(),
        }
    }
}

#[derive(Deserialize)]
pub struct PracticeOrder {
    #[serde(flatten)]
    subject: PracticeSubject,
    #[serde(flatten)]
    limit: Limit,
    is_estimate: bool,
}

/// A comparison's is kept in its folder, so that it can be resumed whatever the editor holds by then.
#[derive(Clone, Serialize, Deserialize)]
pub struct PracticeSubject {
    draft: EditorText,
    players: usize,
    role: Option<Role>,
    /// With this, the order is for a comparison.
    baseline: Option<Baseline>,
    games: usize,
}

impl Versioned for PracticeSubject {
    const VERSION: u64 = 1;
}

#[derive(Clone, Serialize, Deserialize)]
struct Baseline {
    /// A shipped strategy, unless `text` is given.
    name: String,
    text: Option<String>,
}

impl Studio {
    fn store(&self) -> Store {
        Store::new(self.player.folder())
    }

    fn plan(&self, order: &PracticeSubject) -> Result<RunPlan, Refusal> {
        let player = self.practice_player(&order.draft)?;
        let edited = Entrant::of(player.live().setup().strategy.name.clone(), player);
        let rules = Rules::for_players(order.players)?;
        let folder = self.player.folder();
        let Some(baseline) = &order.baseline else {
            let format = Format::Single { role: order.role };
            return Ok(RunPlan::new(
                format,
                rules,
                (*self.game_seed.lock()).into(),
                vec![edited],
                &Entrant::filler(folder)?,
            )?);
        };
        let before = baseline.draft(&order.draft)?;
        if self.place(&before)? == self.place(&order.draft)? && is_same(&before.text, &order.draft.text) {
            Err(tr!(
                "Those two are the same strategy. Edit the text, or choose another to compare with.",
                "同じ作戦どうしは比べられません。作戦を書き変えるか、別の相手を選んでください。"
            ))?;
        }
        let a = Entrant::of(excerpt(&baseline.name, 60), self.practice_player(&before)?);
        let matchup = Matchup {
            a,
            b: edited,
            opponents: Vec::new(),
            rules,
            games: Some(order.games),
            role: None,
            seed: None,
        };
        Ok(matchup.plan(folder)?)
    }
}

impl Baseline {
    fn draft(&self, edited: &EditorText) -> Result<EditorText, String> {
        match (&self.text, Werewolf.shipped(&self.name)) {
            (Some(text), _) => Ok(EditorText { text: text.clone(), ..edited.clone() }),
            (None, Some(text)) => Ok(EditorText { file: 0, name: None, text: text.to_owned() }),
            (None, None) => Err(tr!("there is no such strategy", "その作戦はありません")),
        }
    }
}

pub async fn start(State(studio): Shared, Json(order): Json<PracticeOrder>) -> RouteResult<Ordered> {
    let plan = block_in_place(|| studio.plan(&order.subject))?;
    let allowance = studio.allowance(&order.limit)?;
    if order.is_estimate {
        let quote = block_in_place(|| estimate::run(&plan, Some(&studio.store()), allowance, true));
        return Ok(Json(Ordered::Estimated(quote)));
    }
    let mut current = studio.practice.lock();
    if matches!(*current, Some(Practice::Running(_))) {
        Err(tr!("Stop the run that is going on first.", "先に、進行中の練習を止めてください。"))?;
    }
    let run = Run::open(
        plan,
        &studio.store(),
        Options { account: order.limit.account(allowance), ..Options::default() },
    )?;
    let id = run.id();
    let is_comparison = order.subject.baseline.is_some();
    if is_comparison {
        stored::write(&run.folder().join(ORDER_FILE), &order.subject)?;
    }
    let shared = studio.clone();
    *current = Some(Practice::Running(run.clone()));
    background::start(move || {
        let outcome = background::survive(|| {
            background::run_here(async {
                verify_models(&run.plan().players(), run.account()).await?;
                run.play().await
            })
        });
        // A game that reached its limit keeps its seed, so that starting again goes on with it.
        let is_paused = outcome.as_ref().is_ok_and(|report| report.stopped == Some(RunStop::TokenLimit));
        if !is_comparison && !is_paused {
            *shared.game_seed.lock() = rand::random();
        }
        let error = outcome.err().map(|error| format!("{error:#}"));
        let status = CurrentRun { is_running: false, error, ..Practice::Running(run).status() };
        *shared.practice.lock() = Some(Practice::Ended(status));
    });
    Ok(Json(Ordered::Started { id }))
}

pub async fn stop(State(studio): Shared) -> RouteResult<()> {
    if let Some(Practice::Running(run)) = &*studio.practice.lock() {
        run.account().stop();
    }
    Ok(Json(()))
}

pub async fn status(State(studio): Shared) -> RouteResult<PracticeStatus> {
    let current = studio.practice.lock().as_ref().map(Practice::status);
    let runs = studio.store().runs().map(|run| {
        let games = run.games();
        let headers = games.iter().take(2).filter_map(|file| store::header(file)).collect_vec();
        ListedRun {
            games: games.len(),
            is_finished: run.is_finished,
            started: headers.first().map(|it| it.started),
            labels: headers.iter().filter_map(|it| Some(it.tried()?.0.to_owned())).unique().collect(),
            id: run.id,
        }
    });
    Ok(Json(PracticeStatus { current, runs: block_in_place(|| runs.collect_vec()) }))
}

/// One run's games, and its report if it has ended.
pub async fn run(State(studio): Shared, Query(Id { id }): Query<Id>) -> RouteResult<RunDetail> {
    let run = studio.store().runs().find(|run| run.id == id).ok_or_else(gone)?;
    let games = run.games();
    let title = |file: &PathBuf| {
        let header = store::header(file)?;
        let (label, role) = header.tried()?;
        Some(format!("{label} · {}", role.name(lang::current())))
    };
    let order = stored::read::<PracticeSubject>(&run.folder.join(ORDER_FILE));
    Ok(Json(RunDetail {
        report: run.report(),
        games: games.iter().map(|file| store::game_id(file)).collect(),
        titles: block_in_place(|| games.iter().map(|file| title(file).unwrap_or_default()).collect()),
        order: order.filter(|_| !run.is_finished).map(|it| serde_json::json!(it)),
    }))
}

/// One game with its secrets.
pub async fn game(State(studio): Shared, Query(Id { id }): Query<Id>) -> RouteResult<GameStory> {
    let record = store::read(&studio.store().find(&id).ok_or_else(gone)?)?;
    Ok(Json(block_in_place(|| GameStory::of_practice(id, &record))))
}

pub fn gone() -> String {
    tr!("that record is no longer there", "その記録は見つかりません")
}
