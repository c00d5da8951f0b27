//! One thing that happened, and how a single object is read as one.

use serde_json::Value;

use super::entry::{Entry, Slot};
use super::keys::{Key, Topic};
use super::roster::Roster;
use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Extra, Finding, Naming, Talk, View, Vote};

/// The list of the view that an event belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Talk,
    Whisper,
    Vote,
    Exile,
    Attack,
    Divination,
    MediumResult,
    Guard,
}

impl Kind {
    pub const ALL: [Kind; 8] = {
        use Kind::*;
        [Talk, Whisper, Vote, Exile, Attack, Divination, MediumResult, Guard]
    };

    pub fn field(self) -> &'static str {
        match self {
            Kind::Talk => "talks",
            Kind::Whisper => "whispers",
            Kind::Vote => "votes",
            Kind::Exile => "exiles",
            Kind::Attack => "attacks",
            Kind::Divination => "divinations",
            Kind::MediumResult => "medium_results",
            Kind::Guard => "guards",
        }
    }

    pub fn topic(self) -> Topic {
        match self {
            Kind::Talk => Topic::Talks,
            Kind::Whisper => Topic::Whispers,
            Kind::Vote => Topic::Votes,
            Kind::Exile => Topic::Exiles,
            Kind::Attack => Topic::Attacks,
            Kind::Divination => Topic::Divinations,
            Kind::MediumResult => Topic::MediumResults,
            Kind::Guard => Topic::Guards,
        }
    }

    pub fn of(topic: Topic) -> Option<Kind> {
        let topic = if topic == Topic::LastWords { Topic::Talks } else { topic };
        Kind::ALL.into_iter().find(|kind| kind.topic() == topic)
    }
}

/// What an event says, apart from when.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Said { speaker: String, text: String },
    Voted { voter: String, target: String },
    Named(Option<String>),
    Found { target: String, is_werewolf: bool },
}

pub struct Event {
    pub kind: Kind,
    pub day: u32,
    pub fact: Fact,
    pub extra: Extra,
}

impl Event {
    pub fn add_to(self, view: &mut View) {
        let Event { kind, day, fact, extra } = self;
        match fact {
            Fact::Said { speaker, text } => {
                let list = if kind == Kind::Whisper { &mut view.whispers } else { &mut view.talks };
                list.push(Talk { day, speaker, text, extra });
            }
            Fact::Voted { voter, target } => view.votes.push(Vote { day, voter, target, extra }),
            Fact::Named(name) => {
                let list = match kind {
                    Kind::Exile => &mut view.exiles,
                    Kind::Attack => &mut view.attacks,
                    _ => &mut view.guards,
                };
                list.push(Naming { day, name, extra });
            }
            Fact::Found { target, is_werewolf } => {
                let list =
                    if kind == Kind::Divination { &mut view.divinations } else { &mut view.medium_results };
                list.push(Finding { day, target, is_werewolf, extra });
            }
        }
    }
}

/// What the keys and headings above a value say about the events in it.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub topic: Option<Topic>,
    pub day: Option<u32>,
    pub is_night: bool,
    /// Not everyone is sent this part.
    pub is_private: bool,
    /// The strategy's `input:` says what this is.
    pub is_given: bool,
}

impl Scope {
    pub fn kind(self) -> Option<Kind> {
        Kind::of(self.topic?)
    }
}

/// Reads events for a seat whose name and role are already known.
#[derive(Clone, Copy)]
pub struct EventReader<'a> {
    pub roster: &'a Roster,
    pub seat: &'a View,
}

