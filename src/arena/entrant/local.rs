//! A strategy that plays in this process, exactly as it would behind `jinro serve`.

use std::sync::Arc;

use serde_json::Value;

use crate::arena::answer::SeatAnswer;
use crate::authoring::preview;
use crate::game::Declaration;
use crate::model::Endpoint;
use crate::model::purse::{Forecast, Tab};
use crate::player::{Player, Request, Source};
use crate::strategy::Setup;
use crate::werewolf::engine::{Ask, Reply};
use crate::werewolf::rules::Rules;
use crate::werewolf::tool::Tool;

pub struct Local {
    pub player: Arc<Player>,
    setup: Setup,
    /// Each model that the strategy may ask, or why it cannot be asked.
    models: Vec<Result<String, String>>,
}

impl Local {
    pub fn new(player: Arc<Player>) -> Local {
        let setup = player.live().setup();
        let asking = setup.strategy.plans().filter(|plan| plan.uses_model());
        let endpoints =
            asking.flat_map(|plan| &plan.models).map(|model| Endpoint::resolve(model, &setup.settings));
        let models =
            endpoints.map(|endpoint| endpoint.map(|it| format!("{} {}", it.address(), it.model))).collect();
        Local { player, setup, models }
    }

    pub fn identity(&self) -> String {
        format!("{} {:?}", self.setup.strategy.version, self.models.iter().flatten().collect::<Vec<_>>())
    }

    pub fn asks_model(&self) -> bool {
        self.models.iter().any(Result::is_ok)
    }

    /// The warnings and notes from loading the strategy.
    pub fn problems(&self) -> Vec<String> {
        self.player.live().problems().iter().map(ToString::to_string).collect()
    }

    /// Why a strategy that is written for a model has none.
    pub fn missing_model(&self) -> Option<String> {
        if self.asks_model() {
            return None;
        }
        self.models.first()?.clone().err()
    }

    pub async fn answer(
        &self,
        ask: &Ask,
        arguments: Value,
        rules: &Rules,
        declared: &[Declaration],
        tab: &Arc<Tab>,
    ) -> SeatAnswer {
        let arguments = Arc::new(arguments);
        let request = Request {
            // A seat with no model never waits, and a clock would only make its play depend on the machine.
            deadline: self.asks_model().then(|| rules.time_limit()),
            max_chars: Some(rules.max_chars),
            ..Request::new(ask.tool.name(), Arc::clone(&arguments))
                .with_declared(declared.to_vec())
                .charged_to(tab)
        };
        let record = self.player.answer(request).await;
        let scrub = |text: &String| self.setup.settings.scrub(text.clone());
        let answer = scrub(&record.answer);
        let reply = if record.source == Source::Error { Reply::Error(answer) } else { Reply::Text(answer) };
        let mut usage = record.usage;
        if ask.tool == Tool::Result && self.asks_model() {
            // Notes are written after `result` has been answered, so their tokens can only be estimated.
            usage = usage + self.forecast(ask.tool, arguments).usage;
        }
        SeatAnswer {
            source: Some(record.source),
            cause: record.cause.as_ref().map(scrub),
            usage: Some(usage).filter(|usage| usage.total() > 0),
            analysis: scrub(&record.analysis),
            memory: scrub(&record.memory),
            meant: record.scrubbed_meant(&self.setup.settings),
            allowed: record.allowed.clone(),
            ..SeatAnswer::new(ask, reply)
        }
    }

    pub fn forecast(&self, tool: Tool, arguments: Arc<Value>) -> Forecast {
        let request = Request::new(tool.name(), arguments);
        let preview =
            preview(&**self.player.live().game(), &self.setup.strategy, request).unwrap_or_default();
        self.player.purse().forecast(&preview.purchases(&self.setup.settings, true))
    }
}
