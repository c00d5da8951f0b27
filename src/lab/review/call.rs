//! What a review keeps of one call until its game is over.

use std::sync::Arc;

use super::reasoning::reasoning;
use crate::player::{CallRecord, Source};
use crate::records::{SeatGame, ViewedCall};
use crate::werewolf::role::Side;
use crate::werewolf::table::Table;
use crate::werewolf::tool::Tool;

pub type PlayedGame = SeatGame<ReviewedCall>;

pub struct ReviewedCall {
    /// Without its attempts, and without its arguments where it has the prompt that they made.
    pub record: CallRecord,
    pub tool: Tool,
    pub day: u32,
    /// With the odds that the seat had.
    pub table: Table,
    pub reasoning: String,
}

impl ReviewedCall {
    pub fn new(ViewedCall { record, view, .. }: ViewedCall) -> ReviewedCall {
        let arguments = if record.messages.is_empty() { record.arguments.clone() } else { Arc::default() };
        ReviewedCall {
            tool: Tool::named(&record.tool).unwrap_or(Tool::Result),
            day: view.day,
            table: Table::as_believed(view, record.beliefs.as_ref()),
            reasoning: reasoning(&record),
            record: CallRecord { attempts: Vec::new(), arguments, ..record },
        }
    }

    /// Whether the game master got an answer.
    pub fn has_arrived(&self) -> bool {
        self.tool != Tool::Result && !matches!(self.record.source, Source::Lost | Source::Error)
    }
}

impl PlayedGame {
    pub fn has_won(&self) -> Option<bool> {
        let winner = Side::parse(&self.outcome.as_ref()?.winner)?;
        Some(Side::of(self.role?) == winner)
    }

    pub fn is_ours(&self, name: &str) -> bool {
        self.seat.as_deref() == Some(name)
    }

    pub fn exile_day(&self) -> Option<u32> {
        let exile = self.view.exiles.iter().find(|it| it.name.is_some() && it.name == self.seat);
        exile.map(|it| it.day).or(self.calls.iter().find(|it| it.tool == Tool::LastWords).map(|it| it.day))
    }

    /// The night on which the seat was killed.
    pub fn attack_day(&self) -> Option<u32> {
        self.view.attacks.iter().find(|it| it.name.is_some() && it.name == self.seat).map(|it| it.day)
    }
}