impl EventReader<'_> {
    /// What an event that looks like `kind` really is in `scope`. `None` leaves it unread.
    pub fn kind_within(self, kind: Kind, scope: Scope) -> Option<Kind> {
        let may_be =
            |role| scope.is_private || scope.is_given || self.seat.role.is_none_or(|mine| mine == role);
        match kind {
            Kind::Talk if scope.is_night && scope.topic != Some(Topic::LastWords) => Some(Kind::Whisper),
            Kind::Talk if scope.is_private => {
                (self.seat.role == Some(Role::Werewolf)).then_some(Kind::Whisper)
            }
            // The wolves' ballot is no vote, and their choice is no death.
            Kind::Vote if scope.is_night || scope.is_private => None,
            Kind::Attack if scope.is_private => None,
            Kind::Divination => may_be(Role::Seer).then_some(kind),
            Kind::MediumResult => may_be(Role::Medium).then_some(kind),
            Kind::Guard => may_be(Role::Bodyguard).then_some(kind),
            _ => Some(kind),
        }
    }

    pub fn read(self, mut entry: Entry, mut scope: Scope) -> Option<Event> {
        mark_secrecy(&entry, &mut scope);
        let day =
            entry.take(Slot::Day, values::day).or_else(|| stated_day(&entry)).or(scope.day).unwrap_or(0);
        let label = entry.peek(Slot::Label, Value::as_str).map(|label| Key::new(label).topic());
        let attempt = |mut entry: Entry, kind: Kind, scope: Scope| {
            let kind = self.kind_within(kind, scope)?;
            let fact = self.fact(&mut entry, kind)?;
            Some(Event { kind, day, fact, extra: entry.into_extra() })
        };

        let topic = label.flatten();
        if topic == Some(Topic::Dead) || scope.topic == Some(Topic::Dead) {
            let cause = |value: &Value| match Key::new(value.as_str()?).topic()? {
                Topic::Exiles | Topic::Votes => Some(Kind::Exile),
                Topic::Attacks | Topic::Allies => Some(Kind::Attack),
                _ => None,
            };
            let kind = entry.take(Slot::Cause, cause)?;
            return attempt(entry, kind, scope);
        }
        let kind = match (topic.and_then(Kind::of), scope.kind()) {
            // Among the votes, "attack" marks the wolves' ballot and "exile" the village's.
            (Some(Kind::Attack), Some(Kind::Vote)) => return None,
            (Some(Kind::Exile), Some(Kind::Vote)) => Kind::Vote,
            (Some(Kind::Talk), Some(Kind::Whisper)) if !scope.is_given => Kind::Whisper,
            (Some(labelled), listed) => {
                let mut unlabelled = entry.clone();
                if topic != Some(Topic::LastWords) {
                    unlabelled.take(Slot::Label, Value::as_str);
                }
                let as_labelled = attempt(unlabelled, labelled, Scope { topic, ..scope });
                // A speech may be labelled with what it is about.
                let as_speech = listed.filter(|kind| matches!(kind, Kind::Talk | Kind::Whisper));
                return as_labelled.or_else(|| attempt(entry, as_speech?, scope));
            }
            (None, Some(Kind::Vote)) if topic == Some(Topic::Misleading) => return None,
            (None, Some(listed)) => listed,
            (None, None) if label.is_some() && !scope.is_private && !is_marked_public(&entry) => return None,
            (None, None) => self.kind_by_structure(&entry, scope)?,
        };
        attempt(entry, kind, scope)
    }

    fn kind_by_structure(self, entry: &Entry, scope: Scope) -> Option<Kind> {
        let is_history = scope.topic == Some(Topic::Events);
        if entry.has(Slot::Text) && (entry.has(Slot::Speaker) || is_history && entry.has(Slot::Name)) {
            Some(Kind::Talk)
        } else if entry.has(Slot::Voter) {
            Some(Kind::Vote)
        } else if scope.is_private || entry.has(Slot::Target) && entry.has(Slot::WolfFlag) {
            match self.seat.role? {
                Role::Seer => Some(Kind::Divination),
                Role::Medium => Some(Kind::MediumResult),
                _ => None,
            }
        } else {
            None
        }
    }

    fn fact(self, entry: &mut Entry, kind: Kind) -> Option<Fact> {
        let name =
            |entry: &mut Entry, slots: &[Slot]| entry.take_name(slots).map(|it| self.roster.resolve(it));
        let is_secret_result = matches!(kind, Kind::Divination | Kind::MediumResult | Kind::Guard);
        if is_secret_result && self.is_anothers(entry) {
            return None;
        }
        match kind {
            Kind::Talk | Kind::Whisper => {
                let text =
                    entry.take(Slot::Text, |text| text.as_str().map(str::to_owned).or(values::text(text)))?;
                let speaker = name(entry, &[Slot::Speaker, Slot::Name]).or_else(|| self.known_id(entry))?;
                (self.roster.knows(&speaker) || !is_narrator(&speaker))
                    .then_some(Fact::Said { speaker, text })
            }
            Kind::Vote => {
                let target = name(entry, &[Slot::Target]).filter(|target| !values::is_nobody(target))?;
                let voter = name(entry, &[Slot::Voter, Slot::Speaker, Slot::Name])
                    .or_else(|| self.known_id(entry))?;
                Some(Fact::Voted { voter, target })
            }
            Kind::Attack if is_foiled(entry) => Some(Fact::Named(None)),
            // One wolf's choice of victim is no death.
            Kind::Attack if entry.has(Slot::Voter) => None,
            Kind::Exile | Kind::Attack | Kind::Guard => {
                for slot in [Slot::Casualty, Slot::Target, Slot::Name, Slot::Speaker] {
                    let nobody = |it: &Value| {
                        (it.is_null() || it.as_str().is_some_and(values::is_nobody)).then_some(())
                    };
                    if entry.take(slot, nobody).is_some() {
                        return Some(Fact::Named(None));
                    }
                    if let Some(name) = name(entry, &[slot]) {
                        return Some(Fact::Named(Some(name)));
                    }
                }
                self.known_id(entry).map(|name| Fact::Named(Some(name)))
            }
            Kind::Divination | Kind::MediumResult => {
                let is_werewolf = verdict(entry)?;
                let target = name(entry, &[Slot::Target, Slot::Casualty, Slot::Name, Slot::Speaker])
                    .or_else(|| self.known_id(entry))?;
                Some(Fact::Found { target, is_werewolf })
            }
        }
    }

    /// A result that names another player as its maker is that player's claim.
    fn is_anothers(self, entry: &Entry) -> bool {
        let maker = entry.clone().take_name(&[Slot::Performer, Slot::Speaker, Slot::Name]);
        let maker = maker.filter(|_| entry.has(Slot::Target)).map(|maker| self.roster.resolve(maker));
        maker.is_some() && self.seat.me.is_some() && maker != self.seat.me
    }

    /// A bare `id` may number the entry, so only one that says whose it is counts.
    fn known_id(self, entry: &mut Entry) -> Option<String> {
        let (_, id) = entry.all(Slot::Id).find(|(key, _)| Key::new(key).has("player agent user seat"))?;
        entry
            .take(Slot::Id, |value| values::text(value).filter(|_| std::ptr::eq(value, id)))
            .map(|id| self.roster.resolve(id))
    }
}

