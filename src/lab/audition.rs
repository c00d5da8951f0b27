//! Puts real game prompts to a strategy's model just now, and sees who answers them.

use std::sync::Arc;

use futures::future::join_all;
use itertools::Itertools;

use crate::arena::CONTEST_TIME_LIMIT;
use crate::model::Message;
use crate::model::purse::{Account, Forecast, Tab};
use crate::player::{Attempt, CallRecord, Request, Source, Stage};
use crate::werewolf::role::Role;
use crate::werewolf::script::Staging;
use crate::werewolf::tool::Tool;

use super::drill::Contender;

/// So many games are taken to ask at the same moment. The contest's own number is not known.
pub const AT_ONCE: usize = 8;
const LATE_DAY: u32 = 5;
/// The bundled speeches are short. Said this often, they make the talk of four days at a table of 13.
const LATE_REPEATS: usize = 14;

/// One call, and what came of it.
pub struct Take {
    pub staging: Staging,
    pub record: Arc<CallRecord>,
    /// The purse would not pay for it, so it shows nothing.
    pub is_unpaid: bool,
}

impl Take {
    /// Whether the strategy gave its own answer, with its first model where it asks one.
    pub fn is_sound(&self) -> bool {
        let by_backup = self.record.attempts.iter().any(Attempt::is_backups_answer);
        matches!(self.record.source, Source::Model | Source::Reply) && !by_backup
    }

    /// Whether the model took the prompt only once some of the game had been left out of it.
    pub fn was_cut(&self) -> bool {
        let size = |messages: &[Message]| messages.iter().map(|it| it.content.len()).sum::<usize>();
        let answers = self.record.attempts.iter().filter(|it| it.stage == Stage::Answer);
        answers.filter_map(|it| it.messages.as_ref()).any(|sent| size(sent) < size(&self.record.messages))
    }

    /// The first thing that went wrong.
    pub fn cause(&self) -> String {
        let failure = || self.record.attempts.iter().find_map(|it| it.failure.clone());
        self.record.cause.clone().or_else(failure).unwrap_or_default()
    }
}

/// Each tool late in a game of 13, in a role that asks the model if any does. Then more that do, in other roles,
/// until there is one to go first and a burst to follow.
pub fn late_scenes(contender: &Contender) -> Vec<Staging> {
    let strategy = &contender.setup.strategy;
    let tools =
        Tool::ALL.into_iter().filter(|it| *it != Tool::Result && strategy.tools.contains_key(it.name()));
    let of_tool = |tool: Tool| {
        let usual = Staging::new(tool.name(), strategy.language);
        let staging =
            move |role| Staging { role, players: 13, day: LATE_DAY, repeats: LATE_REPEATS, ..usual };
        // A wolf's prompts are the likeliest to meet a content filter.
        let roles = std::iter::once(Role::Werewolf).chain(Role::ALL).unique();
        roles.map(staging).filter(Staging::can_happen).partition::<Vec<_>, _>(|it| asks_model(contender, it))
    };
    let (asking, free): (Vec<_>, Vec<_>) = tools.map(of_tool).unzip();
    let firsts = asking.iter().zip(&free).filter_map(|(asking, free)| asking.first().or(free.first()));
    let paid = asking.iter().filter(|it| !it.is_empty()).count();
    let further = asking.iter().flat_map(|it| it.iter().enumerate().skip(1)).sorted_by_key(|(rank, _)| *rank);
    firsts.chain(further.map(|(_, it)| it).take((1 + AT_ONCE).saturating_sub(paid))).copied().collect()
}

/// The shortest real prompt that the strategy sends a model, if it sends any.
pub fn early_scene(contender: &Contender) -> Option<Staging> {
    let early = |late| Staging { players: 9, day: 1, repeats: 1, ..late };
    late_scenes(contender).into_iter().map(early).find(|it| asks_model(contender, it))
}

pub fn cost(contender: &Contender, scenes: &[Staging]) -> Forecast {
    scenes.iter().map(|it| contender.cost_of(request(it))).sum()
}

/// The first that asks the model goes alone, so that a dead endpoint is asked only once. The rest go together.
pub async fn ask_all(contender: &Contender, scenes: &[Staging], account: &Arc<Account>) -> Vec<Take> {
    let (paid, free): (Vec<&Staging>, Vec<_>) = scenes.iter().partition(|it| asks_model(contender, it));
    let mut takes = join_all(paid.iter().take(1).chain(&free).map(|it| ask(contender, it, account))).await;
    let has_replied = |take: &Take| take.record.attempts.iter().any(|it| !it.reply.is_empty());
    if takes.iter().any(has_replied) {
        takes.extend(join_all(paid.iter().skip(1).map(|it| ask(contender, it, account))).await);
    }
    takes
}

pub async fn ask(contender: &Contender, staging: &Staging, account: &Arc<Account>) -> Take {
    let tab = Tab::alone(account);
    let request = Request { deadline: Some(CONTEST_TIME_LIMIT), ..request(staging) };
    let record = contender.player.answer(request.charged_to(&tab)).await;
    Take { staging: *staging, record, is_unpaid: !tab.close() }
}

fn asks_model(contender: &Contender, staging: &Staging) -> bool {
    contender.tokens_of(request(staging)) > 0
}

fn request(staging: &Staging) -> Request {
    Request::new(staging.tool.name(), staging.arguments())
}
