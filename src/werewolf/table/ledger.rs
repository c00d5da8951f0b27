//! Gathers the speeches into what stands now: claims, retractions, reports and stances.

use super::roster::{Cause, Roster, Seat};
use super::speech::{Attitude, Basis, Ground, Judgement, SpeechAct, SpeechReader, lets_slip};
use crate::werewolf::role::Role;
use crate::werewolf::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub seat: Seat,
    pub role: Role,
    pub day: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retraction {
    pub claim: Claim,
    pub day: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReportedResult {
    pub seat: Seat,
    /// The seer or the medium.
    pub power: Role,
    /// When it was first told.
    pub day: u32,
    pub target: Seat,
    pub is_werewolf: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub seat: Seat,
    pub day: u32,
    pub attitude: Attitude,
    pub target: Seat,
    /// Whether it came with a reason that was true of its target.
    pub is_grounded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ballot {
    pub seat: Seat,
    pub day: u32,
    pub target: Seat,
}

/// That a player spoke on a day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeechTurn {
    pub seat: Seat,
    pub day: u32,
}

/// A result told by a player who had claimed no role yet. It becomes a report if the player later does.
#[derive(Clone, Copy, Debug)]
struct PendingResult {
    seat: Seat,
    day: u32,
    verdict: Judgement,
}

/// What one speech was taken to do, in the light of those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heard {
    pub claim: Option<Role>,
    pub has_retracted: bool,
    pub results: Vec<ReportedResult>,
    pub vote: Option<Seat>,
    /// It looks like a claim or a result, and none was read.
    pub is_unclear: bool,
}

/// Lists are in the order things were said.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// At most one for each player.
    pub claims: Vec<Claim>,
    pub retractions: Vec<Retraction>,
    /// Only those of players whose claim has not been retracted.
    pub reports: Vec<ReportedResult>,
    /// For each player and day: the last promise of a vote, and the last opinion of each other player.
    pub stances: Vec<Stance>,
    pub ballots: Vec<Ballot>,
    /// Who has let slip a secret of the wolves' side, or confessed and then taken it back.
    pub slipped: Vec<Seat>,
    pub speeches: Vec<SpeechTurn>,
    /// Speeches that look like a claim or a result, where none of the speaker's was read that day.
    pub unread: Vec<SpeechTurn>,
    pending_results: Vec<PendingResult>,
}

impl Ledger {
    pub fn new(view: &View, roster: &Roster) -> Ledger {
        Ledger::gather(view, roster, |_| {})
    }

    /// Tells `on_talk` what each of the view's talks did, in order.
    pub fn gather(view: &View, roster: &Roster, mut on_talk: impl FnMut(Heard)) -> Ledger {
        let mut ledger = Ledger {
            ballots: (view.votes.iter())
                .filter_map(|vote| {
                    Some(Ballot {
                        seat: roster.seat(&vote.voter)?,
                        day: vote.day,
                        target: roster.seat(&vote.target)?,
                    })
                })
                .collect(),
            ..Ledger::default()
        };
        let reader = SpeechReader::new(&roster.names);
        for (at, talk) in view.talks.iter().enumerate() {
            let Some(seat) = roster.seat(&talk.speaker) else {
                on_talk(Heard::default());
                continue;
            };
            let mut acts = reader.read_with(seat, &talk.text, view.meant_by(talk));
            // A call does not set last words apart. An exiled player's are the day's last, unless they name the
            // very vote that it cast.
            let ends_its_day = view.talks.get(at + 1).is_none_or(|next| next.day != talk.day);
            let was_exiled =
                roster.death(seat).is_some_and(|it| it.cause == Cause::Exile && it.day == talk.day);
            let names_its_vote = |voted| acts.contains(&SpeechAct::Stance(Attitude::Vote, voted));
            if ends_its_day && was_exiled && !ledger.vote_of(seat, talk.day).is_some_and(names_its_vote) {
                acts = as_last_words(&acts).into();
            }
            on_talk(ledger.hear(seat, talk.day, &acts, roster));
        }
        ledger
    }

    pub fn speeches_by(&self, seat: Seat, day: u32) -> usize {
        let since = self.speeches.iter().rev().take_while(|it| it.day >= day);
        since.filter(|it| it.seat == seat && it.day == day).count()
    }

