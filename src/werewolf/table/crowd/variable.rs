//! The `crowd` variable: what a seat of the crowd would do in a call.

use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::CrowdSeat;
use super::signs::Sign;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::roster::Seat;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::NightResult;

impl Table {
    /// With no seat to play, every field is empty.
    pub(in crate::werewolf::table) fn crowd(&self) -> Value {
        let seat = self.crowd_seat();
        let seat = seat.as_ref();
        let name = |seat: Option<Seat>| seat.map_or("", |seat| self.name(seat));
        let targets = match &self.view.targets[..] {
            [] => self.living_others().collect_vec(),
            names => names.iter().filter_map(|name| self.roster().seat(name)).collect(),
        };
        let choice = |tool| seat.and_then(|it| it.choice(tool, &targets));
        let claim = seat.and_then(CrowdSeat::claim);
        let results = seat.zip(claim).map(|(it, claim)| it.results(claim)).unwrap_or_default();
        let result = |(target, is_werewolf)| context! { target => self.name(target), is_werewolf };
        let stance = seat.and_then(CrowdSeat::stance);
        let signs = seat.map(CrowdSeat::signs).unwrap_or_default();
        let signs_of = |&seat: &Seat| {
            let signs = signs.get(seat)?;
            let shown = Sign::ALL.into_iter().filter(|&sign| signs[sign] > 0.0);
            Some((self.name(seat), Value::from_pairs(shown.map(|it| (Value::from(Serde(it)), signs[it])))))
        };
        context! {
            claim => claim.map_or("", Role::english),
            results => Value::from_iter(results.into_iter().map(result)),
            stance => stance.map_or("".into(), |(attitude, _)| Value::from(Serde(attitude))),
            against => name(stance.map(|(_, target)| target)),
            vote => name(choice(Tool::Vote)),
            divine => name(choice(Tool::Divine)),
            guard => name(choice(Tool::Guard)),
            attack => name(self.me().and_then(|me| self.victim_urged_on(me)).or_else(|| choice(Tool::Attack))),
            signs => Value::from_pairs(targets.iter().filter_map(signs_of)),
        }
    }

    /// Whom the others' latest whisper tonight names first, if it names anyone who can be attacked.
    pub(in crate::werewolf::table) fn victim_urged_on(&self, wolf: Seat) -> Option<Seat> {
        let tonight = self.view.whispers.iter().rev().take_while(|it| it.day == self.view.day);
        tonight.filter(|it| it.speaker != self.name(wolf)).find_map(|it| self.victim_named_in(&it.text))
    }

    pub(in crate::werewolf::table) fn victim_named_in(&self, whisper: &str) -> Option<Seat> {
        let prey = self.living_others().filter(|&seat| !self.is_ally(seat));
        prey.filter_map(|seat| Some((whisper.find(self.name(seat))?, seat))).min().map(|(_, seat)| seat)
    }

    fn crowd_seat(&self) -> Option<CrowdSeat<'_>> {
        let roster = self.roster();
        let finding = |it: &NightResult| Some((roster.seat(&it.target)?, it.is_werewolf));
        Some(CrowdSeat {
            ledger: self.ledger(),
            roster,
            day: self.view.day,
            wolves: self.deal().count(Role::Werewolf),
            me: self.me()?,
            role: self.view.role.unwrap_or(Role::Villager),
            allies: self.view.allies.iter().filter_map(|ally| roster.seat(ally)).collect(),
            findings: self.view.night_results().filter_map(finding).collect(),
            luck: self.roll("crowd").to_bits(),
        })
    }
}
