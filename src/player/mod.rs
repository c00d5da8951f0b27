//! One call to one answer: prompt, deadline, reading the reply, memory, the record.

mod answer;
mod answering;
mod arguments;
mod ask;
mod context;
mod fallback;
mod in_flight;
mod isolation;
mod lanes;
mod prompts;
mod reading;
mod record;
mod store;
mod vetting;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use context::{Situation, Step};
pub use fallback::{auto_answer, legal};
pub use in_flight::Pending;
use parking_lot::Mutex;
pub use prompts::render_prompt;
pub use reading::without_meant;
pub use record::{Attempt, CallRecord, SOURCE_KEY, Source, Stage};
use serde_json::Value;
use store::{CallLog, Declarations, Entries, Experiences, Memory};
pub use store::{experience_files, is_call_log, log_limit};
use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::console;
use crate::descriptors::SHARES;
use crate::game::{Declaration, Experience, Lesson};
use crate::model::Client;
use crate::model::purse::{Purse, Tab};
use crate::strategy::{Fuel, Live, Setup, Strategy};

const MAX_CALLS_IN_FLIGHT: usize = 512;
const MAX_NOTICES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A real game: calls are logged and printed, and memory is kept on disk.
    Serving,
    /// A trial: the only trace that it leaves is in the purse.
    Practice,
}

#[derive(Clone)]
pub struct Request {
    pub tool: String,
    pub arguments: Arc<Value>,
    /// The caller's own limits. The strategy's apply where they are tighter.
    pub deadline: Option<Duration>,
    pub max_chars: Option<usize>,
    pub counts_spaces: bool,
    /// Cancelled when the caller no longer waits for the answer.
    pub left: CancellationToken,
    pub fuel: Fuel,
    /// What earlier games have taught. A serving player fills this in.
    pub experience: Option<Arc<dyn Experience>>,
    pub is_served: bool,
    /// Nobody hears the answer, so it is taken whole, and not read as a speech.
    pub is_private: bool,
    /// What the seat remembered when a recorded call was first asked.
    pub memory: Option<String>,
    /// As [`Call::declared`](crate::game::Call::declared). A serving player fills this in.
    pub declared: DeclarationSource,
    /// What practice is charged to.
    pub tab: Arc<Tab>,
}

type DeclarationSource = Arc<dyn Fn(Option<&str>) -> Vec<Declaration> + Send + Sync>;

impl Request {
    pub fn new(tool: &str, arguments: impl Into<Arc<Value>>) -> Request {
        Request {
            tool: tool.to_owned(),
            arguments: arguments.into(),
            deadline: None,
            max_chars: None,
            counts_spaces: true,
            left: CancellationToken::new(),
            fuel: Fuel::default(),
            experience: None,
            is_served: false,
            is_private: false,
            memory: None,
            declared: Arc::new(|_| Vec::new()),
            tab: Arc::default(),
        }
    }

    pub fn charged_to(self, tab: &Arc<Tab>) -> Request {
        Request { left: tab.account().dropped().child_token(), tab: tab.clone(), ..self }
    }

    pub fn with_declared(self, declared: Vec<Declaration>) -> Request {
        Request { declared: Arc::new(move |_| declared.clone()), ..self }
    }
}

pub struct Player {
    live: Arc<Live>,
    mode: Mode,
    folder: PathBuf,
    client: Client,
    memory: Memory,
    declarations: Arc<Declarations>,
    experiences: Arc<Experiences>,
    entries: Entries,
    purse: Arc<Purse>,
    log: CallLog,
    told: Mutex<HashSet<String>>,
    /// One permit for each call that may wait for a model. A call that gets none has its fallback at once.
    slots: Semaphore,
    isolation: isolation::Isolation,
    /// One seat at a time rewrites the notes, so that none is lost.
    learning: tokio::sync::Mutex<()>,
    tasks: TaskTracker,
    pub in_flight: in_flight::InFlight,
}

impl Player {
    /// `folder` is the log folder.
    pub fn new(live: Arc<Live>, folder: &Path, mode: Mode) -> Arc<Player> {
        let tasks = TaskTracker::new();
        Arc::new(Player {
            experiences: Experiences::new(folder.join("memory"), live.game().clone(), tasks.clone()),
            live,
            mode,
            folder: folder.to_owned(),
            client: Client::default(),
            memory: Memory::new(folder.join("memory"), mode),
            declarations: Arc::new(Declarations::new(folder.join("memory"))),
            entries: Entries::new(folder, mode),
            purse: Purse::of(folder),
            log: CallLog::new(folder),
            told: Mutex::default(),
            // Some connections must stay free, or the next call could not even be heard.
            slots: Semaphore::new(MAX_CALLS_IN_FLIGHT.min(SHARES.incoming * 5 / 6)),
            isolation: Default::default(),
            learning: Default::default(),
            tasks,
            in_flight: Default::default(),
        })
    }

    pub fn live(&self) -> &Arc<Live> {
        &self.live
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn purse(&self) -> &Arc<Purse> {
        &self.purse
    }

    /// Where what this entry has learnt is kept.
    pub fn experience_file(&self, strategy: &Strategy) -> PathBuf {
        self.experiences.file(&self.entries.key(strategy))
    }

    /// Returns at once.
    pub fn teach(&self, strategy: &Strategy, lesson: Lesson) {
        self.experiences.add(&self.entries.key(strategy), lesson);
    }

    /// The work that [`Player::finish`] waits for.
    pub fn tasks(&self) -> &TaskTracker {
        &self.tasks
    }

    /// Answers within the deadline, whatever happens. Dropping the future abandons the call.
    pub async fn answer(self: &Arc<Self>, request: Request) -> Arc<CallRecord> {
        let started = Instant::now();
        let is_large = arguments::is_large(&request.arguments);
        let player = self.clone();
        let call = async move { answer::answer(&player, player.live.setup(), request, started).await };
        self.isolation.run(is_large, call).await
    }

    /// Waits for the calls in flight, and for any notes that are being written.
    pub async fn finish(&self) {
        self.tasks.close();
        self.tasks.wait().await;
        self.tasks.reopen();
    }

    fn publish(&self, record: CallRecord, setup: &Setup) -> Arc<CallRecord> {
        let record = Arc::new(record);
        if self.mode == Mode::Serving {
            console::say(record.line());
            if let Err(error) = self.log.append(&record, &setup.settings) {
                let folder = self.folder.display();
                self.tell_once("log", || {
                    tr!(
                        "Cannot write the log in {folder}: {error}. Play goes on.",
                        "{folder} に記録を書けません（{error}）。対戦は続けます。"
                    )
                });
            }
        }
        record
    }

    pub fn tell_once(&self, topic: &str, message: impl FnOnce() -> String) {
        let mut told = self.told.lock();
        if told.len() < MAX_NOTICES && told.insert(topic.to_owned()) {
            console::say(message());
        }
    }
}