    /// Promises of a vote that went to somebody else.
    pub fn broken_promises(&self) -> impl Iterator<Item = &Stance> {
        let promises = self.stances.iter().filter(|it| it.attitude == Attitude::Vote);
        promises.filter(|it| self.vote_of(it.seat, it.day).is_some_and(|voted| voted != it.target))
    }

    /// Whether this reason for suspecting `target` is true, by what was said before.
    fn is_true_reason(&self, ground: Ground, target: Seat, day: u32, roster: &Roster) -> bool {
        match ground {
            Ground::Result => self.is_reported(target, true),
            Ground::Contradiction => self.reports_by(target).any(|own| {
                let was_attacked =
                    roster.death(own.target).is_some_and(|it| it.cause == Cause::Attack && it.day < day);
                self.is_reported(own.target, !own.is_werewolf) || own.is_werewolf && was_attacked
            }),
            Ground::BrokenPromise => self.broken_promises().any(|it| it.seat == target && it.day < day),
            Ground::Slip => {
                self.slipped.contains(&target) || self.role_claimed(target) == Some(Role::Werewolf)
            }
        }
    }

    pub fn role_claimed(&self, seat: Seat) -> Option<Role> {
        self.claims.iter().find(|claim| claim.seat == seat).map(|claim| claim.role)
    }

    pub fn reports_by(&self, seat: Seat) -> impl Iterator<Item = &ReportedResult> {
        self.reports.iter().filter(move |report| report.seat == seat)
    }

    /// Whether anyone has reported this result on `target`.
    pub fn is_reported(&self, target: Seat, is_werewolf: bool) -> bool {
        self.reports.iter().any(|it| it.target == target && it.is_werewolf == is_werewolf)
    }

    /// Whom a player voted for on a day. Revotes are ignored, since promises are about the first round.
    pub fn vote_of(&self, seat: Seat, day: u32) -> Option<Seat> {
        self.ballots
            .iter()
            .find(|ballot| ballot.seat == seat && ballot.day == day)
            .map(|ballot| ballot.target)
    }

    pub fn hear(&mut self, seat: Seat, day: u32, acts: &[SpeechAct], roster: &Roster) -> Heard {
        let turn = SpeechTurn { seat, day };
        self.speeches.push(turn);
        let claimed_before = self.role_claimed(seat);
        let mut heard = Heard::default();
        // Claims come first, because a result is often told before the role that found it.
        for act in acts {
            match *act {
                SpeechAct::Claim(role) => {
                    self.claim(Claim { seat, role, day });
                    heard.claim = Some(role);
                }
                SpeechAct::Retract(role) if role.is_none() || role == self.role_claimed(seat) => {
                    heard.has_retracted = self.role_claimed(seat).is_some();
                    heard.claim = None;
                    self.retract(seat, day);
                }
                _ => {}
            }
        }
        let comes_out = heard.claim.is_some_and(Role::gets_results);
        if comes_out {
            let pending: Vec<_> = self.pending_results.extract_if(.., |it| it.seat == seat).collect();
            for told in pending {
                self.weigh_verdict(seat, told.day, told.verdict, roster);
            }
        }
        for act in acts {
            match *act {
                SpeechAct::Verdict(mut verdict) => {
                    // In the same breath as the claim, even "Bob is a wolf" is a result.
                    if comes_out {
                        let is_first = heard.results.is_empty() && !self.has_told(seat, day);
                        verdict.basis =
                            verdict.basis.max(if is_first { Basis::Announcement } else { Basis::Finding });
                    }
                    let result = self.weigh_verdict(seat, day, verdict, roster);
                    heard.results.extend(result.filter(|it| !heard.results.contains(it)));
                }
                SpeechAct::Stance(attitude, target) => {
                    let is_true = |act: &SpeechAct| matches!(*act, SpeechAct::Because(it) if self.is_true_reason(it, target, day, roster));
                    let is_grounded = acts.iter().any(is_true);
                    self.take_stance(Stance { seat, day, attitude, target, is_grounded });
                    if attitude == Attitude::Vote {
                        heard.vote = Some(target);
                    }
                }
                _ => {}
            }
        }
        for act in acts {
            if let SpeechAct::Mention { target, is_werewolf } = *act {
                let result = self.weigh_mention(turn, target, is_werewolf, comes_out, roster);
                heard.results.extend(result.filter(|it| !heard.results.contains(it)));
            }
        }
        if lets_slip(acts) && !self.slipped.contains(&seat) {
            self.slipped.push(seat);
        }
        // To tell a result of one's own is to claim the role.
        if self.role_claimed(seat) != claimed_before {
            heard.claim = self.role_claimed(seat);
        }
        heard.is_unclear = heard.results.is_empty() && acts.contains(&SpeechAct::Unclear);
        self.note_unread(turn, &heard);
        heard
    }

