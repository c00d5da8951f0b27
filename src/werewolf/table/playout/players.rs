//! The players of a simulated game: the [crowd](super::super::crowd). Their speeches go into the ledger as speech
//! acts, so no text is written or parsed.

use super::{Move, Position};
use crate::dice::roll;
use crate::werewolf::engine::{Ask, Engine, Reply};
use crate::werewolf::event::{Act, Seat};
use crate::werewolf::role::Role;
use crate::werewolf::table::crowd::CrowdSeat;
use crate::werewolf::table::ledger::Ledger;
use crate::werewolf::table::roster::{Cause, Death, Roster};
use crate::werewolf::table::speech::SpeechAct;
use crate::werewolf::tool::Tool;

pub struct CrowdPlayers<'p> {
    start: &'p Position<'p>,
    engine: Engine,
    seed: u64,
    chance_of_silence: f64,
    ledger: Ledger,
    roster: Roster,
}

impl<'p> CrowdPlayers<'p> {
    pub fn new(start: &'p Position<'p>, engine: Engine, seed: u64, chance_of_silence: f64) -> Self {
        let ledger = start.table.ledger().clone();
        CrowdPlayers { start, engine, seed, chance_of_silence, ledger, roster: start.table.roster().clone() }
    }

    /// Gives the finished game. With no answer to judge, the seat is one of the crowd.
    pub fn play(mut self, answer: Option<&Move>) -> Engine {
        let judged = answer.map(|_| self.start.me);
        let mut own_choice = None;
        match answer {
            Some(Move::Says(acts)) => {
                drop(self.ledger.hear(self.start.me, self.engine.day(), acts, &self.roster))
            }
            Some(Move::Chooses(target)) => own_choice = *target,
            None => {}
        }
        while self.engine.winner().is_none() {
            let asks = self.engine.asks();
            if asks[0].tool.takes_target() {
                self.choose_together(&asks, own_choice.take());
            } else {
                self.speak(&asks[0], judged);
                self.engine.answer([&Reply::Text(String::new())]);
            }
        }
        self.engine
    }

    fn speak(&mut self, &Ask { seat, tool, .. }: &Ask, judged: Option<Seat>) {
        let day = self.engine.day();
        let speeches = self.ledger.speeches_by(seat, day);
        // A day that was taken up midway is planned from its start. A real one may have more rounds than ours.
        let has_had_its_turns = tool == Tool::Speak && speeches == self.start.rules.talk_rounds as usize;
        if tool == Tool::Whisper || has_had_its_turns {
            return;
        }
        let player = self.seat(seat);
        let claim = if Some(seat) == judged { self.own_claim(&player) } else { player.claim() };
        let mut acts = claim.map(|shown| player.announcing(shown)).unwrap_or_default();
        if tool == Tool::Speak {
            acts.extend(player.stance().map(|(attitude, target)| SpeechAct::Stance(attitude, target)));
        }
        self.ledger.hear(seat, day, &acts, &self.roster);
    }

    /// The seat that is being judged tells its true results, and keeps up a claim, but starts no lie. On the day of a
    /// speech that is being judged, it adds nothing to it.
    fn own_claim(&self, player: &CrowdSeat) -> Option<Role> {
        let is_silent = if player.day == self.start.table.view.day {
            self.start.tool == Tool::Speak
        } else {
            roll((self.seed, "silence", player.day)) < self.chance_of_silence
        };
        let shown = self.ledger.role_claimed(player.me).filter(|&role| role != Role::Villager);
        shown.or((!player.findings.is_empty()).then_some(player.role)).filter(|_| !is_silent)
    }

    /// Plays a vote, or a night's actions. `own_choice` is the answer being judged, if it belongs to this stage.
    fn choose_together(&mut self, asks: &[Ask], own_choice: Option<Seat>) {
        let Position { table, me, tool: own_tool, .. } = *self.start;
        // The wolves agree on one victim, unless one of them is being judged on its attack.
        let mut victim = own_choice.filter(|_| own_tool == Tool::Whisper);
        let mut names = Vec::new();
        for ask in asks {
            let decided = match ask.tool {
                tool if tool == own_tool && ask.seat == me && own_choice.is_some() => own_choice,
                Tool::Attack if own_tool == Tool::Attack && own_choice.is_some() => {
                    table.victim_urged_on(ask.seat)
                }
                Tool::Attack => victim,
                _ => None,
            };
            let target = decided
                .filter(|seat| ask.targets.contains(seat))
                .or_else(|| self.seat(ask.seat).choice(ask.tool, &ask.targets))
                .unwrap_or(ask.targets[0]);
            if ask.tool == Tool::Attack {
                victim = Some(target);
            }
            names.push(Reply::Text(self.engine.name(target).to_owned()));
        }
        let before = self.engine.events().len();
        self.engine.answer(&names);
        for event in &self.engine.events()[before..] {
            if let Some(seat) = event.act.death() {
                let cause = if event.is_night { Cause::Attack } else { Cause::Exile };
                self.roster.alive[seat] = false;
                self.roster.deaths.push(Death { day: event.day, cause, seat });
            }
        }
    }

    fn seat(&self, me: Seat) -> CrowdSeat<'_> {
        let history = self.engine.history();
        let role = history.role(me).unwrap_or(Role::Villager);
        let finding = |act: &Act| match *act {
            Act::Divine { seat, target, is_werewolf } if seat == me => Some((target, is_werewolf)),
            Act::Exile { target, is_werewolf } if role.facts().sees_the_exiled && target != Some(me) => {
                target.zip(is_werewolf)
            }
            _ => None,
        };
        let wolves = || history.seats().filter(|&seat| history.is_wolf(seat));
        CrowdSeat {
            ledger: &self.ledger,
            roster: &self.roster,
            day: self.engine.day(),
            wolves: wolves().count(),
            me,
            role,
            allies: wolves().filter(|&seat| role == Role::Werewolf && seat != me).collect(),
            findings: history.events.iter().filter_map(|event| finding(&event.act)).collect(),
            luck: self.seed,
        }
    }
}
