//! A check, shared by the tests of all code that builds a `History`, that a call leaks no secret.

use super::event::{Act, Seat};
use super::history::{GameTime, History};
use super::role::Role;
use super::scene::Scene;
use super::tool::Tool;

/// The seat's call must be the same in a game where all that it may not know is different, and hold none
/// of the `whispers` unless the seat is a wolf.
pub fn assert_keeps_secrets(scene: &Scene, whispers: &[&str]) {
    let Scene { history, moment, seat, tool, .. } = *scene;
    let call = scene.arguments();
    let is_over = history.events[..moment.events].iter().any(|event| matches!(event.act, Act::End { .. }));
    assert_eq!(is_over, tool == Tool::Result);
    assert!(history.is_wolf(seat) || !whispers.iter().any(|whisper| call.to_string().contains(whisper)));

    let mut other = history.clone();
    other.events.truncate(moment.events);
    other.events.retain_mut(|event| may_know(history, seat, &mut event.act));
    if !is_over {
        let is_hidden = |&them: &Seat| them != seat && !(history.is_wolf(seat) && history.is_wolf(them));
        let hidden: Vec<Seat> = history.seats().filter(is_hidden).collect();
        for (&to, &from) in hidden.iter().zip(hidden.iter().cycle().skip(1)) {
            other.members[to].card = history.members[from].card.clone();
            other.members[to].profile = Some("another's".to_owned());
        }
    }
    let moment = GameTime { events: other.events.len(), ..moment };
    assert_eq!(Scene { history: &other, moment, ..scene.clone() }.view(), scene.view());
    let usual = Scene::new(&other, moment, seat, tool).targets;
    assert!(scene.targets.iter().all(|target| usual.contains(target)));
}

/// Whether the seat may know of `act` at all. What it may not know within it is wiped.
fn may_know(history: &History, me: Seat, act: &mut Act) -> bool {
    match act {
        Act::Whisper { .. } => return history.is_wolf(me),
        Act::Divine { seat, .. } | Act::Guard { seat, .. } => return *seat == me,
        Act::AttackVote { .. } | Act::Fault { .. } => return false,
        Act::Exile { is_werewolf, .. } if history.role(me) != Some(Role::Medium) => *is_werewolf = None,
        Act::Attack { target, is_blocked: true } => *target = None,
        _ => {}
    }
    true
}
