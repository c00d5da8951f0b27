//! Finds the recorded calls that `log` and `replay` work on.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::common::{LogDirArg, note};
use crate::arena::{FILLER, Store, call_log, store};
use crate::game::Game;
use crate::player::{Record, Source, read_records, record_files};
use crate::strategy::keys;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;

#[derive(clap::Args)]
pub struct Selection {
    #[arg(long, value_name = "ID", help = tr!("Only this call", "この呼び出しだけ"))]
    pub call: Option<String>,
    #[arg(long, value_name = "ID", help = tr!("Only this game", "この対戦だけ"))]
    pub game: Option<String>,
    #[arg(long, help = tr!("Only this tool, such as vote", "このツールだけ（vote など）"))]
    tool: Option<String>,
    #[arg(long, value_parser = |name: &str| Role::try_from(name.to_owned()), help = tr!("Only this role", "この役職だけ"))]
    role: Option<Role>,
    #[arg(long, value_name = "NAME", help = tr!("Only the seat of this name", "この名前の席だけ"))]
    seat: Option<String>,
    #[arg(long, help = tr!("Only this day", "この日だけ"))]
    day: Option<u32>,
    #[arg(long, help = tr!("Only calls that the model did not answer", "モデルが答えられなかった呼び出しだけ"))]
    fallbacks: bool,
    #[arg(long, value_name = "N", help = tr!("Only the last N calls", "最後の N 件だけ"))]
    pub last: Option<usize>,
    #[arg(long, value_name = "FILE", help = tr!("Read only this log file, practice game or folder of a practice run", "この記録ファイルか、この練習試合のフォルダーだけを読む"))]
    from: Option<PathBuf>,
    /// Whether to leave out the seats that only filled a practice table, unless one is asked for.
    #[arg(skip)]
    pub skips_fillers: bool,
    #[command(flatten)]
    pub logs: LogDirArg,
}

impl Selection {
    /// Gives each selected call to `visit`, oldest first. Without `--last`, only the last `usual`.
    pub fn each(&self, usual: Option<usize>, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let mut is_found = false;
        let mut visit = |record| {
            is_found = true;
            visit(record)
        };
        match self.last.or(usual) {
            Some(limit) => self.newest(limit)?.into_iter().try_for_each(visit)?,
            None => self.files().iter().try_for_each(|path| self.read(path, &mut visit))?,
        }
        if !is_found {
            let folder = self.from.as_ref().unwrap_or(&self.logs.log_dir).display();
            bail!(tr!(
                "no recorded call in {folder} matches. `jinro serve` and `jinro play` record them.",
                "{folder} に、当てはまる記録がありません。記録は jinro serve や jinro play で作られます。"
            ));
        }
        Ok(())
    }

    /// Reads from the newest file back, and no further than it must: the logs may hold a gigabyte.
    fn newest(&self, limit: usize) -> Result<Vec<Record>> {
        let (mut kept, mut count) = (Vec::new(), 0);
        for path in self.files().iter().rev() {
            let (room, mut tail) = (limit - kept.len(), VecDeque::new());
            self.read(path, |record| {
                count += 1;
                tail.push_back(record);
                tail.drain(..tail.len().saturating_sub(room));
                Ok(())
            })?;
            kept.splice(..0, tail);
            if count > limit || count > 0 && self.call.is_some() {
                break;
            }
        }
        if count > limit && self.last.is_none() {
            note(&tr!(
                "These are the last {limit} calls. For more, add --last N.",
                "最後の {limit} 件です。増やすには --last N を付けてください。"
            ));
        }
        Ok(kept)
    }

    /// The selected calls of one file.
    fn read(&self, path: &Path, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let tool = self.tool.as_deref().map(|tool| keys::tool(&Werewolf.vocabulary(), tool).unwrap_or(tool));
        let mut offer = |record| if self.admits(&record, tool) { visit(record) } else { Ok(()) };
        if store::is_game(path) {
            match store::read(path) {
                Ok(game) => {
                    let skips = self.skips_fillers
                        && self.seat.is_none()
                        && self.call.is_none()
                        && game.header.labels.iter().any(|label| label != FILLER);
                    let id = store::game_id(path);
                    call_log::records(&game, &id)
                        .filter(|record| !skips || record.strategy != FILLER)
                        .try_for_each(offer)?
                }
                Err(why) => note(&format!("{why:#}")),
            }
            return Ok(());
        }
        for record in
            read_records(path).with_context(|| tr!("cannot read {}", "{} を読めません", path.display()))?
        {
            match record {
                Ok(record) => offer(record)?,
                Err(why) => note(&why),
            }
        }
        Ok(())
    }

    /// The logs of served calls and the newest practice run, or the practice game that is asked for.
    fn files(&self) -> Vec<PathBuf> {
        match &self.from {
            Some(folder) if folder.is_dir() => return store::game_files(folder),
            Some(file) => return vec![file.clone()],
            None => {}
        }
        let practice = Store::new(&self.logs.log_dir);
        let holding = |call: &String| {
            let mut games = practice.runs().flat_map(|run| run.games());
            games.find(|file| call.starts_with(&call_log::id_prefix(&store::game_id(file))))
        };
        if let Some(game) =
            self.call.as_ref().and_then(holding).or_else(|| practice.find(self.game.as_ref()?))
        {
            return vec![game];
        }
        let served = record_files(&self.logs.log_dir);
        let played = practice.runs().map(|run| run.games()).max_by_key(|games| last_written(games));
        let mut groups = [played.unwrap_or_default(), served];
        groups.sort_by_key(|files| last_written(files));
        groups.concat()
    }

    fn admits(&self, record: &Record, tool: Option<&str>) -> bool {
        self.call.as_ref().is_none_or(|id| record.id == *id)
            && self.game.as_ref().is_none_or(|id| record.game.as_ref() == Some(id))
            && self.seat.as_ref().is_none_or(|name| record.seat.as_ref() == Some(name))
            && tool.is_none_or(|tool| record.tool == tool)
            && self.role.is_none_or(|role| record.role.as_deref().and_then(Role::parse) == Some(role))
            && self.day.is_none_or(|day| record.day == day)
            && (!self.fallbacks || matches!(record.source, Source::Fallback | Source::Error))
    }
}

fn last_written(files: &[PathBuf]) -> Option<SystemTime> {
    files.last()?.metadata().and_then(|file| file.modified()).ok()
}