    fn has_told(&self, seat: Seat, day: u32) -> bool {
        self.reports_by(seat).any(|it| it.day == day)
    }

    /// A name with a colour is a result if it repeats the speaker's own. It is a new one only from a seer or a medium
    /// who is expected to tell one just now.
    fn weigh_mention(
        &mut self,
        turn: SpeechTurn,
        target: Seat,
        is_werewolf: bool,
        comes_out: bool,
        roster: &Roster,
    ) -> Option<ReportedResult> {
        let SpeechTurn { seat, day } = turn;
        if let Some(told) = self.reports_by(seat).find(|told| told.target == target) {
            return (told.is_werewolf == is_werewolf).then_some(ReportedResult { day, ..*told });
        }
        let verdict = Judgement { target, is_werewolf, power: None, basis: Basis::Belief };
        let is_due = !self.has_told(seat, day) && (comes_out || self.speeches_by(seat, day) == 1);
        if !is_due || self.role_behind(seat, day, verdict, roster).is_none() {
            return None;
        }
        self.weigh_verdict(seat, day, verdict, roster)
    }

    fn note_unread(&mut self, turn: SpeechTurn, heard: &Heard) {
        let has_told_today = self.has_told(turn.seat, turn.day);
        if heard.is_unclear && !has_told_today && !self.unread.contains(&turn) {
            self.unread.push(turn);
        } else if !heard.results.is_empty() || heard.claim.is_some() && !heard.is_unclear {
            self.unread.retain(|it| *it != turn);
        }
    }

    fn claim(&mut self, claim: Claim) {
        if self.role_claimed(claim.seat) != Some(claim.role) {
            self.retract(claim.seat, claim.day);
            self.claims.push(claim);
        }
    }

    fn retract(&mut self, seat: Seat, day: u32) {
        let Some(at) = self.claims.iter().position(|claim| claim.seat == seat) else { return };
        let claim = self.claims.remove(at);
        self.reports.retain(|report| report.seat != seat);
        if claim.role.sides_with_wolves() && !self.slipped.contains(&seat) {
            self.slipped.push(seat);
        }
        // Players with a role often pose as villagers at first, so dropping that claim is not a retraction.
        if claim.role != Role::Villager {
            self.retractions.push(Retraction { claim, day });
        }
    }

    /// Gives the result that the verdict tells, if it is one.
    fn weigh_verdict(
        &mut self,
        seat: Seat,
        day: u32,
        verdict: Judgement,
        roster: &Roster,
    ) -> Option<ReportedResult> {
        let Judgement { target, is_werewolf, .. } = verdict;
        let is_repeat =
            self.reports_by(seat).any(|told| told.target == target && told.is_werewolf == is_werewolf);
        if let Some(power) = self.role_behind(seat, day, verdict, roster) {
            self.claim(Claim { seat, role: power, day });
            let result = ReportedResult { seat, power, day, target, is_werewolf };
            if !self.reports_by(seat).any(|told| told.target == target && told.is_werewolf == is_werewolf) {
                self.reports.push(result);
            }
            return Some(result);
        }
        if verdict.basis == Basis::Belief {
            let attitude = if is_werewolf { Attitude::Suspect } else { Attitude::Support };
            self.take_stance(Stance { seat, day, attitude, target, is_grounded: false });
        } else if self.role_claimed(seat).is_none() && !self.is_echo(seat, verdict) {
            self.pending_results.push(PendingResult { seat, day, verdict });
        }
        let told = self.reports_by(seat).find(|told| told.target == target && is_repeat)?;
        Some(ReportedResult { day, is_werewolf, ..*told })
    }

