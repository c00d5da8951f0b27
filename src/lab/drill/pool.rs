//! The scenes that a drill draws from: typed ones, recorded games, and seeded games with no model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use itertools::Itertools;

use super::scene::{Cast, DrillScene, SceneOrigin, TurningPoint};
use super::typed;
use crate::arena::game::{Deal, Engine};
use crate::arena::{Entrant, Rules, rotate};
use crate::disk::folder_of;
use crate::lab::sittings::gather;
use crate::player::{CallRecord, Player, is_call_log};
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
pub struct SceneFilter {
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
    pub scenes: Vec<DrillScene>,
    pub seed: u64,
}

/// Keeps an even sample of each kind of scene, however many are offered.
struct SceneSampler {
    seed: u64,
    /// One for each game and seat.
    seat_games: usize,
    /// The flag is set for a later speech of the day.
    kinds: BTreeMap<(Role, Tool, Option<TurningPoint>, bool), SceneGroup>,
}

#[derive(Default)]
struct SceneGroup {
    weight: f64,
    /// By lot. The lowest stay.
    kept: BTreeMap<String, DrillScene>,
}

impl Pool {
    /// `reader` lends its `input:` lines.
    pub async fn gather(choice: &SceneFilter, reader: &Strategy, on_skip: fn(Skipped)) -> Result<Pool> {
        let mut scenes =
            typed::read_all(&choice.from.clone().unwrap_or(choice.home.join(TYPED_FOLDER)), reader)?;
        match &choice.from {
            Some(_) if !scenes.is_empty() => {}
            Some(from) => scenes = recorded(choice, Some(from), reader, on_skip)?.finish(),
            None => {
                let has_served = !crate::disk::oldest_first(&choice.log_folder, is_call_log).is_empty();
                let real = has_served.then(|| recorded(choice, None, reader, on_skip).ok()).flatten();
                scenes.extend(
                    real.filter(|it| it.seat_games >= ENOUGH_REAL_GAMES)
                        .into_iter()
                        .flat_map(SceneSampler::finish),
                );
                scenes.extend(practice(choice).await?.finish());
            }
        }
        scenes.retain(|it| choice.wants(it.role, it.tool));
        ensure!(
            !scenes.is_empty(),
            tr!(
                "no scene fits. Check --role, --tool, --players and --from.",
                "当てはまる場面がありません。--role、--tool、--players、--from の指定を確かめてください。"
            )
        );
        Ok(Pool { scenes, seed: choice.seed })
    }
}

impl SceneFilter {
    /// Every scene that is usual for this player's strategy.
    pub fn all_for(player: &Player) -> SceneFilter {
        let home = player.live().origin().path().map_or(Path::new("."), folder_of).to_owned();
        SceneFilter {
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

impl SceneSampler {
    fn new(seed: u64) -> SceneSampler {
        SceneSampler { seed, seat_games: 0, kinds: BTreeMap::new() }
    }

    fn offer(&mut self, scene: DrillScene, turning_point: Option<TurningPoint>) {
        let kind = self.kinds.entry((scene.role, scene.tool, turning_point, scene.weight < 0.5)).or_default();
        kind.weight += scene.weight;
        kind.kept.insert(digest(format!("{} {}", self.seed, scene.id)), scene);
        if kind.kept.len() > MOST_ALIKE {
            kind.kept.pop_last();
        }
    }

    fn finish(self) -> Vec<DrillScene> {
        let weighed = |kind: SceneGroup| {
            let weight = kind.weight / (kind.kept.len() * self.seat_games) as f64;
            kind.kept.into_values().map(move |scene| DrillScene { weight, ..scene })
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

fn recorded(
    choice: &SceneFilter,
    from: Option<&Path>,
    reader: &Strategy,
    on_skip: fn(Skipped),
) -> Result<SceneSampler> {
    let filter = Filter { prefers_served: true, ..Filter::default() };
    let selection = Selection {
        log_folder: choice.log_folder.clone(),
        from: from.map(Path::to_owned),
        filter,
        on_skip: &on_skip,
    };
    let since = selection.start_of_newest(NEWEST_BYTES).filter(|_| from.is_none());
    let keep = |record: CallRecord, view: Arc<View>| {
        let tool = Tool::named(&record.tool).filter(|_| since.is_none_or(|since| record.time >= since))?;
        Some((record.id, tool, record.arguments, view))
    };
    let mut sampler = SceneSampler::new(choice.seed);
    gather(&selection, Some(reader), keep, |seat_game| {
        let cast: Cast = Arc::new(seat_game.cast());
        let fits = choice.players.is_none_or(|players| players == seat_game.view.players.len());
        let calls = seat_game.calls.into_iter().flatten().collect_vec();
        let Some(role) =
            seat_game.role.filter(|_| fits && !calls.is_empty() && (from.is_some() || !cast.is_empty()))
        else {
            return;
        };
        sampler.seat_games += 1;
        for (id, tool, arguments, view) in calls.into_iter().filter(|call| choice.wants(role, call.1)) {
            let table = Table::standard(view.clone());
            let scene = DrillScene {
                id,
                game: seat_game.id.clone(),
                origin: SceneOrigin::Recorded,
                role,
                tool,
                cast: cast.clone(),
                expectations: Vec::new(),
                weight: share_of_day(&table, tool),
                call: Arc::new(move || (arguments.clone(), view.clone())),
            };
            sampler.offer(scene, TurningPoint::at(&table, tool));
        }
    })?;
    Ok(sampler)
}

async fn practice(choice: &SceneFilter) -> Result<SceneSampler> {
    let filler = Entrant::filler(&choice.log_folder)?;
    let mut sampler = SceneSampler::new(choice.seed);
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
        sampler.seat_games += players * count;
    }
    for (scene, turning_point) in try_join_all(games).await?.into_iter().flatten() {
        sampler.offer(scene, turning_point);
    }
    Ok(sampler)
}

async fn play(deal: Deal, player: Arc<Entrant>) -> Vec<(DrillScene, Option<TurningPoint>)> {
    let mut game = Engine::new(deal.clone());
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
    let mut scenes = Vec::new();
    for (number, (moment, weight, turning_point, ask)) in (1..).zip(asked) {
        let (history, tool, role) = (history.clone(), ask.tool, game.role(ask.seat));
        let call = Arc::new(move || {
            let scene =
                Scene { history: &history, moment, seat: ask.seat, tool, targets: ask.targets.clone() };
            (Arc::new(scene.arguments()), Arc::new(scene.view()))
        });
        let scene = DrillScene {
            id: format!("{}.{number}", deal.game_id),
            game: deal.game_id.clone(),
            origin: SceneOrigin::Practice,
            role,
            tool,
            cast: cast.clone(),
            expectations: Vec::new(),
            weight,
            call,
        };
        scenes.push((scene, turning_point));
    }
    scenes
}
