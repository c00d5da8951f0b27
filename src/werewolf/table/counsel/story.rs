//! Which role a seat should claim, and which results it should invent if the claim is false.

use itertools::Itertools;

use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::odds::{Facts, Odds};
use crate::werewolf::table::roster::Seat;

/// How often a wolf opens as the seer, before anything is learnt of the table: alone, or among `n`, divided by `n²`.
const LONE_WOLF_OPENS_AS_SEER: f64 = 0.7;
const WOLF_OPENS_AS_SEER: f64 = 0.35;
/// How often the possessed does.
const POSSESSED_OPENS_AS_SEER: f64 = 0.9;
/// A fake seer reports a wolf (a "black" result) this many times as often as a true one would by chance.
const BLACK_BIAS: f64 = 1.6;
/// With this share of the others' votes promised against it, a seat is about to be exiled.
pub const DANGER: f64 = 0.3;
/// A wolf counts on the possessed's vote when the chance that it is alive is above this.
const POSSESSED_LIKELY_ALIVE: f64 = 0.6;
/// A human poses as the wolf unprompted only above this, since a fellow human would then vote for it.
const POSSESSED_SURELY_ALIVE: f64 = 0.85;

/// A result that a fake seer or medium reports.
#[derive(Clone, Copy, PartialEq)]
pub struct FakeResult {
    pub target: Seat,
    pub is_werewolf: bool,
}

impl Table {
    /// The role that the seat has claimed.
    pub fn shown_role(&self) -> Option<Role> {
        self.ledger().role_claimed(self.me()?)
    }

    /// This seat, if it is a wolf or the possessed.
    fn me_on_wolf_side(&self) -> Option<Seat> {
        if self.view.role?.sides_with_wolves() { self.me() } else { None }
    }

    fn is_claimed_by_living_other(&self, role: Role) -> bool {
        self.claimants(role).any(|seat| Some(seat) != self.me() && self.roster().alive[seat])
    }

    /// The odds as the role that the seat shows would see them. For the village's side they are its own.
    pub(super) fn cover_odds(&self) -> &Odds {
        let Some(me) = self.me_on_wolf_side() else {
            return self.odds();
        };
        self.cover_odds.get_or_init(|| {
            let role = self.shown_role().filter(|role| !role.sides_with_wolves()).unwrap_or(Role::Villager);
            let reports = self.ledger().reports_by(me).copied().collect_vec();
            Odds::new(self.grounds(), Facts::pretended(&self.view, self.roster(), me, role, &reports))
        })
    }

    /// The role that the seat should have claimed by the end of its next speech, if any.
    pub fn role_to_show(&self) -> Option<Role> {
        let (me, role) = self.me().zip(self.view.role)?;
        if self.has_the_votes() {
            return Some(role);
        }
        if self.should_pose_as_wolf(me, role) {
            return Some(Role::Werewolf);
        }
        if let Some(shown) = self.shown_role().filter(|&shown| shown != Role::Villager) {
            return Some(shown);
        }
        let is_accused = self.is_called_wolf();
        let is_in_danger = is_accused || self.is_in_danger() || !self.roster().alive[me];
        let must_claim = is_in_danger || self.is_claimed_by_living_other(role);
        match role {
            Role::Seer => Some(role),
            Role::Medium | Role::Bodyguard if self.view.day == 0 => None,
            Role::Medium if must_claim || !self.view.medium_results.is_empty() => Some(role),
            Role::Bodyguard if must_claim => Some(role),
            Role::Werewolf | Role::Possessed if self.would_fake_seer(me, role, is_accused) => {
                Some(Role::Seer)
            }
            _ => None,
        }
    }

    /// With three left, a human who says that it is the wolf may draw the possessed's vote to the real one.
    fn should_pose_as_wolf(&self, me: Seat, role: Role) -> bool {
        let is_last_three = self.roster().living() == 3 && self.roster().alive[me];
        !role.sides_with_wolves()
            && is_last_three
            && (self.has_wolf_side_come_out() || self.chance_of_living_possessed() > POSSESSED_SURELY_ALIVE)
    }

    /// Many a possessed comes out as the wolf, and not as itself.
    fn has_wolf_side_come_out(&self) -> bool {
        self.is_claimed_by_living_other(Role::Possessed) || self.is_claimed_by_living_other(Role::Werewolf)
    }

    fn chance_of_living_possessed(&self) -> f64 {
        self.living_others().map(|seat| self.chance_of(Role::Possessed, seat)).sum()
    }

