//! What one model's requests have cost, and from that, what the next is likely to cost and may cost at most.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Purchase;
use crate::model::Usage;

const KEPT_SAMPLES: usize = 300;
/// What a model that has no record is taken to write.
const USUAL_REPLY: u64 = 150;
/// The room for a reply of a kind not seen yet. Some servers refuse more.
const FIRST_ROOM: u64 = 4096;
const USUAL_ROOM: u64 = 2048;
/// Where no usage is reported, all of the room counts as spent, so less is given.
const UNREPORTED_ROOM: u64 = 512;
/// No answer is expected to fit in less.
const SMALLEST_ROOM: u64 = 256;
/// How far an endpoint's count of a prompt may be above jinro's: before it has reported any, if it never does,
/// and beyond the highest that it has reported.
const FIRST_MARGIN: f64 = 1.5;
const UNREPORTED_MARGIN: f64 = 1.25;
const KNOWN_MARGIN: f64 = 1.15;
/// The tokens that frame a request's messages.
const FRAMING: u64 = 32;

/// What a paid request was like.
#[derive(Serialize, Deserialize)]
pub struct PaidRequest {
    pub purpose: String,
    pub is_in_game: bool,
    /// The prompt by jinro's own count.
    pub counted: u64,
    /// Otherwise the usage is jinro's estimate.
    pub is_reported: bool,
}

/// The latest last.
pub struct Sizes(VecDeque<(PaidRequest, Usage)>);

#[derive(Clone, Copy, Default)]
pub struct Forecast {
    pub usage: Usage,
    /// The model has never reported its usage, so hidden reasoning and the cache are left out.
    pub is_guess: bool,
}

/// The most that a request may cost.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub prompt: Usage,
    /// Sent as the request's token limit.
    pub reply_tokens: u64,
    /// With less room than this, the request is not worth sending.
    pub fewest_reply_tokens: u64,
    pub is_size_known: bool,
}

impl Bounds {
    pub fn worst(self) -> Usage {
        self.prompt + Usage::of(0, self.reply_tokens)
    }
}

impl Sizes {
    pub const fn new() -> Sizes {
        Sizes(VecDeque::new())
    }

    pub fn add(&mut self, sample: PaidRequest, usage: Usage) {
        if self.0.len() >= KEPT_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((sample, usage));
    }

    pub fn forecast(&self, purchase: &Purchase) -> Forecast {
        let (reported, counted, _) = self.sum(|it| it.is_reported);
        let prompt_tokens = match counted {
            0 => purchase.prompt_tokens,
            _ => (purchase.prompt_tokens as f64 * reported.prompt_tokens as f64 / counted as f64) as u64,
        };
        let mean_reply = |(sum, _, count): (Usage, u64, u64)| sum.completion_tokens.checked_div(count);
        let completion_tokens = mean_reply(self.sum(|it| Some(&it.purpose) == purchase.purpose.as_ref()))
            .or_else(|| mean_reply(self.sum(|_| true)))
            .unwrap_or(USUAL_REPLY);
        let (alike, ..) = self.sum(|it| it.is_reported && it.is_in_game == purchase.is_in_game);
        let cache = alike.scaled(prompt_tokens as f64 / alike.prompt_tokens.max(1) as f64);
        Forecast { usage: Usage { prompt_tokens, completion_tokens, ..cache }, is_guess: counted == 0 }
    }

    pub fn bounds(&self, purchase: &Purchase) -> Bounds {
        let is_size_known = !self.0.is_empty();
        let is_unreported = self.0.back().is_some_and(|(latest, _)| !latest.is_reported);
        let ratio = |(sample, usage): &(PaidRequest, Usage)| {
            usage.prompt_tokens as f64 / sample.counted.max(1) as f64
        };
        let highest = self.0.iter().filter(|(it, _)| it.is_reported).map(ratio).reduce(f64::max);
        let margin = match highest {
            Some(highest) => highest * KNOWN_MARGIN,
            None if is_unreported => UNREPORTED_MARGIN,
            None => FIRST_MARGIN,
        };
        let prompt_tokens = ((purchase.prompt_tokens as f64 * margin) as u64).saturating_add(FRAMING);
        let may_write_cache = !is_size_known || self.0.iter().any(|(_, usage)| usage.cache_write_tokens > 0);
        let cache_write_tokens = if may_write_cache { prompt_tokens } else { 0 };

        let largest = self.0.iter().map(|(_, usage)| usage.completion_tokens).max().unwrap_or(0);
        let needed = largest.saturating_mul(2).max(purchase.cap.at_least).max(SMALLEST_ROOM);
        let is_familiar = self.0.iter().any(|(it, _)| Some(&it.purpose) == purchase.purpose.as_ref());
        let room = match (is_unreported, is_familiar) {
            (true, _) => UNREPORTED_ROOM,
            (false, true) => USUAL_ROOM,
            (false, false) => FIRST_ROOM,
        };
        let own_cap = purchase.cap.sent.unwrap_or(u64::MAX);
        Bounds {
            prompt: Usage { cache_write_tokens, ..Usage::of(prompt_tokens, 0) },
            reply_tokens: room.max(needed).min(own_cap),
            fewest_reply_tokens: needed.min(own_cap).max(1),
            is_size_known,
        }
    }

    /// Over the samples that are `wanted`: their usage, jinro's count of their prompts, and their number.
    fn sum(&self, wanted: impl Fn(&PaidRequest) -> bool) -> (Usage, u64, u64) {
        let samples = self.0.iter().filter(|(sample, _)| wanted(sample));
        samples.fold((Usage::default(), 0, 0), |(sum, counted, count), (sample, usage)| {
            (sum + *usage, counted.saturating_add(sample.counted), count + 1)
        })
    }
}

impl Forecast {
    pub fn scaled(self, times: f64) -> Forecast {
        Forecast { usage: self.usage.scaled(times), ..self }
    }
}

impl std::ops::Add for Forecast {
    type Output = Forecast;

    fn add(self, other: Forecast) -> Forecast {
        Forecast { usage: self.usage + other.usage, is_guess: self.is_guess || other.is_guess }
    }
}

impl std::iter::Sum for Forecast {
    fn sum<I: Iterator<Item = Forecast>>(all: I) -> Forecast {
        all.fold(Forecast::default(), |sum, one| sum + one)
    }
}
