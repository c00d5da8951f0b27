//! What a run will play: its format, its rules, its seed and its entrants.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::deal::Deal;
use super::entrant::Entrant;
use super::schedule::{self, MAX_ENTRANTS, contest, named_for};
use crate::player::Player;
use crate::text::digest;
use crate::werewolf::role::Role;
use crate::werewolf::rules::{Rules, within};
use crate::werewolf::shipped::CROWD;

/// Four cycles give the contest's 36 games of 9, and its 52 of 13.
pub const USUAL_CYCLES: usize = 4;
const MAX_GAMES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Format {
    /// One game, in which the first entrant may be given its role.
    Single { role: Option<Role> },
    /// Games at one table, with the roles rotating.
    Series { games: usize },
    /// The contest's qualifiers and its final.
    Contest,
    /// Each game twice: with the first entrant in a seat, and with the second.
    Pairs {
        games: usize,
        /// The role that the seat always has. Left out of a fingerprint that has none.
        #[serde(skip_serializing_if = "Option::is_none")]
        role: Option<Role>,
    },
}

pub struct RunPlan {
    pub format: Format,
    pub rules: Rules,
    pub seed: u64,
    pub entrants: Vec<Arc<Entrant>>,
    /// The rules of the contest's final.
    pub(super) final_rules: Rules,
}

pub struct ScheduledGame {
    /// Its number in the run, from 1.
    pub number: usize,
    pub deal: Deal,
}

/// Games that are played one after another.
pub type Batch = Vec<ScheduledGame>;

impl RunPlan {
    /// Empty seats take `filler`, or the crowd if it is among the opponents, since that is a whole table of them.
    pub fn new(
        format: Format,
        mut rules: Rules,
        seed: u64,
        mut entrants: Vec<Arc<Entrant>>,
        filler: &Arc<Entrant>,
    ) -> Result<RunPlan> {
        if let Some(first) = entrants.iter().find_map(|it| it.player()) {
            rules = named_for(first.live().setup().strategy.language, rules);
        }
        let final_rules = Rules { roles: Rules::for_players(contest::FINALISTS)?.roles, ..rules.clone() };
        let (fewest, most) = match format {
            Format::Single { .. } => (rules.players(), rules.players()),
            Format::Series { .. } => (rules.players(), MAX_ENTRANTS),
            Format::Pairs { .. } => (rules.players() + 1, rules.players() + 1),
            Format::Contest => {
                within(
                    &tr!("the number of players in the qualifiers", "予選の人数"),
                    rules.players(),
                    contest::BLOCK..=contest::BLOCK,
                )?;
                (contest::ENTRANTS, contest::ENTRANTS)
            }
        };
        if let Format::Series { games } | Format::Pairs { games, .. } = format {
            within(&tr!("the number of games", "試合数"), games, 1..=MAX_GAMES)?;
        }
        if let Format::Single { role: Some(role) } | Format::Pairs { role: Some(role), .. } = format {
            let english = role.english();
            let japanese = role.japanese();
            ensure!(
                rules.deck().contains(&role),
                tr!("this table has no {english}", "この配役に{japanese}はいません")
            );
        }
        let given = entrants.len();
        ensure!(
            given <= most,
            tr!(
                "{given} seats are given, and there is room for {most}",
                "プレイヤーが{given}人指定されていますが、上限は{most}人です"
            )
        );
        let compared = if matches!(format, Format::Pairs { .. }) { 2 } else { 0 };
        let crowd = entrants.iter().skip(compared).find(|it| it.label() == CROWD);
        entrants.resize(given.max(fewest), Arc::clone(crowd.unwrap_or(filler)));
        rules.roles.retain(|_, count| *count > 0);
        Ok(RunPlan { format, rules, seed, entrants, final_rules })
    }

    pub fn total_games(&self) -> usize {
        match self.format {
            Format::Single { .. } => 1,
            Format::Series { games } => games,
            Format::Pairs { games, .. } => games * 2,
            Format::Contest => contest::QUALIFYING_GAMES + contest::FINAL_GAMES,
        }
    }

