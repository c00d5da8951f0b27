//! Practice games and comparisons. Seats are strategies in this process: the page starts no command.

use std::sync::{Arc, OnceLock};

use axum::Json;
use axum::extract::{Query, State};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::edit::Draft;
use super::watch::Id;
use super::{Refusal, Reply, Shared, Studio};
use crate::arena::{Entrant, Format, Options, Plan, Rules, Run, Store, estimate, store};
use crate::game::Game;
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
        let mut seats = vec![Entrant::of(player.live().setup().strategy.name.clone(), player)];
        let (mut format, mut seed) = (Format::Single { role: order.role }, rand::random::<u32>().into());
        if let Some(Baseline { name, text }) = &order.baseline {
            let earlier = text.clone().map(|text| Draft { file: order.draft.file, text });
            let shipped = || Some(Draft { file: 0, text: Werewolf.shipped(name)?.to_owned() });
            let draft = earlier
                .or_else(shipped)
                .ok_or_else(|| tr!("there is no such strategy", "その作戦はありません"))?;
            seats.insert(0, Entrant::of(crate::text::excerpt(name, 60), self.rehearser(&draft)?));
            // A fixed seed, so that a comparison that was stopped goes on where it was.
            (format, seed) = (Format::Pairs { games: order.games }, 1);
        }
        Ok(Plan::new(
            format,
            Rules::for_players(order.players)?,
            seed,
            seats,
            &Entrant::filler(self.player.folder())?,
        )?)
    }
}

pub async fn start(State(studio): Shared, Json(order): Json<Order>) -> Reply {
    let plan = block_in_place(|| studio.plan(&order))?;
    if order.is_estimate {
        return Ok(Json(json!({"tokens": block_in_place(|| estimate::tokens(&plan))})));
    }
    let mut current = studio.practice.lock();
    if current.as_ref().is_some_and(|practice| practice.outcome.get().is_none()) {
        Err(tr!("Stop the run that is going on first.", "先に、進行中の練習を止めてください。"))?;
    }
    let run =
        Run::open(plan, &studio.store(), Options { max_tokens: order.max_tokens, ..Options::default() })?;
    let practice = current.insert(Arc::new(Practice { run, outcome: OnceLock::new() })).clone();
    let id = practice.run.id();
    // On a thread of its own, so that no real call waits behind a game.
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let report = runtime.map_err(Into::into).and_then(|runtime| runtime.block_on(practice.run.play()));
        let report = report.map(|report| json!(report)).map_err(|error| format!("{error:#}"));
        let _ = practice.outcome.set(report);
    });
    Ok(Json(json!({"id": id})))
}

pub async fn stop(State(studio): Shared) -> Reply {
    studio.practice.lock().iter().for_each(|practice| practice.run.stop());
    Ok(Json(Value::Null))
}

pub async fn status(State(studio): Shared) -> Reply {
    let current = studio.practice.lock().as_ref().map(|practice| {
        let error = practice.outcome.get().and_then(|outcome| outcome.as_ref().err());
        json!({"id": practice.run.id(), "progress": practice.run.progress(), "is_running": practice.outcome.get().is_none(), "error": error})
    });
    let runs =
        studio.store().runs().take(LISTED_RUNS).map(|run| json!({"id": run.id, "games": run.games().len()}));
    Ok(Json(json!({"current": current, "runs": runs.collect_vec()})))
}

/// One run's games, and its report if it has ended.
pub async fn run(State(studio): Shared, Query(Id { id }): Query<Id>) -> Reply {
    let run = studio.store().runs().find(|run| run.id == id).ok_or_else(gone)?;
    let current = studio.practice.lock().clone().filter(|practice| practice.run.id() == id);
    let report = run.report().or_else(|| current?.outcome.get()?.clone().ok());
    Ok(Json(
        json!({"report": report, "games": run.games().iter().map(|file| store::game_id(file)).collect_vec()}),
    ))
}

/// One game with its secrets, and the odds as an onlooker would have put them after each stage.
pub async fn game(State(studio): Shared, Query(Id { id }): Query<Id>) -> Reply {
    let record = store::read(&studio.store().find(&id).ok_or_else(gone)?)?;
    let strategy = studio.player.live().setup().strategy;
    let odds = record.public_views().dedup_by(|(a, _), (b, _)| a == b).map(|(_, view)| {
        let day = view.day;
        json!({"day": day, "odds": Table::new(Arc::new(view), &strategy.vars["weights"], strategy.language).variable("public_odds")})
    });
    let seats = record.header.deal.seats.iter().zip(&record.header.labels);
    Ok(Json(json!({
        "id": id,
        "seats": seats.map(|(place, label)| json!({"name": place.name, "role": place.role, "label": label})).collect_vec(),
        "events": record.game().events(),
        "fallbacks": record.turns().filter(|turn| turn.is_fallback()).count(),
        "odds": block_in_place(|| odds.collect_vec()),
    })))
}

fn gone() -> String {
    tr!("that record is no longer there", "その記録は見つかりません")
}
