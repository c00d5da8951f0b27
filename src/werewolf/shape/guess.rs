//! The guesser's passes in their order, and what they come to.

use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::Value;

use super::checks::{Checks, is_vote};
use super::fault::{ReadingFault, Why};
use super::given::{FIELDS, Given};
use super::mentions::PlayerMentions;
use super::provenance::{ECHO, Provenance};
use super::reader::EventReader;
use super::roster::CallRoster;
use super::seat::SeatReader;
use super::survey::Survey;
use super::trace::Trace;
use super::{extras, history, tidy, unpack, values};
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Participant, View};

/// Even in doubt, these are all that there is to answer with.
const NEVER_DROPPED: [&str; 7] = ["targets", "me", "phase", "game_id", "profile", "players", "alive"];

pub struct Guess {
    pub view: View,
    pub faults: Vec<ReadingFault>,
    pub provenance: Provenance,
}

pub fn read(
    call: &Value,
    tool: Option<Tool>,
    given: &[Given],
    recall: impl FnOnce(&View) -> Option<Trace>,
) -> Guess {
    let mut draft = UncheckedGuess::new(call, tool, given, tool.and_then(Tool::owner));
    let earlier = recall(&draft.view).filter(|trace| trace.leads_to(&draft.view));
    if let Some(role) = earlier.as_ref().and_then(|it| it.role).filter(|_| draft.view.role.is_none()) {
        draft = UncheckedGuess::new(call, tool, given, Some(role));
    }
    draft.checked(call, tool, earlier)
}

pub fn unchecked_view(call: &Value, tool: Option<Tool>, given: &[Given]) -> View {
    UncheckedGuess::new(call, tool, given, tool.and_then(Tool::owner)).view
}

pub struct UncheckedGuess {
    pub view: View,
    pub roster: CallRoster,
    provenance: Provenance,
}

impl UncheckedGuess {
    pub fn new(
        sent: &Value,
        tool: Option<Tool>,
        given: &[Given],
        implied_role: Option<Role>,
    ) -> UncheckedGuess {
        let call = unpack::unpack(sent);
        let values: Vec<_> = given.iter().map(|line| unpack::unpack(line.value)).collect();
        let given: Vec<_> = given.iter().zip(&values).map(|(line, value)| Given { value, ..*line }).collect();

        let mut provenance = Provenance::default();
        let survey = Survey::new(&call, &given);
        let roster = CallRoster::read(&survey, &given, &mut provenance);
        let seat =
            SeatReader { survey: &survey, roster: &roster, provenance: &mut provenance, implied_role }.read();
        let is_after_vote = match tool {
            Some(tool) => !matches!(tool, Tool::Speak | Tool::Vote),
            None => seat.phase.as_ref().is_some_and(|phase| values::moment(phase).is_night()),
        };
        let mut view = View { players: roster.players(seat.me.as_deref()), ..seat.clone() };
        let reader = EventReader {
            roster: &roster,
            seat: &seat,
            given: &given,
            is_after_vote,
            is_vote: is_vote(tool),
            is_over: tool == Some(Tool::Result) || seat.outcome.is_some(),
        };
        history::read(reader, &call, &mut view, &mut provenance);
        UncheckedGuess { view, roster, provenance }
    }

    fn checked(self, sent: &Value, tool: Option<Tool>, earlier: Option<Trace>) -> Guess {
        let UncheckedGuess { mut view, roster, mut provenance } = self;
        // Some lists of players, and of allies, drop the dead.
        let dead = view.deaths().filter_map(|it| it.name.clone());
        let dropped: IndexSet<String> =
            dead.filter(|name| !view.players.is_empty() && !roster.has_name(name)).collect();
        view.players.extend(dropped.into_iter().map(|name| Participant::new(&name, false)));
        view.allies.extend(earlier.iter().filter(|it| it.role == view.role).flat_map(|it| it.allies.clone()));
        tidy::seat(&mut view);

        let check = |view: &View, provenance: &Provenance, which: fn(&Checks) -> Vec<ReadingFault>| {
            let has_found = &|part: &str| provenance.has_found(part);
            which(&Checks { view, roster: &roster, has_found, tool, left: view.rest.values().collect() })
        };
        let ambiguous = provenance.doubts.iter().map(|it| it.field).filter(|part| FIELDS.contains(part));
        let mut faults = ambiguous.map(|part| ReadingFault::new(part, Why::TwoReadings)).collect_vec();
        faults.extend(check(&view, &provenance, |checks| checks.impossible()));
        let changed = earlier.iter().flat_map(|trace| trace.broken_by(&view));
        faults.extend(changed.map(|part| ReadingFault::new(part, Why::Changed)));
        for ReadingFault { part, .. } in &faults {
            if !NEVER_DROPPED.contains(part) {
                tidy::swap_part(part, &mut view, &mut View::default());
            }
            provenance.release(part);
            view.unsure.push(part);
        }
        tidy::whole(&mut view);

        let leave_rest = |view: &mut View, provenance: &Provenance| {
            view.rest = provenance.rest(sent);
            view.players.iter_mut().for_each(|it| it.extra = roster.extra_of(&it.name, provenance));
        };
        leave_rest(&mut view, &provenance);
        let missing = check(&view, &provenance, |checks| checks.missing());
        faults.extend(missing.into_iter().filter(|fault| !view.unsure.contains(&fault.part)));
        view.unsure =
            faults.iter().map(|fault| fault.part).filter(|part| FIELDS.contains(part)).unique().collect();
        if view.unsure.iter().any(|part| ["players", "alive", "exiles", "attacks"].contains(part)) {
            provenance.release(ECHO);
            if view.unsure.iter().any(|part| ["players", "alive"].contains(part)) {
                provenance.release("alive");
            }
            leave_rest(&mut view, &provenance);
        }
        extras::drop_bookkeeping(&mut view);
        // Any other fault has already put its part among the rest.
        if view.unsure.is_empty() {
            let unread =
                extras::unread_places(&view, PlayerMentions { roster: &roster, me: view.me.as_deref() });
            faults.extend(unread.into_iter().map(|place| ReadingFault::new("rest", Why::Unread(place))));
        }
        Guess { view, faults, provenance }
    }
}
