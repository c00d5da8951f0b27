//! Reads a call as a strategy's `reader` declares. Nothing is guessed, and the checks only warn.

mod leftover;
mod parse;
mod tell;
mod tracked;

use minijinja::{Value, context};
use serde_json::Value as Json;

pub use self::leftover::Leftover;
use self::leftover::Sweep;
use self::parse::Parse;
use self::tell::{Tell, Told};
pub use self::tracked::Fate;
use self::tracked::SharedCall;
use super::checks::Checks;
use super::fault::ReadingFault;
use super::mentions::PlayerMentions;
use super::roster::CallRoster;
use crate::game::Reader;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Naming, Outcome, View};

/// How a reader came by its view.
pub struct Declared {
    pub(super) roster: CallRoster,
    has_day: bool,
    call: SharedCall,
}

/// Also gives what is unread and names a player. Fails with the template's error.
pub fn read(
    reader: &dyn Reader,
    arguments: &Json,
    tool: Option<Tool>,
) -> Result<(View, Declared, Vec<Leftover>), String> {
    let call = SharedCall::default();
    let root = call.lock().add(arguments);
    let input = call.lock().look(root, &call);
    let tell = std::sync::Arc::new(Tell { call: call.clone(), told: Default::default() });
    reader.run(context! {
        input,
        tool => tool.map(Tool::name),
        tell => Value::from_dyn_object(tell.clone()),
        parse => Value::from_object(Parse(call.clone())),
    })?;
    let Told { mut view, seats, has_day } = std::mem::take(&mut *tell.told.lock());
    let mut roster = CallRoster::default();
    seats.into_iter().for_each(|(name, alive, id)| roster.declare(name, alive, id));
    view.players = roster.players(None);
    view.role = view.role.or(tool.and_then(Tool::owner));
    take_from_the_cast(&mut view);
    // With no word of who lives, and none of an exile, the call may tell of no deaths at all.
    if !view.exiles.is_empty() || roster.members().all(|it| roster.stated_life(&it.name).is_some()) {
        add_peaceful_nights(&mut view);
    }
    put_in_order(&mut view);

    let declared = Declared { roster, has_day, call };
    let (rest, unread) = declared.sweep(&view, false);
    if let Some(Json::Object(rest)) = rest {
        view.rest = rest;
    }
    Ok((view, declared, unread))
}

impl Declared {
    /// All that the reader did not turn into facts.
    pub fn leftovers(&self, view: &View) -> Vec<Leftover> {
        self.sweep(view, true).1
    }

    /// `left` is where a part that seems to be missing might be.
    pub fn faults(&self, view: &View, tool: Option<Tool>, left: Vec<&Json>) -> Vec<ReadingFault> {
        let found = [("day", self.has_day), ("attacks", !view.attacks.is_empty())];
        let has_found = &|part: &str| found.contains(&(part, true));
        let checks = Checks { view, roster: &self.roster, has_found, tool, left };
        // A day may pass with no exile. Were a death unread, that would be a fault of its own.
        let knows_the_living = view.deaths().next().is_some()
            || self.roster.members().all(|it| self.roster.stated_life(&it.name).is_some());
        let missing = checks.missing().into_iter().filter(|it| it.part != "alive" || !knows_the_living);
        checks.impossible().into_iter().chain(missing).collect()
    }

    /// The call, with each text that the reader took apart in its parts.
    pub fn opened_call(&self) -> Json {
        self.call.lock().to_json(0)
    }

    fn sweep(&self, view: &View, gathers_all: bool) -> (Option<Json>, Vec<Leftover>) {
        let mentions = PlayerMentions { roster: &self.roster, me: view.me.as_deref() };
        let call = &self.call.lock();
        let mut sweep = Sweep { call, mentions, gathers_all, found: Vec::new(), trail: Vec::new() };
        (sweep.rest_of(0), sweep.found)
    }
}

/// A result that reveals the roles need not tell the seat its own again.
fn take_from_the_cast(view: &mut View) {
    let cast = view.outcome.as_ref().map(Outcome::cast).unwrap_or_default();
    view.role = view.role.or_else(|| cast.get(view.me.as_ref()?).copied());
    if view.role == Some(Role::Werewolf) {
        view.allies
            .extend(cast.into_iter().filter(|(_, role)| *role == Role::Werewolf).map(|(name, _)| name));
    }
}

/// Where every death is accounted for, a past night with none was a peaceful one.
fn add_peaceful_nights(view: &mut View) {
    let is_whole = view.players.iter().all(|it| it.alive || view.tells_death_of(&it.name));
    if is_whole && !view.players.is_empty() {
        // A result may be dated the morning after the exile that ended the game.
        let last_exile = view.exiles.iter().map(|it| it.day).max().unwrap_or_default();
        let nights = 1..if view.outcome.is_some() { last_exile } else { view.day };
        let peaceful: Vec<u32> =
            nights.filter(|night| view.attacks.iter().all(|it| it.day != *night)).collect();
        view.attacks.extend(peaceful.into_iter().map(|night| Naming::new(night, None)));
    }
}

/// Within a day, the order is the reader's.
fn put_in_order(view: &mut View) {
    [&mut view.talks, &mut view.whispers].into_iter().for_each(|list| list.sort_by_key(|it| it.day));
    view.votes.sort_by_key(|it| it.day);
    for list in [&mut view.exiles, &mut view.attacks, &mut view.guards] {
        list.sort_by_key(|it| it.day);
    }
    [&mut view.divinations, &mut view.medium_results]
        .into_iter()
        .for_each(|list| list.sort_by_key(|it| it.day));
}
