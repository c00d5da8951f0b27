//! The scenes that a drill draws from: typed ones, recorded games, and seeded games with no model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use itertools::Itertools;

use super::exercise::{Cast, Exercise, Origin, TurningPoint};
use super::typed;
use crate::arena::game::{Deal, Game};
use crate::arena::{Entrant, Rules, rotate};
use crate::disk::folder_of;
use crate::lab::sittings::gather;
use crate::player::{Player, Record, is_call_log};
use crate::records::{Filter, Selection, Skipped};
use crate::strategy::Strategy;
use crate::text::digest;
use crate::werewolf::role::Role;
use crate::werewolf::scene::Scene;
use crate::werewolf::table::Table;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

/// Players at a table, and games there. The contest too is mostly played at tables of nine.
const TABLES: [(usize, usize); 2] = [(9, 63), (13, 13)];
const GAMES_AT_ONE_TABLE: usize = 65;
/// Of one role, tool and turning point, from each origin.
const MOST_ALIKE: usize = 48;
/// With this many served games whose roles were revealed, their scenes are asked before any others.
const ENOUGH_REAL_GAMES: usize = 9;
/// Only this much of the newest served calls is read, unless `from` asks for them.
const NEWEST_BYTES: u64 = 128 << 20;
/// Scenes typed in this folder, beside the strategy, are part of every drill.
pub const TYPED_FOLDER: &str = "scenes";

#[derive(Clone)]
pub struct Choice {
    pub from: Option<PathBuf>,
    pub role: Option<Role>,
    pub tool: Option<Tool>,
    pub players: Option<usize>,
    pub seed: u64,
    pub log_folder: PathBuf,
    /// The strategy's folder.
    pub home: PathBuf,
}

#[derive(Clone)]
pub struct Pool {
    pub exercises: Vec<Exercise>,
    pub seed: u64,
}

/// Keeps an even sample of each kind of scene, however many are offered.
struct Sieve {
    seed: u64,
    /// One for each game and seat.
    sittings: usize,
    /// The flag is set for a later speech of the day.
    kinds: BTreeMap<(Role, Tool, Option<TurningPoint>, bool), Kind>,
}

#[derive(Default)]
struct Kind {
    weight: f64,
    /// By lot. The lowest stay.
    kept: BTreeMap<String, Exercise>,
}

impl Pool {
    /// `reader` lends its `input:` lines.
    pub async fn gather(choice: &Choice, reader: &Strategy, on_skip: fn(Skipped)) -> Result<Pool> {
        let mut exercises =
            typed::read_all(&choice.from.clone().unwrap_or(choice.home.join(TYPED_FOLDER)), reader)?;
        match &choice.from {
            Some(_) if !exercises.is_empty() => {}
            Some(from) => exercises = recorded(choice, Some(from), reader, on_skip)?.finish(),
            None => {
                let has_served = !crate::disk::oldest_first(&choice.log_folder, is_call_log).is_empty();
                let real = has_served.then(|| recorded(choice, None, reader, on_skip).ok()).flatten();
                exercises.extend(
                    real.filter(|it| it.sittings >= ENOUGH_REAL_GAMES).into_iter().flat_map(Sieve::finish),
                );
                exercises.extend(practice(choice).await?.finish());
            }
        }
        exercises.retain(|it| choice.wants(it.role, it.tool));
        ensure!(
            !exercises.is_empty(),
            tr!(
                "no scene fits. Check --role, --tool, --players and --from.",
                "当てはまる場面がありません。--role、--tool、--players、--from の指定を確かめてください。"
            )
        );
        Ok(Pool { exercises, seed: choice.seed })
    }
}

impl Choice {
    /// Every scene that is usual for this player's strategy.
    pub fn all_for(player: &Player) -> Choice {
        let home = player.live().origin().path().map_or(Path::new("."), folder_of).to_owned();
        Choice {
            from: None,
            role: None,
            tool: None,
            players: None,
            seed: 1,
            log_folder: player.folder().to_owned(),
            home,
        }
    }

    fn wants(&self, role: Role, tool: Tool) -> bool {
        tool != Tool::Result && self.role.is_none_or(|it| it == role) && self.tool.is_none_or(|it| it == tool)
    }
}

impl Sieve {
    fn new(seed: u64) -> Sieve {
        Sieve { seed, sittings: 0, kinds: BTreeMap::new() }
    }

    fn offer(&mut self, exercise: Exercise, turning_point: Option<TurningPoint>) {
        let kind = self
            .kinds
            .entry((exercise.role, exercise.tool, turning_point, exercise.weight < 0.5))
            .or_default();
        kind.weight += exercise.weight;
        kind.kept.insert(digest(format!("{} {}", self.seed, exercise.id)), exercise);
        if kind.kept.len() > MOST_ALIKE {
            kind.kept.pop_last();
        }
    }

