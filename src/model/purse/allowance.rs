//! How much may be spent, in tokens and in yen.

use anyhow::{Context, Result, ensure};

use crate::model::Usage;
use crate::settings::Settings;

/// What writing to a cache costs beside plain input, where the user has not said.
const CACHE_WRITE_MARKUP: f64 = 1.25;
/// A game's call with a short reply, by which the usual budget is priced.
const PLAIN_CALL: Usage = Usage::of(15, 1);

/// Yen for a million tokens.
#[derive(Clone, Copy)]
pub struct Prices {
    input: f64,
    output: f64,
    cached: f64,
    cache_write: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Allowance {
    pub tokens: Option<u64>,
    /// Set only with `prices`.
    yen: Option<f64>,
    prices: Option<Prices>,
}

impl Prices {
    /// `None` until the user has entered them.
    pub fn of(settings: &Settings) -> Option<Prices> {
        let input = settings.number("JINRO_YEN_INPUT")?;
        Some(Prices {
            input,
            output: settings.number("JINRO_YEN_OUTPUT").unwrap_or(input),
            cached: settings.number("JINRO_YEN_CACHED").unwrap_or(input),
            cache_write: settings.number("JINRO_YEN_CACHE_WRITE").unwrap_or(input * CACHE_WRITE_MARKUP),
        })
    }

    pub fn yen(self, usage: Usage) -> f64 {
        let Usage { prompt_tokens, completion_tokens, cached_tokens, cache_write_tokens } = usage;
        let plain = prompt_tokens.saturating_sub(cached_tokens).saturating_sub(cache_write_tokens);
        let priced = [
            (plain, self.input),
            (cached_tokens, self.cached),
            (cache_write_tokens, self.cache_write),
            (completion_tokens, self.output),
        ];
        priced.iter().map(|&(tokens, price)| tokens as f64 * price).sum::<f64>() / 1e6
    }
}

impl Allowance {
    pub fn of_tokens(tokens: Option<u64>) -> Allowance {
        Allowance { tokens, ..Allowance::default() }
    }

    /// The limits that the user gave, which may be none.
    pub fn new(tokens: Option<u64>, yen: Option<f64>, settings: &Settings) -> Result<Allowance> {
        let prices = Prices::of(settings);
        if let Some(yen) = yen {
            ensure!(
                yen.is_finite() && yen >= 0.0,
                tr!("--max-yen takes a number of 0 or more", "--max-yen には 0 以上の数を指定してください")
            );
            prices.with_context(|| tr!(
                "--max-yen needs prices. In .env, set JINRO_YEN_INPUT and JINRO_YEN_OUTPUT to the yen for a million tokens",
                "--max-yen には料金の設定が必要です。.env の JINRO_YEN_INPUT と JINRO_YEN_OUTPUT に、100万トークンあたりの円を書いてください"
            ))?;
        }
        Ok(Allowance { tokens, yen, prices })
    }

    /// Where no limit was given: these tokens, and the yen that they cost with short replies. Without the
    /// latter, a model that reasons at length would make the same tokens cost several times as much.
    pub fn or_usual(self, tokens: u64) -> Allowance {
        if self.is_limited() {
            return self;
        }
        let usual = Allowance { tokens: Some(tokens), ..self };
        let yen = self.price(usual.most(PLAIN_CALL)).filter(|&yen| yen > 0.0);
        Allowance { yen: yen.map(|yen| if yen < 1.0 { yen } else { yen.round() }), ..usual }
    }

    /// Round limits that pay for `usage`.
    pub fn ample_for(self, usage: Usage) -> Allowance {
        let yen = self.price(usage).filter(|&yen| yen > 0.0).map(f64::ceil);
        Allowance { tokens: Some(usage.total().next_multiple_of(10_000)), yen, ..self }
    }

    pub fn used_up(self) -> Allowance {
        Allowance { tokens: Some(0), ..self }
    }

