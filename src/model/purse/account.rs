//! One run's share of the purse: its limit, what it has paid, and whether it may go on.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;
use tokio_util::sync::CancellationToken;

use super::{Allowance, PRACTICE_PERCENT};
use crate::console;
use crate::model::Usage;

#[derive(Default)]
pub struct Account {
    limit: Allowance,
    books: Mutex<Books>,
    changed: Notify,
    stopped: CancellationToken,
    dropped: CancellationToken,
}

#[derive(Default)]
struct Books {
    paid: Usage,
    /// What counts against the limit: as `paid`, but the worst case of each request whose usage is not known.
    charged: Usage,
    is_estimated: bool,
    /// By ticket: the model and the worst case of each request in flight.
    out: HashMap<u64, (String, Usage)>,
    halt: Option<Halt>,
    waiting: usize,
    has_waited: bool,
}

/// Why a run sends no more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Limit,
    DailyShare,
    Stopped,
}

/// What a run has paid so far, and how it stands.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paid {
    pub tokens: u64,
    pub yen: Option<f64>,
    /// The endpoint did not report the usage of some request.
    pub is_estimated: bool,
    /// For the live player.
    pub is_waiting: bool,
    pub is_stopping: bool,
}

/// A request that is waiting for the live player.
pub struct GivingWay<'a>(&'a Account);

impl Account {
    pub fn new(limit: Allowance) -> Arc<Account> {
        Arc::new(Account { limit, ..Account::default() })
    }

    /// Pays for nothing. A run on it goes as far as what is already paid for takes it.
    pub fn closed() -> Arc<Account> {
        let account = Account::default();
        account.halt_for(Halt::Limit);
        Arc::new(account)
    }

    pub fn limit(&self) -> Allowance {
        self.limit
    }

    pub fn usage(&self) -> Usage {
        self.books.lock().paid
    }

    pub fn paid(&self) -> Paid {
        let books = self.books.lock();
        Paid {
            tokens: books.paid.total(),
            yen: self.limit.price(books.paid),
            is_estimated: books.is_estimated,
            is_waiting: books.waiting > 0,
            is_stopping: self.stopped.is_cancelled(),
        }
    }

    pub fn halt(&self) -> Option<Halt> {
        if self.stopped.is_cancelled() { Some(Halt::Stopped) } else { self.books.lock().halt }
    }

    /// The first time, the requests in flight are let finish. The second time, they are dropped.
    pub fn stop(&self) {
        if self.stopped.is_cancelled() {
            self.dropped.cancel();
        }
        self.stopped.cancel();
        self.changed.notify_waiters();
    }

    pub fn stopped(&self) -> &CancellationToken {
        &self.stopped
    }

    pub fn dropped(&self) -> &CancellationToken {
        &self.dropped
    }

    pub(super) fn changed(&self) -> Notified<'_> {
        self.changed.notified()
    }

    pub(super) fn halt_for(&self, halt: Halt) {
        self.books.lock().halt.get_or_insert(halt);
        self.changed.notify_waiters();
    }

    /// What is left if every request in flight costs its worst.
    pub(super) fn left(&self) -> Allowance {
        let books = self.books.lock();
        self.limit.less(books.charged + books.out.values().map(|(_, worst)| *worst).sum())
    }

    pub(super) fn has_requests_out(&self) -> bool {
        !self.books.lock().out.is_empty()
    }

    pub(super) fn is_asking(&self, model: &str) -> bool {
        self.books.lock().out.values().any(|(asked, _)| asked == model)
    }

    pub(super) fn hold(&self, ticket: u64, model: &str, worst: Usage) {
        self.books.lock().out.insert(ticket, (model.to_owned(), worst));
    }

    pub(super) fn settle(&self, ticket: u64, paid: Usage, charged: Usage, is_estimated: bool) {
        let mut books = self.books.lock();
        books.out.remove(&ticket);
        books.paid = books.paid + paid;
        books.charged = books.charged + charged;
        books.is_estimated |= is_estimated;
        self.changed.notify_waiters();
    }

    pub(super) fn wait_for_live(&self) -> GivingWay<'_> {
        let mut books = self.books.lock();
        books.waiting += 1;
        if !std::mem::replace(&mut books.has_waited, true) {
            console::say(tr!(
                "Practice is waiting: the live player is asking its model, and comes first.",
                "本番のプレイヤーがモデルを使っているため、練習は順番を待っています。"
            ));
        }
        GivingWay(self)
    }
}

impl Drop for GivingWay<'_> {
    fn drop(&mut self) {
        self.0.books.lock().waiting -= 1;
    }
}

impl Halt {
    pub fn explain(self) -> String {
        let rest = 100 - PRACTICE_PERCENT;
        match self {
            Halt::Limit => {
                tr!("the next request might pass the limit", "次のリクエストで上限を超えるおそれがあります")
            }
            Halt::DailyShare => tr!(
                "practice has had its share of today's token budget (JINRO_DAILY_TOKENS), and the last {rest}% is kept for live play",
                "今日のトークン予算（JINRO_DAILY_TOKENS）のうち、練習に使える分がなくなりました。最後の {rest}% は本番のために残します"
            ),
            Halt::Stopped => tr!("the run was stopped", "途中で止められました"),
        }
    }
}
