//! Who sits where, with which role, in every game of a run.

use rand::Rng;

use super::deal::{Deal, DealtSeat};
use crate::dice::{dice, order};
use crate::lang::Lang;
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;

/// No name is part of another, so speech is never ambiguous.
#[rustfmt::skip]
pub const NAMES: [&str; MAX_ENTRANTS] = [
    "アオイ", "ハルト", "ミナ", "リン", "ソウタ", "ユイ", "カエデ", "レン", "サクラ", "タクミ", "ヒナタ", "ダイチ",
    "メイ", "ケンジ", "ナギサ", "ツバサ", "コハル", "リョウ", "スミレ", "イツキ", "チヒロ", "ゴロウ", "ノゾミ", "マコト",
    "ワカナ", "テツヤ", "モモカ", "シズク", "ヤマト", "エリカ", "フウカ", "ホタル", "アサヒ", "クルミ", "セイジ", "トモエ",
    "ムサシ", "ネネ", "オサム", "キキョウ", "ヨシノ", "ルカ", "ジュン", "ウタコ", "カズマ", "ミドリ", "ハヤテ", "スバル",
];
pub const MAX_ENTRANTS: usize = 48;
#[rustfmt::skip]
const ENGLISH_NAMES: [&str; 24] = [
    "Alice", "Boris", "Clara", "David", "Elena", "Felix", "Greta", "Henry", "Irene", "Jonas", "Karen", "Louis",
    "Maria", "Nolan", "Olive", "Peter", "Quinn", "Rosie", "Simon", "Tessa", "Ulric", "Viola", "Wendy", "Yusuf",
];

/// The contest: four rounds of qualifiers in three blocks, and a final of the best.
pub mod contest {
    pub const ENTRANTS: usize = 27;
    pub const BLOCK: usize = 9;
    pub const ROUNDS: usize = 4;
    pub const BLOCK_GAMES: usize = 36;
    pub const QUALIFYING_GAMES: usize = ROUNDS * (ENTRANTS / BLOCK) * BLOCK_GAMES;
    pub const GAMES_OF_ONE_QUALIFIER: usize = ROUNDS * BLOCK_GAMES;
    pub const FINALISTS: usize = 13;
    pub const FINAL_GAMES: usize = 52;
}

/// Seats with no model speak the language of the names until somebody has spoken, so an English strategy gets
/// English ones.
pub fn named_for(language: Lang, mut rules: Rules) -> Rules {
    if language == Lang::En && rules.names.is_empty() {
        rules.names = ENGLISH_NAMES.map(str::to_owned).into();
    }
    rules
}

/// An entrant keeps its name for a whole run, so that players can learn each other's habits.
pub fn name_of(rules: &Rules, entrant: usize) -> &str {
    let built_in = NAMES.into_iter().filter(|name| !rules.names.iter().any(|given| given == name));
    rules
        .names
        .iter()
        .map(String::as_str)
        .chain(built_in)
        .nth(entrant)
        .expect("entrants are limited to the names")
}

/// In each cycle of as many games as there are entrants, each one gets every card of the deck once.
/// Entrants beyond the size of the table sit out in turn. `label` tells this series from a run's others.
pub fn rotate(rules: &Rules, entrants: &[usize], games: usize, seed: u64, label: &str) -> Vec<Deal> {
    let deck = rules.deck();
    let deal = |number: usize| {
        let cycle = number / entrants.len();
        let turn = number % entrants.len();
        // Each cycle is a fresh Latin square, so that team-mates change too.
        let square = |axis| order(seed, &format!("{label} cycle {cycle} {axis}"), entrants.len());
        let rows = square("games");
        let columns = square("cards");
        let symbols = square("entrants");
        let game_id = format!("{label}{}-s{seed}", number + 1);
        let place = |card: usize| {
            let entrant = entrants[symbols[(rows[turn] + columns[card]) % entrants.len()]];
            DealtSeat { entrant, name: name_of(rules, entrant).to_owned(), role: deck[card] }
        };
        let seats = order(seed, &format!("{game_id} seating"), deck.len()).into_iter().map(place).collect();
        // 53 bits survive any reader of JSON.
        Deal { seed: dice(seed, &game_id).next_u64() >> 11, game_id, rules: rules.clone(), seats }
    };
    (0..games).map(deal).collect()
}

/// The blocks are drawn anew for each round.
pub fn qualifiers(rules: &Rules, seed: u64) -> Vec<Deal> {
    let mut deals = Vec::new();
    for round in 1..=contest::ROUNDS {
        let drawn = order(seed, &format!("round {round}"), contest::ENTRANTS);
        for (block, letter) in drawn.chunks(contest::BLOCK).zip('a'..) {
            deals.extend(rotate(rules, block, contest::BLOCK_GAMES, seed, &format!("r{round}{letter}")));
        }
    }
    deals
}

/// Each game twice: with entrant 0, and with entrant 1 in its seat and under its name.
/// With a `role`, only the games in which that seat has it.
pub fn pairs(rules: &Rules, games: usize, role: Option<Role>, seed: u64) -> Vec<[Deal; 2]> {
    let table: Vec<usize> = (0..=rules.players()).filter(|entrant| *entrant != 1).collect();
    let paired = |first: Deal| {
        let mut second = first.clone();
        second.seats.iter_mut().filter(|place| place.entrant == 0).for_each(|place| place.entrant = 1);
        [first, second]
    };
    let dealt = if role.is_some() { games * table.len() } else { games };
    let suits = |deal: &Deal| deal.seats_first_entrant_as(role);
    rotate(rules, &table, dealt, seed, "p").into_iter().filter(suits).take(games).map(paired).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn assert_even(deals: &[Deal], entrants: usize, cycles: usize) {
        for entrant in 0..entrants {
            for (role, count) in &deals[0].rules.roles {
                let places = deals.iter().flat_map(|deal| &deal.seats);
                assert_eq!(
                    places.filter(|it| (it.entrant, it.role) == (entrant, *role)).count(),
                    count * cycles
                );
            }
        }
        for deal in deals {
            assert_eq!(deal.seats.iter().map(|it| &it.name).collect::<HashSet<_>>().len(), deal.seats.len());
        }
    }

    #[test]
    fn every_entrant_gets_each_role_equally_often() {
        for (players, entrants, cycles) in [(9, 9, 4), (13, 13, 4), (5, 7, 3), (15, MAX_ENTRANTS, 1)] {
            let rules = Rules::for_players(players).unwrap();
            let all = Vec::from_iter(0..entrants);
            assert_even(&rotate(&rules, &all, entrants * cycles, 3, "g"), entrants, cycles);
        }
    }

    #[test]
    fn the_contest_has_484_games() {
        let deals = qualifiers(&Rules::for_players(9).unwrap(), 1);
        assert_eq!(deals.len() + contest::FINAL_GAMES, 484);
        assert_eq!(
            deals.iter().map(|deal| &deal.game_id).collect::<HashSet<_>>().len(),
            contest::QUALIFYING_GAMES
        );
        assert_even(&deals, contest::ENTRANTS, 16);
    }

    #[test]
    fn no_name_is_part_of_another() {
        assert!(NAMES.iter().all(|name| NAMES.iter().filter(|other| other.contains(name)).count() == 1));
    }
}
