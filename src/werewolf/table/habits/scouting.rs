//! What has been learnt of whom, and how much it has helped.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::circle::Circle;
use super::marking::Hits;
use super::past_game::PastPlayer;
use super::sighting::ShownDeed;
use super::tells::{self, FirstDay, WolfTell};
use super::trust::LearnerPart;
use super::venue::Venue;
use crate::werewolf::role::Role;

/// Where names do not last, there are thousands.
const MOST_OPPONENTS: usize = 100;

/// Of one venue.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scouting {
    pub venue: Venue,
    pub games: u32,
    /// What each part has earned against the players of the last game. At 0 it is not used.
    pub weights: EarnedWeights,
    /// Each game was forecast before it was learnt from.
    pub hits: Hits,
    /// Those with a tell come first, then those met most often.
    pub opponents: Vec<ScoutedOpponent>,
    /// All of the above but the opponents, in sentences.
    pub summary: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EarnedWeights {
    pub pooled_deeds: f32,
    pub pooled_words: f32,
    pub named: f32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScoutedOpponent {
    pub name: String,
    pub games: usize,
    pub wolf_games: usize,
    pub tells: Vec<WolfTell>,
}

impl Scouting {
    pub(super) fn of(circle: &Circle) -> Scouting {
        let last_table = circle.games.last().into_iter().flat_map(|game| game.opponents());
        let earned = circle.weights_against(&last_table.map(|it| it.name.clone()).collect_vec());
        let weights = EarnedWeights {
            pooled_deeds: earned[LearnerPart::Deeds as usize],
            pooled_words: earned[LearnerPart::Words as usize],
            named: earned[LearnerPart::Named as usize],
        };
        let mut by_name = IndexMap::<&String, Vec<FirstDay>>::new();
        for player in circle.games.iter().flat_map(|game| game.opponents()) {
            by_name.entry(&player.name).or_default().extend(first_day(player));
        }
        let opponent = |(name, games): (&String, Vec<FirstDay>)| ScoutedOpponent {
            name: name.clone(),
            games: games.len(),
            wolf_games: games.iter().filter(|game| game.is_wolf).count(),
            tells: tells::find(&games.iter().collect_vec()),
        };
        let mut opponents = by_name.into_iter().map(opponent).collect_vec();
        opponents.sort_by_key(|it| (it.tells.is_empty(), std::cmp::Reverse(it.games)));
        let telling = opponents.iter().filter(|it| !it.tells.is_empty()).count();
        let met = opponents.len();
        let found = tr!(
            "Of {met} opponents, {telling} have a tell that chance cannot explain.",
            "相手 {met} 人のうち、偶然では説明できない癖が見つかったのは {telling} 人です。"
        );
        opponents.truncate(MOST_OPPONENTS);
        Scouting {
            summary: vec![learnt_from(circle), weights.in_use(), circle.hits.describe(), found],
            venue: circle.venue.clone(),
            games: circle.games_seen,
            weights,
            hits: circle.hits,
            opponents,
        }
    }
}

/// `None` for a player who has been forgotten.
fn first_day(player: &PastPlayer) -> Option<FirstDay> {
    let first = player.examples.first()?;
    let days = player.talk.days.iter().filter(|talk| talk.day <= first.day);
    Some(FirstDay {
        is_wolf: player.role == Some(Role::Werewolf),
        said: days.flat_map(|talk| &talk.speeches).join("\n"),
        deeds: first.deeds.iter().map(ShownDeed::describe).collect(),
    })
}

fn learnt_from(circle: &Circle) -> String {
    let games = circle.games_seen;
    match &circle.venue {
        Venue::Real => tr!("Learnt from {games} real games.", "本番の {games} 試合から学びました。"),
        Venue::Practice => tr!(
            "Learnt from {games} practice games. This is not used in real ones.",
            "練習の {games} 試合から学びました。本番では使いません。"
        ),
        Venue::Set(id) => tr!(
            "Learnt from {games} games of the AIWolf set {id}, and used only there.",
            "人狼知能のセット {id} の {games} 試合から学びました。このセットでだけ使います。"
        ),
    }
}

impl EarnedWeights {
    fn in_use(&self) -> String {
        let parts = [
            (self.pooled_deeds, tr!("anyone's claims and results", "全員に共通する名乗りと結果の傾向")),
            (self.pooled_words, tr!("anyone's wording", "全員に共通する言葉づかい")),
            (self.named, tr!("each opponent's own habits", "相手ごとの癖")),
        ];
        let earned = parts.iter().filter(|(weight, _)| *weight > 0.0);
        let used =
            earned.map(|(weight, part)| tr!("{part} (weight {weight:.1})", "{part}（重み {weight:.1}）"));
        match used.collect_vec() {
            used if used.is_empty() => tr!(
                "None of it is in use: it has not forecast games better than the plain odds.",
                "ふだんの確率より当たるとはまだ言えないため、今は使っていません。"
            ),
            used => tr!("In use: {}.", "今使っているもの: {}", used.join(&tr!(", ", "、"))),
        }
    }
}

impl Hits {
    fn describe(&self) -> String {
        let Hits { votes, plain, with_habits } = self;
        tr!(
            "At {votes} votes so far, the likeliest wolf was one {with_habits:.0} times, and would have been {plain:.0} times with nothing learnt.",
            "これまでの {votes} 回の投票で、最も人狼らしい人が本当に人狼だったのは {with_habits:.0} 回です。何も学ばなければ {plain:.0} 回でした。"
        )
    }
}

impl ShownDeed {
    fn describe(&self) -> String {
        match self {
            ShownDeed::NoClaim => tr!("claims no role", "役職を名乗らない"),
            ShownDeed::Claim(role) => tr!("claims {}", "{}を名乗る", role.name(crate::lang::current())),
            ShownDeed::ContestedClaim => {
                tr!("claims a role that another claims", "ほかの人と同じ役職を名乗る")
            }
            ShownDeed::WolfResult => tr!("reports a wolf", "人狼の判定を出す"),
            ShownDeed::HumanResult => tr!("reports a human", "人間の判定を出す"),
            ShownDeed::BrokenPromise => tr!("breaks a promise of a vote", "宣言と違う人に投票する"),
        }
    }
}

impl WolfTell {
    pub fn describe(&self) -> String {
        let WolfTell { text, as_wolf, wolf_games, otherwise, other_games } = self;
        tr!(
            "{text}: in {as_wolf} of {wolf_games} games as a wolf, and {otherwise} of {other_games} others",
            "{text}: 人狼のとき {wolf_games} 試合中 {as_wolf} 回、それ以外では {other_games} 試合中 {otherwise} 回"
        )
    }
}
