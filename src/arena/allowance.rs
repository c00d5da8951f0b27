//! How much may be spent, in tokens and in yen.

use anyhow::{Context, Result, ensure};

use crate::model::Usage;
use crate::settings::Settings;

/// Yen for a million tokens.
#[derive(Clone, Copy)]
pub struct Prices {
    input: f64,
    output: f64,
}

#[derive(Clone, Copy)]
struct YenLimit {
    limit: f64,
    prices: Prices,
}

#[derive(Clone, Copy, Default)]
pub struct Allowance {
    tokens: Option<u64>,
    yen: Option<YenLimit>,
}

impl Prices {
    /// `None` until the user has entered them.
    pub fn of(settings: &Settings) -> Option<Prices> {
        let input = settings.number("JINRO_YEN_INPUT")?;
        Some(Prices { input, output: settings.number("JINRO_YEN_OUTPUT").unwrap_or(input) })
    }

    pub fn yen(self, usage: Usage) -> f64 {
        (usage.prompt_tokens as f64 * self.input + usage.completion_tokens as f64 * self.output) / 1e6
    }
}

impl Allowance {
    pub fn of_tokens(tokens: Option<u64>) -> Allowance {
        Allowance { tokens, yen: None }
    }

    /// The limits that the user gave, or with neither, the `usual` number of tokens.
    pub fn chosen(
        tokens: Option<u64>,
        yen: Option<f64>,
        usual: u64,
        settings: &Settings,
    ) -> Result<Allowance> {
        let tokens = if yen.is_none() { tokens.or(Some(usual)) } else { tokens };
        Allowance::of_tokens(tokens).and_yen(yen, Prices::of(settings))
    }

    pub fn and_yen(self, yen: Option<f64>, prices: Option<Prices>) -> Result<Allowance> {
        let Some(yen) = yen else { return Ok(self) };
        ensure!(
            yen.is_finite() && yen >= 0.0,
            tr!("--max-yen takes a number of 0 or more", "--max-yen には 0 以上の数を指定してください")
        );
        let prices = prices.with_context(|| tr!(
            "--max-yen needs prices. In .env, set JINRO_YEN_INPUT and JINRO_YEN_OUTPUT to the yen for a million tokens",
            "--max-yen には料金の設定が必要です。.env の JINRO_YEN_INPUT と JINRO_YEN_OUTPUT に、100万トークンあたりの円を書いてください"
        ))?;
        Ok(Allowance { yen: Some(YenLimit { limit: yen, prices }), ..self })
    }

    /// This part of what is left after `usage`.
    pub fn share(self, part: f64, usage: Usage) -> Allowance {
        Allowance {
            tokens: self.tokens.map(|limit| (limit.saturating_sub(usage.total()) as f64 * part) as u64),
            yen: self.yen.map(|YenLimit { limit, prices }| YenLimit {
                limit: (limit - prices.yen(usage)).max(0.0) * part,
                prices,
            }),
        }
    }

    /// The limits raised by `usage`, so that work which has already used that much gets the whole allowance again.
    pub fn on_top_of(self, usage: Usage) -> Allowance {
        Allowance {
            tokens: self.tokens.map(|limit| limit + usage.total()),
            yen: self
                .yen
                .map(|YenLimit { limit, prices }| YenLimit { limit: limit + prices.yen(usage), prices }),
        }
    }

    /// About the most tokens that this buys, assuming that 15 in 16 are prompt tokens, as in a game's calls.
    pub fn most(self) -> Option<Usage> {
        let usage = |tokens: u64| Usage {
            prompt_tokens: tokens - tokens / 16,
            completion_tokens: tokens / 16,
            cached_tokens: 0,
        };
        let bought = self.yen.map(|YenLimit { limit, prices }| {
            (limit / prices.yen(usage(1 << 20)) * f64::from(1 << 20)) as u64
        });
        self.tokens.into_iter().chain(bought).min().map(usage)
    }

    /// Whether something is left after `usage`.
    pub fn covers(self, usage: Usage) -> bool {
        self.tokens.is_none_or(|limit| usage.total() < limit)
            && self.yen.is_none_or(|YenLimit { limit, prices }| prices.yen(usage) < limit)
    }
}