    /// A true seer comes out in its first speech, even on day 0, so a fake does so then or not until it is accused.
    fn would_fake_seer(&self, me: Seat, role: Role, is_accused: bool) -> bool {
        let rivals = self.claimants(Role::Seer).collect_vec();
        let wolves = self.deal().count(Role::Werewolf).max(1);
        // A lone wolf that leaves the claims to two others is one of only two or three suspects.
        let most_rivals = if role == Role::Werewolf && wolves == 1 { 2 } else { 1 };
        if self.deal().count(Role::Seer) == 0
            || rivals.len() > most_rivals
            || rivals.iter().any(|&seat| self.is_ally(seat))
        {
            return false;
        }
        if self.ledger().speeches.iter().any(|it| it.seat == me) {
            return is_accused && self.view.day > 1;
        }
        let usual = match role {
            Role::Possessed => POSSESSED_OPENS_AS_SEER,
            _ if wolves == 1 => LONE_WOLF_OPENS_AS_SEER,
            _ => WOLF_OPENS_AS_SEER / wolves.pow(2) as f64,
        };
        is_accused || self.roll("opening") < self.habits.chance_to_open_as_seer(self, role, usual)
    }

    /// Whether the wolves' side can win by showing itself and voting as one.
    pub fn has_the_votes(&self) -> bool {
        let living = self.roster().living();
        if living == self.roster().len() || self.me().is_none_or(|me| !self.roster().alive[me]) {
            return false;
        }
        match self.view.role {
            Some(Role::Possessed) => {
                living <= 3
                    || living <= 2 * self.deal().count(Role::Werewolf) + 1
                        && self.is_claimed_by_living_other(Role::Werewolf)
            }
            Some(Role::Werewolf) => {
                let wolves = self.living_wolves();
                // A lone wolf waits for the possessed to come out first, which it does when three are left.
                let should_come_out = wolves > 1 || self.has_wolf_side_come_out();
                2 * (wolves + 1) > living
                    && should_come_out
                    && self.chance_of_living_possessed() > POSSESSED_LIKELY_ALIVE
            }
            _ => false,
        }
    }

    /// For a seat that is one of them.
    pub(super) fn living_wolves(&self) -> usize {
        1 + self.living_others().filter(|&seat| self.is_ally(seat)).count()
    }

    /// The fake results that this seat has told, and the one that it is about to tell.
    pub(super) fn told_results(&self) -> Vec<FakeResult> {
        let Some(me) = self.me_on_wolf_side() else {
            return Vec::new();
        };
        let told = self
            .ledger()
            .reports_by(me)
            .map(|it| FakeResult { target: it.target, is_werewolf: it.is_werewolf });
        let is_speaking = self.view.targets.is_empty() && self.role_to_show() == Some(Role::Seer);
        let next = if is_speaking { self.owed_result() } else { None };
        told.chain(next).collect()
    }

    /// What this seat should report next, were it a fake seer or medium with a night still to account for.
    pub fn owed_result(&self) -> Option<FakeResult> {
        let me = self.me()?;
        let told = self.ledger().reports_by(me).collect_vec();
        let is_untold = |seat: &Seat| told.iter().all(|it| it.target != *seat);
        let wolves = self.deal().count(Role::Werewolf);
        let blacks = told.iter().filter(|it| it.is_werewolf).count();
        if self.shown_role() == Some(Role::Medium) {
            let exiled = self.view.exiles.iter().filter_map(|exile| self.roster().seat(exile.name.as_ref()?));
            let target = exiled.filter(|&seat| seat != me).find(is_untold)?;
            // A likely human is called a wolf, but never the last one, since the game would then be over.
            let is_werewolf = blacks + 1 < wolves && self.odds().wolf[target] < 0.3;
            return Some(FakeResult { target, is_werewolf });
        }
        if told.len() >= self.view.day as usize {
            return None;
        }
        let cover = &self.cover_odds().wolf;
        let open = self.living_others().filter(is_untold).collect_vec();
        // The game goes on, so a seer's story must leave a wolf alive.
        let needs_black =
            open.len() == 1 && !told.iter().any(|it| it.is_werewolf && self.roster().alive[it.target]);
        let by_chance = (wolves.saturating_sub(blacks)) as f64 / open.len().max(1) as f64;
        let is_black =
            blacks < wolves && (needs_black || self.roll(("black", told.len())) < BLACK_BIAS * by_chance);
        let worth = |&seat: &Seat| {
            let of_the_side = self.chance_of_wolf_side(seat);
            let has_claimed = self.ledger().role_claimed(seat).is_some_and(|role| role != Role::Villager);
            let aim =
                if is_black { cover[seat] - 2.0 * of_the_side } else { 0.3 * of_the_side - cover[seat] };
            aim - 0.6 * f64::from(has_claimed) + 0.3 * self.roll((seat, told.len()))
        };
        let target = open.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        Some(FakeResult { target, is_werewolf: is_black && !self.is_ally(target) })
    }
}
