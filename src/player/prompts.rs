//! The strategy's MCP prompts, which a client fetches and sends to a model of its own.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::Request;
use super::context::{Situation, Step};
use crate::game::Game;
use crate::strategy::Strategy;

/// The text of one of the strategy's MCP prompts. An argument that is not given is empty.
pub fn render_prompt(
    game: &dyn Game,
    strategy: &Arc<Strategy>,
    name: &str,
    mut arguments: Map<String, Value>,
) -> Result<String, String> {
    let prompt = strategy
        .prompts
        .get(name)
        .ok_or_else(|| tr!("there is no prompt `{name}`", "「{name}」というプロンプトはありません"))?;
    for (argument, _) in &prompt.arguments {
        arguments.entry(argument).or_insert("".into());
    }
    let situation =
        Arc::new(Situation::new(game, strategy.clone(), Request::new(name, Value::Object(arguments)))?);
    let render = |text| situation.context(&Step::default(), 0).render(text).map_err(|error| error.message);
    prompt.text.as_ref().map_or(Ok(String::new()), render)
}