    /// The role whose result this verdict is. `None` for an opinion, or an echo of another's result.
    fn role_behind(&self, seat: Seat, day: u32, verdict: Judgement, roster: &Roster) -> Option<Role> {
        let claimed = self.role_claimed(seat);
        let Some(power) = claimed.filter(|role| role.gets_results()) else {
            // To tell a result of one's own is to claim the role.
            let is_own = match verdict.basis {
                Basis::FirstHand => true,
                Basis::Announcement => !self.is_echo(seat, verdict) && claimed.is_none(),
                Basis::Finding | Basis::Belief => false,
            };
            let is_past =
                roster.death(verdict.target).is_some_and(|it| it.cause == Cause::Exile && it.day < day);
            let likely = if is_past { Role::Medium } else { Role::Seer };
            return is_own.then_some(verdict.power.unwrap_or(likely));
        };
        if verdict.power.is_some_and(|worded| worded != power) {
            return None;
        }
        // Day 0 means that the call gave no days, so the order of events cannot be checked.
        let could_know = match power {
            Role::Medium if !roster.deaths.is_empty() => roster
                .death(verdict.target)
                .is_some_and(|it| it.cause == Cause::Exile && (it.day < day || day == 0)),
            Role::Medium => !roster.alive[verdict.target] || verdict.basis >= Basis::Finding,
            _ => self.could_be_divination(seat, day, verdict, roster),
        };
        let is_new = self.reports_by(seat).all(|told| told.target != verdict.target);
        let is_result = match verdict.basis {
            Basis::FirstHand | Basis::Announcement => true,
            Basis::Finding => could_know || !is_new,
            Basis::Belief => could_know && is_new,
        };
        is_result.then_some(power)
    }

    pub fn is_echo(&self, seat: Seat, verdict: Judgement) -> bool {
        self.reports.iter().any(|told| {
            told.seat != seat && told.target == verdict.target && told.is_werewolf == verdict.is_werewolf
        })
    }

    /// A seer learns one result a night, so anything further that it says of others is opinion.
    fn could_be_divination(&self, seat: Seat, day: u32, verdict: Judgement, roster: &Roster) -> bool {
        let came_out_today = self.claims.iter().any(|claim| claim.seat == seat && claim.day == day);
        let has_told_today = self.has_told(seat, day);
        // A fake may have told too many results before, and still has a new one each morning.
        let has_result_left = day == 0
            || self.reports_by(seat).filter(|told| told.day > 0).count() < day as usize
            || !has_told_today && verdict.basis >= Basis::Finding;
        let is_dead = roster.death(verdict.target).is_some_and(|it| it.day < day && it.cause == Cause::Exile);
        let is_rival = self.role_claimed(verdict.target) == Some(Role::Seer);
        match verdict.basis {
            Basis::Belief if verdict.is_werewolf && (is_rival || has_told_today && !came_out_today) => false,
            // A seer opens the day with its own result, and only later repeats those of others.
            Basis::Belief if self.is_echo(seat, verdict) && self.speeches_by(seat, day) > 1 => false,
            _ => has_result_left && (came_out_today || !is_dead),
        }
    }

    fn take_stance(&mut self, stance: Stance) {
        let is_vote = |stance: &Stance| stance.attitude == Attitude::Vote;
        let replaced = (self.stances.iter().enumerate().rev())
            .take_while(|(_, old)| old.day == stance.day)
            .find(|(_, old)| {
                old.seat == stance.seat
                    && is_vote(old) == is_vote(&stance)
                    && (is_vote(old) || old.target == stance.target)
            });
        let old = replaced.map(|(at, _)| at).map(|at| self.stances.remove(at));
        let was_grounded = old.is_some_and(|old| old.is_grounded && old.target == stance.target);
        self.stances.push(Stance { is_grounded: stance.is_grounded || was_grounded, ..stance });
    }
}

/// A player who has been exiled has no vote to promise, and can only point at someone.
pub fn as_last_words(acts: &[SpeechAct]) -> Vec<SpeechAct> {
    let without_promise = |act: &SpeechAct| match *act {
        SpeechAct::Stance(Attitude::Vote, target) => SpeechAct::Stance(Attitude::Suspect, target),
        other => other,
    };
    acts.iter().map(without_promise).collect()
}
