//! Deals the hidden roles anew, each deal as often as it is likely from what one seat knows.

use std::collections::HashMap;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::dice::dice;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::odds::{Facts, Grounds, Odds};

/// Those that claims say most about come first.
const DEALT_IN_TURN: [Role; 4] = [Role::Seer, Role::Medium, Role::Possessed, Role::Bodyguard];

/// Each player's role, `count` times over.
pub fn imagine(table: &Table, grounds: Grounds, count: usize, seed: u64) -> Vec<Vec<Role>> {
    let odds = Odds::new(grounds, Facts::private(&table.view, table.roster()));
    let seats = table.roster().len();
    let mut dice = dice(seed, "casts");
    // Evenly spaced, so that each set of wolves comes up very nearly its share of the time.
    let offset: f64 = dice.random();
    let mut known = HashMap::new();
    let deal = |number: usize| {
        let wolves = odds.wolves_at((number as f64 + offset) / count as f64);
        let chances = known.entry(wolves).or_insert_with(|| odds.human_roles(grounds, wolves));
        let mut cast = vec![None; seats];
        wolves.iter().for_each(|&wolf| cast[wolf] = Some(Role::Werewolf));
        if let Some(me) = table.me() {
            cast[me] = table.view.role;
        }
        for role in DEALT_IN_TURN {
            let dealt = cast.iter().filter(|it| **it == Some(role)).count();
            for _ in dealt..table.deal().count(role) {
                let free = cast.iter().positions(Option::is_none).collect_vec();
                if let Ok(&seat) =
                    free.choose_weighted(&mut dice, |&seat| chances[&role][seat] + f64::EPSILON)
                {
                    cast[seat] = Some(role);
                }
            }
        }
        cast.into_iter().map(|role| role.unwrap_or(Role::Villager)).collect()
    };
    (0..count).map(deal).collect()
}
