//! One call, read: the passes in their order, and what they come to.

use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::Value;

use super::checks::{Checks, forget};
use super::fault::{ReadingFault, Why};
use super::given::{FIELDS, Given};
use super::own::OwnCall;
use super::path::Path;
use super::provenance::{ECHO, Provenance};
use super::reader::EventReader;
use super::roster::CallRoster;
use super::seat::SeatReader;
use super::survey::Survey;
use super::trace::Trace;
use super::{explain, history, unpack, values};
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Participant, View};

/// What is known of a call besides its arguments.
#[derive(Clone, Copy, Default)]
pub struct Occasion<'a> {
    pub tool: Option<Tool>,
    pub given: &'a [Given<'a>],
}

pub struct Reading {
    pub view: View,
    pub faults: Vec<ReadingFault>,
    /// `None` for our own shape, in which nothing is guessed.
    pub(super) provenance: Option<Provenance>,
}

pub fn read(call: &Value, occasion: Occasion) -> Reading {
    read_after(call, occasion, |_| None)
}

/// `recall` gives the trace of the seat's last call, if there is one.
pub fn read_after(call: &Value, occasion: Occasion, recall: impl FnOnce(&View) -> Option<Trace>) -> Reading {
    let exact = || OwnCall::deserialize(call).ok()?.into_view();
    if let Some(mut view) = (occasion.given.is_empty() && call.is_object()).then(exact).flatten() {
        view.role = view.role.or(occasion.tool.and_then(Tool::owner));
        tidy(&mut view);
        let absent =
            [("me", view.me.is_none()), ("role", view.role.is_none()), ("players", view.players.is_empty())];
        view.unsure = absent.into_iter().filter(|(_, is_absent)| *is_absent).map(|(part, _)| part).collect();
        let faults = view
            .unsure
            .iter()
            .filter(|_| view.outcome.is_none())
            .map(|part| ReadingFault { part, why: Why::Missing });
        return Reading { faults: faults.collect(), view, provenance: None };
    }
    let mut draft = UncheckedReading::new(call, occasion, occasion.tool.and_then(Tool::owner));
    let earlier = recall(&draft.view).filter(|trace| trace.leads_to(&draft.view));
    if let Some(role) = earlier.as_ref().and_then(|it| it.role).filter(|_| draft.view.role.is_none()) {
        draft = UncheckedReading::new(call, occasion, Some(role));
    }
    draft.checked(call, occasion.tool, earlier)
}

/// A reading that has not yet been checked.
struct UncheckedReading {
    view: View,
    roster: CallRoster,
    provenance: Provenance,
}

impl UncheckedReading {
    fn new(sent: &Value, Occasion { tool, given }: Occasion, implied_role: Option<Role>) -> UncheckedReading {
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
        };
        history::read(reader, &call, &mut view, &mut provenance);
        UncheckedReading { view, roster, provenance }
    }

    fn checked(self, sent: &Value, tool: Option<Tool>, earlier: Option<Trace>) -> Reading {
        let UncheckedReading { mut view, roster, mut provenance } = self;
        let is_vote = is_vote(tool);
        // Some lists of players, and of allies, drop the dead.
        let dead = view.deaths().filter_map(|it| it.name.clone());
        let dropped: IndexSet<String> =
            dead.filter(|name| !view.players.is_empty() && !roster.has_name(name)).collect();
        view.players.extend(dropped.into_iter().map(|name| Participant::new(&name, false)));
        view.allies.extend(earlier.iter().filter(|it| it.role == view.role).flat_map(|it| it.allies.clone()));
        tidy_seat(&mut view);

        let ambiguous = provenance.doubts.iter().map(|it| it.field).filter(|part| FIELDS.contains(part));
        let mut faults: Vec<ReadingFault> =
            ambiguous.map(|part| ReadingFault { part, why: Why::TwoReadings }).collect();
        let impossible =
            Checks { view: &view, roster: &roster, provenance: &provenance, is_vote }.impossible();
        faults.extend(impossible.into_iter().map(|part| ReadingFault { part, why: Why::Impossible }));
        let changed = earlier.iter().flat_map(|trace| trace.broken_by(&view));
        faults.extend(changed.map(|part| ReadingFault { part, why: Why::Changed }));
        for ReadingFault { part, .. } in &faults {
            forget(&mut view, part);
            provenance.release(part);
            view.unsure.push(part);
        }
        tidy(&mut view);

        let leave_rest = |view: &mut View, provenance: &Provenance| {
            view.rest = provenance.rest(sent);
            view.players.iter_mut().for_each(|it| it.extra = roster.extra_of(&it.name, provenance));
        };
        leave_rest(&mut view, &provenance);
        // The last call of a game may hold nothing but the winner.
        if tool != Some(Tool::Result) {
            let missing = Checks { view: &view, roster: &roster, provenance: &provenance, is_vote }.missing();
            faults.extend(missing.into_iter().filter(|fault| !view.unsure.contains(&fault.part)));
        }
        view.unsure = faults.iter().map(|fault| fault.part).collect::<IndexSet<_>>().into_iter().collect();
        if view.unsure.iter().any(|part| ["players", "alive", "exiles", "attacks"].contains(part)) {
            provenance.release(ECHO);
            if view.unsure.iter().any(|part| ["players", "alive"].contains(part)) {
                provenance.release("alive");
            }
            leave_rest(&mut view, &provenance);
        }
        Reading { view, faults, provenance: Some(provenance) }
    }
}