    pub fn is_limited(self) -> bool {
        self.tokens.is_some() || self.yen.is_some()
    }

    pub fn yen(self) -> Option<f64> {
        self.yen
    }

    /// `None` until the user has entered prices.
    pub fn price(self, usage: Usage) -> Option<f64> {
        self.prices.map(|prices| prices.yen(usage))
    }

    /// What is left after `usage`.
    pub fn less(self, usage: Usage) -> Allowance {
        Allowance {
            tokens: self.tokens.map(|limit| limit.saturating_sub(usage.total())),
            yen: self.yen.zip(self.price(usage)).map(|(limit, spent)| (limit - spent).max(0.0)),
            ..self
        }
    }

    /// The limits raised by `usage`, so that work which has already used that much gets the whole allowance again.
    pub fn on_top_of(self, usage: Usage) -> Allowance {
        Allowance {
            tokens: self.tokens.map(|limit| limit.saturating_add(usage.total())),
            yen: self.yen.zip(self.price(usage)).map(|(limit, spent)| limit + spent),
            ..self
        }
    }

    pub fn share(self, part: f64) -> Allowance {
        Allowance {
            tokens: self.tokens.map(|limit| (limit as f64 * part) as u64),
            yen: self.yen.map(|limit| limit * part),
            ..self
        }
    }

    /// How many times over this pays for `usage`. Infinite with no limit.
    pub fn times(self, usage: Usage) -> f64 {
        let by_tokens = self.tokens.map(|limit| (limit as f64, usage.total() as f64));
        let limits = by_tokens.into_iter().chain(self.yen.zip(self.price(usage)));
        limits.filter(|&(_, cost)| cost > 0.0).map(|(limit, cost)| limit / cost).fold(f64::INFINITY, f64::min)
    }

    pub fn covers(self, usage: Usage) -> bool {
        self.times(usage) >= 1.0
    }

    /// All that this buys of requests that are `like` that one. Nothing, if it has no end.
    pub fn most(self, like: Usage) -> Usage {
        let times = self.times(like);
        like.scaled(if times.is_finite() { times } else { 0.0 })
    }

    /// The longest reply that this pays for, beside its prompt.
    pub(super) fn reply_tokens_after(self, prompt: Usage) -> u64 {
        if self.covers(prompt) { self.less(prompt).times(Usage::of(0, 1)) as u64 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn priced(prices: &[(&str, &str)]) -> Settings {
        let file = prices.iter().map(|(name, yen)| (format!("JINRO_YEN_{name}"), yen.to_string())).collect();
        Settings::new("".into(), file, [].into())
    }

    #[test]
    fn cached_and_written_tokens_have_their_own_prices() {
        let usage =
            Usage { cached_tokens: 600_000, cache_write_tokens: 200_000, ..Usage::of(1_000_000, 100_000) };
        let yen = |prices| Prices::of(&priced(prices)).unwrap().yen(usage);
        assert_eq!(yen(&[("INPUT", "100"), ("OUTPUT", "800")]), 20.0 + 60.0 + 25.0 + 80.0);
        assert_eq!(
            yen(&[("INPUT", "100"), ("OUTPUT", "800"), ("CACHED", "10"), ("CACHE_WRITE", "100")]),
            20.0 + 6.0 + 20.0 + 80.0
        );
    }

    #[test]
    fn the_usual_budget_is_also_a_sum_of_yen() {
        let settings = priced(&[("INPUT", "100"), ("OUTPUT", "800")]);
        let usual = Allowance::new(None, None, &settings).unwrap().or_usual(160_000);
        assert_eq!((usual.tokens, usual.yen), (Some(160_000), Some(23.0)));
        assert_eq!(usual.reply_tokens_after(Usage::of(70_000, 0)), 20_000);
        assert_eq!(Allowance::new(Some(5), None, &settings).unwrap().or_usual(160_000).yen, None);
    }
}
