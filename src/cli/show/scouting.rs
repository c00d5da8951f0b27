//! The scouting report as plain text.

use crate::lab::review::StrategyScouting;
use crate::text::excerpt;
use crate::werewolf::table::habits::Scouting;

const LISTED_STRATEGIES: usize = 3;
const LISTED_VENUES: usize = 2;
const LISTED_OPPONENTS: usize = 12;

pub fn report(strategies: &[StrategyScouting]) -> Vec<String> {
    let has_news = |it: &&StrategyScouting| !it.learnt.is_empty() || !it.own_tells.is_empty();
    strategies.iter().filter(has_news).take(LISTED_STRATEGIES).flat_map(of_strategy).collect()
}

fn of_strategy(scouted: &StrategyScouting) -> Vec<String> {
    let name = excerpt(&scouted.strategy, 60);
    let games = scouted.games_spoken;
    let mut lines = vec![tr!("\nScouting report of {name}:", "\n{name} の偵察メモ:")];
    lines.extend(scouted.learnt.iter().take(LISTED_VENUES).flat_map(opponents));
    lines.push(match scouted.own_tells.len() {
        0 => tr!(
            "  Our own tells: in {games} games, no wording marks our wolf beyond chance.",
            "  自分の癖: {games} 試合を調べた範囲では、人狼のときに偏る言い回しは見つかっていません。"
        ),
        _ => tr!(
            "  Our own tells, which others may learn too:",
            "  自分の癖（相手にも覚えられるおそれがあります）:"
        ),
    });
    lines.extend(scouted.own_tells.iter().map(|tell| format!("    {}", tell.describe())));
    lines
}

fn opponents(learnt: &Scouting) -> Vec<String> {
    let mut lines: Vec<String> = learnt.summary.iter().map(|sentence| format!("  {sentence}")).collect();
    for opponent in learnt.opponents.iter().take(LISTED_OPPONENTS) {
        let name = excerpt(&opponent.name, 60);
        lines.extend(opponent.tells.iter().map(|tell| format!("    {name}  {}", tell.describe())));
    }
    lines
}
