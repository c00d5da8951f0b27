//! What is beyond doubt: the deaths, that the game goes on, and what the seat was told in private.

use crate::werewolf::role::Role;
use crate::werewolf::table::ledger::ReportedResult;
use crate::werewolf::table::roster::{Cause, Roster, Seat};
use crate::werewolf::view::View;

pub struct Facts {
    /// Whose knowledge this is. `None` for the village's public view.
    pub me: Option<Seat>,
    pub my_role: Option<Role>,
    /// Whether each player is a wolf, where that is known outright.
    pub is_wolf: Vec<Option<bool>>,
    /// Whom the seat guarded on the nights when nobody died.
    pub guarded_in_peace: Vec<Seat>,
    /// Who was alive after each death that did not end the game.
    moments: Vec<Vec<bool>>,
}

impl Facts {
    pub fn public(view: &View, roster: &Roster) -> Facts {
        let is_wolf =
            (0..roster.len()).map(|seat| roster.died_of(seat, Cause::Attack).then_some(false)).collect();
        let mut alive = vec![true; roster.len()];
        let mut moments = Vec::new();
        for death in &roster.deaths {
            alive[death.seat] = false;
            moments.push(alive.clone());
        }
        if alive != roster.alive {
            moments.push(roster.alive.clone());
        }
        // Last words are spoken before anyone knows whether that exile ended the game.
        let is_exiled = view.me.as_ref().and_then(|me| roster.seat(me)).is_some_and(|me| !roster.alive[me]);
        if view.outcome.is_some() || is_exiled {
            moments.pop();
        }
        Facts { me: None, my_role: None, is_wolf, guarded_in_peace: Vec::new(), moments }
    }

    pub fn private(view: &View, roster: &Roster) -> Facts {
        let mut facts = Facts::public(view, roster);
        facts.me = view.me.as_ref().and_then(|me| roster.seat(me));
        facts.my_role = view.role;
        let own = view.me.iter().zip(view.role).map(|(me, role)| (me, role == Role::Werewolf));
        let allies = view.allies.iter().map(|ally| (ally, true));
        let found = view.night_results().map(|it| (&it.target, it.is_werewolf));
        for (name, is_wolf) in allies.chain(found).chain(own) {
            if let Some(seat) = roster.seat(name) {
                facts.is_wolf[seat] = Some(is_wolf);
            }
        }
        facts.guarded_in_peace = (view.guards.iter())
            .filter(|guard| {
                view.attacks.iter().any(|attack| attack.day == guard.day && attack.name.is_none())
            })
            .filter_map(|guard| roster.seat(guard.name.as_ref()?))
            .collect();
        facts
    }

    /// What the seat would know, were it the `role` that it shows and were its `reports` true.
    pub fn pretended(
        view: &View,
        roster: &Roster,
        me: Seat,
        role: Role,
        reports: &[ReportedResult],
    ) -> Facts {
        let mut facts = Facts { me: Some(me), my_role: Some(role), ..Facts::public(view, roster) };
        facts.is_wolf[me] = Some(false);
        for report in reports {
            facts.is_wolf[report.target].get_or_insert(report.is_werewolf);
        }
        facts
    }

    /// Whether the game would have lasted until now with these wolves.
    pub fn game_goes_on(&self, wolves: &[Seat]) -> bool {
        self.moments.iter().all(|alive| {
            let living_wolves = wolves.iter().filter(|&&wolf| alive[wolf]).count();
            living_wolves > 0 && 2 * living_wolves < alive.iter().filter(|&&alive| alive).count()
        })
    }
}
