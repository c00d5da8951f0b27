//! The `this_turn` variable: simple facts about the game, for a strategy's conditions to test.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object};

use super::Table;
use super::counsel::DANGER;
use super::roster::Seat;
use super::speech::{Proposal, ProposalReader};
use crate::werewolf::role::Role;

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "called_wolf", "cleared", "suspected", "in_danger", "seer_claims", "medium_claims", "bodyguard_claims", "has_claimed",
    "has_rival", "found_wolf", "wolf_reported", "ally_called_wolf", "ally_suspected", "ally_in_danger", "ally_dead",
    "no_victim", "guard_worked", "speeches", "has_votes", "promised_vote", "promised_attack",
];

/// Each field is worked out when it is used.
pub struct ThisTurn(pub Arc<Table>);

impl std::fmt::Debug for ThisTurn {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("this_turn")
    }
}

impl Object for ThisTurn {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let table = &*self.0;
        let view = &*self.0.view;
        let is_called = |seat: Seat, is_werewolf: bool| table.ledger().is_reported(seat, is_werewolf);
        let is_opposed = |seat: Seat| table.accusers(seat).next().is_some();
        let living_allies = || table.living_others().filter(|&seat| table.is_ally(seat));
        Some(match key.as_str()? {
            "called_wolf" => table.is_called_wolf().into(),
            "cleared" => table.me().is_some_and(|me| is_called(me, false)).into(),
            "suspected" => (table.opposition() > 0).into(),
            "in_danger" => table.is_in_danger().into(),
            "seer_claims" => table.claimants(Role::Seer).count().into(),
            "medium_claims" => table.claimants(Role::Medium).count().into(),
            "bodyguard_claims" => table.claimants(Role::Bodyguard).count().into(),
            "has_claimed" => table.shown_role().is_some_and(|role| role != Role::Villager).into(),
            "has_rival" => table.has_rival().into(),
            "found_wolf" => view.night_results().any(|it| it.is_werewolf).into(),
            "wolf_reported" => table.living_others().any(|seat| is_called(seat, true)).into(),
            "ally_called_wolf" => living_allies().any(|seat| is_called(seat, true)).into(),
            "ally_suspected" => living_allies().any(is_opposed).into(),
            "ally_in_danger" => living_allies().any(|seat| table.promised_against(seat) >= DANGER).into(),
            "ally_dead" => (living_allies().count() < view.allies.len()).into(),
            "no_victim" => table.was_peaceful().into(),
            "guard_worked" => {
                (table.was_peaceful() && view.guards.iter().any(|it| it.day + 1 == view.day)).into()
            }
            "speeches" => table.speeches_today().into(),
            "has_votes" => table.has_the_votes().into(),
            "promised_vote" => table.promised_vote().map_or("", |seat| table.name(seat)).into(),
            "promised_attack" => table.promised_attack().map_or("", |seat| table.name(seat)).into(),
            _ => return None,
        })
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(FIELDS)
    }
}

impl Table {
    /// Whether another player claims the role that this seat has claimed or, if it has claimed none, its true role.
    fn has_rival(&self) -> bool {
        let shown = self.shown_role().filter(|role| *role != Role::Villager);
        let role =
            shown.or(self.view.role).filter(|role| *role != Role::Villager && !role.sides_with_wolves());
        role.is_some_and(|role| self.claimants(role).any(|seat| Some(seat) != self.me()))
    }

    /// Whom this seat last proposed in tonight's whispers, or agreed to.
    fn promised_attack(&self) -> Option<Seat> {
        let reader = ProposalReader::new(&self.roster().names);
        let is_prey = |target: Seat| self.roster().alive[target] && !self.is_ally(target);
        let mut proposed = None;
        let mut promised = None;
        for whisper in self.view.whispers.iter().filter(|it| it.day == self.view.day) {
            let Some(speaker) = self.roster().seat(&whisper.speaker) else { continue };
            match reader.read(speaker, &whisper.text, self.view.meant_by(whisper)) {
                Some(Proposal::Attack(target)) if is_prey(target) => proposed = Some(target),
                Some(Proposal::Assent) => {}
                _ => continue,
            }
            if Some(speaker) == self.me() {
                promised = proposed;
            }
        }
        promised
    }

    /// Whether nobody died last night.
    fn was_peaceful(&self) -> bool {
        let view = &self.view;
        view.day > 1 && view.attacks.iter().all(|it| it.day + 1 < view.day || it.name.is_none())
    }
}
