//! The chance that the seat's side wins, through a game, and where it turned.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::call::PlayedGame;
use crate::werewolf::table::Table;
use crate::werewolf::table::playout::{Playouts, Position};
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{TimeOfDay, View};

/// Every point has the same seed, so that the steps between them are steadier than the points.
const PLAYOUTS: Playouts = Playouts { games: 200, seed: 0, chance_of_silence: 0.0 };
const MOST_DAYS: u32 = 12;
const LARGEST_TABLE: usize = 30;

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Curve {
    /// Empty where the calls say too little to play the game on.
    pub points: Vec<CurvePoint>,
    /// Otherwise the roles were not all revealed, and it is over what the seat could know.
    pub has_true_roles: bool,
    /// The points between which it moved furthest towards the result.
    pub turn: Option<[usize; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CurvePoint {
    pub day: u32,
    /// `None` for the result, where the way to it is not known.
    pub time: Option<TimeOfDay>,
    pub chance: f64,
}

impl Curve {
    pub fn of(game: &PlayedGame) -> Curve {
        let truth = game.truth();
        let has_true_roles = game.view.players.iter().all(|it| truth.cast.contains_key(&it.name));
        let point = |(day, time)| {
            let table = Table::standard(Arc::new(View { role: game.role, ..game.view.rewound(day, time) }));
            let tool = match time {
                TimeOfDay::Morning => Tool::Speak,
                TimeOfDay::Vote => Tool::Vote,
                TimeOfDay::Evening => Tool::LastWords,
            };
            let position = Position::new(&table, &truth, tool)
                .or_else(|| Position::believed(&table, &truth.rules, tool, PLAYOUTS))?;
            Some(CurvePoint { day, time: Some(time), chance: position.chance_of_winning(PLAYOUTS) })
        };
        let mut points = known_times(game).into_iter().map_while(point).collect_vec();
        let won = game.has_won();
        if let Some((last, won)) = points.last().copied().zip(won)
            && last.chance != f64::from(won)
        {
            points.push(CurvePoint { time: None, chance: f64::from(won), ..last });
        }
        Curve { turn: won.and_then(|won| turn(&points, won)), points, has_true_roles }
    }

    pub fn turning_points(&self) -> Option<[CurvePoint; 2]> {
        let [from, to] = self.turn?;
        Some([*self.points.get(from)?, *self.points.get(to)?])
    }
}

/// The points of the game at which it is known who was alive.
fn known_times(game: &PlayedGame) -> Vec<(u32, TimeOfDay)> {
    let view = &game.view;
    if !view.has_odds() || view.players.len() > LARGEST_TABLE {
        return Vec::new();
    }
    let are_deaths_told =
        |then: &View| then.players.iter().all(|it| it.alive || view.tells_death_of(&it.name));
    let told =
        game.calls.iter().filter(|call| call.tool != Tool::Result && are_deaths_told(call.table.view()));
    let last_day =
        if are_deaths_told(view) { MOST_DAYS } else { told.map(|call| call.day).max().unwrap_or(0) };
    let mut times = Vec::new();
    for day in 1..=last_day.min(MOST_DAYS) {
        let has_exile = view.exiles.iter().any(|it| it.day == day);
        let has_talk = view.talks.iter().any(|it| it.day == day);
        let has_dawned = has_exile || has_talk || view.attacks.iter().any(|it| it.day + 1 == day);
        let is_known = [has_dawned || day == 1 && view.day > 0, has_talk || has_exile, has_exile];
        let of_day = [TimeOfDay::Morning, TimeOfDay::Vote, TimeOfDay::Evening].into_iter().zip(is_known);
        times.extend(of_day.filter(|(_, is_known)| *is_known).map(|(time, _)| (day, time)));
    }
    times
}

/// A day's talk decides its vote, so the two are one step.
fn turn(points: &[CurvePoint], has_won: bool) -> Option<[usize; 2]> {
    let ends = points.iter().positions(|point| point.time != Some(TimeOfDay::Vote));
    let towards_result = |[from, to]: &[usize; 2]| {
        let rise = points[*to].chance - points[*from].chance;
        if has_won { rise } else { -rise }
    };
    let steps = ends.tuple_windows().map(|(from, to)| [from, to]);
    steps.max_by(|a, b| towards_result(a).total_cmp(&towards_result(b))).filter(|it| towards_result(it) > 0.0)
}
