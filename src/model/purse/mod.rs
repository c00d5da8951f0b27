//! Every request to a model is paid for here. All processes that use one log folder share its purse.
//!
//! Practice sets its worst case aside before it sends, gives way to the live player, and settles by what the
//! endpoint reports. The live player never waits here.

mod account;
mod allowance;
mod daily;
mod day_file;
mod journal;
mod right_of_way;
mod sizes;
mod tab;
mod ticket;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use account::{Account, Halt, Paid};
pub use allowance::{Allowance, Prices};
pub use daily::PRACTICE_PERCENT;
pub use journal::DayTotals;
use parking_lot::Mutex;
pub use sizes::Forecast;
pub use tab::{KeptReply, Tab};
pub use ticket::Ticket;

use self::daily::DailyCount;
use self::journal::PurseJournal;
use self::right_of_way::{LiveCall, RightOfWay};
use self::sizes::Bounds;
use super::ReplyCap;
use crate::settings::Settings;

/// How often a request that is waiting looks at what other processes are doing.
const LOOK_AGAIN: Duration = Duration::from_millis(50);

pub struct Purse {
    folder: PathBuf,
    daily: DailyCount,
    journal: Mutex<PurseJournal>,
    right_of_way: RightOfWay,
}

/// What the purse is told of a request.
#[derive(Clone)]
pub struct Purchase {
    /// As [`Endpoint::key`](super::Endpoint::key).
    pub model: String,
    /// Requests with one purpose have replies of a like size. `None` for one that is like no other.
    pub purpose: Option<String>,
    /// Whether it follows on from an earlier request, as in a game, so that a cache may hold most of it.
    pub is_in_game: bool,
    /// By jinro's own count.
    pub prompt_tokens: u64,
    pub cap: ReplyCap,
}

enum Admission {
    Granted(Box<Ticket>),
    /// Until the run's other requests are settled, or another process has written.
    Wait,
    WaitForLive,
    Refused(Halt),
}

impl Purse {
    /// One for each folder, so that this process's count holds even where the disk fails.
    pub fn of(log_folder: &Path) -> Arc<Purse> {
        static PURSES: Mutex<BTreeMap<PathBuf, Arc<Purse>>> = Mutex::new(BTreeMap::new());
        let open = || {
            let folder = log_folder.join("purse");
            Arc::new(Purse {
                daily: DailyCount::new(log_folder),
                journal: Mutex::new(PurseJournal::new(&folder)),
                right_of_way: RightOfWay::new(&folder),
                folder,
            })
        };
        PURSES.lock().entry(log_folder.to_owned()).or_insert_with(open).clone()
    }

    /// Practice sends nothing while this is held.
    pub fn live_call(&self) -> LiveCall {
        self.right_of_way.take()
    }

    /// Keeps practice quiet for a while, so that the endpoint's rate limit recovers for the next live call.
    pub fn live_was_limited(&self) {
        self.right_of_way.keep_a_while();
    }

    /// Fails, saying so, once the day's budget is spent.
    pub fn for_live(self: &Arc<Self>, purchase: Purchase, settings: &Settings) -> Result<Ticket, String> {
        self.daily.check(settings)?;
        Ok(Ticket::new(self, purchase, settings).live())
    }

    /// For the few tokens of a connection test, which must work whatever has been spent.
    pub fn for_test(self: &Arc<Self>, purchase: Purchase, settings: &Settings) -> Ticket {
        Ticket::new(self, purchase, settings)
    }

    /// Waits until the request may be sent. Fails with why it never may.
    pub async fn for_practice(
        self: &Arc<Self>,
        tab: &Tab,
        purchase: Purchase,
        settings: &Settings,
    ) -> Result<Ticket, String> {
        let account = tab.account();
        let mut waiting = None;
        loop {
            let changed = account.changed();
            match self.admit(account, &purchase, settings) {
                Admission::Granted(ticket) => return Ok(*ticket),
                Admission::Refused(halt) => {
                    account.halt_for(halt);
                    tab.cut_short();
                    return Err(halt.explain());
                }
                Admission::WaitForLive => drop(waiting.get_or_insert_with(|| account.wait_for_live())),
                Admission::Wait => {}
            }
            let _ = tokio::time::timeout(LOOK_AGAIN, changed).await;
        }
    }

    fn admit(
        self: &Arc<Self>,
        account: &Arc<Account>,
        purchase: &Purchase,
        settings: &Settings,
    ) -> Admission {
        if let Some(halt) = account.halt() {
            return Admission::Refused(halt);
        }
        // Both locks are held until the worst case is written down, so that no two requests count on the same tokens.
        let mut journal = self.journal.lock();
        let Some(_alone) = journal.lock_out_others() else { return Admission::Wait };
        let left_today = self.daily.left_for_practice(journal.held(), settings);
        let mut bounds = None;
        if account.limit().is_limited() || left_today.is_some() {
            let wanted = journal.sizes(&purchase.model).bounds(purchase);
            match within_limits(wanted, account, &purchase.model, left_today) {
                Ok(afforded) => bounds = Some(afforded),
                Err(admission) => return admission,
            }
        }
        if self.right_of_way.is_taken() {
            return Admission::WaitForLive;
        }
        let ticket = Ticket::new(self, purchase.clone(), settings).charged_to(account, bounds);
        if let Some(bounds) = bounds.filter(|_| left_today.is_some()) {
            journal.hold(ticket.id(), bounds.worst().total());
        }
        Admission::Granted(Box::new(ticket))
    }

    /// What these requests will likely cost, by what their models have cost so far.
    pub fn forecast(&self, purchases: &[Purchase]) -> Forecast {
        let mut journal = self.journal.lock();
        let journal = journal.fresh();
        purchases.iter().map(|purchase| journal.sizes(&purchase.model).forecast(purchase)).sum()
    }

    pub fn has_paid_for(&self, model: &str) -> bool {
        self.journal.lock().fresh().has_paid_for(model)
    }

    pub fn today(&self) -> DayTotals {
        self.journal.lock().fresh().today()
    }

    /// `None` where the day has no limit.
    pub fn left_for_practice(&self, settings: &Settings) -> Option<u64> {
        self.daily.left_for_practice(self.journal.lock().fresh().held(), settings)
    }
}

/// The bounds that the run and the day can afford, or what the request must do instead.
fn within_limits(
    wanted: Bounds,
    account: &Account,
    model: &str,
    left_today: Option<u64>,
) -> Result<Bounds, Admission> {
    if !wanted.is_size_known && account.is_asking(model) {
        return Err(Admission::Wait);
    }
    let by_run = account.left().reply_tokens_after(wanted.prompt);
    let by_day = Allowance::of_tokens(left_today).reply_tokens_after(wanted.prompt);
    let afforded = by_run.min(by_day);
    if afforded >= wanted.reply_tokens {
        Ok(wanted)
    } else if account.has_requests_out() {
        // They will cost less than their worst case, and a reply that is cut short is money wasted.
        Err(Admission::Wait)
    } else if afforded >= wanted.fewest_reply_tokens {
        Ok(Bounds { reply_tokens: afforded, ..wanted })
    } else {
        Err(Admission::Refused(if by_run <= by_day { Halt::Limit } else { Halt::DailyShare }))
    }
}
