//! Plays a plan: games side by side, every stage written down, until done, stopped or out of tokens.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use chrono::Utc;
use futures::{StreamExt, TryStreamExt, future, stream};
use parking_lot::Mutex;
use serde::Serialize;
use tokio_util::task::AbortOnDropHandle;

use super::answer::SeatAnswer;
use super::deal::Deal;
use super::entrant::MAX_PARALLEL;
use super::plan::{Batch, Format, RunPlan, ScheduledGame};
use super::record::GameRecord;
use super::report::{RunReport, RunStop};
use super::score::GameScore;
use super::standings::standings;
use super::store::{self, RunFolder, Store};
use crate::model::purse::{Account, Halt, Paid, Tab};
use crate::player::Source;
use crate::werewolf::engine::Engine;

/// Few enough for a provider's rate limit.
const PARALLEL_WITH_MODELS: usize = 4;

/// After this many fallbacks in a row, an entrant's model is taken to be unreachable.
const DEAD_AFTER: usize = 8;

/// Sees each game after each stage.
pub type Watcher = Box<dyn Fn(&GameRecord) + Send + Sync>;

#[derive(Default)]
pub struct Options {
    /// How many games are played at once.
    pub parallel: Option<usize>,
    /// Counts what is paid this time, and not what was before the run was resumed.
    pub account: Arc<Account>,
    /// Start again even if the same run was left unfinished.
    pub is_fresh: bool,
    pub watcher: Option<Watcher>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunProgress {
    pub games: usize,
    pub total_games: usize,
    pub calls: u64,
    pub tokens: u64,
    pub fallbacks: u64,
    /// Why the first fallback answered.
    pub first_fallback: Option<String>,
    /// This time.
    pub paid: Paid,
    /// Why the purse lets no more be sent.
    pub halt: Option<String>,
}

pub struct Run {
    plan: RunPlan,
    options: Options,
    folder: RunFolder,
    is_resumed: bool,
    progress: Mutex<RunProgress>,
    /// By entrant: calls in a row that its model has not answered.
    streaks: Mutex<HashMap<usize, usize>>,
}

impl Run {
    /// Takes up the same plan's unfinished run, if there is one.
    pub fn open(plan: RunPlan, store: &Store, options: Options) -> Result<Arc<Run>> {
        let fingerprint = plan.fingerprint();
        let resumed = if options.is_fresh { None } else { store.resume(&fingerprint) };
        let was_unfinished = resumed.is_some();
        let folder = resumed.map_or_else(|| store.create(&fingerprint), Ok)?;
        if !options.is_fresh {
            store.carry_over(&plan, &folder);
        }
        let mut progress = RunProgress { total_games: plan.total_games(), ..RunProgress::default() };
        for record in store::game_files(folder.path()).iter().filter_map(|file| store::read(file).ok()) {
            progress.count(record.turns(), record.game());
        }
        let is_resumed = was_unfinished || progress.calls > 0;
        let progress = Mutex::new(progress);
        Ok(Arc::new(Run { plan, options, folder, is_resumed, progress, streaks: Mutex::default() }))
    }

    pub fn plan(&self) -> &RunPlan {
        &self.plan
    }

