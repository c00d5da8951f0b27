//! A shipped prompt that helps the author, such as the coach's, put to the strategy's own model.

use anyhow::{Result, anyhow};
use itertools::Itertools;
use serde_json::json;

use super::drill::Contender;
use crate::model::{ModelSpec, TOKEN_LIMITS};
use crate::player::Player;

/// The strategy's model and endpoint are used where these are not given.
pub fn open(
    player: &Player,
    prompts: &str,
    model: Option<String>,
    endpoint: Option<String>,
) -> Result<Contender> {
    let mut own = player.live().setup().strategy.model.clone();
    if model.is_some() || endpoint.is_some() {
        own = ModelSpec { name: model, endpoint: endpoint.or(own.endpoint), ..Default::default() };
    }
    // A limit that suits a speech would cut a longer reply.
    own.options.retain(|name, _| !TOKEN_LIMITS.contains(&name.as_str()));
    let model = json!({"name": own.name, "endpoint": own.endpoint, "options": own.options});
    let adviser = Contender::of_text("", player, &format!("{prompts}\nmodel: {model}\n"));
    adviser.map_err(|problems| anyhow!(problems.iter().map(|it| &it.message).join("\n")))
}
