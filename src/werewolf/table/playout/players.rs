//! The players of a simulated game. Each does what `counsel` recommends. Their speeches go into the ledger as
//! speech acts, so no text is written or parsed.

use std::sync::Arc;

use rand::RngExt;

use super::{Move, Position};
use crate::dice::dice;
use crate::werewolf::engine::{Ask, Engine, Reply};
use crate::werewolf::event::Seat;
use crate::werewolf::table::Table;
use crate::werewolf::table::ledger::{Ballot, Ledger};
use crate::werewolf::table::roster::Roster;
use crate::werewolf::table::speech::{Attitude, SpeechAct};
use crate::werewolf::tool::Tool;

/// How often a player takes its second choice. Real ones waver, and so one vote is seldom sure to decide.
const WAVERING: f64 = 0.15;

pub struct CounselledPlayers<'p> {
    start: &'p Position<'p>,
    engine: Engine,
    seed: u64,
    chance_of_silence: f64,
    ledger: Arc<Ledger>,
    roster: Roster,
    today: Vec<SeatToday>,
}

#[derive(Clone, Copy, Default)]
struct SeatToday {
    speeches: u32,
    promised_vote: Option<Seat>,
}

impl<'p> CounselledPlayers<'p> {
    pub fn new(start: &'p Position<'p>, engine: Engine, seed: u64, chance_of_silence: f64) -> Self {
        CounselledPlayers {
            start,
            seed,
            chance_of_silence,
            ledger: Arc::new(start.table.ledger().clone()),
            roster: Roster::new(&engine.view(None)),
            today: vec![SeatToday::default(); start.history.members.len()],
            engine,
        }
    }

    /// Gives the finished game.
    pub fn play(mut self, answer: &Move) -> Engine {
        let mut own_choice = None;
        match answer {
            Move::Says(acts) => self.hear(self.start.me, self.start.table.view.day, acts),
            Move::Chooses(target) => own_choice = *target,
        }
        while self.engine.winner().is_none() {
            let asks = self.engine.asks();
            if asks[0].tool.takes_target() {
                self.choose_together(&asks, own_choice.take());
            } else {
                self.speak(&asks[0]);
                self.engine.answer([&Reply::Text(String::new())]);
            }
        }
        self.engine
    }

    /// Claims and results come in a day's first speech or in last words, and the vote is named in its last.
    fn speak(&mut self, &Ask { seat, tool, .. }: &Ask) {
        let day = self.engine.day();
        self.today[seat].speeches += u32::from(tool == Tool::Speak);
        let speeches = self.today[seat].speeches;
        let announces = tool == Tool::LastWords || tool == Tool::Speak && speeches == 1;
        if announces && !self.is_silent(seat) {
            self.hear(seat, day, &self.table_of(seat).announcements());
        }
        if tool == Tool::Speak
            && speeches == self.start.rules.talk_rounds
            && let Some(target) = self.pick(seat, self.table_of(seat).vote_order())
        {
            self.today[seat].promised_vote = Some(target);
            self.hear(seat, day, &[SpeechAct::Stance(Attitude::Vote, target)]);
        }
    }

    /// Whether the seat announces nothing now. On the day of a speech that is being judged, it adds nothing to it.
    fn is_silent(&self, seat: Seat) -> bool {
        let day = self.engine.day();
        if seat != self.start.me {
            false
        } else if day == self.start.table.view.day {
            self.start.tool == Tool::Speak
        } else {
            dice(self.seed, &format!("silence {day}")).random_bool(self.chance_of_silence)
        }
    }

    /// Plays a vote, or a night's actions. `own_choice` is the answer being judged, if it belongs to this stage.
    fn choose_together(&mut self, asks: &[Ask], own_choice: Option<Seat>) {
        let own_tool = if self.start.tool == Tool::Whisper { Tool::Attack } else { self.start.tool };
        // The wolves agree on one victim.
        let mut victim = if own_tool == Tool::Attack { own_choice } else { None };
        let mut choices = Vec::new();
        for ask in asks {
            let decided = match ask.tool {
                Tool::Attack => victim,
                tool if tool == own_tool && ask.seat == self.start.me && own_choice.is_some() => own_choice,
                Tool::Vote => self.today[ask.seat].promised_vote,
                _ => None,
            };
            let target =
                decided.filter(|seat| ask.targets.contains(seat)).unwrap_or_else(|| self.choose(ask));
            if ask.tool == Tool::Attack {
                victim = Some(target);
            }
            choices.push((ask, target));
        }
        let day = self.engine.day();
        let votes = choices.iter().filter(|(ask, _)| ask.tool == Tool::Vote);
        Arc::make_mut(&mut self.ledger).ballots.extend(votes.map(|&(ask, target)| Ballot {
            seat: ask.seat,
            day,
            target,
        }));

        let names: Vec<Reply> =
            choices.iter().map(|&(_, seat)| Reply::Text(self.engine.name(seat).to_owned())).collect();
        self.engine.answer(&names);
        self.roster = Roster::new(&self.engine.view(None));
        if self.engine.day() > day {
            self.today.fill(SeatToday::default());
        }
    }

    fn choose(&self, ask: &Ask) -> Seat {
        let table = self.table_of(ask.seat);
        let mut order = match ask.tool {
            Tool::Divine => table.divine_order(),
            Tool::Guard => table.guard_order(),
            Tool::Attack => table.attack_order(),
            _ => table.vote_order(),
        };
        order.retain(|seat| ask.targets.contains(seat));
        self.pick(ask.seat, order).unwrap_or(ask.targets[0])
    }

    /// The first of `order`, or now and then the second. The seat that is being judged never wavers.
    fn pick(&self, seat: Seat, order: Vec<Seat>) -> Option<Seat> {
        let history = self.engine.history();
        let mut dice = dice(self.seed, &format!("wavering {} {seat}", self.engine.day()));
        let wavers = seat != self.start.me && dice.random_bool(WAVERING);
        match order[..] {
            [_, second, ..] if wavers && !(history.is_wolf(seat) && history.is_wolf(second)) => Some(second),
            _ => order.first().copied(),
        }
    }

    fn table_of(&self, seat: Seat) -> Table {
        let view = Arc::new(self.engine.view(Some(seat)));
        let table = Table::with_weights(view, self.start.table.weights, self.start.table.language);
        table.ledger.get_or_init(|| self.ledger.clone());
        table
    }

    fn hear(&mut self, seat: Seat, day: u32, acts: &[SpeechAct]) {
        Arc::make_mut(&mut self.ledger).hear(seat, day, acts, &self.roster);
    }
}
