//! One file to share, proved to send what the strategy and its parents send.

use std::path::Path;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::authoring;
use crate::authoring::preview;
use crate::files::Files;
use crate::player::Request;
use crate::problem::Problem;
use crate::strategy::{Origin, Strategy};
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::Staging;

pub fn export(strategy: &Arc<Strategy>, mut files: Files) -> Result<String, String> {
    let text = authoring::export(&strategy.sources[0].0, &Werewolf, &mut files);
    if text == strategy.sources[0].1 {
        return Ok(text);
    }
    let path = Path::new("export.yaml");
    let (exported, problems) =
        authoring::load(&Origin::File(path.into()), &Werewolf, &mut Files::with_draft(path, &text));
    if exported.is_some_and(|exported| behaviour(&Arc::new(exported)) == behaviour(strategy)) {
        return Ok(text);
    }
    Err(tr!(
        "as one file it would not play the same. A `null` in a child that undoes its parent's override can cause this: remove both.\n{}",
        "1つのファイルにすると、動きが変わってしまいます。土台での上書きを null で取り消している場合は、その両方を消してください。\n{}",
        Problem::list(&problems)
    ))
}

/// What is sent and answered for each role and tool. Cases may change places, so lines are sorted.
fn behaviour(strategy: &Arc<Strategy>) -> Vec<String> {
    let in_scene = |(role, tool): (Role, &String)| {
        let arguments = Staging { role, ..Staging::new(tool, strategy.language) }.arguments();
        let seen = preview(&Werewolf, strategy, Request::new(tool, arguments)).unwrap_or_default();
        let lines = seen.requests.iter().flat_map(|(_, messages)| messages).flat_map(|it| it.content.lines());
        let models = seen.plan().map(|plan| (&plan.models, plan.max_chars));
        format!("{} {:?} {models:?}", lines.sorted().join("\n"), seen.template_answer)
    };
    iproduct!(Role::ALL, strategy.tools.keys().sorted()).map(in_scene).collect()
}
