//! The rates that make real games likeliest, in the form of `rates.yaml`.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::choices::{Choice, Game};

/// A kind of claim that was made fewer times than this is taken for a misreading.
const FEWEST_CLAIMS: usize = 2;
/// Holds the pull of a rare sign towards none: a normal prior with a standard deviation of 2, on its logarithm.
const RIDGE: f64 = 0.25;
/// How the names of the signs that come of a result begin.
const RESULTS: [&str; 3] = ["called_", "found_", "disproved"];
const SWEEPS: usize = 30;

pub fn share(outcomes: impl Iterator<Item = bool>) -> f64 {
    let (hits, all) = outcomes.fold((0, 0), |(hits, all), hit| (hits + u32::from(hit), all + 1));
    f64::from(hits) / f64::from(all.max(1))
}

pub fn rates(games: &[Game]) -> String {
    let of = |tool: &'static str| games.iter().flat_map(move |game| game.choices_of(tool));
    let invented = games.iter().flat_map(|game| {
        let told =
            game.choices.iter().flat_map(|it| &it.seen.reports).filter(|it| game.roles[&it.name] != it.role);
        told.map(|it| (&it.name, &it.target, it.is_werewolf)).unique()
    });
    let kept = of("vote").filter_map(|it| Some(*it.own_stance("vote")? == it.target));
    let mut lines = vec![
        format!("claims:\n{}", claims(&of("vote").collect_vec())),
        format!("fake_black: {:.2}", share(invented.map(|it| it.2))),
        format!("suspects: {:.2}", share(of("vote").map(|it| it.own_stance("suspect").is_some()))),
        format!("promises: {:.2}", share(of("vote").map(|it| it.own_stance("vote").is_some()))),
        format!("keeps_promise: {:.2}", share(kept)),
    ];
    for tool in ["vote", "divine", "guard", "attack"] {
        // The table's opinions are themselves made by the results, and would hide their pull.
        let choices = of(tool).collect_vec();
        let mut fitted = pulls(&choices, &[]);
        let unswayed = pulls(&choices, &["promised", "suspected"]);
        fitted.extend(
            unswayed.into_iter().filter(|(sign, _)| RESULTS.iter().any(|start| sign.starts_with(start))),
        );
        let pulls = fitted.into_iter().map(|(sign, log)| format!("  {sign}: {:.2}", log.exp()));
        lines.push(format!("{tool}:\n{}", pulls.format("\n")));
    }
    lines.join("\n") + "\n"
}

/// Each vote is one day of one seat.
fn claims(votes: &[&Choice]) -> String {
    let claimed_today =
        |vote: &Choice| vote.own_claim().filter(|it| it.day.max(1) == vote.day).map(|it| it.role.clone());
    let kinds = votes.iter().filter_map(|it| Some((&it.role, claimed_today(it)?))).counts();
    let kinds = kinds
        .into_iter()
        .filter(|((_, claim), count)| *count >= FEWEST_CLAIMS && !["人狼", "狂人"].contains(&&**claim));
    let line = |(role, claim): (&String, String)| {
        let on = |day: u32| {
            let open = votes.iter().filter(|it| it.role == *role && it.day.min(3) == day);
            let open = open.filter(|it| it.own_claim().is_none() || claimed_today(it).is_some());
            share(open.map(|it| claimed_today(it).as_ref() == Some(&claim)))
        };
        format!("  - {{role: {role}, claim: {claim}, by_day: [{:.2}, {:.2}, {:.2}]}}", on(1), on(2), on(3))
    };
    kinds.map(|(kind, _)| kind).sorted().map(line).join("\n")
}

/// A conditional logit, by Newton's steps on one sign at a time.
fn pulls<'c>(choices: &[&'c Choice], left_out: &[&str]) -> BTreeMap<&'c String, f64> {
    let all_signs = choices.iter().flat_map(|it| it.seen.signs.values()).flat_map(BTreeMap::keys);
    let mut pulls: BTreeMap<&String, f64> = all_signs
        .filter(|sign| *sign != "confessed" && !left_out.contains(&sign.as_str()))
        .map(|it| (it, 0.0))
        .collect();
    let signs = pulls.keys().copied().collect_vec();
    for sign in (0..SWEEPS).flat_map(|_| &signs) {
        let (mut slope, mut curve) = (-RIDGE * pulls[sign], RIDGE);
        for choice in choices {
            let shown = |signs: &BTreeMap<String, f64>| signs.get(*sign).copied().unwrap_or(0.0);
            let (mut total, mut mean, mut square) = (0.0, 0.0, 0.0);
            for signs in choice.seen.signs.values() {
                let pull = signs
                    .iter()
                    .map(|(sign, level)| level * pulls.get(sign).unwrap_or(&0.0))
                    .sum::<f64>()
                    .exp();
                total += pull;
                mean += pull * shown(signs);
                square += pull * shown(signs).powi(2);
            }
            slope += shown(&choice.seen.signs[&choice.target]) - mean / total;
            curve += square / total - (mean / total).powi(2);
        }
        *pulls.entry(sign).or_default() += (slope / curve).clamp(-1.0, 1.0);
    }
    pulls
}
