//! Reads a single object as an event: by its keys, and where they say nothing, by its values.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::clues::{
    is_announcement, is_foiled, is_marked_public, is_narrator, mark_secrecy, stated_day, verdict,
};
use super::entry::ListEntry;
use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::given::{self, Given};
use super::keys::{CallKey, Topic};
use super::roster::{CallRoster, looks_like_a_name};
use super::slot::Slot;
use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::View;

/// Reads events for a seat whose name and role are already known.
#[derive(Clone, Copy)]
pub struct EventReader<'a> {
    pub roster: &'a CallRoster,
    pub seat: &'a View,
    pub given: &'a [Given<'a>],
    /// Today's exile may already have happened.
    pub is_after_vote: bool,
    /// The call is a vote, so all the living but the seat are its targets.
    pub is_vote: bool,
    /// The game has ended, perhaps on the night of the present day.
    pub is_over: bool,
}

impl EventReader<'_> {
    /// Whether the list of players, or else the targets, show a player to be dead.
    pub fn is_gone(self, name: &str) -> bool {
        let View { targets, me, .. } = self.seat;
        let is_no_target =
            || self.is_vote && !targets.is_empty() && !targets.iter().chain(me).any(|it| it == name);
        self.roster.stated_life(name).map_or_else(is_no_target, |lives| !lives)
    }

    /// What an event that looks like `kind` really is in `scope`. `None` leaves it unread.
    pub fn kind_within(self, kind: EventKind, scope: EventScope) -> Option<EventKind> {
        match kind {
            EventKind::Talk if scope.is_night && scope.topic != Some(Topic::LastWords) => {
                Some(EventKind::Whisper)
            }
            EventKind::Talk if scope.is_private => {
                (self.seat.role == Some(Role::Werewolf)).then_some(EventKind::Whisper)
            }
            // The wolves' ballot is no vote, and their choice is no death.
            EventKind::Vote if scope.is_night || scope.is_private => None,
            EventKind::Attack if scope.is_private => None,
            // To any other seat, such a list is what somebody has claimed.
            _ if kind.owner().is_some() => {
                (self.seat.role == kind.owner() || self.seat.role.is_none() && scope.is_given).then_some(kind)
            }
            _ => Some(kind),
        }
    }

    /// The scope under the key `name`, or `None` if nothing under it is an event of this game.
    pub fn enter(self, name: &str, mut scope: EventScope) -> Option<EventScope> {
        let (key, today) = (CallKey::new(name), self.seat.day);
        let is_listed =
            |kind: &EventKind| given::keys_of(self.given, kind.field()).any(|it| it == ("list", name));
        if let Some(kind) = EventKind::ALL.into_iter().find(is_listed) {
            return Some(EventScope { topic: Some(kind.topic()), is_given: true, ..scope });
        }
        let topic = key.topic();
        let names_a_death = matches!(topic, Some(Topic::Attacks | Topic::Dead));
        scope.is_night |= key.is_about_night();
        scope.is_private |= key.is_private() && !names_a_death;
        if key.has("today 今日 本日") && today > 0 {
            scope.day = scope.day.or(Some(today));
        } else if key.is_past() {
            let is_by_day = matches!(topic, Some(Topic::Exiles | Topic::Votes | Topic::MediumResults));
            let may_be_todays = is_by_day && self.is_after_vote && scope.day.is_none_or(|day| day == today);
            let is_speech = topic.and_then(EventKind::of).is_some_and(EventKind::is_speech);
            if key.is_yesterdays() || !may_be_todays && !is_speech && scope.subject.is_none() {
                scope = scope.yesterday(today);
            } else if !is_speech {
                (scope.day, scope.is_past) = (None, true);
            }
        }
        scope.topic = match topic {
            Some(Topic::Misleading | Topic::Targets | Topic::Players | Topic::Alive | Topic::Roles) => {
                return None;
            }
            Some(Topic::Dead) if scope.is_night => Some(Topic::Attacks),
            Some(Topic::Dead) if scope.topic == Some(Topic::Votes) => Some(Topic::Exiles),
            // The wolves' choice may have been guarded.
            Some(Topic::Attacks) if key.has("target 先 対象") => return None,
            Some(Topic::Talks) if scope.topic == Some(Topic::Whispers) => scope.topic,
            Some(Topic::Votes) if scope.topic == Some(Topic::Attacks) => return None,
            Some(Topic::Events) if scope.kind().is_some() && !key.has("event") => scope.topic,
            Some(topic) if EventKind::of(topic).is_some() || matches!(topic, Topic::Events | Topic::Dead) => {
                Some(topic)
            }
            _ if key.is_wrapper() => scope.topic,
            _ => None,
        };
        Some(scope)
    }

    pub fn read(self, mut entry: ListEntry, mut scope: EventScope) -> Option<CallEvent> {
        if let Some(kind) = scope.kind() {
            given::assign(self.given, kind.field(), &mut entry);
        } else if !self.given.is_empty() {
            let fits = |kind: &EventKind| given::assign(self.given, kind.field(), &mut entry.clone());
            if let Some(kind) = EventKind::ALL.into_iter().find(fits).filter(|_| !entry.has(Slot::Label)) {
                return self.read(entry, EventScope { topic: Some(kind.topic()), ..scope });
            }
        }
        mark_secrecy(&entry, &mut scope);
        let by_value =
            |key: &CallKey, value: &Value| key.has("day night 日").then(|| values::day(value)).flatten();
        let day = entry
            .take(Slot::Day, values::day)
            .or_else(|| stated_day(&entry))
            .or_else(|| entry.take_sole(by_value));
        let scope = scope.on(day);
        let label = entry.peek(Slot::Label, Value::as_str).map(CallKey::new);
        let attempt = |mut entry: ListEntry, kind: EventKind, scope: EventScope| {
            let kind = self.kind_within(kind, scope)?;
            let fact = self.fact(&mut entry, kind, scope)?;
            if kind.owner().is_some() {
                // That it is this seat's, and private, goes without saying.
                let is_me = |it: &Value| {
                    (values::text(it).map(|it| self.roster.resolve(it)) == self.seat.me).then_some(())
                };
                entry.take(Slot::Performer, is_me);
                entry.take(Slot::Channel, |it| CallKey::new(it.as_str()?).is_private().then_some(()));
            }
            Some(CallEvent { extra: entry.into_extra(), ..CallEvent::new(kind, fact, scope) })
        };

        if label.as_ref().is_some_and(|label| label.is_peaceful())
            && !scope.kind().is_some_and(EventKind::is_speech)
        {
            let mut unlabelled = entry.clone();
            unlabelled.take(Slot::Label, Value::as_str);
            let extra = Some(unlabelled.into_extra())
                .filter(|it| it.is_empty())
                .unwrap_or_else(|| entry.into_extra());
            return Some(CallEvent { extra, ..CallEvent::new(EventKind::Attack, Fact::Named(None), scope) });
        }
        let label = label.map(|label| label.topic());
        let topic = label.flatten();
        if topic == Some(Topic::Dead) || scope.topic == Some(Topic::Dead) {
            let cause = |value: &Value| EventKind::of_death(&CallKey::new(value.as_str()?));
            entry.take(Slot::Label, |label| {
                (CallKey::new(label.as_str()?).topic()? == Topic::Dead).then_some(())
            });
            let kind = entry.take(Slot::Cause, cause).or_else(|| {
                entry.take_sole(|_, value| cause(value).filter(|_| self.player_in(value).is_none()))
            })?;
            return attempt(entry, kind, scope);
        }
        let kind = match (topic.and_then(EventKind::of), scope.kind()) {
            // Among the votes, "attack" marks the wolves' ballot and "exile" the village's.
            (Some(EventKind::Attack), Some(EventKind::Vote)) => return None,
            (Some(EventKind::Exile), Some(EventKind::Vote)) => EventKind::Vote,
            (Some(EventKind::Talk), Some(EventKind::Whisper)) if !scope.is_given => EventKind::Whisper,
            // What a player says in the talk is never the deed that it is labelled with.
            (Some(labelled), Some(listed))
                if listed.is_speech()
                    && labelled.is_death()
                    && entry.has(Slot::Text)
                    && self.has_speaker(&entry) =>
            {
                listed
            }
            (Some(labelled), listed) => {
                let mut unlabelled = entry.clone();
                if topic != Some(Topic::LastWords) {
                    unlabelled.take(Slot::Label, Value::as_str);
                }
                let as_labelled = attempt(unlabelled, labelled, EventScope { topic, ..scope });
                // A speech may be labelled with what it is about.
                let as_speech = listed.filter(|kind| kind.is_speech());
                return as_labelled.or_else(|| attempt(entry, as_speech?, scope));
            }
            (None, Some(EventKind::Vote)) if topic == Some(Topic::Misleading) => return None,
            (None, Some(listed)) => listed,
            (None, None) if label.is_some() && !scope.is_private && !is_marked_public(&entry) => return None,
            (None, None) => self.kind_by_structure(&entry, scope)?,
        };
        attempt(entry, kind, scope)
    }

    /// One day's votes under those who received them: `{"target": A, "voters": […]}`, or `{A: […], B: […]}`.
    pub fn tally(self, object: &Map<String, Value>, scope: EventScope) -> Option<Vec<CallEvent>> {
        let kind = self.kind_within(scope.kind().filter(|kind| *kind == EventKind::Vote)?, scope)?;
        let players =
            |list: &Value| list.as_array()?.iter().map(|it| self.player_in(it)).collect::<Option<Vec<_>>>();
        let by_name =
            object.iter().map(|(name, list)| Some((self.player_in(&name.as_str().into())?, players(list)?)));
        let by_name = by_name
            .collect::<Option<Vec<_>>>()
            .filter(|all| scope.day.is_some() && all.iter().any(|(_, it)| it.len() > 1));
        let mut entry = ListEntry::new(object);
        let scope = scope.on(entry.take(Slot::Day, values::day));
        let received = by_name.or_else(|| {
            let voters =
                entry.take_sole(|key, list| players(list).filter(|_| key.has("voter by from 投票者")))?;
            let target = entry.take_sole(|_, value| self.player_in(value))?;
            entry.unread().all(|(_, value)| value.is_number()).then(|| vec![(target, voters)])
        })?;
        let votes =
            received.iter().flat_map(|(target, voters)| voters.iter().map(move |voter| (voter, target)));
        let vote = |(voter, target): (&String, &String)| {
            CallEvent::new(kind, Fact::Voted { voter: voter.clone(), target: target.clone() }, scope)
        };
        votes.clone().map(|(voter, _)| voter).all_unique().then(|| votes.map(vote).collect())
    }

    fn kind_by_structure(self, entry: &ListEntry, scope: EventScope) -> Option<EventKind> {
        let is_history = scope.topic == Some(Topic::Events);
        let is_signed =
            || entry.has(Slot::Name) || entry.unread().any(|(_, value)| self.player_in(value).is_some());
        if entry.has(Slot::Text) && (entry.has(Slot::Speaker) || is_history && is_signed()) {
            Some(EventKind::Talk)
        } else if entry.has(Slot::Voter) {
            Some(EventKind::Vote)
        } else if scope.is_private || entry.has(Slot::Target) && entry.has(Slot::WolfFlag) {
            match self.seat.role? {
                Role::Seer => Some(EventKind::Divination),
                Role::Medium => Some(EventKind::MediumResult),
                _ => None,
            }
        } else {
            None
        }
    }

    fn fact(self, entry: &mut ListEntry, kind: EventKind, scope: EventScope) -> Option<Fact> {
        let name =
            |entry: &mut ListEntry, slots: &[Slot]| entry.take_name(slots).map(|it| self.roster.resolve(it));
        let subject = scope.subject.map(|place| self.roster.name_at(place));
        // The player that no known key names.
        let other = |entry: &mut ListEntry| {
            self.known_id(entry).or(subject.clone()).or_else(|| self.sole_player(entry))
        };
        if kind.owner().is_some() && self.is_anothers(entry, subject.as_ref()) {
            return None;
        }
        if !kind.is_speech() && kind != EventKind::Vote {
            entry.keep_to_assigned(&[Slot::Casualty, Slot::Ward, Slot::Target, Slot::Name, Slot::Speaker]);
        }
        match kind {
            EventKind::Talk | EventKind::Whisper => {
                let text =
                    entry.take(Slot::Text, |text| text.as_str().map(str::to_owned).or(values::text(text)));
                if is_announcement(entry) && !self.has_speaker(entry) {
                    return None;
                }
                let speaker = name(entry, &[Slot::Speaker, Slot::Name]).or_else(|| other(entry))?;
                let text = text.or_else(|| self.remaining_text(entry))?;
                (self.roster.knows(&speaker) || !is_narrator(&speaker))
                    .then_some(Fact::Said { speaker, text })
            }
            EventKind::Vote => {
                let mut target = name(entry, &[Slot::Target]);
                let voter = name(entry, &[Slot::Voter, Slot::Speaker, Slot::Name])
                    .or_else(|| target.as_ref().and_then(|_| other(entry)))?;
                // A name with a count is a tally, and one with a list has received those votes.
                let is_plain =
                    entry.unread().all(|(key, value)| !value.is_array() && !key.fills(Slot::Count));
                target = target.or_else(|| self.sole_player(entry).filter(|_| is_plain));
                Some(Fact::Voted { voter, target: target.filter(|target| !values::is_nobody(target))? })
            }
            // One wolf's choice of victim is no death.
            EventKind::Attack if entry.has(Slot::Voter) => None,
            EventKind::Exile | EventKind::Attack | EventKind::Guard => {
                let is_foiled = kind == EventKind::Attack && is_foiled(entry);
                let own = if kind == EventKind::Guard { Slot::Ward } else { Slot::Casualty };
                let nobody =
                    |it: &Value| (it.is_null() || it.as_str().is_some_and(values::is_nobody)).then_some(None);
                let mut slots = [own, Slot::Target, Slot::Name, Slot::Speaker].into_iter();
                let named = slots.find_map(|slot| match entry.take(slot, nobody) {
                    None if !is_foiled => name(entry, &[slot]).map(Some),
                    nobody => nobody,
                });
                let named = if is_foiled { None } else { named.or_else(|| other(entry).map(Some))? };
                if kind == EventKind::Attack && !entry.unread().any(|(_, value)| value.is_string()) {
                    entry.take(Slot::BlockedFlag, Value::as_bool);
                    entry.take(Slot::SuccessFlag, Value::as_bool);
                }
                Some(Fact::Named(named))
            }
            EventKind::Divination | EventKind::MediumResult => {
                let target = name(entry, &[Slot::Target, Slot::Casualty, Slot::Name, Slot::Speaker])
                    .or_else(|| other(entry))?;
                Some(Fact::Found { target, is_werewolf: verdict(entry, kind)? })
            }
        }
    }

    fn player_in(self, value: &Value) -> Option<String> {
        let name = value.as_str().filter(|name| self.roster.has_name(name))?;
        Some(name.to_owned())
    }

    pub fn has_speaker(self, entry: &ListEntry) -> bool {
        let speaker = entry.clone().take_name(&[Slot::Speaker]);
        speaker.is_some_and(|name| self.roster.knows(&name) || !is_narrator(&name))
    }

    /// The one field that holds a player, unless its key gives that player another part.
    fn sole_player(self, entry: &mut ListEntry) -> Option<String> {
        const OTHER_PARTS: &str = "attacker killer wolf werewolf by reply mention to guarded protected 宛";
        entry.take_sole(|key, value| {
            self.player_in(value).filter(|_| !key.has(OTHER_PARTS) && key.topic() != Some(Topic::Misleading))
        })
    }

    /// The one field that reads like words, or failing that, the one that is text at all.
    fn remaining_text(self, entry: &mut ListEntry) -> Option<String> {
        let words = |key: &CallKey, value: &Value| {
            let is_aside = key.topic() == Some(Topic::Misleading) || key.has("id time timestamp at");
            let is_mark =
                [Slot::Channel, Slot::Day, Slot::Target, Slot::Role].iter().any(|slot| key.fills(*slot));
            let text = value.as_str().filter(|_| !is_aside && !is_mark && !key.is_private())?;
            (!self.roster.knows(text) && text.contains(char::is_alphabetic)).then(|| text.to_owned())
        };
        entry.take_sole(words).or_else(|| {
            entry.take_sole(|key, value| words(key, value).filter(|text| !looks_like_a_name(text)))
        })
    }

    /// A result that names another player as its maker is that player's claim.
    fn is_anothers(self, entry: &ListEntry, subject: Option<&String>) -> bool {
        let maker = entry.clone().take_name(&[Slot::Performer, Slot::Speaker, Slot::Name]);
        let maker =
            maker.map(|it| self.roster.resolve(it)).or(subject.cloned()).filter(|_| entry.has(Slot::Target));
        maker.is_some() && self.seat.me.is_some() && maker != self.seat.me
    }

    /// A bare `id` may number the entry, so only one that says whose it is counts.
    fn known_id(self, entry: &mut ListEntry) -> Option<String> {
        let (_, id) = entry.all(Slot::Id).find(|(key, _)| CallKey::new(key).has("player agent user seat"))?;
        entry
            .take(Slot::Id, |value| values::text(value).filter(|_| std::ptr::eq(value, id)))
            .map(|id| self.roster.resolve(id))
    }
}