impl Reading {
    /// Our own game master's call needs no explaining.
    pub fn is_own_shape(&self) -> bool {
        self.provenance.is_none()
    }

    /// The parts of the game that this call does not give, or that are in doubt.
    pub fn unread(&self) -> Vec<&'static str> {
        let view = &self.view;
        let has_no_talk = view.talks.is_empty() && (view.day != 1 || !view.rest.is_empty());
        let parts = [("day", view.day == 0), ("talks", has_no_talk), ("attacks", view.attacks.is_empty())];
        let absent = parts.into_iter().filter(|(_, is_unread)| *is_unread).map(|(part, _)| part);
        absent.chain(view.unsure.iter().copied()).collect()
    }

    /// Whether a line of `input:` gave anything that was used.
    pub fn has_used(&self, line: &Given) -> bool {
        let place = Path::of_expression(line.expression);
        let sources = self.provenance.iter().flat_map(|it| &it.sources);
        sources.filter(|it| it.field == line.field).any(|it| it.path.steps().starts_with(&place.steps()))
    }

    /// Equal for calls that were read in the same way, so that each shape is explained once.
    pub fn fingerprint(&self) -> u64 {
        // Targets and lists come and go with the tool, the role and the day; these stay.
        const STEADY: [&str; 5] = ["me", "day", "game_id", "players", "alive"];
        let mut hasher = DefaultHasher::new();
        if let Some(provenance) = &self.provenance {
            let steady: Vec<_> =
                provenance.sources.iter().filter(|source| STEADY.contains(&source.field)).collect();
            (&steady, &provenance.doubts, &self.faults).hash(&mut hasher);
            if steady.is_empty() {
                self.view.rest.keys().for_each(|key| key.hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    /// What was found where, and what was not.
    pub fn explain(&self) -> String {
        match &self.provenance {
            Some(provenance) => explain::explain(provenance, &self.view.rest),
            None => explain::own_shape(&self.view),
        }
    }
}

/// A call whose tool is not known is taken for a vote, the commonest that has targets.
fn is_vote(tool: Option<Tool>) -> bool {
    tool.is_none_or(|it| it == Tool::Vote)
}

fn tidy_seat(view: &mut View) {
    let distinct = |names: &mut Vec<String>, unwanted: Option<&String>| {
        let kept = names.drain(..).filter(|name| !name.trim().is_empty() && Some(name) != unwanted);
        *names = kept.collect::<IndexSet<_>>().into_iter().collect();
    };
    distinct(&mut view.targets, None);
    distinct(&mut view.allies, view.me.as_ref());
    view.role_counts.retain(|_, count| *count > 0);
}

/// What holds of every view, whatever the game master sent.
fn tidy(view: &mut View) {
    tidy_seat(view);
    let dead: IndexSet<_> = view.deaths().filter_map(|it| it.name.clone()).collect();
    for player in &mut view.players {
        player.alive &= !dead.contains(&player.name);
    }
}
