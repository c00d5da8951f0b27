//! The scenes that a drill draws from: typed ones, recorded games, and seeded games with no model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use itertools::Itertools;

use super::scene::{DrillScene, SceneOrigin, TurningPoint};
use super::typed;
use crate::arena::{Deal, Entrant, named_for, rotate};
use crate::disk::folder_of;
use crate::lang::Lang;
use crate::player::Player;
use crate::records::{Filter, Selection, Skipped, ViewedCall, has_served_calls};
use crate::strategy::{Origin, Strategy};
use crate::text::digest;
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;
use crate::werewolf::scene::Scene;
use crate::werewolf::shipped::CROWD;
use crate::werewolf::table::Table;
use crate::werewolf::table::playout::Truth;
use crate::werewolf::tool::Tool;

/// Players at a table, and games there. The contest too is mostly played at tables of nine.
const TABLES: [(usize, usize); 2] = [(9, 126), (13, 26)];
const GAMES_AT_ONE_TABLE: usize = 130;
/// One seat in this many plays `rules`, and gives the scenes, so that what the seat did before makes sense. The rest
/// are of the crowd.
const SEATS_FOR_ONE_SCENE_GIVER: usize = 3;
/// The most scenes kept of one `SceneKind`, from recorded games and again from practice games.
const MOST_ALIKE: usize = 48;
/// With this many served games whose roles were revealed, their scenes are drawn too.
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
    /// What it was narrowed to.
    pub role: Option<Role>,
    pub tool: Option<Tool>,
}