    /// The run's id in its [`Store`].
    pub fn id(&self) -> String {
        self.folder.id()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    pub fn progress(&self) -> RunProgress {
        let account = self.account();
        RunProgress {
            paid: account.paid(),
            halt: account.halt().map(Halt::explain),
            ..self.progress.lock().clone()
        }
    }

    /// Once this is stopped, [`Run::play`] reports the games that were finished.
    pub fn account(&self) -> &Arc<Account> {
        &self.options.account
    }

    pub async fn play(self: &Arc<Run>) -> Result<RunReport> {
        let batches = self.play_format().await;
        future::join_all(self.plan.entrants.iter().map(|seat| seat.close())).await;
        let batches = batches?;
        let is_complete = batches.iter().map(Vec::len).sum::<usize>() == self.plan.total_games();
        let why = if self.account().halt() == Some(Halt::Stopped) {
            RunStop::Interrupted
        } else if self.is_endpoint_dead() {
            RunStop::DeadEndpoint
        } else {
            RunStop::TokenLimit
        };
        let report = RunReport::new(&self.plan, batches, (!is_complete).then_some(why));
        self.folder.keep_report(&report, is_complete)?;
        Ok(report)
    }

    async fn play_format(self: &Arc<Run>) -> Result<Vec<Vec<GameScore>>> {
        let batches = self.plan.batches();
        let planned = batches.len();
        let mut played = self.play_batches(batches).await?;
        if self.plan.format == Format::Contest && played.len() == planned {
            let ranking: Vec<_> =
                standings(&played.concat(), &self.plan.labels()).iter().map(|it| it.entrant).collect();
            played.extend(self.play_batches(self.plan.final_batches(&ranking)).await?);
        }
        Ok(played)
    }

    /// The scores of the batches that were played to their end, in the order given.
    async fn play_batches(self: &Arc<Run>, batches: Vec<Batch>) -> Result<Vec<Vec<GameScore>>> {
        let tasks = stream::iter(batches.into_iter().enumerate()).map(|(at, batch)| {
            let task = AbortOnDropHandle::new(tokio::spawn(Arc::clone(self).play_batch(batch)));
            async move { anyhow::Ok((at, task.await??)) }
        });
        let mut played: Vec<_> = tasks.buffer_unordered(self.parallel()).try_collect().await?;
        played.sort_by_key(|(at, _)| *at);
        Ok(played.into_iter().filter_map(|(_, scores)| scores).collect())
    }

    async fn play_batch(self: Arc<Run>, batch: Batch) -> Result<Option<Vec<GameScore>>> {
        let mut scores = Vec::new();
        for ScheduledGame { number, deal } in batch {
            let Some(score) = self.play_game(number, deal).await? else { return Ok(None) };
            scores.push(score);
        }
        Ok(Some(scores))
    }

    /// `None` when the run stops before the game ends.
    async fn play_game(&self, number: usize, deal: Deal) -> Result<Option<GameScore>> {
        let earlier = self.folder.game_so_far(number)?.filter(|it| it.header.deal == deal);
        let mut record = earlier.unwrap_or_else(|| {
            let labels =
                deal.seats.iter().map(|place| self.plan.entrants[place.entrant].label().to_owned()).collect();
            GameRecord::new(deal, labels, Utc::now())
        });
        if record.game().is_over() || !self.may_go_on() {
            return Ok(record.score());
        }
        let mut journal = self.folder.journal(number, &record)?;
        while !record.game().is_over() && self.may_go_on() {
            let tab = Tab::in_game(self.account());
            let turns = self.account().dropped().run_until_cancelled(self.ask(&record, &tab)).await;
            let is_whole = tab.close();
            let Some(turns) = turns.filter(|_| is_whole) else { break };
            self.note_streaks(&record.header.deal, &turns);
            journal.append(&turns)?;
            record.push(turns);
            self.progress.lock().count(record.last_stage(), record.game());
            if let Some(watch) = &self.options.watcher {
                watch(&record);
            }
            // Seats with no model never wait, and would keep the thread from everything else.
            tokio::task::yield_now().await;
        }
        if self.is_endpoint_dead() {
            // When the run is resumed, the model is asked what it missed.
            record = record.until_fallback();
            self.folder.journal(number, &record)?;
        }
        Ok(record.score())
    }

    async fn ask(&self, record: &GameRecord, tab: &Arc<Tab>) -> Vec<SeatAnswer> {
        let deal = &record.header.deal;
        let game = record.game();
        let declared = record.declared();
        let asks = game.asks();
        let answers = asks.iter().map(|ask| {
            self.plan.entrants[deal.seats[ask.seat].entrant].answer(
                ask,
                game.scene(ask).arguments(),
                &deal.rules,
                &declared,
                tab,
            )
        });
        future::join_all(answers).await
    }

    fn may_go_on(&self) -> bool {
        self.account().halt().is_none() && !self.is_endpoint_dead()
    }

    fn note_streaks(&self, deal: &Deal, turns: &[SeatAnswer]) {
        for turn in turns {
            let entrant = deal.seats[turn.seat].entrant;
            if turn.source == Some(Source::Model) && !self.is_endpoint_dead() {
                self.streaks.lock().remove(&entrant);
            } else if turn.is_fallback() && self.plan.entrants[entrant].asks_model() {
                *self.streaks.lock().entry(entrant).or_default() += 1;
            }
        }
    }

    /// Only a comparison stops when a model is unreachable. Other runs go on with fallbacks, as the contest would.
    fn is_endpoint_dead(&self) -> bool {
        matches!(self.plan.format, Format::Pairs { .. })
            && self.streaks.lock().values().any(|&calls| calls >= DEAD_AFTER)
    }

    fn parallel(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let waits = self.plan.entrants.iter().any(|seat| seat.waits());
        self.options
            .parallel
            .unwrap_or_else(|| if waits { PARALLEL_WITH_MODELS } else { cores() })
            .clamp(1, MAX_PARALLEL)
    }
}

impl RunProgress {
    fn count<'t>(&mut self, turns: impl IntoIterator<Item = &'t SeatAnswer>, game: &Engine) {
        for turn in turns {
            self.calls += 1;
            self.tokens = self.tokens.saturating_add(turn.tokens());
            if turn.is_fallback() {
                self.fallbacks += 1;
                self.first_fallback.get_or_insert_with(|| turn.cause.clone().unwrap_or_default());
            }
        }
        self.games += usize::from(game.is_over());
    }
}
