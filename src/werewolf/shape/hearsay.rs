//! Of the deaths and votes in text that a player may have written, keeps only what the rest of the call bears out.

use itertools::Itertools;

use super::event::{CallEvent, EventKind, Fact};
use super::found::FoundEvent;
use super::reader::EventReader;
use super::timeline::Timeline;
use crate::werewolf::view::View;

/// Each is held against all the others, so a flood is not weighed at all.
const MAX_WEIGHED: usize = 1000;

/// `kinds` holds all that is not speech, and `view` the speech.
pub fn sift(kinds: &mut [Vec<FoundEvent>], reader: EventReader, view: &View) {
    let all = kinds.iter().flatten().map(|it| &it.event).collect_vec();
    if !all.iter().any(|event| event.is_hearsay) {
        return;
    }
    // A text that tells of every death is the game master's log. One that tells of some may be a player's word.
    let is_told = |name: &str| all.iter().any(|it| it.kind.is_death() && it.name() == Some(name));
    let is_credible = all.len() <= MAX_WEIGHED
        && view.players.iter().all(|it| !reader.is_gone(&it.name) || is_told(&it.name));
    let timeline = Timeline::new(view);
    let is_borne_out = |event: &CallEvent| match &event.fact {
        Fact::Named(Some(name)) if event.kind.is_death() => {
            reader.is_gone(name) && (event.day == 0 || !timeline.is_seen_after(name, event.day))
        }
        Fact::Voted { .. } => has_led_to_an_exile(event.day, &all, reader),
        _ => false,
    };
    let stands = |event: &CallEvent| {
        !event.is_hearsay
            || is_credible && is_borne_out(event) && !all.iter().any(|other| clash(event, other))
    };
    let mut verdicts = all.iter().map(|event| stands(event)).collect_vec().into_iter();
    kinds.iter_mut().for_each(|list| list.retain(|_| verdicts.next() == Some(true)));
}

fn has_led_to_an_exile(day: u32, all: &[&CallEvent], reader: EventReader) -> bool {
    let of_the_day = || all.iter().filter(|it| it.day == day);
    let has_a_vote =
        |name: &str| of_the_day().any(|it| matches!(&it.fact, Fact::Voted { target, .. } if target == name));
    let mut exiled = of_the_day().filter(|it| it.kind == EventKind::Exile).filter_map(|it| it.name());
    (day < reader.seat.day || reader.is_after_vote)
        && exiled.any(|name| reader.is_gone(name) && has_a_vote(name))
}

/// Two votes by one player in a day, two deaths of one player, or two players in one death.
fn clash(one: &CallEvent, other: &CallEvent) -> bool {
    let is_same_time = one.kind == other.kind && one.day == other.day;
    match (&one.fact, &other.fact) {
        (Fact::Voted { voter, target }, Fact::Voted { voter: again, target: instead }) => {
            is_same_time && voter == again && target != instead
        }
        (Fact::Named(Some(name)), Fact::Named(Some(again))) if other.kind.is_death() => match name == again {
            true => !is_same_time,
            false => is_same_time && one.day > 0,
        },
        _ => false,
    }
}
