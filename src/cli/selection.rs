//! The flags with which `log` and `replay` choose recorded calls.

use std::path::PathBuf;

use anyhow::Result;

use super::common::{LogDirArg, note};
use crate::game::Game;
use crate::player::CallRecord;
use crate::records::{Filter, Latest, Selection, Skipped};
use crate::strategy::keys;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;

#[derive(clap::Args)]
pub struct SelectionArgs {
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
    #[arg(long, value_name = "NAME", help = tr!("Only the strategy of this name", "この名前の作戦だけ"))]
    strategy: Option<String>,
    #[arg(long, help = tr!("Only calls that the model did not answer", "モデルが答えられなかった呼び出しだけ"))]
    fallbacks: bool,
    #[arg(long, value_name = "N", help = tr!("Only the last N calls", "最後の N 件だけ"))]
    pub last: Option<usize>,
    #[arg(long, value_name = "FILE", help = tr!("Read only this log file, practice game, AIWolf log, or folder of them", "この記録ファイル（練習試合や人狼知能のログも可）か、このフォルダーだけを読む"))]
    from: Option<PathBuf>,
    #[arg(skip)]
    pub skips_fillers: bool,
    #[command(flatten)]
    pub logs: LogDirArg,
}

impl SelectionArgs {
    /// Gives each selected call to `visit`, oldest first. Without `--last`, only the last `usual`.
    pub fn each(&self, usual: Option<usize>, visit: impl FnMut(CallRecord) -> Result<()>) -> Result<()> {
        let Some(limit) = self.last.or(usual) else { return self.selection().each(visit) };
        let Latest { records, has_more } = self.selection().latest(limit)?;
        if has_more && self.last.is_none() {
            note(&tr!(
                "These are the last {limit} calls. For more, add --last N.",
                "最後の {limit} 件です。増やすには --last N を付けてください。"
            ));
        }
        records.into_iter().try_for_each(visit)
    }

    pub fn selection(&self) -> Selection<'static> {
        let tool = self.tool.as_deref().map(|tool| keys::tool(&Werewolf.vocabulary(), tool).unwrap_or(tool));
        let filter = Filter {
            call: self.call.clone(),
            game: self.game.clone(),
            tool: tool.map(str::to_owned),
            role: self.role,
            seat: self.seat.clone(),
            day: self.day,
            strategy: self.strategy.clone(),
            prefers_served: false,
            only_fallbacks: self.fallbacks,
            skips_fillers: self.skips_fillers,
        };
        let on_skip = &|skipped: Skipped| note(&skipped.to_string());
        Selection { log_folder: self.logs.log_dir.clone(), from: self.from.clone(), filter, on_skip }
    }
}
