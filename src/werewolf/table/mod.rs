//! Reads the table: who claims what, who suspects whom, the odds that follow, and what to do about them.
//!
//! `speech` parses one speech, `ledger` collects the claims and opinions, `odds` turns them into probabilities,
//! `counsel` recommends actions, and `variables` exposes it all to templates. Each step is computed on first use.

mod beliefs;
mod contradictions;
mod counsel;
mod crowd;
pub mod habits;
mod heard;
mod ledger;
pub mod mistakes;
mod odds;
pub mod playout;
mod promise;
mod roster;
mod slips;
mod speech;
#[cfg(test)]
mod tests;
mod this_turn;
mod variables;

use std::sync::{Arc, LazyLock, OnceLock};

use serde_json::Value;

use self::habits::Habits;
use self::ledger::Ledger;
use self::odds::{EvidenceWeights, Facts, Fit, Grounds, Odds};
use self::roster::{RoleCounts, Roster, Seat};
pub use self::slips::SlipKind;
pub use self::speech::words;
pub use self::variables::{LATER_VARIABLES, VARIABLES};
use super::role::Role;
use super::shipped::BASE;
use super::view::View;
use crate::lang::Lang;

static BASE_WEIGHTS: LazyLock<EvidenceWeights> = LazyLock::new(|| {
    let base: Value = serde_yaml::from_str(BASE).expect("the base is fixed, and tested");
    EvidenceWeights::new(&base["vars"]["weights"])
});

/// The analysis of the game as one call shows it.
pub struct Table {
    view: Arc<View>,
    weights: EvidenceWeights,
    language: Lang,
    habits: Arc<Habits>,
    roster: OnceLock<Roster>,
    deal: OnceLock<RoleCounts>,
    ledger: OnceLock<Arc<Ledger>>,
    habit_fits: OnceLock<Vec<(Seat, Fit)>>,
    odds: OnceLock<Odds>,
    public_odds: OnceLock<Odds>,
    cover_odds: OnceLock<Odds>,
    role_odds: OnceLock<Vec<(Role, Vec<f64>)>>,
}

impl Table {
    /// `weights` is the strategy's `vars.weights`, and `language` names the roles.
    pub fn new(view: Arc<View>, weights: &Value, language: Lang) -> Table {
        Table::with_weights(view, EvidenceWeights::new(weights), language)
    }

    /// With the base strategy's weights, so that no strategy is judged by weights that it chose itself.
    pub fn standard(view: Arc<View>) -> Table {
        Table::with_weights(view, *BASE_WEIGHTS, crate::lang::current())
    }

    pub fn view(&self) -> &Arc<View> {
        &self.view
    }

    fn with_weights(view: Arc<View>, weights: EvidenceWeights, language: Lang) -> Table {
        Table {
            view,
            weights,
            language,
            habits: Arc::default(),
            roster: OnceLock::new(),
            deal: OnceLock::new(),
            ledger: OnceLock::new(),
            habit_fits: OnceLock::new(),
            odds: OnceLock::new(),
            public_odds: OnceLock::new(),
            cover_odds: OnceLock::new(),
            role_odds: OnceLock::new(),
        }
    }

    pub fn with_habits(self, habits: Arc<Habits>) -> Table {
        Table { habits, ..self }
    }

    fn me(&self) -> Option<Seat> {
        self.roster().seat(self.view.me.as_ref()?)
    }

    fn roster(&self) -> &Roster {
        self.roster.get_or_init(|| Roster::new(&self.view))
    }

    fn deal(&self) -> &RoleCounts {
        self.deal.get_or_init(|| RoleCounts::new(&self.view, self.roster()))
    }

    fn ledger(&self) -> &Ledger {
        self.ledger.get_or_init(|| Arc::new(Ledger::new(&self.view, self.roster())))
    }

    fn grounds(&self) -> Grounds<'_> {
        self.grounds_with(self.habit_fits.get_or_init(|| self.habits.fits(self)))
    }

    fn grounds_with<'t>(&'t self, habits: &'t [(Seat, Fit)]) -> Grounds<'t> {
        Grounds {
            roster: self.roster(),
            deal: self.deal(),
            ledger: self.ledger(),
            weights: &self.weights,
            habits,
        }
    }

    fn odds(&self) -> &Odds {
        self.odds.get_or_init(|| Odds::new(self.grounds(), Facts::private(&self.view, self.roster())))
    }

    fn public_odds(&self) -> &Odds {
        self.public_odds.get_or_init(|| Odds::new(self.grounds(), Facts::public(&self.view, self.roster())))
    }

    /// For every role, each player's chance of holding it.
    fn all_role_odds(&self) -> &[(Role, Vec<f64>)] {
        self.role_odds.get_or_init(|| self.odds().roles(self.grounds()))
    }

    /// A wolf or the possessed.
    fn chance_of_wolf_side(&self, seat: Seat) -> f64 {
        self.odds().wolf[seat] + self.chance_of(Role::Possessed, seat)
    }

    fn chance_of(&self, role: Role, seat: Seat) -> f64 {
        self.all_role_odds().iter().find(|(held, _)| *held == role).map_or(0.0, |(_, chances)| chances[seat])
    }
}
