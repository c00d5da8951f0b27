//! `jinro try`: one real answer. Only the answer goes to stdout.

use anyhow::{Result, bail};

use super::common::{CallArgs, note, print};
use crate::console;
use crate::player::Source;

pub async fn run(args: &CallArgs) -> Result<()> {
    let (player, request) = args.open()?;
    let record = player.answer(request).await;
    player.finish().await;
    console::flush();
    if record.source == Source::Error {
        bail!(record.answer.clone());
    }
    if !record.analysis.is_empty() {
        note(&tr!("Analysis:\n{}\n", "分析:\n{}\n", record.analysis));
    }
    print(&record.answer)?;
    note(&record.line());
    Ok(())
}