/// Notes in `scope` whatever an object's own fields say about who could hear it.
pub fn mark_secrecy(entry: &Entry, scope: &mut Scope) {
    for channel in entry.all(Slot::Channel).filter_map(|(_, value)| value.as_str()).map(Key::new) {
        scope.is_night |= channel.is_about_night() || channel.has("whisper 囁 ささや 密談");
        scope.is_private |= channel.is_private() && !channel.has("role 役職 attack kill 襲撃");
    }
    let is_flagged = entry.peek(Slot::SecretFlag, values::flag) == Some(true);
    scope.is_night |= is_flagged || entry.peek(Slot::PublicFlag, values::flag) == Some(false);
}

fn is_marked_public(entry: &Entry) -> bool {
    entry
        .peek(Slot::Label, Value::as_str)
        .is_some_and(|label| values::is_one_of(label, "public day normal 公開 昼"))
}

/// The day in a field that says more, such as `"phase": "night 2"`.
fn stated_day(entry: &Entry) -> Option<u32> {
    let in_text = |value: &Value| Some(values::moment(value.as_str()?)).filter(|it| it.phase.is_some())?.day;
    entry.peek(Slot::Day, in_text).or_else(|| entry.peek(Slot::Channel, in_text))
}

fn is_foiled(entry: &Entry) -> bool {
    entry.peek(Slot::SuccessFlag, Value::as_bool) == Some(false)
        || entry.peek(Slot::BlockedFlag, Value::as_bool) == Some(true)
        || entry.all(Slot::Verdict).any(|(_, outcome)| {
            outcome.as_str().is_some_and(|outcome| {
                Key::new(outcome)
                    .has("fail failed failure blocked guarded protected survived saved 失敗 護衛 阻止 生存")
            })
        })
}

fn verdict(entry: &mut Entry) -> Option<bool> {
    let word = |value: &Value| values::is_werewolf(value.as_str()?);
    // An exact role says more than "human", so it stays in the extra.
    let is_exact_role = |value: &Value| {
        value
            .as_str()
            .and_then(Role::parse)
            .is_some_and(|role| !matches!(role, Role::Werewolf | Role::Villager))
    };
    entry
        .take(Slot::WolfFlag, values::flag)
        .or_else(|| entry.take(Slot::HumanFlag, values::flag).map(|is_human| !is_human))
        .or_else(|| entry.take(Slot::Verdict, |value| word(value).filter(|_| !is_exact_role(value))))
        .or_else(|| entry.peek(Slot::Verdict, word))
}

pub fn is_narrator(speaker: &str) -> bool {
    values::is_one_of(
        speaker,
        "gm system gamemaster master moderator narrator host システム ゲームマスター 司会 進行",
    )
}
