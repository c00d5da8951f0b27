//! A model writes the account of one game. Code keeps only what cites a speech or a call that exists.

mod reply;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::adviser;
use super::diagnosis::verify_models;
use super::drill::Contender;
use super::estimate::Quote;
use super::review::explanation::{Explanation, KeptExplanations};
use super::review::{Reviewed, Transcript};
use crate::model::Endpoint;
use crate::model::purse::{Account, Allowance, Forecast};
use crate::player::{Player, Request};
use crate::records::GameId;
use crate::text::excerpt;

pub const USUAL_TOKENS: u64 = 200_000;
/// Of all the speeches together. Only the longest games of 13 have more.
const MOST_CHARS: usize = 60_000;

pub struct Explainer {
    adviser: Contender,
    game: GameId,
    seat: Option<String>,
    calls: usize,
    /// One that this model has given of the game as it now stands.
    kept: Option<Explanation>,
    transcript: Transcript,
    model: String,
}

impl Explainer {
    /// `game` is one that was told whole. The strategy's own model is asked, unless another is named.
    pub fn new(player: &Player, game: &mut Reviewed, model: Option<String>) -> Result<Explainer> {
        let adviser = adviser::open(player, adviser::coaching_prompts(player), model, None)?;
        let transcript = game.whole.take().context("the game was not told whole")?.transcript;
        let endpoint = Endpoint::resolve(&adviser.setup.strategy.model, &adviser.setup.settings);
        let model = endpoint.map(|it| excerpt(&it.model, 80)).unwrap_or_default();
        let calls = game.counts.calls;
        let kept = game
            .explanation
            .clone()
            .filter(|it| it.calls == calls && (it.model == model || model.is_empty()));
        Ok(Explainer {
            adviser,
            game: game.game.clone(),
            seat: game.seat.clone(),
            calls,
            kept,
            transcript,
            model,
        })
    }

    pub fn cost(&self, allowance: Allowance) -> Quote {
        let forecast =
            if self.kept.is_some() { Forecast::default() } else { self.adviser.cost_of(self.request()) };
        Quote::new(forecast, allowance, &self.adviser.player)
    }

    pub async fn run(&self, account: &Arc<Account>) -> Result<Explanation> {
        if let Some(kept) = &self.kept {
            return Ok(kept.clone());
        }
        if let Some(why) = self.adviser.missing_model() {
            bail!(tr!("an explanation needs a model: {why}", "感想戦にはモデルが必要です: {why}"));
        }
        verify_models(&[&self.adviser.player], account).await?;
        let read = |text: &str| reply::read(text, &self.transcript);
        let (findings, _) = adviser::consult(&self.adviser, self.request(), account, read).await?;
        let reply::Findings { points, lines, dropped } = findings.with_context(|| {
            tr!(
                "the model's reply could not be read, or cited nothing that is in the game, so nothing was kept. Try again, or with a stronger model.",
                "モデルの返事を読み取れなかったか、対戦にある発言を一つも引いていなかったため、何も残していません。もう一度試すか、もっと賢いモデルを指定してください。"
            )
        })?;
        let explanation =
            Explanation { model: self.model.clone(), points, lines, dropped, calls: self.calls };
        let kept = KeptExplanations::new(self.adviser.player.folder());
        if let Err(error) = kept.keep(&self.game, self.seat.as_deref(), &explanation) {
            crate::console::say(tr!(
                "The explanation cannot be kept: {error}",
                "感想戦を保存できません（{error}）。"
            ));
        }
        Ok(explanation)
    }

    fn request(&self) -> Request {
        let game = self.transcript.to_json(self.adviser.setup.strategy.language, MOST_CHARS);
        Request { is_private: true, ..Request::new("explain", json!({"games": [game]})) }
    }
}
