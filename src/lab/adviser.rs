//! A shipped prompt that helps the author, such as the coach's, put to the strategy's own model.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use serde_json::{Value, json};

use super::drill::{Contender, Unanswered};
use crate::lang::Lang;
use crate::model::purse::{Account, Halt};
use crate::model::{ModelSpec, TOKEN_LIMITS, Usage};
use crate::player::{Player, Request, Source};
use crate::werewolf::shipped::COACH;

/// A reply that cannot be read is asked for once more.
const MOST_ASKINGS: usize = 2;

/// The prompts that read games, in the strategy's language.
pub fn coaching_prompts(player: &Player) -> &'static str {
    COACH[usize::from(player.live().setup().strategy.language == Lang::En)]
}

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

/// Gives what `read` makes of the reply, and what it cost or once did. A reply that it cannot read is never kept.
pub async fn consult<T>(
    adviser: &Contender,
    request: Request,
    account: &Arc<Account>,
    read: impl Fn(&str) -> Option<T>,
) -> Result<(Option<T>, Usage)> {
    let mut used = Usage::default();
    let mut askings = 0;
    // One more round, in case an earlier release kept such a reply.
    for _ in 0..=MOST_ASKINGS {
        let answer = match adviser.ask_once(request.clone(), account).await {
            Ok(answer) => answer,
            Err(Unanswered::Unpaid) if askings > 0 => break,
            Err(Unanswered::Unpaid) => bail!(why_halted(account)),
            Err(Unanswered::Outage(cause)) => {
                bail!(tr!("the model did not answer: {cause}", "モデルが答えませんでした: {cause}"))
            }
        };
        if let Some(understood) = read(&answer.text).filter(|_| answer.source == Source::Model) {
            return Ok((Some(understood), used + answer.usage));
        }
        adviser.forget_answer_to(request.clone());
        if answer.is_fresh {
            used = used + answer.usage;
            askings += 1;
        }
        if askings == MOST_ASKINGS {
            break;
        }
    }
    Ok((None, used))
}

pub fn why_halted(account: &Account) -> String {
    match account.halt() {
        Some(Halt::Stopped) => interrupted(),
        Some(Halt::DailyShare) => Halt::DailyShare.explain(),
        Some(Halt::Limit) | None => tr!(
            "the limit is too low to ask the model. Raise it.",
            "上限が少なすぎて、モデルに聞けません。上限を増やしてください。"
        ),
    }
}

pub fn interrupted() -> String {
    tr!(
        "Interrupted. Starting again goes on from here, and pays for nothing twice.",
        "中断しました。もう一度始めると続きから進み、同じ答えに二度は払いません。"
    )
}

/// Each JSON object or list in a reply, whatever stands around it. One inside another is not given by itself.
pub fn json_values(reply: &str) -> Vec<Value> {
    let mut values = Vec::new();
    let mut rest = reply;
    while let Some(start) = rest.find(['{', '[']) {
        let mut stream = serde_json::Deserializer::from_str(&rest[start..]).into_iter();
        let length = match stream.next() {
            Some(Ok(value)) => {
                values.push(value);
                stream.byte_offset()
            }
            // What is inside a value that was cut short is not the whole answer.
            Some(Err(error)) if error.is_eof() => break,
            _ => 1,
        };
        rest = &rest[start + length..];
    }
    values
}
