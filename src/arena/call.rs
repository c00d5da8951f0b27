//! What a seat is sent. All that keeps a secret from a seat is in this file.

use serde_json::{Value, json};

use super::event::Act;
use super::game::Game;
use super::turn::{Ask, Tool};
use crate::werewolf::role::Role;
use crate::werewolf::shape;
use crate::werewolf::shape::own::{self, Call, CommonState, GameResult, Me, RoleState, Today};
use crate::werewolf::view::View;

/// The arguments of the tool call for `ask`.
pub fn arguments(game: &Game, ask: &Ask) -> Value {
    let me =
        Me { name: Some(game.name(ask.seat).to_owned()), role: Some(game.role(ask.seat)), profile: None };
    json!(Call {
        available_targets: ask.targets.iter().map(|seat| game.name(*seat).to_owned()).collect(),
        common_state: CommonState { me, ..common_state(game) },
        role_state: role_state(game, ask.seat),
        result: (ask.tool == Tool::Result).then(|| result(game)).flatten(),
    })
}

/// The game as an onlooker knows it.
pub fn public_view(game: &Game) -> View {
    shape::read(&json!(Call { common_state: common_state(game), ..Call::default() }), &[]).view
}

fn common_state(game: &Game) -> CommonState {
    let name = |seat: usize| game.name(seat).to_owned();
    let deal = game.deal();
    let phase = if game.is_night() { "night" } else { "day" };
    let mut state = CommonState {
        game_id: Some(deal.game_id.clone()),
        today_status: Today::Status { day: game.day(), phase: Some(phase.to_owned()) },
        role_counts: deal.rules.roles.iter().map(|(role, count)| (*role, *count)).collect(),
        players: (0..deal.seats.len())
            .map(|seat| own::Player { name: name(seat), alive: game.is_alive(seat) })
            .collect(),
        ..CommonState::default()
    };
    for event in game.events() {
        let day = event.day;
        match event.act {
            Act::Talk { seat, ref text } | Act::LastWords { seat, ref text } => {
                state.talks.push(own::Talk { day, speaker: name(seat), text: text.clone() });
            }
            Act::Vote { seat, target, .. } => {
                state.votes.push(own::Vote { day, voter: name(seat), target: name(target) })
            }
            Act::Exile { target } => state.exiles.push(own::Naming { day, name: target.map(name) }),
            Act::Attack { target, is_blocked } => {
                state.attacks.push(own::Naming { day, name: (!is_blocked).then(|| name(target)) });
            }
            _ => {}
        }
    }
    state
}

fn role_state(game: &Game, me: usize) -> RoleState {
    let name = |seat: usize| game.name(seat).to_owned();
    let is_wolf = |seat: usize| game.role(seat) == Role::Werewolf;
    let finding = |day, target| own::Finding { day, target: name(target), is_werewolf: is_wolf(target) };
    // The dead learn nothing more until the result.
    let mut has_died = false;
    let witnessed = game.events().iter().take_while(|event| {
        has_died |= matches!(event.act, Act::Exile { target: Some(target) } | Act::Attack { target, is_blocked: false } if target == me);
        !has_died
    });

    let mut state = RoleState::default();
    match game.role(me) {
        Role::Seer => {
            let found = witnessed.filter_map(|event| match event.act {
                Act::Divine { seat, target } if seat == me => Some(finding(event.day, target)),
                _ => None,
            });
            state.divinations = Some(found.collect());
        }
        Role::Medium => {
            let found = witnessed.filter_map(|event| match event.act {
                Act::Exile { target } => Some(finding(event.day, target?)),
                _ => None,
            });
            state.medium_results = Some(found.collect());
        }
        Role::Bodyguard => {
            let guarded = witnessed.filter_map(|event| match event.act {
                Act::Guard { seat, target } if seat == me => {
                    Some(own::Guard { day: event.day, target: Some(name(target)) })
                }
                _ => None,
            });
            state.guards = Some(guarded.collect());
        }
        Role::Werewolf => {
            let heard = witnessed.filter_map(|event| match event.act {
                Act::Whisper { seat, ref text } => {
                    Some(own::Talk { day: event.day, speaker: name(seat), text: text.clone() })
                }
                _ => None,
            });
            state.whispers = Some(heard.collect());
            state.allies = Some(
                (0..game.deal().seats.len()).filter(|seat| *seat != me && is_wolf(*seat)).map(name).collect(),
            );
        }
        Role::Villager | Role::Possessed => {}
    }
    state
}

fn result(game: &Game) -> Option<GameResult> {
    let roles = game.deal().seats.iter().map(|place| (place.name.clone(), place.role.japanese().to_owned()));
    Some(GameResult { winner: game.winner()?.japanese().to_owned(), roles: roles.collect() })
}
