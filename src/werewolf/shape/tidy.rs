//! What holds of every view, whatever the game master sent.

use std::mem::swap;

use indexmap::IndexSet;

use crate::werewolf::view::View;

pub fn seat(view: &mut View) {
    let distinct = |names: &mut Vec<String>, unwanted: Option<&String>| {
        let kept = names.drain(..).filter(|name| !name.trim().is_empty() && Some(name) != unwanted);
        *names = kept.collect::<IndexSet<_>>().into_iter().collect();
    };
    distinct(&mut view.targets, None);
    distinct(&mut view.allies, view.me.as_ref());
    view.role_counts.retain(|_, count| *count > 0);
}

pub fn whole(view: &mut View) {
    seat(view);
    let dead: IndexSet<_> = view.deaths().filter_map(|it| it.name.clone()).collect();
    for player in &mut view.players {
        player.alive &= !dead.contains(&player.name);
    }
}

/// For a view in which nothing is guessed, and so only what is absent is in doubt.
pub fn settle(view: &mut View) {
    whole(view);
    let absent =
        [("me", view.me.is_none()), ("role", view.role.is_none()), ("players", view.players.is_empty())];
    view.unsure = absent.into_iter().filter(|(_, is_absent)| *is_absent).map(|(part, _)| part).collect();
}

/// `part` is as it is named in `input:`.
pub fn swap_part(part: &str, one: &mut View, other: &mut View) {
    match part {
        "targets" => swap(&mut one.targets, &mut other.targets),
        "me" => swap(&mut one.me, &mut other.me),
        "role" => swap(&mut one.role, &mut other.role),
        "day" => swap(&mut one.day, &mut other.day),
        "phase" => swap(&mut one.phase, &mut other.phase),
        "game_id" => swap(&mut one.game_id, &mut other.game_id),
        "profile" => swap(&mut one.profile, &mut other.profile),
        "players" | "alive" => swap(&mut one.players, &mut other.players),
        "role_counts" => swap(&mut one.role_counts, &mut other.role_counts),
        "talks" => swap(&mut one.talks, &mut other.talks),
        "whispers" => swap(&mut one.whispers, &mut other.whispers),
        "votes" => swap(&mut one.votes, &mut other.votes),
        "exiles" => swap(&mut one.exiles, &mut other.exiles),
        "attacks" => swap(&mut one.attacks, &mut other.attacks),
        "divinations" => swap(&mut one.divinations, &mut other.divinations),
        "medium_results" => swap(&mut one.medium_results, &mut other.medium_results),
        "guards" => swap(&mut one.guards, &mut other.guards),
        "allies" => swap(&mut one.allies, &mut other.allies),
        _ => {}
    }
}
