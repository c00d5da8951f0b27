//! What finished games have taught about the other players.
//!
//! `sighting` is what a player has shown of itself, and `regression` learns to tell roles from that. Every game is
//! forecast before it is learnt from, and `trust` gives the regression only the weight that those forecasts have
//! earned. A `circle` holds all this for one set of opponents. `scouting` and `tells` put it in words.

mod circle;
mod forecast;
mod marking;
mod openings;
mod past_game;
mod regression;
mod scouting;
mod sighting;
mod talk_features;
mod tells;
#[cfg(test)]
mod tests;
mod trust;
mod venue;

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::circle::Circle;
pub use self::past_game::FinishedGame;
pub use self::scouting::Scouting;
pub use self::tells::{OwnSpeech, WolfTell, own_tells};
use self::venue::Venue;
use super::Table;
use super::odds::Fit;
use super::roster::Seat;
use crate::game::Experience;
use crate::stored::{Storable, Versioned};
use crate::werewolf::role::Role;
use crate::werewolf::view::View;

/// Besides that of real games. The one that has gone longest without a game is dropped.
const MOST_OTHER_CIRCLES: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habits {
    /// The latest to have had a game is last.
    circles: Vec<Arc<Circle>>,
}

impl Versioned for Habits {
    const VERSION: u64 = 2;
}

impl Experience for Habits {
    fn to_text(&self) -> String {
        Storable::to_text(self)
    }
}

impl Habits {
    /// Format 1 held counts, and not the speeches that they were made from.
    pub fn is_outdated(text: &str) -> bool {
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }
        serde_json::from_str(text).is_ok_and(|Header { version }| version == 1)
    }

    /// `None` if it is outdated.
    pub fn recall(text: &str) -> Result<Option<Habits>, String> {
        if Habits::is_outdated(text) {
            return Ok(None);
        }
        let habits = Habits::parse(text)?;
        // Worked out here, so that no call has to.
        habits.circles.last().map(|circle| circle.regression());
        Ok(Some(habits))
    }

    /// Empty until something has been learnt.
    pub fn within(experience: Option<Arc<dyn Experience>>) -> Arc<Habits> {
        experience.and_then(|it| (it as Arc<dyn Any + Send + Sync>).downcast().ok()).unwrap_or_default()
    }

    /// Whether a strategy with these `vars` learns, and uses what it has learnt.
    pub fn are_wanted(vars: &serde_json::Value) -> bool {
        let switch = vars["learn_habits"].to_string().to_lowercase();
        !["false", "no", "off", "いいえ", "0"].contains(&switch.trim_matches('"'))
    }

    /// With one more game. `None` if it teaches nothing, or has been learnt from already.
    pub fn after(&self, game: &FinishedGame) -> Option<Habits> {
        let venue = Venue::of(&game.view);
        let mut circles = self.circles.clone();
        let known = circles.extract_if(.., |circle| circle.venue == venue).next();
        let circle = known.unwrap_or_else(|| Arc::new(Circle::new(venue))).after(game)?;
        circles.push(Arc::new(circle));
        let others: Vec<usize> = (0..circles.len()).filter(|&at| circles[at].venue != Venue::Real).collect();
        if others.len() > MOST_OTHER_CIRCLES {
            circles.remove(others[0]);
        }
        Some(Habits { circles })
    }

    pub fn games_seen(&self) -> u32 {
        self.circles.iter().map(|circle| circle.games_seen).sum()
    }

    /// The venue of the latest game is first.
    pub fn scouting(&self) -> Vec<Scouting> {
        self.circles.iter().rev().map(|circle| Scouting::of(circle)).collect()
    }

    fn circle_of(&self, view: &View) -> Option<&Circle> {
        let venue = Venue::of(view);
        self.circles.iter().map(Arc::as_ref).find(|circle| circle.venue == venue)
    }

    /// How well each other player's behaviour fits each role. Empty until the learner has earned some weight.
    pub(super) fn fits(&self, table: &Table) -> Vec<(Seat, Fit)> {
        self.circle_of(&table.view).map(|circle| circle.fits(table)).unwrap_or_default()
    }

    /// How often a seat of this role should open as the seer here, if it otherwise would at the `usual` rate.
    pub(super) fn chance_to_open_as_seer(&self, table: &Table, role: Role, usual: f64) -> f64 {
        let games = self.circle_of(&table.view).map_or(&[][..], |circle| &circle.games);
        openings::chance(games, table.roster().len(), role, usual)
    }
}
