//! Leave to send one request, which ends in its bill.

use std::sync::Arc;

use super::journal::Receipt;
use super::sizes::{Bounds, PaidRequest};
use super::{Account, Purchase, Purse, daily};
use crate::model::{Bill, Usage};
use crate::settings::Settings;

/// One that is dropped unsettled is billed as abandoned.
pub struct Ticket {
    purse: Arc<Purse>,
    id: u64,
    purchase: Purchase,
    is_live: bool,
    has_daily_limit: bool,
    account: Option<Arc<Account>>,
    bounds: Option<Bounds>,
    is_settled: bool,
}

impl Ticket {
    pub(super) fn new(purse: &Arc<Purse>, purchase: Purchase, settings: &Settings) -> Ticket {
        Ticket {
            purse: purse.clone(),
            // Small enough for any reader of JSON.
            id: rand::random::<u64>() >> 12,
            purchase,
            is_live: false,
            has_daily_limit: daily::limit(settings).is_some(),
            account: None,
            bounds: None,
            is_settled: false,
        }
    }

    pub(super) fn live(mut self) -> Ticket {
        self.is_live = true;
        self
    }

    pub(super) fn charged_to(mut self, account: &Arc<Account>, bounds: Option<Bounds>) -> Ticket {
        account.hold(self.id, &self.purchase.model, bounds.map(Bounds::worst).unwrap_or_default());
        self.account = Some(account.clone());
        self.bounds = bounds;
        self
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    /// The most tokens that the reply may take, where a limit rests on that.
    pub fn ceiling(&self) -> Option<u64> {
        self.bounds.map(|bounds| bounds.reply_tokens)
    }

    /// Gives the usage as it was reported, or else an estimate.
    pub fn settle(&mut self, bill: Bill) -> Usage {
        self.is_settled = true;
        let Purchase { model, purpose, is_in_game, prompt_tokens, .. } = &self.purchase;
        let mut journal = self.purse.journal.lock();
        let likely = || journal.sizes(model).forecast(&self.purchase).usage;
        let usage = match bill {
            Bill::Free => Usage::default(),
            Bill::Reported(usage) => usage,
            Bill::Unreported { reply_tokens } => Usage::of(likely().prompt_tokens, reply_tokens),
            Bill::Abandoned => likely(),
        };
        let is_estimated = matches!(bill, Bill::Unreported { .. } | Bill::Abandoned);
        let charged = match self.bounds.map(Bounds::worst).filter(|_| is_estimated) {
            Some(worst) => {
                Usage { completion_tokens: worst.completion_tokens.max(usage.completion_tokens), ..worst }
            }
            None => usage,
        };
        // Counted before the hold is let go, so that no other process sees these tokens as free.
        if self.has_daily_limit && charged.total() > 0 {
            self.purse.daily.spend(charged.total());
        }
        let has_reply = matches!(bill, Bill::Reported(_) | Bill::Unreported { .. });
        let sample = purpose.clone().filter(|_| has_reply).map(|purpose| PaidRequest {
            purpose,
            is_in_game: *is_in_game,
            counted: *prompt_tokens,
            is_reported: !is_estimated,
        });
        journal.pay(self.id, Receipt { model: model.clone(), is_live: self.is_live, usage, sample });
        if let Some(account) = &self.account {
            account.settle(self.id, usage, charged, is_estimated);
        }
        usage
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if !self.is_settled {
            self.settle(Bill::Abandoned);
        }
    }
}
