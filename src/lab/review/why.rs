//! Why a game went as it did, in one or two sentences.

use itertools::Itertools;

use super::call::PlayedGame;
use super::curve::{Curve, CurvePoint};
use super::moments::Moment;
use crate::lang;
use crate::text::excerpt;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Naming, TimeOfDay};

/// `moments` has the costliest first.
pub fn why(game: &PlayedGame, curve: &Curve, moments: &[Moment]) -> String {
    let turn = curve.turning_points();
    let course = match (game.has_won(), turn) {
        (None, _) => tr!("Who won is not known.", "勝敗は分かりません。"),
        (Some(has_won), Some(turn)) => turning(game, turn, has_won),
        (Some(_), None) => tr!(
            "The calls say too little to tell where the game turned.",
            "記録が足りないため、どこで勝負が決まったかは分かりません。"
        ),
    };
    let worst = moments.iter().find(|it| !it.was_harmless).or(moments.first());
    let has_cost = |it: &Moment| it.points_lost.is_some() && !it.was_harmless;
    let sentences = match (worst, game.has_won()) {
        (Some(worst), Some(false)) if has_cost(worst) => [blame(worst), course],
        (Some(worst), _) => [course, blame(worst)],
        (None, Some(false)) => [course, own_part(game, turn)],
        (None, _) => [course, String::new()],
    };
    let gap = if lang::current() == lang::Lang::En { " " } else { "" };
    excerpt(sentences.join(gap).trim(), usize::MAX)
}

fn blame(Moment { day, tool, kind, points_lost, better, answer, was_harmless, .. }: &Moment) -> String {
    let what = kind.label(*tool);
    let call = tool.noun();
    match (points_lost, better) {
        _ if *was_harmless => tr!(
            "Your day-{day} {call} was a poor bet on what you knew, but is not what decided this game.",
            "{day}日目の{call}は当時の情報では損な選択でしたが、この試合の勝敗を決めたものではありません。"
        ),
        (Some(points), Some(better)) => tr!(
            "Your day-{day} {call} cost most, about {points:.1} points: on what you knew, {better} was a better choice than {answer}.",
            "いちばんの損は{day}日目の{call}（約 {points:.1} 点）で、当時の情報では{answer}より{better}が有利でした。"
        ),
        (Some(points), None) => tr!(
            "Your day-{day} {call} cost most, about {points:.1} points: {what}.",
            "いちばんの損は{day}日目の{call}（約 {points:.1} 点）で、{what}です。"
        ),
        (None, _) => tr!(
            "Your day-{day} {call} is worth a look ({what}), though no cost could be measured.",
            "点数への影響は測れませんでしたが、{day}日目の{call}（{what}）は見直せます。"
        ),
    }
}

fn turning(game: &PlayedGame, [from, to]: [CurvePoint; 2], has_won: bool) -> String {
    let day = from.day;
    let victim = |deaths: &[Naming]| {
        let death = deaths.iter().find(|it| it.day == day)?;
        Some(death.name.as_deref().map(|name| (described(game, name), game.is_ours(name))))
    };
    let event = match (from.time, to.time) {
        (Some(TimeOfDay::Morning), Some(TimeOfDay::Evening)) => {
            victim(&game.view.exiles).map(|it| match it {
                Some((_, true)) => tr!("you were exiled on day {day}", "{day}日目に自分が追放された"),
                Some((who, _)) => tr!("{who} was exiled on day {day}", "{day}日目に{who}が追放された"),
                None => tr!("nobody was exiled on day {day}", "{day}日目に誰も追放されなかった"),
            })
        }
        (Some(TimeOfDay::Evening), Some(TimeOfDay::Morning)) => {
            victim(&game.view.attacks).map(|it| match it {
                Some((_, true)) => tr!("you were attacked on night {day}", "{day}日目の夜に自分が襲撃された"),
                Some((who, _)) => {
                    tr!("{who} was attacked on night {day}", "{day}日目の夜に{who}が襲撃された")
                }
                None => tr!("the attack of night {day} failed", "{day}日目の夜の襲撃が失敗した"),
            })
        }
        _ => None,
    };
    let [before, after] = [from, to].map(|point| (100.0 * point.chance).round());
    match event {
        Some(event) if has_won => tr!(
            "The game turned your way when {event} (chance of winning {before}% → {after}%).",
            "勝ちに傾いたのは、{event}ときです（勝率 {before}% → {after}%）。"
        ),
        Some(event) => tr!(
            "The game turned against you when {event} (chance of winning {before}% → {after}%).",
            "負けに傾いたのは、{event}ときです（勝率 {before}% → {after}%）。"
        ),
        None => tr!(
            "The chance of winning was {before}% on day {day}, and the calls do not show what then decided it.",
            "{day}日目の時点の勝率は {before}% で、そのあと何が決め手になったかは記録にありません。"
        ),
    }
}

