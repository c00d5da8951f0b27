//! What one answer cost beside a better one, over what the seat could know. A gap within the noise is no loss.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Move, Playouts, Position, Truth};
use crate::game::Speech;
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;
use crate::werewolf::table::Table;
use crate::werewolf::table::roster::Seat;
use crate::werewolf::tool::Tool;

/// The best rival is picked on one set of games, and measured on another, so that its luck is not counted.
const PICKING: Playouts = Playouts { games: 64, seed: 0, chance_of_silence: 0.0 };
const MEASURING: Playouts = Playouts { games: 384, seed: 1 << 32, chance_of_silence: 0.0 };
const MOST_RIVALS: usize = 3;
/// A loss spans this many standard errors.
const CLEAR: f64 = 3.0;
/// And this share of a win, since the crowd only resembles the real table.
const LEAST_SHARE_OF_A_WIN: f64 = 0.1;
const HARMLESS_SHARE_OF_A_WIN: f64 = 0.03;
/// A village seat is never told to vote for a player who was not this much likelier to be a wolf.
const LEAST_LEAD: f64 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loss {
    pub points: f64,
    /// Whom to have chosen. `None` for a speech.
    pub better: Option<String>,
    /// With the roles as they really were, the better choice would have done no better.
    pub was_harmless: bool,
}

impl Table {
    /// The rivals are those that the counsel ranks above the answer, so both judges must prefer the better choice.
    pub fn loss_of_choice(&self, tool: Tool, answer: &str, truth: &Truth) -> Option<Loss> {
        let rules = &truth.rules;
        let chosen = self.roster().seat(answer.trim()).filter(|_| self.view.has_odds())?;
        let rivals = self.rivals_of(tool, chosen);
        if rivals.is_empty() {
            return None;
        }
        let picking = Position::believed(self, rules, tool, PICKING)?;
        let worth = |seat: Seat| picking.mean_points(&Move::Chooses(Some(seat)), PICKING);
        let (best, most) = rivals.into_iter().map(|it| (it, worth(it))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        if most <= worth(chosen) {
            return None;
        }
        let moves = [chosen, best].map(|seat| Move::Chooses(Some(seat)));
        let points = self.clear_gap(tool, rules, moves.clone())?;
        let was_harmless = Position::new(self, truth, tool).is_some_and(|position| {
            let [ours, rival] = moves.map(|it| position.mean_points(&it, MEASURING));
            rival - ours < HARMLESS_SHARE_OF_A_WIN * rules.score.win
        });
        Some(Loss { points, better: Some(self.name(best).to_owned()), was_harmless })
    }

    /// Beside a speech that tells the claim and the results that are due, and nothing else.
    pub fn loss_of_speech(&self, tool: Tool, speech: &Speech, rules: &Arc<Rules>) -> Option<Loss> {
        if !self.view.has_odds() || !matches!(tool, Tool::Speak | Tool::LastWords) {
            return None;
        }
        let moves = [Move::of(self, tool, speech), Move::Says(self.announcements().into())];
        Some(Loss { points: self.clear_gap(tool, rules, moves)?, better: None, was_harmless: false })
    }

    fn rivals_of(&self, tool: Tool, chosen: Seat) -> Vec<Seat> {
        let order = match tool {
            // Greetings are too little to choose by.
            _ if self.view.day == 0 && tool.is_at_night() && self.view.divinations.is_empty() => Vec::new(),
            Tool::Vote => self.vote_order(),
            Tool::Divine => self.divine_order(),
            Tool::Guard => self.guard_order(),
            Tool::Attack => self.attack_order(),
            _ => Vec::new(),
        };
        let hunts_wolves = tool == Tool::Vote && !self.view.role.is_some_and(Role::sides_with_wolves);
        let is_rival = |seat: &Seat| {
            let lead = self.odds().wolf[*seat] - self.odds().wolf[chosen];
            self.choices().contains(seat) && (!hunts_wolves || lead >= LEAST_LEAD)
        };
        order.into_iter().take_while(|&seat| seat != chosen).filter(is_rival).take(MOST_RIVALS).collect()
    }

    fn clear_gap(&self, tool: Tool, rules: &Arc<Rules>, [ours, rival]: [Move; 2]) -> Option<f64> {
        let position = Position::believed(self, rules, tool, MEASURING)?;
        let pairs = position.points(&ours, MEASURING).zip(position.points(&rival, MEASURING));
        let gaps = pairs.map(|(ours, rival)| rival - ours).collect_vec();
        let count = gaps.len() as f64;
        let mean = gaps.iter().sum::<f64>() / count;
        let error = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>().sqrt() / count;
        let is_clear = mean > CLEAR * error && mean >= LEAST_SHARE_OF_A_WIN * rules.score.win;
        is_clear.then_some((mean * 100.0).round() / 100.0)
    }

    /// What the seat believed of two players, as far as it bears on a choice between them.
    pub fn contrast(&self, tool: Tool, chosen: &str, better: &str) -> Option<String> {
        let seats = [self.roster().seat(chosen.trim())?, self.roster().seat(better)?];
        // The roles that speak for choosing a player, and those that speak against it.
        let (sought, shunned): (&[Role], &[Role]) = match tool {
            Tool::Guard => (&[Role::Seer, Role::Medium], &[Role::Werewolf]),
            _ if self.view.role?.sides_with_wolves() => {
                (&[Role::Seer, Role::Medium], &[Role::Werewolf, Role::Possessed])
            }
            _ => (&[Role::Werewolf], &[]),
        };
        let of = |&role: &Role| {
            let [ours, theirs] = seats.map(|seat| match role {
                Role::Werewolf => self.odds().wolf[seat],
                _ => self.chance_of(role, seat),
            });
            (role, [ours, theirs], if sought.contains(&role) { theirs - ours } else { ours - theirs })
        };
        let telling = sought.iter().chain(shunned).map(of).max_by(|a, b| a.2.total_cmp(&b.2));
        let (role, chances, _) = telling.filter(|(.., lead)| *lead >= LEAST_LEAD)?;
        let [ours, theirs] = chances.map(|chance| (100.0 * chance).round());
        let role = role.name(crate::lang::current());
        Some(tr!(
            "{role}: {chosen} {ours}%, {better} {theirs}%",
            "{role}の確率は{chosen}が {ours}%、{better}が {theirs}%"
        ))
    }
}
