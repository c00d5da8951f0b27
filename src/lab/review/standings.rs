//! The sums over all the games: their counts, what cost most, and which lines were ignored.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::counts::Counts;
use super::explanation::{Heed, LineVerdict};
use super::lines::StrategyLine;
use super::moments::Moment;
use super::reviewed::Reviewed;
use crate::werewolf::role::Role;
use crate::werewolf::table::mistakes::MomentKind;
use crate::werewolf::tool::Tool;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standings {
    pub all: Counts,
    pub by_role: IndexMap<Role, Counts>,
    /// By the strategy's name and version, oldest first.
    pub by_version: IndexMap<String, Counts>,
}

/// One role's moments of one kind.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecurringCost {
    pub role: Option<Role>,
    pub kind: MomentKind,
    /// The kind, in a few words.
    pub label: String,
    pub times: usize,
    /// In all. A moment whose cost could not be measured adds nothing.
    pub points_lost: f64,
    /// The one that governed most of them.
    pub line: Option<StrategyLine>,
    /// The game and the seat of the costliest.
    pub game: String,
    pub seat: Option<String>,
}

/// By the opinions of `review --explain`.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IgnoredLine {
    /// Where it stood in the latest of the games.
    pub line: StrategyLine,
    /// In how many games it was ignored, of those in which there was a chance to follow it.
    pub ignored: usize,
    pub applied: usize,
    /// The roles that ignored it.
    pub roles: Vec<Role>,
}

impl Standings {
    pub(super) fn of(games: &[Reviewed]) -> Standings {
        let mut standings =
            Standings { all: Counts::default(), by_role: IndexMap::new(), by_version: IndexMap::new() };
        for game in games {
            standings.all.add(&game.counts);
            if let Some(role) = game.role {
                standings.by_role.entry(role).or_default().add(&game.counts);
            }
            for played in &game.versions {
                let version = [&played.strategy, &played.version].into_iter().dedup().join(" ");
                standings.by_version.entry(version).or_default().add(&played.counts);
            }
        }
        standings.by_role.sort_keys();
        standings
    }
}

/// The costliest first.
pub fn costs(games: &[Reviewed]) -> Vec<RecurringCost> {
    let mut alike = IndexMap::<(Option<Role>, MomentKind, Option<Tool>), Vec<(&Reviewed, &Moment)>>::new();
    for game in games {
        for moment in &game.moments {
            let tool = (moment.kind == MomentKind::CostlyChoice).then_some(moment.tool);
            alike.entry((game.role, moment.kind, tool)).or_default().push((game, moment));
        }
    }
    let points = |moment: &Moment| moment.points_lost.unwrap_or(0.0);
    let cost = |moments: Vec<(&Reviewed, &Moment)>| {
        let (game, worst) = *moments.iter().max_by(|a, b| points(a.1).total_cmp(&points(b.1)))?;
        let lines = moments.iter().filter_map(|(_, moment)| moment.line.as_ref());
        let times_blamed = lines.clone().counts_by(|line| &line.text);
        Some(RecurringCost {
            role: game.role,
            kind: worst.kind,
            label: worst.kind.label(worst.tool),
            times: moments.len(),
            points_lost: moments.iter().fold(0.0, |sum, (_, moment)| sum + points(moment)),
            line: lines.max_by_key(|line| times_blamed[&line.text]).cloned(),
            game: game.id.clone(),
            seat: game.seat.clone(),
        })
    };
    let costs = alike.into_values().filter_map(cost);
    costs.sorted_by(|a, b| b.points_lost.total_cmp(&a.points_lost).then(a.kind.cmp(&b.kind))).collect()
}

/// The most often ignored first. A line is known by its words, since an edit above it changes its number.
pub fn ignored_lines(games: &[Reviewed]) -> Vec<IgnoredLine> {
    let mut by_text = IndexMap::<&String, IgnoredLine>::new();
    for game in games.iter().rev() {
        let verdicts =
            game.explanation.iter().flat_map(|it| &it.lines).filter(|it| it.heed != Heed::NoOccasion);
        for LineVerdict { line, heed, .. } in verdicts.unique_by(|it| &it.line.text) {
            let unseen = || IgnoredLine { line: line.clone(), ignored: 0, applied: 0, roles: Vec::new() };
            let counted = by_text.entry(&line.text).or_insert_with(unseen);
            counted.applied += 1;
            if *heed == Heed::Ignored {
                counted.ignored += 1;
                counted.roles.extend(game.role.filter(|role| !counted.roles.contains(role)));
            }
        }
    }
    let ignored = by_text.into_values().filter(|it| it.ignored > 0);
    ignored.sorted_by_key(|it| (std::cmp::Reverse(it.ignored), it.applied)).collect()
}
