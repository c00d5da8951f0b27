//! Whether the views of one game agree with each other, and with how it ended.

use itertools::Itertools;

use super::flaw::{Flaw, FlawKind};
use crate::werewolf::role::{Role, Side};
use crate::werewolf::view::{Naming, NightResult, Talk, View};

/// `later` is the same seat's next call. It may leave out whole days, as some game masters send only the latest.
pub fn flaws_between(earlier: &View, later: &View) -> Vec<Flaw> {
    let said =
        |list: &[Talk]| list.iter().map(|it| (it.day, [it.speaker.clone(), it.text.clone()])).collect();
    let voted =
        |view: &View| view.votes.iter().map(|it| (it.day, [it.voter.clone(), it.target.clone()])).collect();
    let named = |list: &[Naming]| list.iter().filter_map(|it| Some((it.day, it.name.clone()?))).collect_vec();
    let found =
        |list: &[NightResult]| list.iter().map(|it| (it.day, (it.target.clone(), it.is_werewolf))).collect();
    let is_redated = |death: &Naming| {
        death.name.is_some() && later.deaths().any(|it| it.name == death.name && it.day != death.day)
    };
    let has_risen = later
        .players
        .iter()
        .any(|it| it.alive && earlier.players.iter().any(|was| was.name == it.name && !was.alive));
    let checks = [
        ("talks", !carries_on(said(&earlier.talks), said(&later.talks))),
        ("whispers", !carries_on(said(&earlier.whispers), said(&later.whispers))),
        ("votes", !carries_on(voted(earlier), voted(later))),
        (
            "exiles",
            !carries_on(named(&earlier.exiles), named(&later.exiles))
                || earlier.exiles.iter().any(is_redated),
        ),
        (
            "attacks",
            !carries_on(named(&earlier.attacks), named(&later.attacks))
                || earlier.attacks.iter().any(is_redated),
        ),
        ("guards", !carries_on(named(&earlier.guards), named(&later.guards))),
        ("divinations", !carries_on(found(&earlier.divinations), found(&later.divinations))),
        ("medium_results", !carries_on(found(&earlier.medium_results), found(&later.medium_results))),
        ("alive", has_risen && later.outcome.is_none()),
    ];
    flaws(FlawKind::Broken, checks)
}

/// Whether each day that both tell of begins in `later` with all that `earlier` had.
fn carries_on<T: PartialEq>(earlier: Vec<(u32, T)>, later: Vec<(u32, T)>) -> bool {
    let Some((first_day, _)) = later.first() else { return true };
    let mut days = earlier.chunk_by(|one, other| one.0 == other.0).filter(|day| day[0].0 >= *first_day);
    days.all(|day| later[later.partition_point(|it| it.0 < day[0].0)..].starts_with(day))
}

/// `view` is the fullest of the game, and `result` the last.
pub fn flaws_of_ending(view: &View, result: &View) -> Vec<Flaw> {
    let Some(outcome) = &result.outcome else { return Vec::new() };
    let cast = outcome.cast();
    let is_wolf = |name: &String| cast.get(name).map(|role| *role == Role::Werewolf);
    let is_untrue = |list: &[NightResult]| list.iter().any(|it| is_wolf(&it.target) == Some(!it.is_werewolf));
    let is_whole = !cast.is_empty() && view.players.iter().all(|it| cast.contains_key(&it.name));
    let dealt = cast.values().counts();
    let own_role = view.me.as_ref().and_then(|me| cast.get(me));
    // Only a result that says who is dead can show who won.
    let knows_the_living = is_whole && result.players.iter().any(|it| !it.alive);
    let has_wolves_left = result.players.iter().any(|it| it.alive && is_wolf(&it.name) == Some(true));
    let checks = [
        ("role", own_role.zip(view.role).is_some_and(|(revealed, told)| *revealed != told)),
        ("divinations", is_untrue(&view.divinations)),
        ("medium_results", is_untrue(&view.medium_results)),
        (
            "allies",
            view.allies.iter().any(|ally| cast.get(ally).is_some_and(|role| !role.sides_with_wolves())),
        ),
        (
            "attacks",
            view.attacks.iter().filter_map(|it| it.name.as_ref()).any(|name| is_wolf(name) == Some(true)),
        ),
        (
            "role_counts",
            is_whole && view.role_counts.iter().any(|(role, count)| dealt.get(role) != Some(count)),
        ),
        (
            "winner",
            knows_the_living
                && Side::parse(&outcome.winner)
                    == Some(if has_wolves_left { Side::Village } else { Side::Wolves }),
        ),
    ];
    flaws(FlawKind::Ending, checks)
}

fn flaws(kind: FlawKind, checks: impl IntoIterator<Item = (&'static str, bool)>) -> Vec<Flaw> {
    checks.into_iter().filter(|(_, fails)| *fails).map(|(part, _)| Flaw::new(kind, part)).collect()
}