/// Keeps an even sample of each kind of scene, however many are offered.
struct SceneSampler {
    seed: u64,
    /// How many games the scenes came from, counting each seat's separately.
    seat_games: usize,
    kinds: BTreeMap<SceneKind, SceneGroup>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SceneKind {
    role: Role,
    tool: Tool,
    turning_point: Option<TurningPoint>,
    /// The seat has spoken before on the same day.
    is_later_speech: bool,
}

impl SceneKind {
    fn at(table: &Table, role: Role, tool: Tool) -> SceneKind {
        let is_later_speech = tool == Tool::Speak && table.speeches_today() > 0;
        SceneKind { role, tool, turning_point: TurningPoint::at(table, tool), is_later_speech }
    }
}

#[derive(Default)]
struct SceneGroup {
    weight: f64,
    /// By a hash of each scene's id. The lowest stay, which makes a random sample.
    kept: BTreeMap<String, DrillScene>,
}

impl Pool {
    /// Calls are read with the `input:` lines of `reader`.
    pub async fn gather(filter: &SceneFilter, reader: &Strategy, on_skip: fn(Skipped)) -> Result<Pool> {
        let mut scenes =
            typed::read_all(&filter.from.clone().unwrap_or(filter.home.join(TYPED_FOLDER)), reader)?;
        match &filter.from {
            Some(_) if !scenes.is_empty() => {}
            Some(from) => scenes = recorded(filter, Some(from), reader, on_skip)?.finish(),
            None => {
                if has_served_calls(&filter.log_folder)
                    && let Ok(real) = recorded(filter, None, reader, on_skip)
                    && real.seat_games * filter.role.map_or(1, |_| Role::ALL.len()) >= ENOUGH_REAL_GAMES
                {
                    scenes.extend(real.finish());
                }
                scenes.extend(practice(filter, reader.language).await?.finish());
            }
        }
        scenes.retain(|it| filter.wants(it.role, it.tool));
        ensure!(
            !scenes.is_empty(),
            tr!(
                "no scene fits. Check --role, --tool, --players and --from.",
                "当てはまる場面がありません。--role、--tool、--players、--from の指定を確かめてください。"
            )
        );
        Ok(Pool { scenes, seed: filter.seed, role: filter.role, tool: filter.tool })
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

    fn offer(&mut self, scene: DrillScene, kind: SceneKind) {
        let group = self.kinds.entry(kind).or_default();
        group.weight += scene.weight;
        group.kept.insert(digest(format!("{} {}", self.seed, scene.id)), scene);
        if group.kept.len() > MOST_ALIKE {
            group.kept.pop_last();
        }
    }

    fn finish(self) -> Vec<DrillScene> {
        let weighed = |group: SceneGroup| {
            let weight = group.weight / (group.kept.len() * self.seat_games) as f64;
            group.kept.into_values().map(move |scene| DrillScene { weight, ..scene })
        };
        self.kinds.into_values().flat_map(weighed).collect()
    }
}

/// A scene's weight. Each speech is judged as if it were the seat's last of the day, so a day's speeches share a
/// weight of about 1. The first gets most of it, since claims and results are told there.
fn share_of_day(table: &Table, tool: Tool) -> f64 {
    match (tool, table.speeches_today()) {
        (Tool::Speak, 0) => 0.8,
        (Tool::Speak, earlier) => 0.2 / (earlier * earlier) as f64,
        _ => 1.0,
    }
}

fn recorded(
    filter: &SceneFilter,
    from: Option<&Path>,
    reader: &Strategy,
    on_skip: fn(Skipped),
) -> Result<SceneSampler> {
    let selection = Selection {
        log_folder: filter.log_folder.clone(),
        from: from.map(Path::to_owned),
        filter: Filter { prefers_served: true, ..Filter::default() },
        on_skip: &on_skip,
    };
    let since = if from.is_none() { selection.start_of_newest(NEWEST_BYTES) } else { None };
    let keep = |ViewedCall { record, view, .. }| {
        if since.is_some_and(|since| record.time < since) {
            return None;
        }
        Some((record.id, Tool::named(&record.tool)?, record.arguments, view))
    };
    let mut sampler = SceneSampler::new(filter.seed);
    selection.seat_games(Some(reader), keep, |seat_game| {
        let truth = Arc::new(seat_game.truth());
        let fits = filter.players.is_none_or(|players| players == seat_game.view.players.len());
        let calls = seat_game.calls.into_iter().flatten().collect_vec();
        let Some(role) = seat_game.role.filter(|&role| filter.role.is_none_or(|it| it == role)) else {
            return;
        };
        if !fits || calls.is_empty() || from.is_none() && truth.cast.is_empty() {
            return;
        }
        sampler.seat_games += 1;
        for (id, tool, arguments, view) in calls.into_iter().filter(|call| filter.wants(role, call.1)) {
            let table = Table::standard(view.clone());
            let scene = DrillScene {
                id,
                game: seat_game.game.to_string(),
                origin: SceneOrigin::Recorded,
                role,
                tool,
                claimed: table.roles_claimed(),
                truth: truth.clone(),
                expectations: Vec::new(),
                weight: share_of_day(&table, tool),
                call: Arc::new(move || (arguments.clone(), view.clone())),
            };
            sampler.offer(scene, SceneKind::at(&table, role, tool));
        }
    })?;
    Ok(sampler)
}

async fn practice(filter: &SceneFilter, language: Lang) -> Result<SceneSampler> {
    let scene_giver = Entrant::filler(&filter.log_folder)?;
    let crowd = Entrant::strategy(Origin::Shipped(CROWD.to_owned()), &filter.log_folder)?;
    let mut sampler = SceneSampler::new(filter.seed);
    let mut games = Vec::new();
    for (players, count) in
        filter.players.map_or(TABLES.to_vec(), |players| vec![(players, GAMES_AT_ONE_TABLE)])
    {
        let deals = rotate(
            &named_for(language, Rules::for_players(players)?),
            &Vec::from_iter(0..players),
            count,
            filter.seed,
            &format!("d{players}-"),
        );
        for deal in deals {
            let gives_scenes = deal.seats.iter().map(|seat| match filter.role {
                Some(role) => seat.role == role,
                None => seat.entrant % SEATS_FOR_ONE_SCENE_GIVER == 0,
            });
            let gives_scenes = gives_scenes.collect_vec();
            sampler.seat_games += gives_scenes.iter().filter(|&&it| it).count();
            games.push(tokio::spawn(play(deal, gives_scenes, [crowd.clone(), scene_giver.clone()])));
        }
    }
    for (scene, kind) in try_join_all(games).await?.into_iter().flatten() {
        sampler.offer(scene, kind);
    }
    Ok(sampler)
}

/// `players` are for the seats that give no scenes, and for those that do.
async fn play(
    deal: Deal,
    gives_scenes: Vec<bool>,
    players: [Arc<Entrant>; 2],
) -> Vec<(DrillScene, SceneKind)> {
    let mut game = deal.start();
    let mut asked = Vec::new();
    while !game.is_over() {
        let mut replies = Vec::new();
        for ask in game.asks() {
            let scene = game.scene(&ask);
            let player = &players[usize::from(gives_scenes[ask.seat])];
            replies
                .push(player.answer(&ask, scene.arguments(), &deal.rules, &[], &Arc::default()).await.reply);
            if !gives_scenes[ask.seat] {
                continue;
            }
            let table = Table::standard(Arc::new(scene.view()));
            let weight = share_of_day(&table, ask.tool);
            let kind = SceneKind::at(&table, deal.seats[ask.seat].role, ask.tool);
            asked.push((scene.moment, weight, kind, table.roles_claimed(), ask));
        }
        game.answer(&replies);
    }
    let cast = deal.seats.iter().map(|place| (place.name.clone(), place.role)).collect();
    let truth = Arc::new(Truth { cast, rules: Arc::new(deal.rules.clone()) });
    let history = Arc::new(game.history().clone());
    let mut scenes = Vec::new();
    for (number, (moment, weight, kind, claimed, ask)) in (1..).zip(asked) {
        let SceneKind { role, tool, .. } = kind;
        let history = history.clone();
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
            claimed,
            truth: truth.clone(),
            expectations: Vec::new(),
            weight,
            call,
        };
        scenes.push((scene, kind));
    }
    scenes
}
