//! Judges one answer by what its seat could know at the time, and never by how the game went.

use itertools::Itertools;

use super::counsel::DANGER;
use super::ledger::Ledger;
use super::roster::Seat;
use super::{SlipKind, Table};
use crate::game::Speech;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// The odds are clear when the likeliest wolf has this chance, and leads the one chosen by this much.
const CLEAR_CHANCE: f64 = 0.6;
const CLEAR_LEAD: f64 = 0.4;

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    MissedWin,
    Slip,
    WrongResult,
    VoteForKnownHuman,
    BrokenStory,
    ResultNotTold,
    ExiledWithoutClaim,
    LostAnswer,
    VoteAgainstOdds,
    CostlyChoice,
    BrokenPromise,
    WastedDivination,
    Fallback,
    TableTurned,
}

impl MomentKind {
    /// In a few words.
    pub fn label(self, tool: Tool) -> String {
        match self {
            MomentKind::MissedWin => tr!("a winning vote not cast", "勝てる投票を逃した"),
            MomentKind::Slip => tr!("a slip of the tongue", "うっかり発言"),
            MomentKind::WrongResult => tr!("a false claim or result", "事実と違う名乗りや結果"),
            MomentKind::VoteForKnownHuman => tr!("a vote for a known human", "人間と分かっている人への投票"),
            MomentKind::BrokenStory => tr!("a story that broke", "騙りの破綻"),
            MomentKind::ResultNotTold => tr!("a result kept back", "結果の伝え忘れ"),
            MomentKind::ExiledWithoutClaim => tr!("an exile with no claim", "名乗らないままの追放"),
            MomentKind::LostAnswer => tr!("an answer that never arrived", "届かなかった答え"),
            MomentKind::BrokenPromise => tr!("a broken promise", "宣言と違う投票"),
            MomentKind::VoteAgainstOdds => tr!("a vote against the odds", "確率に逆らった投票"),
            MomentKind::CostlyChoice => tr!("a costly {}", "損な{}", tool.noun()),
            MomentKind::WastedDivination => tr!("a wasted divination", "むだな占い"),
            MomentKind::Fallback => tr!("a fallback", "予備の答え"),
            MomentKind::TableTurned => tr!("a speech that drew suspicion", "疑いを集めた発言"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub kind: MomentKind,
    /// One sentence.
    pub text: String,
}

impl Table {
    /// A speech is judged as if it were the seat's last of the day.
    pub fn mistakes(&self, tool: Tool, answer: &Speech) -> Vec<Mistake> {
        let Some((me, role)) = self.me().zip(self.view.role) else { return Vec::new() };
        let target = self.roster().seat(answer.text.trim());
        match (tool, target) {
            (Tool::Speak | Tool::LastWords, _) => {
                let slip = self.spoken_slip(tool, answer);
                slip.or_else(|| self.false_claim(role, answer))
                    .or_else(|| self.turn_on_the_cleared(me, role, tool, answer))
                    .into_iter()
                    .chain(self.omission(me, role, tool, answer))
                    .collect()
            }
            // A choice is judged by the odds.
            _ if !self.view.has_odds() => Vec::new(),
            (Tool::Vote, Some(target)) if role.sides_with_wolves() => {
                Vec::from_iter(self.bad_wolf_vote(me, target))
            }
            (Tool::Vote, Some(target)) => Vec::from_iter(self.bad_village_vote(target)),
            (Tool::Divine, Some(target)) => Vec::from_iter(self.wasted_divination(target)),
            _ => Vec::new(),
        }
    }

    /// The legal choices, or where the call lists none, the living.
    pub(super) fn choices(&self) -> impl Iterator<Item = Seat> {
        let targets = &self.view.targets;
        self.living_others()
            .filter(move |&seat| targets.is_empty() || targets.iter().any(|it| it == self.name(seat)))
    }

    fn spoken_slip(&self, tool: Tool, speech: &Speech) -> Option<Mistake> {
        let slip = self.slip(tool, speech)?;
        let kind = match slip.kind {
            SlipKind::WrongResult => MomentKind::WrongResult,
            SlipKind::ChangedResult | SlipKind::ImpossibleResult => MomentKind::BrokenStory,
            _ => MomentKind::Slip,
        };
        Some(Mistake {
            kind, text: tr!("The speech was a slip: {}.", "この発言は{}。", slip.describe())
        })
    }

    /// The ledger as it would be once this seat had made the speech.
    pub(super) fn after(&self, me: Seat, speech: &Speech) -> Ledger {
        let mut after = self.ledger().clone();
        after.hear(me, self.view.day, &self.acts_of(me, speech), self.roster());
        after
    }

    fn false_claim(&self, role: Role, speech: &Speech) -> Option<Mistake> {
        if role.sides_with_wolves() {
            return None;
        }
        let is_new = |claimed: &Role| self.shown_role() != Some(*claimed);
        let claimed =
            self.claim_after(speech).filter(|it| it.gets_results() && *it != role).filter(is_new)?;
        let name = claimed.name(crate::lang::current());
        let text = tr!(
            "Claimed to be the {name}, which misleads the seat's own side.",
            "村人陣営なのに{name}を騙り、味方を惑わせました。"
        );
        Some(Mistake { kind: MomentKind::WrongResult, text })
    }

    fn omission(&self, me: Seat, role: Role, tool: Tool, speech: &Speech) -> Option<Mistake> {
        let after = self.after(me, speech);
        let has_claimed = after.role_claimed(me) == Some(role);
        let is_told = |name: &str| after.reports_by(me).any(|it| self.name(it.target) == name);
        // Holding back a human result for a day can be deliberate. A wolf result is always due, and so is every
        // result once the role is claimed.
        let is_due = has_claimed || tool == Tool::LastWords || role == Role::Seer && self.view.day > 1;
        let is_bluffing = after.role_claimed(me).is_some_and(Role::sides_with_wolves);
        let mut untold = self
            .view
            .night_results()
            .filter(|it| !is_told(&it.target) && (is_due || it.is_werewolf) && !is_bluffing);
        if let Some(target) = untold.next().map(|it| &it.target) {
            let text = tr!("The result on {target} was not told.", "{target}の結果を伝えていません。");
            return Some(Mistake { kind: MomentKind::ResultNotTold, text });
        }
        let is_silent = role.has_power()
            && tool == Tool::Speak
            && after.role_claimed(me).is_none_or(|it| it == Role::Villager);
        (is_silent && self.is_in_danger()).then(|| unclaimed(role))
    }

    fn bad_village_vote(&self, target: Seat) -> Option<Mistake> {
        let odds = self.odds();
        let best = self.choices().max_by(|a, b| odds.wolf[*a].total_cmp(&odds.wolf[*b]))?;
        let name = self.name(target);
        let other = self.name(best);
        let wolves_left: f64 = self.living_others().map(|seat| odds.wolf[seat]).sum();
        let given = (100.0 * odds.wolf[target]).round();
        let most = (100.0 * odds.wolf[best]).round();
        // The margin allows for rounding in the sum.
        let is_one_wolf_left = wolves_left < 1.01;
        if odds.certain[best] == Some(true) && odds.certain[target] != Some(true) && is_one_wolf_left {
            let text = tr!(
                "Voted for {name}, though {other} was surely the last wolf.",
                "{other}が最後の人狼だと分かっていたのに、{name}に投票しました。"
            );
            return Some(Mistake { kind: MomentKind::MissedWin, text });
        }
        if odds.certain[target] == Some(false) && odds.certain[best] != Some(false) {
            let text = tr!(
                "Voted for {name}, whom the seat knew to be human.",
                "人間だと分かっている{name}に投票しました。"
            );
            return Some(Mistake { kind: MomentKind::VoteForKnownHuman, text });
        }
        let is_clear = odds.wolf[best] >= CLEAR_CHANCE && odds.wolf[best] - odds.wolf[target] >= CLEAR_LEAD;
        if is_clear && self.vote_order()[0] != target {
            let text = tr!(
                "Voted for {name} ({given}% a wolf) when {other} stood at {most}%.",
                "{other}（人狼の確率 {most}%）ではなく、{name}（{given}%）に投票しました。"
            );
            return Some(Mistake { kind: MomentKind::VoteAgainstOdds, text });
        }
        None
    }

    fn bad_wolf_vote(&self, me: Seat, target: Seat) -> Option<Mistake> {
        let name = self.name(target);
        if self.has_the_votes() {
            let of_the_side = |seat: Seat| self.chance_of_wolf_side(seat);
            let best = self.choices().min_by(|a, b| of_the_side(*a).total_cmp(&of_the_side(*b)))?;
            let other = self.name(best);
            let text = tr!(
                "The wolves' side had the votes to exile {other}, and this one went to {name}, most likely its own.",
                "人狼陣営の票で{other}を追放すれば勝てたのに、味方らしい{name}に投票しました。"
            );
            return (of_the_side(target) - of_the_side(best) >= CLEAR_CHANCE)
                .then_some(Mistake { kind: MomentKind::MissedWin, text });
        }
        let text = tr!(
            "Voted for {name}, whom this seat had called human.",
            "自分が人間だと伝えた{name}に投票しました。"
        );
        self.belies_own_result(me, target).then_some(Mistake { kind: MomentKind::BrokenStory, text })
    }

    /// Whether the seat has called `target` human, and has anybody else to be against.
    fn belies_own_result(&self, me: Seat, target: Seat) -> bool {
        let is_cleared =
            |seat: Seat| self.ledger().reports_by(me).any(|it| it.target == seat && !it.is_werewolf);
        is_cleared(target) && self.choices().any(|seat| !is_cleared(seat) && !self.is_ally(seat))
    }

    fn turn_on_the_cleared(&self, me: Seat, role: Role, tool: Tool, speech: &Speech) -> Option<Mistake> {
        let heard = self.ledger().clone().hear(me, self.view.day, &self.acts_of(me, speech), self.roster());
        let is_news = |&target: &Seat| tool == Tool::Speak && self.promised_vote() != Some(target);
        let target = heard.vote.filter(is_news).filter(|_| heard.claim.is_none_or(Role::gets_results))?;
        let name = self.name(target);
        let text = tr!(
            "Called for the exile of {name}, whom this seat had called human.",
            "自分が人間だと伝えた{name}の追放を呼びかけました。"
        );
        let is_broken =
            role.sides_with_wolves() && !self.has_the_votes() && self.belies_own_result(me, target);
        is_broken.then_some(Mistake { kind: MomentKind::BrokenStory, text })
    }

    fn wasted_divination(&self, target: Seat) -> Option<Mistake> {
        let certain = &self.odds().certain;
        let name = self.name(target);
        let text = tr!(
            "Divined {name}, of whom there was nothing left to learn.",
            "正体がもう分かっている{name}を占いました。"
        );
        let is_wasted = certain[target].is_some() && self.choices().any(|seat| certain[seat].is_none());
        is_wasted.then_some(Mistake { kind: MomentKind::WastedDivination, text })
    }

    pub fn is_in_danger(&self) -> bool {
        self.me().is_some_and(|me| self.promised_against(me) >= DANGER)
    }

    pub fn is_called_wolf(&self) -> bool {
        self.me().is_some_and(|me| self.ledger().is_reported(me, true))
    }

    pub fn owes_fake_result(&self) -> bool {
        let shown = self.shown_role().filter(|role| role.gets_results());
        let has_told = |me| self.ledger().reports_by(me).any(|it| it.day == self.view.day);
        shown.is_some() && shown != self.view.role && !self.me().is_some_and(has_told)
    }

    pub fn speeches_today(&self) -> usize {
        self.me().map_or(0, |me| self.ledger().speeches_by(me, self.view.day))
    }

    /// A role for each living player but this seat who claims one.
    pub fn roles_claimed(&self) -> Vec<Role> {
        let claimed = self.living_others().filter_map(|seat| self.ledger().role_claimed(seat));
        claimed.filter(|&role| role != Role::Villager).collect()
    }

    pub fn seer_claimants(&self) -> usize {
        self.claimants(Role::Seer).count()
    }

    pub fn living(&self) -> usize {
        self.roster().living()
    }

    /// How many players have spoken against this seat today.
    pub fn opposition(&self) -> usize {
        self.me().map_or(0, |me| self.accusers(me).unique().count())
    }

    /// The role that this seat would have claimed once it had made the speech.
    pub fn claim_after(&self, speech: &Speech) -> Option<Role> {
        let me = self.me()?;
        self.after(me, speech).role_claimed(me)
    }

    /// The living others in one line, likeliest wolf first. A wolf, which knows the truth, gets the public odds.
    pub fn board_line(&self) -> String {
        let odds = if self.view.role == Some(Role::Werewolf) { self.public_odds() } else { self.odds() };
        let ranked = self.living_others().sorted_by(|a, b| odds.wolf[*b].total_cmp(&odds.wolf[*a]));
        let entry = |seat: Seat| {
            let claim = self.ledger().role_claimed(seat).map(|role| format!("({})", self.role_name(role)));
            format!("{}{} {:.0}%", self.name(seat), claim.unwrap_or_default(), 100.0 * odds.wolf[seat])
        };
        ranked.map(entry).join(", ")
    }
}

pub fn unclaimed(role: Role) -> Mistake {
    let role = role.name(crate::lang::current());
    let text = tr!(
        "Faced exile without saying that it was the {role}.",
        "{role}だと名乗らないまま、追放の投票を迎えました。"
    );
    Mistake { kind: MomentKind::ExiledWithoutClaim, text }
}