    fn finish(self) -> Vec<Exercise> {
        let weighed = |kind: Kind| {
            let weight = kind.weight / (kind.kept.len() * self.sittings) as f64;
            kind.kept.into_values().map(move |exercise| Exercise { weight, ..exercise })
        };
        self.kinds.into_values().flat_map(weighed).collect()
    }
}

/// A speech is judged as the seat's last of the day, so those of one day count as about one between them. Claims and
/// results come in the first.
fn share_of_day(table: &Table, tool: Tool) -> f64 {
    match (tool, table.speeches_today()) {
        (Tool::Speak, 0) => 0.8,
        (Tool::Speak, earlier) => 0.2 / (earlier * earlier) as f64,
        _ => 1.0,
    }
}

fn recorded(choice: &Choice, from: Option<&Path>, reader: &Strategy, on_skip: fn(Skipped)) -> Result<Sieve> {
    let filter = Filter { prefers_served: true, ..Filter::default() };
    let selection = Selection {
        log_folder: choice.log_folder.clone(),
        from: from.map(Path::to_owned),
        filter,
        on_skip: &on_skip,
    };
    let since = selection.start_of_newest(NEWEST_BYTES).filter(|_| from.is_none());
    let keep = |record: Record, view: Arc<View>| {
        let tool = Tool::named(&record.tool).filter(|_| since.is_none_or(|since| record.time >= since))?;
        Some((record.id, tool, record.arguments, view))
    };
    let mut sieve = Sieve::new(choice.seed);
    gather(&selection, Some(reader), keep, |sitting| {
        let cast: Cast = Arc::new(sitting.cast());
        let fits = choice.players.is_none_or(|players| players == sitting.view.players.len());
        let calls = sitting.calls.into_iter().flatten().collect_vec();
        let Some(role) =
            sitting.role.filter(|_| fits && !calls.is_empty() && (from.is_some() || !cast.is_empty()))
        else {
            return;
        };
        sieve.sittings += 1;
        for (id, tool, arguments, view) in calls.into_iter().filter(|call| choice.wants(role, call.1)) {
            let table = Table::standard(view.clone());
            let exercise = Exercise {
                id,
                game: sitting.id.clone(),
                origin: Origin::Recorded,
                role,
                tool,
                cast: cast.clone(),
                expectations: Vec::new(),
                weight: share_of_day(&table, tool),
                call: Arc::new(move || (arguments.clone(), view.clone())),
            };
            sieve.offer(exercise, TurningPoint::at(&table, tool));
        }
    })?;
    Ok(sieve)
}

async fn practice(choice: &Choice) -> Result<Sieve> {
    let filler = Entrant::filler(&choice.log_folder)?;
    let mut sieve = Sieve::new(choice.seed);
    let mut games = Vec::new();
    for (players, count) in
        choice.players.map_or(TABLES.to_vec(), |players| vec![(players, GAMES_AT_ONE_TABLE)])
    {
        let deals = rotate(
            &Rules::for_players(players)?,
            &Vec::from_iter(0..players),
            count,
            choice.seed,
            &format!("d{players}-"),
        );
        games.extend(deals.into_iter().map(|deal| tokio::spawn(play(deal, filler.clone()))));
        sieve.sittings += players * count;
    }
    for (exercise, turning_point) in try_join_all(games).await?.into_iter().flatten() {
        sieve.offer(exercise, turning_point);
    }
    Ok(sieve)
}

async fn play(deal: Deal, player: Arc<Entrant>) -> Vec<(Exercise, Option<TurningPoint>)> {
    let mut game = Game::new(deal.clone());
    let mut asked = Vec::new();
    while !game.is_over() {
        let mut replies = Vec::new();
        for ask in game.asks() {
            let scene = game.scene(&ask);
            replies.push(player.answer(&ask, scene.arguments(), &deal.rules).await.reply);
            let table = Table::standard(Arc::new(scene.view()));
            asked.push((
                scene.moment,
                share_of_day(&table, ask.tool),
                TurningPoint::at(&table, ask.tool),
                ask,
            ));
        }
        game.answer(&replies);
    }
    let cast: Cast = Arc::new(deal.seats.iter().map(|place| (place.name.clone(), place.role)).collect());
    let history = Arc::new(game.history().clone());
    let mut exercises = Vec::new();
    for (number, (moment, weight, turning_point, ask)) in (1..).zip(asked) {
        let (history, tool, role) = (history.clone(), ask.tool, game.role(ask.seat));
        let call = Arc::new(move || {
            let scene =
                Scene { history: &history, moment, seat: ask.seat, tool, targets: ask.targets.clone() };
            (Arc::new(scene.arguments()), Arc::new(scene.view()))
        });
        let exercise = Exercise {
            id: format!("{}.{number}", deal.game_id),
            game: deal.game_id.clone(),
            origin: Origin::Practice,
            role,
            tool,
            cast: cast.clone(),
            expectations: Vec::new(),
            weight,
            call,
        };
        exercises.push((exercise, turning_point));
    }
    exercises
}
