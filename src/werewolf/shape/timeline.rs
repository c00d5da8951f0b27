//! Dates deaths and results by who was still at the table, since game masters count the nights differently.

use std::collections::HashSet;

use itertools::Itertools;

use super::event::{CallEvent, EventKind};
use super::found::FoundEvent;
use crate::werewolf::view::View;

/// Who took part on which day, by the talk and the votes. Only the few who died are ever asked about.
pub struct Timeline<'v> {
    view: &'v View,
}

impl<'v> Timeline<'v> {
    pub fn new(view: &'v View) -> Timeline<'v> {
        Timeline { view }
    }

    /// To be voted for is to be alive too.
    fn last_vote(&self, name: &str) -> Option<u32> {
        self.view.votes.iter().filter(|it| it.voter == name || it.target == name).map(|it| it.day).max()
    }

    fn last_seen(&self, name: &str) -> Option<u32> {
        self.view
            .talks
            .iter()
            .filter(|it| it.speaker == name)
            .map(|it| it.day)
            .max()
            .max(self.last_vote(name))
    }

    fn was_lively(&self, day: u32) -> bool {
        self.view.votes.iter().any(|it| it.day == day) || self.view.talks.iter().any(|it| it.day == day)
    }

    pub fn is_seen_after(&self, name: &str, day: u32) -> bool {
        self.last_seen(name) > Some(day)
    }

    /// The day of a death: the last on which the player voted, if the next vote went on without it.
    pub fn day_of_death(&self, name: &str) -> Option<u32> {
        let day = self.last_vote(name).filter(|day| *day > 0)?;
        let has_missed_a_vote =
            day + 1 >= self.view.day || self.view.votes.iter().any(|it| it.day == day + 1);
        (has_missed_a_vote && !self.is_seen_after(name, day)).then_some(day)
    }

    /// Who had the most votes on a day that had one round and no tie.
    pub fn most_voted(&self, day: u32) -> Option<&'v str> {
        let votes = || self.view.votes.iter().filter(move |vote| vote.day == day);
        let tally =
            votes().map(|vote| vote.target.as_str()).counts().into_iter().max_set_by_key(|(_, count)| *count);
        let (name, _) = tally.into_iter().exactly_one().ok()?;
        votes().map(|vote| &vote.voter).all_unique().then_some(name)
    }

    /// Whether a list is dated by the morning that brought the news. `None` if nothing tells.
    fn is_a_day_late(&self, list: &[FoundEvent], may_be_today: bool) -> Option<bool> {
        let mut verdict = None;
        for event in list.iter().map(|it| &it.event).filter(|it| it.day > 0 && !it.is_relative) {
            let dead = event.name().filter(|_| event.kind.is_death());
            if dead.is_some_and(|name| self.is_seen_after(name, event.day - 1)) {
                return Some(false);
            }
            let was_gone = dead.is_some_and(|name| self.last_seen(name) == Some(event.day - 1));
            if was_gone && self.was_lively(event.day) || event.day == self.view.day && !may_be_today {
                verdict = Some(true);
            }
        }
        verdict
    }

    /// Gives every event of these lists, which are of one kind, the number of its own day or night.
    pub fn date(&self, lists: &mut [Vec<FoundEvent>], may_be_today: bool) {
        let verdicts = lists.iter().map(|list| self.is_a_day_late(list, may_be_today)).collect_vec();
        // A list of which nothing tells is dated as the others are, unless it agrees with them once they are mended.
        let are_all_late = verdicts.contains(&Some(true)) && !verdicts.contains(&Some(false));
        let late = lists
            .iter()
            .zip(&verdicts)
            .filter(|(_, verdict)| **verdict == Some(true))
            .flat_map(|(list, _)| list);
        let mended: HashSet<(String, u32)> =
            late.filter_map(|it| Some((it.event.name()?.to_owned(), it.event.day.checked_sub(1)?))).collect();
        let agrees = |it: &FoundEvent| {
            it.event.name().is_some_and(|name| mended.contains(&(name.to_owned(), it.event.day)))
        };
        for (list, verdict) in lists.iter_mut().zip(verdicts) {
            let is_late = verdict.unwrap_or(are_all_late && !list.iter().any(agrees));
            let is_undated = |it: &FoundEvent| it.event.day == 0 && !it.event.is_relative && it.is_in_order();
            let has_one_a_night = list.len() as u32 + 1 == self.view.day && list.iter().all(is_undated);
            for (night, FoundEvent { event, .. }) in (1..).zip(list) {
                event.day = match self.day_by_other_lists(event).filter(|day| *day > 0) {
                    Some(day) => day,
                    None if has_one_a_night => night,
                    None if is_late && !event.is_relative => event.day.saturating_sub(1),
                    None => event.day,
                };
            }
        }
    }

    fn day_by_other_lists(&self, event: &CallEvent) -> Option<u32> {
        let name = event.name()?;
        if event.kind == EventKind::MediumResult {
            return self.view.exiles.iter().find(|it| it.name.as_deref() == Some(name)).map(|it| it.day);
        }
        (event.kind.is_death() && (event.day == 0 || event.is_relative)).then_some(())?;
        let is_later = |seen: &u32| *seen == self.view.day || event.day > 0 && *seen > event.day;
        self.day_of_death(name).or(self.last_seen(name).filter(|seen| event.is_relative && is_later(seen)))
    }
}
