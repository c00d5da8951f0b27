//! Whoever answers for an entrant: a strategy in this process, or a player behind MCP.

mod address;
mod legacy_sse;
mod local;
mod remote;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use self::address::SeatAddress;
use self::local::Local;
pub use self::remote::MAX_PARALLEL;
use self::remote::Remote;
use super::answer::SeatAnswer;
use crate::authoring;
use crate::files::{Files, is_yaml};
use crate::game::Declaration;
use crate::model::purse::{Forecast, Tab};
use crate::player::{Mode, Player, Source};
use crate::problem::Problem;
use crate::settings::Settings;
use crate::strategy::Origin;
use crate::text::excerpt;
use crate::werewolf::Werewolf;
use crate::werewolf::engine::{Ask, Reply};
use crate::werewolf::event::Foul;
use crate::werewolf::rules::{MAX_NAME_CHARS, Rules};
use crate::werewolf::shipped::CROWD;
use crate::werewolf::tool::Tool;

/// The shipped strategy that fills empty seats.
pub const FILLER: &str = "rules";

/// Whether a seat with this label may be there only to fill the table.
pub fn is_filler(label: &str) -> bool {
    label == FILLER || label == CROWD
}
/// A player that takes longer than this to start is called anyway.
const LONGEST_GREETING: Duration = Duration::from_secs(30);

pub const CONTEST_TIME_LIMIT: Duration = Duration::from_secs(120);

pub struct Entrant {
    label: String,
    player: Backend,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct ProbedAnswer {
    pub text: String,
    /// `None` unless the player is a jinro that tells.
    pub source: Option<Source>,
    pub cause: Option<String>,
}

enum Backend {
    Local(Local),
    Remote(Box<Remote>),
}

impl Entrant {
    /// A strategy, run in this process. Starts no command and opens no URL but its model's.
    pub fn strategy(origin: Origin, log_folder: &Path) -> Result<Arc<Entrant>> {
        let label = match &origin {
            Origin::File(path) => path.display().to_string(),
            Origin::Shipped(name) => name.clone(),
        };
        let player =
            authoring::open(origin, Arc::new(Werewolf), Files::default(), log_folder, Mode::Practice)
                .map_err(|problems| anyhow!(Problem::list(&problems)))?;
        Ok(Entrant::of(label, player))
    }

    pub fn of(label: String, player: Arc<Player>) -> Arc<Entrant> {
        Arc::new(Entrant { label, player: Backend::Local(Local::new(player)) })
    }

    pub fn filler(log_folder: &Path) -> Result<Arc<Entrant>> {
        Entrant::strategy(Origin::Shipped(FILLER.to_owned()), log_folder)
    }

    /// A seat as it is typed on the command line: a URL, a strategy's file or name, or a command.
    pub fn typed(text: &str, log_folder: &Path) -> Result<Arc<Entrant>> {
        let is_one_word = !text.contains(char::is_whitespace);
        let origin = Origin::find(Path::new(text), &Werewolf);
        let address = if text.split_whitespace().next().is_some_and(|word| word.contains("://")) {
            SeatAddress::url(text)?
        } else if origin.path().is_none()
            || is_yaml(Path::new(text)) && (is_one_word || Path::new(text).is_file())
        {
            return Entrant::strategy(origin, log_folder);
        } else {
            SeatAddress::command(text)?
        };
        let label = excerpt(&address.label(), 200);
        if !address.is_startable() {
            bail!(tr!(
                "{label}: a seat is a strategy file (.yaml), a shipped strategy such as `rules`, an MCP URL, or a \
                 command in quotes, and this is none of them",
                "{label}: 見つかりません。プレイヤーには、作戦ファイル（.yaml）、rules などの内蔵作戦、MCP の URL、\
                 引用符で囲んだコマンドのいずれかを指定してください"
            ));
        }
        let (settings, _) = Settings::load(None, &mut Files::default());
        Ok(Arc::new(Entrant { label, player: Backend::Remote(Box::new(Remote::new(address, settings))) }))
    }