fn described(game: &PlayedGame, name: &str) -> String {
    let shown = excerpt(name, 40);
    match game.cast().get(name) {
        Some(Role::Seer) => tr!("the true seer {shown}", "本物の占い師の{shown}"),
        Some(role) => tr!("the {} {shown}", "{}の{shown}", role.name(lang::current())),
        None => shown,
    }
}

/// For a lost game with no moment.
fn own_part(game: &PlayedGame, turn: Option<[CurvePoint; 2]>) -> String {
    let nothing_found = tr!(
        "None of your choices was found to have cost points.",
        "自分の選択には、はっきり損だったといえるものは見つかりませんでした。"
    );
    let Some([from, to]) = turn else { return nothing_found };
    let left = game.exile_day().map(|day| (day, TimeOfDay::Vote));
    let left = left.or(game.attack_day().map(|day| (day, TimeOfDay::Evening)));
    if left.is_some_and(|(day, time)| (day, Some(time)) < (from.day, from.time)) {
        return tr!(
            "You were out of the game by then, and no earlier choice of yours was found to have cost points.",
            "そのときにはもう退場していて、それまでの選択にも、はっきり損だったものは見つかりませんでした。"
        );
    }
    if to.time != Some(TimeOfDay::Evening) {
        return nothing_found;
    }
    match (could_vote_have_changed(game, from.day), game.exile_day() == Some(from.day)) {
        (_, true) => tr!(
            "No slip or costly choice explains that, so look at how the day's talk went for you.",
            "失言や損な選択は見つからないので、その日の議論で疑われた理由を読み返してください。"
        ),
        (Some(false), _) => tr!(
            "No vote of yours would have changed that.",
            "自分が誰に投票しても、この追放は変わりませんでした。"
        ),
        (Some(true), _) => tr!(
            "Another vote of yours might have changed that, but on what you knew none was clearly better.",
            "自分の票しだいで変わった可能性はありますが、当時の情報では、はっきり良い投票先はほかにありませんでした。"
        ),
        (None, _) => nothing_found,
    }
}

/// Whether some other first ballot would have brought another player level. `None` unless the ballots are known.
fn could_vote_have_changed(game: &PlayedGame, day: u32) -> Option<bool> {
    let exiled = game.view.exiles.iter().find(|it| it.day == day)?.name.as_ref()?;
    let ballots = game.view.votes.iter().filter(|it| it.day == day).unique_by(|it| &it.voter);
    let (ours, others): (Vec<_>, Vec<_>) = ballots.partition(|it| game.is_ours(&it.voter));
    let mut counts = others.iter().counts_by(|it| &it.target);
    let against_exiled = counts.remove(exiled).unwrap_or(0);
    let with_ours = |(name, count): (&String, usize)| count + usize::from(!game.is_ours(name));
    let runner_up = counts.into_iter().map(with_ours).max().unwrap_or(1);
    let has_voted = game.calls.iter().any(|call| call.tool == Tool::Vote && call.day == day);
    (has_voted && !ours.is_empty() && !others.is_empty()).then_some(runner_up >= against_exiled)
}
