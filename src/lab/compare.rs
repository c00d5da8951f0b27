//! Whether B plays better than A, in the same seat of the same games. Playing the plan gives the report.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use crate::arena::{Entrant, Format, RunPlan, USUAL_CYCLES};
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;

/// Enough to tell 45% from 55%, for when games cost nothing.
const FREE_GAMES: usize = 390;
/// Fixed, so that a comparison that was stopped goes on where it was.
const USUAL_SEED: u64 = 1;

pub struct Matchup {
    pub a: Arc<Entrant>,
    pub b: Arc<Entrant>,
    /// The seats that are left get the filler.
    pub opponents: Vec<Arc<Entrant>>,
    pub rules: Rules,
    pub games: Option<usize>,
    /// The only role to play.
    pub role: Option<Role>,
    pub seed: Option<u64>,
}

impl Matchup {
    pub fn plan(self, log_folder: &Path) -> Result<RunPlan> {
        let entrants = [vec![self.a, self.b], self.opponents].concat();
        let players = self.rules.players();
        let usual_games = if entrants.iter().any(|entrant| entrant.waits()) {
            USUAL_CYCLES * players
        } else {
            FREE_GAMES.next_multiple_of(players)
        };
        let format = Format::Pairs { games: self.games.unwrap_or(usual_games), role: self.role };
        RunPlan::new(
            format,
            self.rules,
            self.seed.unwrap_or(USUAL_SEED),
            entrants,
            &Entrant::filler(log_folder)?,
        )
    }
}
