//! The strategy and settings in use, which a save replaces only when it loads.

use std::path::PathBuf;
use std::sync::Arc;

use chrono::{DateTime, Local};
use parking_lot::Mutex;

use super::{Origin, Strategy, load};
use crate::files::Files;
use crate::game::Game;
use crate::problem::Problem;
use crate::settings::Settings;
use crate::{console, disk};

const KEPT_VERSIONS: usize = 1000;

/// What one call sees from its start to its end.
#[derive(Clone)]
pub struct Setup {
    pub strategy: Arc<Strategy>,
    pub settings: Arc<Settings>,
    pub loaded: DateTime<Local>,
}

impl Setup {
    /// Loads a strategy with its `.env`. There is no setup if one of the problems is an error.
    pub fn load(origin: &Origin, game: &dyn Game, files: &mut Files) -> (Option<Setup>, Vec<Problem>) {
        let (settings, strategy, problems) = load_parts(origin, game, files);
        (
            settings.zip(strategy).map(|(settings, strategy)| Setup {
                strategy,
                settings,
                loaded: Local::now(),
            }),
            problems,
        )
    }
}

fn load_parts(
    origin: &Origin,
    game: &dyn Game,
    files: &mut Files,
) -> (Option<Arc<Settings>>, Option<Arc<Strategy>>, Vec<Problem>) {
    let (settings, mut problems) = Settings::load(origin.path(), files);
    let is_sound = !problems.iter().any(Problem::is_error);
    let (strategy, more) = load(origin, game, files, settings.secrets());
    problems.extend(more);
    (is_sound.then(|| Arc::new(settings)), strategy.map(Arc::new), problems)
}

struct State {
    origin: Origin,
    setup: Setup,
    problems: Vec<Problem>,
    files: Files,
}

pub struct Live {
    game: Arc<dyn Game>,
    /// Where each accepted version is kept.
    archive: Option<PathBuf>,
    state: Mutex<State>,
    /// Keeps an older reload from finishing after a newer one.
    reloading: Mutex<()>,
}

impl Live {
    /// Fails with the problems when the strategy or its `.env` has an error. `files` may hold a draft.
    pub fn open(
        origin: Origin,
        game: Arc<dyn Game>,
        mut files: Files,
        archive: Option<PathBuf>,
    ) -> Result<Arc<Live>, Vec<Problem>> {
        let (setup, problems) = Setup::load(&origin, &*game, &mut files);
        let Some(setup) = setup else { return Err(problems) };
        let state = Mutex::new(State { origin, setup, problems, files });
        let live = Live { game, archive, state, reloading: Mutex::default() };
        live.keep(&live.setup().strategy);
        Ok(Arc::new(live))
    }

    pub fn game(&self) -> &Arc<dyn Game> {
        &self.game
    }

    pub fn setup(&self) -> Setup {
        self.state.lock().setup.clone()
    }

    pub fn origin(&self) -> Origin {
        self.state.lock().origin.clone()
    }

    /// The problems of the latest load, accepted or not.
    pub fn problems(&self) -> Vec<Problem> {
        self.state.lock().problems.clone()
    }

    pub fn archive(&self) -> Option<&PathBuf> {
        self.archive.as_ref()
    }

    pub(super) fn files(&self) -> Files {
        self.state.lock().files.clone()
    }

    /// Serves another file from now on.
    pub fn switch(&self, origin: Origin) {
        self.state.lock().origin = origin;
        self.reload(Files::default());
    }

    /// Loads again, taking the content of any file in `files` from there, and says what came of it.
    pub fn reload(&self, mut files: Files) {
        let _alone = self.reloading.lock();
        let (origin, mut setup) = (self.origin(), self.setup());
        let (settings, strategy, problems) = load_parts(&origin, &*self.game, &mut files);
        setup.settings = settings.unwrap_or(setup.settings);
        if let Some(strategy) = strategy {
            self.keep(&strategy);
            (setup.strategy, setup.loaded) = (strategy, Local::now());
        }
        let (file, version, since) =
            (origin.label(), &setup.strategy.version, setup.loaded.format("%H:%M:%S"));
        let outcome = if problems.iter().any(Problem::is_error) {
            tr!(
                "Still playing with the last good version ({version}, loaded at {since}).",
                "前回の正しい設定（版 {version}、{since} に読み込み）で対戦を続けています。"
            )
        } else {
            tr!(
                "{since} Reloaded {file} (version {version}).",
                "{since} {file} を読み込み直しました（版 {version}）。"
            )
        };
        let report = format!("{}\n{outcome}", Problem::list(&problems));
        *self.state.lock() = State { origin, setup, problems, files };
        console::say(report.trim_start());
    }

    /// Keeps the strategy's file as `VERSION.yaml`, and each parent file as `VERSION.N.yaml`.
    fn keep(&self, strategy: &Strategy) {
        let Some(folder) = &self.archive else { return };
        for (depth, (origin, text)) in strategy.sources.iter().enumerate() {
            let name = if depth == 0 {
                format!("{}.yaml", strategy.version)
            } else {
                format!("{}.{depth}.yaml", strategy.version)
            };
            if depth == 0 || origin.path().is_some() {
                let _ = disk::replace(&folder.join(name), text.as_bytes());
            }
        }
        disk::keep_newest(folder, KEPT_VERSIONS, |name| {
            name.ends_with(".yaml") && name.bytes().take(12).all(|byte| byte.is_ascii_hexdigit())
        });
    }
}
