//! Reads the table: who claims what, who suspects whom, and the odds that follow.
//!
//! `speech` reads one speech, `ledger` gathers them, `odds` weighs them, and `variables` shapes it all for
//! templates. Each step runs only when a template asks for something that needs it.

mod contradictions;
mod ledger;
mod odds;
mod roster;
mod slips;
mod speech;
#[cfg(test)]
mod tests;
mod variables;

use crate::lang::Lang;
use std::sync::{Arc, OnceLock};

use self::ledger::Ledger;
use self::odds::{Facts, Odds, Weights};
use self::roster::{Deal, Roster};
pub use self::variables::VARIABLES;
use super::view::View;

/// One call's reading of the table.
pub struct Table {
    view: Arc<View>,
    weights: Weights,
    language: Lang,
    roster: OnceLock<Roster>,
    deal: OnceLock<Deal>,
    ledger: OnceLock<Ledger>,
    odds: OnceLock<Odds>,
    public_odds: OnceLock<Odds>,
}

impl Table {
    /// `weights` is the strategy's `vars.weights`, and `language` names the roles.
    pub fn new(view: Arc<View>, weights: &serde_json::Value, language: Lang) -> Table {
        Table {
            view,
            weights: Weights::new(weights),
            language,
            roster: OnceLock::new(),
            deal: OnceLock::new(),
            ledger: OnceLock::new(),
            odds: OnceLock::new(),
            public_odds: OnceLock::new(),
        }
    }

    fn roster(&self) -> &Roster {
        self.roster.get_or_init(|| Roster::new(&self.view))
    }

    fn deal(&self) -> &Deal {
        self.deal.get_or_init(|| Deal::new(&self.view, self.roster()))
    }

    fn ledger(&self) -> &Ledger {
        self.ledger.get_or_init(|| Ledger::new(&self.view, self.roster()))
    }

    fn odds(&self) -> &Odds {
        self.odds.get_or_init(|| self.weigh(Facts::private(&self.view, self.roster())))
    }

    fn public_odds(&self) -> &Odds {
        self.public_odds.get_or_init(|| self.weigh(Facts::public(&self.view, self.roster())))
    }

    fn weigh(&self, facts: Facts) -> Odds {
        Odds::new(self.roster(), self.deal(), self.ledger(), facts, &self.weights)
    }
}
