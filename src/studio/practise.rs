//! Practice games and comparisons. Seats are strategies in this process: the page starts no command.

use std::sync::{Arc, OnceLock};

use axum::Json;
use axum::extract::{Query, State};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::edit::Draft;
use super::replies::{
    CurrentRun, GameStory, ListedRun, OddsPoint, Ordered, PracticeStatus, RunDetail, StorySeat,
};
use super::watch::Id;
use super::{Refusal, Reply, Shared, Studio};
use crate::arena::game::Place;
use crate::arena::{Allowance, Entrant, Format, Options, Plan, Rules, Run, Store, store};
use crate::game::Game;
use crate::lab::compare::Matchup;
use crate::lab::estimate;
use crate::text::excerpt;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;

const LISTED_RUNS: usize = 30;

pub struct Practice {
    run: Arc<Run>,
    /// The report, or why there is none, once the run has ended.
    outcome: OnceLock<Result<Value, String>>,
}

#[derive(Deserialize)]
pub struct Order {
    draft: Draft,
    players: usize,
    role: Option<Role>,
    /// With this, the order is for a comparison.
    baseline: Option<Baseline>,
    games: usize,
    max_tokens: Option<u64>,
    is_estimate: bool,
}

#[derive(Deserialize)]
struct Baseline {
    /// A shipped strategy, unless `text` is given.
    name: String,
    text: Option<String>,
}

impl Studio {
    fn store(&self) -> Store {
        Store::new(self.player.folder())
    }

    fn plan(&self, order: &Order) -> Result<Plan, Refusal> {
        let player = self.rehearser(&order.draft)?;
        let edited = Entrant::of(player.live().setup().strategy.name.clone(), player);
        let rules = Rules::for_players(order.players)?;
        let folder = self.player.folder();
        let Some(baseline) = &order.baseline else {
            let format = Format::Single { role: order.role };
            return Ok(Plan::new(
                format,
                rules,
                rand::random::<u32>().into(),
                vec![edited],
                &Entrant::filler(folder)?,
            )?);
        };
        let a = Entrant::of(excerpt(&baseline.name, 60), self.rehearser(&baseline.draft(order.draft.file)?)?);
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
    /// `file` is the one that is being edited.
    fn draft(&self, file: usize) -> Result<Draft, String> {
        match (&self.text, Werewolf.shipped(&self.name)) {
            (Some(text), _) => Ok(Draft { file, text: text.clone() }),
            (None, Some(text)) => Ok(Draft { file: 0, text: text.to_owned() }),
            (None, None) => Err(tr!("there is no such strategy", "その作戦はありません")),
        }
    }
}

pub async fn start(State(studio): Shared, Json(order): Json<Order>) -> Reply<Ordered> {
    let plan = block_in_place(|| studio.plan(&order))?;
    if order.is_estimate {
        return Ok(Json(Ordered::Estimated { tokens: block_in_place(|| estimate::run(&plan).tokens) }));
    }
    let mut current = studio.practice.lock();
    if current.as_ref().is_some_and(|practice| practice.outcome.get().is_none()) {
        Err(tr!("Stop the run that is going on first.", "先に、進行中の練習を止めてください。"))?;
    }
    let run = Run::open(
        plan,
        &studio.store(),
        Options { allowance: Allowance::of_tokens(order.max_tokens), ..Options::default() },
    )?;
    let practice = current.insert(Arc::new(Practice { run, outcome: OnceLock::new() })).clone();
    let id = practice.run.id();
    // On a thread of its own, so that no real call waits behind a game.
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let report = runtime.map_err(Into::into).and_then(|runtime| runtime.block_on(practice.run.play()));
        let report = report.map(|report| json!(report)).map_err(|error| format!("{error:#}"));
        let _ = practice.outcome.set(report);
    });
    Ok(Json(Ordered::Started { id }))
}

pub async fn stop(State(studio): Shared) -> Reply<()> {
    studio.practice.lock().iter().for_each(|practice| practice.run.stop());
    Ok(Json(()))
}

pub async fn status(State(studio): Shared) -> Reply<PracticeStatus> {
    let current = studio.practice.lock().as_ref().map(|practice| CurrentRun {
        id: practice.run.id(),
        progress: practice.run.progress(),
        is_running: practice.outcome.get().is_none(),
        error: practice.outcome.get().and_then(|outcome| outcome.as_ref().err().cloned()),
    });
    let runs =
        studio.store().runs().take(LISTED_RUNS).map(|run| ListedRun { games: run.games().len(), id: run.id });
    Ok(Json(PracticeStatus { current, runs: runs.collect() }))
}

/// One run's games, and its report if it has ended.
pub async fn run(State(studio): Shared, Query(Id { id }): Query<Id>) -> Reply<RunDetail> {
    let run = studio.store().runs().find(|run| run.id == id).ok_or_else(gone)?;
    let current = studio.practice.lock().clone().filter(|practice| practice.run.id() == id);
    let report = run.report().or_else(|| current?.outcome.get()?.clone().ok());
    Ok(Json(RunDetail { report, games: run.games().iter().map(|file| store::game_id(file)).collect() }))
}

/// One game with its secrets, and the odds as an onlooker would have put them after each stage.
pub async fn game(State(studio): Shared, Query(Id { id }): Query<Id>) -> Reply<GameStory> {
    let record = store::read(&studio.store().find(&id).ok_or_else(gone)?)?;
    let strategy = studio.player.live().setup().strategy;
    let odds = record.public_views().dedup_by(|(a, _), (b, _)| a == b).map(|(_, view)| OddsPoint {
        day: view.day,
        odds: Table::new(Arc::new(view), &strategy.vars["weights"], strategy.language).public_chances(),
    });
    let seat = |(place, label): (&Place, &String)| StorySeat {
        name: place.name.clone(),
        role: place.role,
        label: label.clone(),
    };
    Ok(Json(GameStory {
        id,
        seats: record.header.deal.seats.iter().zip(&record.header.labels).map(seat).collect(),
        events: record.game().events().to_vec(),
        fallbacks: record.turns().filter(|turn| turn.is_fallback()).count(),
        odds: block_in_place(|| odds.collect()),
    }))
}

fn gone() -> String {
    tr!("that record is no longer there", "その記録は見つかりません")
}