    /// Asks the player at `url` for one answer. Gives its label, and its legal answer or why there is none.
    pub async fn probe(url: &str, tool: Tool, arguments: Value) -> (String, Result<ProbedAnswer, String>) {
        let remote = match SeatAddress::url(url) {
            Ok(address) => Remote::new(address, Settings::load(None, &mut Files::default()).0),
            Err(error) => return (String::from("URL"), Err(format!("{error:#}"))),
        };
        let is_legal = |answer: &String| {
            let targets = arguments["availableTargets"].as_array();
            !tool.takes_target() || targets.is_some_and(|all| all.iter().any(|name| name == answer))
        };
        let (reply, told) = remote.call_with_source(tool, arguments.clone(), CONTEST_TIME_LIMIT).await;
        let outcome = match reply {
            Reply::Text(text) if is_legal(&text) => Ok(ProbedAnswer {
                text,
                ..told.and_then(|it| serde_json::from_value(it).ok()).unwrap_or_default()
            }),
            Reply::Text(answer) => Err(Foul::IllegalTarget(excerpt(&answer, 60)).describe()),
            Reply::Error(cause) => Err(cause),
            Reply::Late => Err(Foul::Late.describe()),
        };
        remote.close().await;
        (remote.address.label(), outcome)
    }

    /// Safe to print and to record.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Changes when the seat would play differently. May hold secrets.
    pub fn identity(&self) -> String {
        match &self.player {
            Backend::Local(local) => local.identity(),
            Backend::Remote(remote) => remote.address.identity(),
        }
    }

    pub fn player(&self) -> Option<&Arc<Player>> {
        if let Backend::Local(local) = &self.player { Some(&local.player) } else { None }
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.player, Backend::Remote(_))
    }

    /// Whether the seat spends tokens that this process can count.
    pub fn asks_model(&self) -> bool {
        matches!(&self.player, Backend::Local(local) if local.asks_model())
    }

    /// Whether a call takes real time, and perhaps money.
    pub fn waits(&self) -> bool {
        self.asks_model() || self.is_remote()
    }

    /// Gets ready to play, and gives what the user should know beforehand. The seat can be called regardless.
    pub async fn greet(&self) -> Vec<String> {
        let label = &self.label;
        let modelless = |why| {
            tr!(
                "{label} will play on its fallbacks: {why}",
                "{label} は予備の答え（fallback）で対戦します: {why}"
            )
        };
        let unreachable = |why| {
            tr!(
                "{label} cannot be reached, and gets a fault for each call until it can: {why}",
                "{label} に接続できません。つながるまで、呼び出しのたびに反則になります: {why}"
            )
        };
        match &self.player {
            Backend::Local(local) => {
                local.problems().into_iter().chain(local.missing_model().map(modelless)).collect()
            }
            Backend::Remote(remote) => {
                Vec::from_iter(remote.greet(LONGEST_GREETING).await.err().map(unreachable))
            }
        }
    }

    /// A strategy in this process is told what was `declared`, and so understands any persona, as a model would.
    pub async fn answer(
        &self,
        ask: &Ask,
        arguments: Value,
        rules: &Rules,
        declared: &[Declaration],
        tab: &Arc<Tab>,
    ) -> SeatAnswer {
        let started = Instant::now();
        let mut turn = match &self.player {
            Backend::Local(local) => local.answer(ask, arguments, rules, declared, tab).await,
            Backend::Remote(remote) => {
                SeatAnswer::new(ask, remote.call(ask.tool, arguments, rules.time_limit()).await)
            }
        };
        if let Reply::Text(text) = &mut turn.reply {
            // One character past the limit shows that it was passed, and a flood stays out of the record.
            *text = text.trim().chars().take(rules.max_chars.max(MAX_NAME_CHARS) + 1).collect();
        }
        SeatAnswer { millis: started.elapsed().as_millis().try_into().unwrap_or(u64::MAX), ..turn }
    }

    /// What one call would likely cost, once the strategy has a model.
    pub fn forecast(&self, tool: Tool, arguments: impl FnOnce() -> Value) -> Forecast {
        match &self.player {
            Backend::Local(local) => local.forecast(tool, arguments().into()),
            Backend::Remote(_) => Forecast::default(),
        }
    }

    /// Waits for any notes that are still being paid for.
    pub async fn close(&self) {
        match &self.player {
            Backend::Local(local) => local.player.finish().await,
            Backend::Remote(remote) => remote.close().await,
        }
    }
}