    /// After this many games, every entrant has had each role equally often.
    pub fn cycle(&self) -> usize {
        match self.format {
            Format::Single { .. } | Format::Series { .. } => self.entrants.len(),
            Format::Pairs { role: Some(_), .. } => 1,
            Format::Pairs { .. } | Format::Contest => self.rules.players(),
        }
    }

    pub fn labels(&self) -> Vec<String> {
        self.entrants.iter().map(|seat| seat.label().to_owned()).collect()
    }

    /// Every game whose players are known beforehand: all but the contest's final.
    pub fn batches(&self) -> Vec<Batch> {
        let everyone = Vec::from_iter(0..self.entrants.len());
        match self.format {
            Format::Single { role } => {
                let mut cycle =
                    schedule::rotate(&self.rules, &everyone, self.cycle(), self.seed, "g").into_iter();

                singly(cycle.find(|deal| deal.seats_first_entrant_as(role)).into_iter().collect(), 1)
            }
            Format::Series { games } => {
                singly(schedule::rotate(&self.rules, &everyone, games, self.seed, "g"), 1)
            }
            Format::Contest => singly(schedule::qualifiers(&self.rules, self.seed), 1),
            // A pair shares its game id, so its games must not be in an opponent's memory at once.
            Format::Pairs { games, role } => {
                let pairs =
                    schedule::pairs(&self.rules, games, role, self.seed).into_iter().zip((1..).step_by(2));
                pairs.map(|(pair, first)| numbered(pair, first).collect()).collect()
            }
        }
    }

    /// `ranking` is the entrants, best first.
    pub fn final_batches(&self, ranking: &[usize]) -> Vec<Batch> {
        let finalists = &ranking[..contest::FINALISTS];
        let deals = schedule::rotate(&self.final_rules, finalists, contest::FINAL_GAMES, self.seed, "final");
        singly(deals, contest::QUALIFYING_GAMES + 1)
    }

    /// A hash of all that decides the games. A run can resume another that has the same one.
    pub fn fingerprint(&self) -> String {
        self.fingerprints([self.format]).remove(0)
    }

    /// The fingerprints of this comparison with any number of games. Reusing those runs' games saves tokens.
    /// Empty if a URL or a command plays, since what is behind it may have changed.
    pub fn kin(&self) -> Vec<String> {
        let is_worth_reusing =
            self.entrants.iter().any(|it| it.asks_model()) && !self.entrants.iter().any(|it| it.is_remote());
        match self.format {
            Format::Pairs { role, .. } if is_worth_reusing => {
                self.fingerprints((1..=MAX_GAMES).map(|games| Format::Pairs { games, role }))
            }
            _ => Vec::new(),
        }
    }

    fn fingerprints(&self, formats: impl IntoIterator<Item = Format>) -> Vec<String> {
        let entrants: Vec<_> = self.entrants.iter().map(|seat| seat.identity()).collect();
        let rest = format!("{},{},{}", json!(self.rules), self.seed, json!(entrants));
        formats
            .into_iter()
            .map(|format| digest(format!("[{},{},{rest}]", super::record::VERSION, json!(format))))
            .collect()
    }

    /// The first seat that runs in this process and asks a model.
    pub fn payer(&self) -> Option<&Arc<Player>> {
        self.entrants.iter().filter(|seat| seat.asks_model()).find_map(|seat| seat.player())
    }

    /// Those that run in this process.
    pub fn players(&self) -> Vec<&Player> {
        self.entrants.iter().filter_map(|seat| Some(&**seat.player()?)).collect()
    }
}

fn numbered(
    deals: impl IntoIterator<Item = Deal>,
    first_number: usize,
) -> impl Iterator<Item = ScheduledGame> {
    (first_number..).zip(deals).map(|(number, deal)| ScheduledGame { number, deal })
}

/// A batch for each game, so that they can all be played side by side.
fn singly(deals: Vec<Deal>, first_number: usize) -> Vec<Batch> {
    numbered(deals, first_number).map(|game| vec![game]).collect()
}
