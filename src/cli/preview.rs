//! `jinro preview`: the exact messages, with no model call. Only they go to stdout.

use anyhow::{Error, Result, bail};
use itertools::Itertools;

use super::common::{CallArgs, note, print, show_messages};
use crate::authoring::preview;
use crate::werewolf::Werewolf;

pub fn run(args: &CallArgs) -> Result<()> {
    let (player, request, scene) = args.open()?;
    let preview = preview(&Werewolf, &player.live().setup().strategy, request).map_err(Error::msg)?;
    for (index, (stage, messages)) in preview.requests.iter().enumerate() {
        if preview.requests.len() > 1 {
            note(&tr!("--- request {}: {stage}", "--- {} 回目のリクエスト: {stage}", index + 1));
        }
        print(&show_messages(messages))?;
    }
    if !preview.failures.is_empty() {
        bail!(preview.failures.iter().map(|failure| &failure.message).join("\n"));
    }
    let allowed = preview.allowed().join(", ");
    if !allowed.is_empty() {
        note(&tr!("Allowed here: {allowed}", "この場面で許可されていること: {allowed}"));
    }
    for expected in scene.iter().flat_map(|scene| scene.expectations()) {
        note(&tr!("Expected: {expected}", "期待: {expected}"));
    }
    note(&match (preview.requests.len(), &preview.template_answer) {
        (0, Some(answer)) => tr!(
            "No model is asked. The answer is: {answer}",
            "モデルは使いません。答えは次のとおりです: {answer}"
        ),
        (0, None) => tr!("No model is asked.", "モデルは使いません。"),
        _ => tr!("About {} tokens.", "およそ {} トークンです。", preview.estimated_tokens()),
    });
    Ok(())
}
