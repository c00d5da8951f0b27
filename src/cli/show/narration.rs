//! One game, told line by line as it happens.

use anstyle::{AnsiColor, Style};

use super::grid::grid;
use super::{paint, role_name};
use crate::arena::GameRecord;
use crate::text::excerpt;
use crate::werewolf::engine::Engine;
use crate::werewolf::event::Act;
use crate::werewolf::narration::{describe, heading};
use crate::werewolf::role::Role;

const STRONG: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default();

/// Remembers how much of a game it has told.
pub struct Narrator {
    /// Roles and night actions wait until the game is over, so that the reader can guess.
    keeps_secrets: bool,
    /// How many events have been told. `None` before the first call.
    told: Option<usize>,
}

impl Narrator {
    pub fn new(keeps_secrets: bool) -> Narrator {
        Narrator { keeps_secrets, told: None }
    }

    /// The lines for all that has happened since it was last called.
    pub fn tell(&mut self, record: &GameRecord) -> String {
        let game = record.game();
        let events = record.game().events();
        let mut text = if self.told.is_none() && !self.keeps_secrets { cast(record) } else { String::new() };
        for (at, event) in events.iter().enumerate().skip(self.told.unwrap_or(0)) {
            let is_new_phase =
                at == 0 || (events[at - 1].day, events[at - 1].is_night) != (event.day, event.is_night);
            if is_new_phase {
                text += &format!(
                    "\n{}\n",
                    paint(STRONG, format!("── {} ──", heading(event.day, event.is_night)))
                );
            }
            if !self.keeps_secrets || is_public(&event.act) {
                text += &(self.line(game, &event.act) + "\n");
            }
        }
        self.told = Some(events.len());
        if game.is_over() { text + "\n" + &cast(record) } else { text }
    }

    fn line(&self, game: &Engine, act: &Act) -> String {
        let who = |seat: usize| match game.history().role(seat) {
            Some(role) if !self.keeps_secrets => {
                paint(colour(role), format!("{}[{}]", game.name(seat), role_name(role)))
            }
            _ => paint(STRONG, game.name(seat)),
        };
        let style = match act {
            Act::Fault { .. } => WARNING,
            Act::End { .. } => STRONG,
            _ => Style::new(),
        };
        paint(style, describe(act, who))
    }
}

fn is_public(act: &Act) -> bool {
    match act {
        Act::Whisper { .. } | Act::Divine { .. } | Act::Guard { .. } | Act::AttackVote { .. } => false,
        Act::Fault { tool, .. } => !tool.is_at_night(),
        _ => true,
    }
}

fn colour(role: Role) -> Style {
    let colour = match role {
        Role::Villager => AnsiColor::Green,
        Role::Seer => AnsiColor::Cyan,
        Role::Medium => AnsiColor::BrightBlue,
        Role::Bodyguard => AnsiColor::Yellow,
        Role::Werewolf => AnsiColor::Red,
        Role::Possessed => AnsiColor::Magenta,
    };
    colour.on_default()
}

/// Who sits where, with the scores once there are any.
fn cast(record: &GameRecord) -> String {
    let mut rows = vec![vec![tr!("name", "名前"), tr!("role", "役職"), tr!("player", "プレイヤー")]];
    let places = record.header.deal.seats.iter().zip(&record.header.labels);
    rows.extend(
        places
            .map(|(place, label)| vec![place.name.clone(), role_name(place.role).into(), excerpt(label, 60)]),
    );
    if let Some(score) = record.score() {
        rows[0].extend([
            tr!("score", "得点"),
            tr!("faults", "反則"),
            tr!("fallbacks", "予備の答え"),
            tr!("tokens", "トークン"),
        ]);
        for (row, seat) in rows[1..].iter_mut().zip(score.seats) {
            let counts = [seat.faults.into(), seat.cost.fallbacks, seat.cost.tokens];
            row.push(format!("{:.1}", seat.score));
            row.extend(counts.map(|count| count.to_string()));
        }
    }
    grid(&rows, 3)
}
