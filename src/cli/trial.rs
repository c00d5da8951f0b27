//! `jinro try`: one real answer. Only the answer goes to stdout.

use anyhow::{Result, bail};

use super::common::{CallArgs, note, print};
use crate::console;
use crate::lab::review::reading;
use crate::player::Source;

pub async fn run(args: &CallArgs) -> Result<()> {
    let (player, request, scene) = args.open()?;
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
    if let Some(reading) = reading(&record, Some(&player.live().setup().strategy)) {
        note(&reading);
    }
    for (expected, is_met) in scene.iter().flat_map(|scene| scene.check(&record.speech())) {
        note(&if is_met {
            tr!("○ As expected: {expected}", "○ 期待どおり: {expected}")
        } else {
            tr!("× Not as expected: {expected}", "× 期待と違います: {expected}")
        });
    }
    Ok(())
}
