//! The same measures of real games and of simulated ones.

use itertools::Itertools;

use crate::choices::{Choice, Game};
use crate::fit::share;

/// Whether it held, each time that it could have in a game.
type Measure = fn(&Game) -> Vec<bool>;

const MEASURES: [(&str, Measure); 13] = [
    ("The village wins", |game| vec![game.is_won_by_village]),
    ("Village votes on a wolf", |game| {
        village_votes(game).map(|it| game.roles[&it.target] == "人狼").collect()
    }),
    ("… on a player called a wolf, where there is one", |game| {
        village_votes(game).filter_map(|it| went_to(it, &["called_wolf", "called_wolf_by_a_rival"])).collect()
    }),
    ("… on the player with the most promises", |game| {
        village_votes(game).filter_map(follows_the_table).collect()
    }),
    ("… on day 1 with no black result, on the first player accused", |game| {
        let quiet =
            village_votes(game).filter(|it| it.day == 1 && it.seen.reports.iter().all(|it| !it.is_werewolf));
        let first = |vote: &Choice| {
            Some(vote.seen.stances.iter().find(|it| it.kind != "support")?.target == vote.target)
        };
        quiet.filter_map(first).collect()
    }),
    ("Promises kept", |game| {
        game.choices_of("vote").filter_map(|it| Some(*it.own_stance("vote")? == it.target)).collect()
    }),
    ("The seer claims on day 1", |game| claims_by(game, "占い師", 1)),
    ("The medium has claimed by day 2", |game| claims_by(game, "霊媒師", 2)),
    ("The possessed claims a role on day 1", |game| claims_by(game, "狂人", 1)),
    ("A wolf has claimed a role by day 2", |game| claims_by(game, "人狼", 2)),
    ("Attacks on a claimed seer, where there is one", |game| {
        game.choices_of("attack")
            .filter_map(|it| went_to(it, &["only_seer", "rival_seer", "outlived_rival"]))
            .collect()
    }),
    ("… on a claimed medium", |game| {
        game.choices_of("attack").filter_map(|it| went_to(it, &["medium"])).collect()
    }),
    ("Guards on a claimed seer", |game| {
        game.choices_of("guard")
            .filter_map(|it| went_to(it, &["only_seer", "rival_seer", "outlived_rival"]))
            .collect()
    }),
];

/// The real games come first, and are given as counts too.
pub fn table(sets: [&[Game]; 3]) -> String {
    let row = |(name, measure): (&str, Measure)| {
        let outcomes = sets.map(|games| games.iter().flat_map(measure).collect_vec());
        let [real, crowd, rules] = outcomes.each_ref().map(|it| 100.0 * share(it.iter().copied()));
        format!("| {name} | {real:.0}% of {} | {crowd:.0}% | {rules:.0}% |", outcomes[0].len())
    };
    MEASURES.map(row).join("\n")
}

/// Play-outs deal the hidden roles by the crowd's weights. This shows how often those are right.
pub fn calibration(games: &[Game]) -> String {
    let forecasts = games.iter().flat_map(|game| {
        let of = |vote: &Choice| {
            let players = vote.seen.signs.keys();
            players.map(|name| (vote.seen.odds[name], game.roles[name] == "人狼")).collect_vec()
        };
        village_votes(game).flat_map(of)
    });
    let bands = forecasts.into_group_map_by(|(odds, _)| (odds * 6.0).min(5.0) as u32);
    let band = |(_, all): (u32, Vec<(f64, bool)>)| {
        let given = 100.0 * all.iter().map(|it| it.0).sum::<f64>() / all.len() as f64;
        format!("{given:.0}%: {:.0}% of {}", 100.0 * share(all.iter().map(|it| it.1)), all.len())
    };
    format!(
        "Given as a wolf, and was one: {}\n",
        bands.into_iter().sorted_by_key(|it| it.0).map(band).join("; ")
    )
}

fn village_votes(game: &Game) -> impl Iterator<Item = &Choice> {
    game.choices_of("vote").filter(|it| !["人狼", "狂人"].contains(&&*it.role))
}

/// `None` where nobody shows any of these signs.
fn went_to(choice: &Choice, signs: &[&str]) -> Option<bool> {
    let shows = |name: &String| signs.iter().any(|sign| choice.seen.signs[name].contains_key(*sign));
    choice.seen.signs.keys().any(shows).then(|| shows(&choice.target))
}

fn follows_the_table(vote: &Choice) -> Option<bool> {
    let promised = |name: &String| vote.seen.signs[name].get("promised").copied();
    let most = vote.seen.signs.keys().filter_map(promised).reduce(f64::max)?;
    Some(promised(&vote.target) == Some(most))
}

fn claims_by(game: &Game, role: &str, day: u32) -> Vec<bool> {
    game.choices_of("vote")
        .filter(|it| it.role == role && it.day == day)
        .map(|it| it.own_claim().is_some())
        .collect()
}
