//! The strategy and settings in use, which a save replaces only when it loads.

use std::sync::{Arc, OnceLock};

use chrono::{DateTime, Local};
use parking_lot::Mutex;

use super::{Lint, Origin, Strategy, load};
use crate::console;
use crate::files::Files;
use crate::game::Game;
use crate::problem::Problem;
use crate::settings::Settings;

type Keeper = Box<dyn Fn(&Arc<Strategy>) + Send + Sync>;

/// What one call sees from its start to its end.
#[derive(Clone)]
pub struct Setup {
    pub strategy: Arc<Strategy>,
    pub settings: Arc<Settings>,
    pub loaded: DateTime<Local>,
}

impl Setup {
    /// Loads a strategy with its `.env`. There is no setup if one of the problems is an error.
    pub fn load(
        origin: &Origin,
        game: &dyn Game,
        files: &mut Files,
        lint: Lint,
    ) -> (Option<Setup>, Vec<Problem>) {
        let LoadedParts { settings, strategy, problems } = load_parts(origin, game, files, lint);
        let setup = settings.zip(strategy).map(|(settings, strategy)| Setup {
            strategy,
            settings,
            loaded: Local::now(),
        });
        (setup, problems)
    }
}

/// The settings and the strategy are each `None` if their own file has an error.
struct LoadedParts {
    settings: Option<Arc<Settings>>,
    strategy: Option<Arc<Strategy>>,
    problems: Vec<Problem>,
}

fn load_parts(origin: &Origin, game: &dyn Game, files: &mut Files, lint: Lint) -> LoadedParts {
    let (settings, mut problems) = Settings::load(origin.path(), files);
    let is_sound = !problems.iter().any(Problem::is_error);
    let (strategy, more) = load(origin, game, files, settings.secrets(), lint);
    problems.extend(more);
    LoadedParts { settings: is_sound.then(|| Arc::new(settings)), strategy: strategy.map(Arc::new), problems }
}

struct LatestLoad {
    origin: Origin,
    setup: Setup,
    problems: Vec<Problem>,
    files: Files,
    time: DateTime<Local>,
}

pub struct Live {
    game: Arc<dyn Game>,
    lint: Lint,
    keeper: OnceLock<Keeper>,
    state: Mutex<LatestLoad>,
    /// Keeps an older reload from finishing after a newer one.
    reloading: Mutex<()>,
}

impl Live {
    /// Fails with the problems when the strategy or its `.env` has an error. `files` may hold a draft.
    pub fn open(
        origin: Origin,
        game: Arc<dyn Game>,
        mut files: Files,
        lint: Lint,
    ) -> Result<Arc<Live>, Vec<Problem>> {
        let (setup, problems) = Setup::load(&origin, &*game, &mut files, lint);
        let Some(setup) = setup else { return Err(problems) };
        let state = Mutex::new(LatestLoad { origin, setup, problems, files, time: Local::now() });
        Ok(Arc::new(Live { game, lint, keeper: OnceLock::new(), state, reloading: Mutex::default() }))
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

    /// When the files were last read, accepted or not.
    pub fn read_at(&self) -> DateTime<Local> {
        self.state.lock().time
    }

    /// Shows `keep` the strategy in use, and from now on each one that a reload accepts.
    pub fn on_accept(&self, keep: impl Fn(&Arc<Strategy>) + Send + Sync + 'static) {
        self.keeper.get_or_init(|| Box::new(keep))(&self.setup().strategy);
    }

    /// All that the latest load looked at.
    pub fn files(&self) -> Files {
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
        let origin = self.origin();
        let mut setup = self.setup();
        let LoadedParts { settings, strategy, problems } =
            load_parts(&origin, &*self.game, &mut files, self.lint);
        setup.settings = settings.unwrap_or(setup.settings);
        if let Some(strategy) = strategy {
            if let Some(keep) = self.keeper.get() {
                keep(&strategy);
            }
            setup.strategy = strategy;
            setup.loaded = Local::now();
        }
        let file = origin.label();
        let version = &setup.strategy.version;
        let since = setup.loaded.format("%H:%M:%S");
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
        *self.state.lock() = LatestLoad { origin, setup, problems, files, time: Local::now() };
        console::say(report.trim_start());
    }
}
