//! A call while it is being answered, and how each of its requests is paid for.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::{CallRecord, Mode, Player, Situation, Stage};
use crate::model::purse::{KeptReply, Purchase, Ticket};
use crate::model::{Bill, Endpoint, Message, Usage, prompt_tokens};
use crate::strategy::Setup;

/// Each request made for the call is added to its record.
pub struct Answering {
    pub player: Arc<Player>,
    pub setup: Setup,
    pub situation: Arc<Situation>,
    pub record: CallRecord,
    /// How long practice has waited for the purse. Its deadline is that much later.
    pub waited: Duration,
}

pub enum Payment {
    Due(Box<Ticket>),
    /// A run that was cut short paid for this reply, and nothing is sent.
    Made(KeptReply),
}

impl Answering {
    /// Fails with why the request may not be sent.
    pub async fn pay(
        &mut self,
        endpoint: &Endpoint,
        messages: &[Message],
        stage: Stage,
    ) -> Result<Payment, String> {
        let Answering { player, setup, situation, waited, .. } = self;
        let tab = &situation.request.tab;
        let purchase = Purchase {
            model: endpoint.key.clone(),
            purpose: Some(stage.purpose(&situation.request.tool)),
            is_in_game: tab.is_in_game(),
            prompt_tokens: prompt_tokens(messages),
            cap: player.client.cap(endpoint),
        };
        let ticket = if player.mode == Mode::Serving {
            player.purse.for_live(purchase, &setup.settings)
        } else if let Some(reply) = tab.reclaim(&player.purse, &endpoint.key, messages) {
            return Ok(Payment::Made(reply));
        } else {
            let asked = Instant::now();
            let ticket = player.purse.for_practice(tab, purchase, &setup.settings).await;
            *waited += asked.elapsed();
            ticket
        };
        ticket.map(|ticket| Payment::Due(Box::new(ticket)))
    }
}

impl Payment {
    pub fn settle(&mut self, bill: Bill) -> Usage {
        match self {
            Payment::Due(ticket) => ticket.settle(bill),
            Payment::Made(reply) => reply.usage,
        }
    }
}
