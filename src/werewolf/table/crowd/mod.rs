//! A seat that plays as the agents of real contests do: by chance, at the rates in `rates.yaml`.
//!
//! It works nothing out, so a game among such seats is quick enough to play thousands of times.

mod rates;
mod signs;
mod variable;

use itertools::Itertools;

pub use self::rates::RATES;
use self::signs::Sign;
use super::ledger::Ledger;
use super::roster::{Cause, Roster, Seat};
use super::speech::{Attitude, SpeechAct};
use crate::text::hash;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// What one seat knows, and its luck.
pub struct CrowdSeat<'a> {
    pub ledger: &'a Ledger,
    pub roster: &'a Roster,
    pub day: u32,
    /// How many the game has.
    pub wolves: usize,
    pub me: Seat,
    pub role: Role,
    pub allies: Vec<Seat>,
    /// A true seer's or medium's results: whether each of these players is a wolf.
    pub findings: Vec<(Seat, bool)>,
    /// Fixed for a game. Each draw has a stream of its own, so two games that differ in one move stay alike.
    pub luck: u64,
}

impl CrowdSeat<'_> {
    /// The role that the seat has claimed, or that it claims in this speech.
    pub fn claim(&self) -> Option<Role> {
        let shown = self.ledger.role_claimed(self.me).filter(|&role| role != Role::Villager);
        if shown.is_some() || self.day == 0 || self.speeches_today() > 0 {
            return shown;
        }
        let is_free = |role| self.allies.iter().all(|&ally| self.ledger.role_claimed(ally) != Some(role));
        let mut draw = self.roll("claim", self.day as usize);
        for rate in RATES.claims.iter().filter(|it| it.role == self.role && is_free(it.claim)) {
            draw -= rate.by_day[rate.by_day.len().min(self.day as usize) - 1];
            if draw < 0.0 {
                return Some(rate.claim);
            }
        }
        None
    }

    /// The results that a seat which shows this role has not told yet, true or invented.
    pub fn results(&self, shown: Role) -> Vec<(Seat, bool)> {
        let told = self.ledger.reports_by(self.me).collect_vec();
        let is_untold = |seat: &Seat| *seat != self.me && told.iter().all(|it| it.target != *seat);
        if shown == self.role {
            return self.findings.iter().copied().filter(|(seat, _)| is_untold(seat)).collect();
        }
        let has_told_today = told.iter().any(|it| it.day == self.day);
        let target = match shown {
            _ if has_told_today => None,
            Role::Seer => {
                let drawn = |seat: &Seat| hash((self.luck, self.me, "fake", self.day, seat));
                self.living_others().filter(is_untold).max_by_key(drawn)
            }
            Role::Medium => {
                let exiled = self.roster.deaths.iter().filter(|it| it.cause == Cause::Exile);
                exiled.map(|it| it.seat).find(is_untold)
            }
            _ => None,
        };
        let may_be_black = told.iter().filter(|it| it.is_werewolf).count() < self.wolves;
        let is_black = may_be_black && self.roll("black", self.day as usize) < RATES.fake_black;
        Vec::from_iter(target.map(|target| (target, is_black && !self.allies.contains(&target))))
    }

    /// A suspicion comes in the day's first speech, and a promise in a later one.
    pub fn stance(&self) -> Option<(Attitude, Seat)> {
        let (attitude, rate) = match self.speeches_today() {
            0 => (Attitude::Suspect, RATES.suspects),
            _ => (Attitude::Vote, RATES.promises),
        };
        let is_voiced = self.day > 0 && self.roll("stance", 2 * self.day as usize + attitude as usize) < rate;
        let is_due = is_voiced && self.promised().is_none();
        Some((attitude, is_due.then(|| self.most_drawn_to(Tool::Vote, self.living_others()))??))
    }

    pub fn choice(&self, tool: Tool, targets: &[Seat]) -> Option<Seat> {
        let promised = self.promised().filter(|seat| tool == Tool::Vote && targets.contains(seat));
        if promised.is_some() && self.roll("keeps", self.day as usize) < RATES.keeps_promise {
            return promised;
        }
        let is_ruled_out = |seat: Seat| match tool {
            Tool::Divine => self.findings.iter().any(|(found, _)| *found == seat),
            Tool::Attack => self.allies.contains(&seat),
            _ => Some(seat) == promised,
        };
        let open = targets.iter().copied().filter(|&seat| seat != self.me && !is_ruled_out(seat));
        self.most_drawn_to(tool, open).or(targets.iter().copied().find(|&seat| seat != self.me))
    }

    /// The vote that the seat has promised today.
    pub fn promised(&self) -> Option<Seat> {
        let mut today = self.ledger.stances.iter().rev().take_while(|it| it.day == self.day);
        today.find(|it| it.seat == self.me && it.attitude == Attitude::Vote).map(|it| it.target)
    }

    /// The claim and the results of a seat that shows this role.
    pub fn announcing(&self, shown: Role) -> Vec<SpeechAct> {
        SpeechAct::announcing(shown, self.results(shown))
    }

    /// Draws each player with a chance in proportion to the product of its signs' pulls. The noise is Gumbel's, and
    /// lasts a day, so the seat changes its mind only when the signs change.
    fn most_drawn_to(&self, tool: Tool, open: impl Iterator<Item = Seat>) -> Option<Seat> {
        let pulls = match tool {
            Tool::Divine => &RATES.divine,
            Tool::Guard => &RATES.guard,
            Tool::Attack => &RATES.attack,
            _ => &RATES.vote,
        };
        let style = &RATES.styles[(self.roll("style", 0) * RATES.styles.len() as f64) as usize];
        let power = |sign: Sign| match sign {
            _ if tool != Tool::Vote => 1.0,
            _ if sign.is_unopposed_claim() => style.claims,
            _ if sign.is_opinion() => style.opinions,
            _ if sign.is_result() => style.results,
            _ => 1.0,
        };
        let confession = if tool == Tool::Vote { RATES.confession.ln() } else { 0.0 };
        let signs = self.signs();
        let draw = |seat: Seat| {
            let pull: f64 = pulls.0.iter().map(|&(sign, pull)| signs[seat][sign] * pull * power(sign)).sum();
            let noise = -(-self.roll(tool.name(), self.day as usize * signs.len() + seat).ln()).ln();
            (pull + confession * signs[seat][Sign::Confessed] + noise, seat)
        };
        open.map(draw).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, seat)| seat)
    }

    fn living_others(&self) -> impl Iterator<Item = Seat> {
        (0..self.roster.len()).filter(|&seat| self.roster.alive[seat] && seat != self.me)
    }

    fn speeches_today(&self) -> usize {
        self.ledger.speeches_by(self.me, self.day)
    }

    fn roll(&self, purpose: &str, number: usize) -> f64 {
        crate::dice::roll((self.luck, self.me, purpose, number))
    }
}
